"""Landmarks in tables: a row a fish (X1, Y1, X2...), or a row a point, as ImageJ lists them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from analysis.morphometry.tps import MAX_COORDINATE, TpsRecord, without_placeholders
from analysis.morphometry.traits import Floats
from analysis.tables.layout import TEXT
from analysis.tables.numbers import read_numbers
from analysis.tables.rows import Row
from analysis.tables.table import Table
from resources.messages import UserError, tr

MISSING_CODES = (9999, -9999, -999)  # MorphoJ's, and those that people type
_IMAGEJ_HEADERS = (
    "label area mean stddev mode min max x y xm ym perim. bx by width height major minor angle circ. feret intden "
    "median skew kurt %area rawintden ch slice frame feretx ferety feretangle minferet ar round solidity minthr "
    "maxthr length counter count group"
)
_FEWEST_POINTS = 5  # fewer can be alike by chance
_SAME_SHAPE = 0.15  # the Procrustes distance within which fish of one kind lie
IMAGEJ_SIZES = ("area", "perim.", "length")  # all 0 for a point

_SPELLINGS = (
    r"(?P<axis>[xyz])[ _.]?(?P<name>\d+)",
    r"(?:lm|landmark|point|pt|p|l)?[ _.]?(?P<name>\d+)[ _.]?(?P<axis>[xyz])",
    r"(?P<name>.+?)[ _.-](?P<axis>[xyz])",
    r"(?P<axis>[xyz])[ _.-](?P<name>.+)",
)
_UNIT = re.compile(r"[ _]?[(\[]?(?<![a-z])(mm|cm|px)[)\]]?$", re.IGNORECASE)
_POINT_HEADER = re.compile(r"(landmark|lm|point|bodypart|keypoint|node|coord)[ _.]?(id|no|name|number)?")
_OWNER_HEADER = re.compile(r"id|(specimen|fish|individual|ind|sample|image|photo|file|label)[ _.]?(id|no|name)?")
_PHOTO_ENDING = re.compile(r"\.(jpe?g|png|tiff?|bmp|gif|webp|heic)(?![a-z]).*", re.IGNORECASE)
_ROI_NUMBER = re.compile(r"\d{4,}(-\d+)+")  # ImageJ's name for a selection that was given none

_Key = TypeVar("_Key")
Pairs = Mapping[str, tuple[str, str]]
"""The headers of x and y, by the landmark's name."""


def coordinate_columns(table: Table) -> Pairs:
    """Empty unless there are three landmarks or more: one or two pairs are more likely places on a map."""
    for kind in ("raw", "proc", ""):  # MorphoJ can export both kinds, and only the raw ones keep size
        numbered = [header for header in table.columns if re.fullmatch(rf"{kind}coord\d+", header, re.IGNORECASE)]
        if len(numbered) >= 6:
            return _morphoj_columns(table, sorted(numbered, key=lambda header: (len(header), header)))
    for spelling in _SPELLINGS:
        by_unit: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
        for header in table.columns:
            if found := re.fullmatch(spelling, _UNIT.sub("", header), re.IGNORECASE):
                by_unit[_unit(header)][found["name"]][found["axis"].lower()] = header
        for _, axes in sorted(by_unit.items()):  # pixels first, since they lie on the photo
            pairs = {name: (own["x"], own["y"]) for name, own in axes.items() if "x" in own and "y" in own}
            if len(pairs) >= 3:
                if all("z" in axes[name] for name in pairs):
                    raise three_dimensions(table.source)
                return pairs
    return {}


def _morphoj_columns(table: Table, headers: list[str]) -> Pairs:
    """The headers do not show the dimensions, but aligned coordinates sum to zero along each axis."""
    first = np.array([read_numbers(table.part(slice(1)), header).values[0] for header in headers])

    def centred(dimensions: int) -> bool:
        return not len(first) % dimensions and bool(np.abs(first.reshape(-1, dimensions).sum(axis=0)).max() < 1e-3)

    if len(headers) % 2 or (centred(3) and not centred(2)):
        raise three_dimensions(table.source)
    return {str(place // 2 + 1): (headers[place], headers[place + 1]) for place in range(0, len(headers), 2)}


def _unit(header: str) -> str:
    named = _UNIT.search(header)
    return named[1].lower().replace("px", "") if named else ""


def three_dimensions(source: object) -> UserError:
    return UserError(tr("{path}: these landmarks have three dimensions, and only two can be read.").format(path=source))


def table_records(table: Table, pairs: Pairs) -> list[TpsRecord]:
    """A record a row. y counts up, as morphometric programs have it, until a photo shows otherwise."""
    unit, names = _unit(next(iter(pairs.values()))[0]), tuple(pairs)
    return [
        TpsRecord(
            without_placeholders(own, MISSING_CODES),
            scale=1 if unit else None,
            comment=unit,
            line=line,
            names=names,
            y_assumed=True,
            in_units=bool(unit),
        )
        for own, line in zip(table_points(table, pairs.values()), table.lines.tolist(), strict=True)
    ]


def point_records(table: Table, default_image: str) -> list[TpsRecord]:
    """From a table with a row a point. Empty if it is no such table."""
    headers = {_UNIT.sub("", header).casefold(): header for header in table.columns}
    if "scorer" in headers and {"bodyparts", "coords"} & {*table.columns[headers["scorer"]][:4].tolist()}:
        text = tr("{path} holds DeepLabCut's points. Import the .csv file as DeepLabCut wrote it.")
        raise UserError(text.format(path=table.source))
    if not {"x", "y"} <= headers.keys():
        return []
    if point := next((header for name, header in headers.items() if _POINT_HEADER.fullmatch(name)), None):
        return _named_points(table, headers, point, default_image)
    return _imagej_points(table, headers, photo_named_by(default_image)) if is_imagej_header(headers) else []


def is_imagej_header(names: Collection[str]) -> bool:
    """In small letters. People add columns of their own, so its usual ones are enough."""
    return {"x", "y"} <= {*names} and (not _not_imagej(names) or {"area", "mean"} <= {*names})


def _not_imagej(names: Iterable[str]) -> list[str]:
    known = {"", *_IMAGEJ_HEADERS.split()}
    return [name for name in names if name not in known and not name.startswith("column ")]


def _left_out(headers: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((tr("Columns that were left out: {names}."), header) for header in headers)


def _named_points(table: Table, headers: dict[str, str], point: str, default_id: str) -> list[TpsRecord]:
    if "z" in headers:
        raise three_dimensions(table.source)
    points, unit = table_points(table, [(headers["x"], headers["y"])])[:, 0], _unit(headers["x"])
    owner = next((header for name, header in headers.items() if _OWNER_HEADER.fullmatch(name)), "")
    unread = [one for one in table.columns if one not in (owner, point, headers["x"], headers["y"], "column 1")]
    names, remarks = table.columns[point].tolist(), _left_out(unread)
    return [
        TpsRecord(
            without_placeholders(points[rows], MISSING_CODES),
            id=fish_id,
            scale=1 if unit else None,
            comment=unit,
            line=int(table.lines[rows[0]]),
            names=tuple(names[row] for row in rows),
            sparse=True,
            remarks=remarks,
            y_assumed=True,
            in_units=bool(unit),
        )
        for fish_id, rows in _rows_by(table.columns[owner].tolist() if owner else [default_id] * len(table)).items()
    ]


def _imagej_points(table: Table, headers: dict[str, str], default_image: str) -> list[TpsRecord]:
    """The Results table. A label is the picture's title, then perhaps the selection's name and the slice's."""

    def cells(name: str, default: str) -> list[str]:
        return [cell or default for cell in table.columns[headers[name]].tolist()] if name in headers else [default]

    for name in headers.keys() & IMAGEJ_SIZES:
        if (read_numbers(table, headers[name]).values > 0).any():
            return []  # X and Y are the centres of areas or lines
    # Once Set Scale is used, ImageJ writes a point's area with decimals, and its width is that of a pixel.
    unit = _unit(headers["x"])
    in_units = bool(
        unit or re.match("0[.,]00", cells("area", "")[0]) or re.match(r"(?![01][.,]0*$)\d+[.,]", cells("width", "")[0])
    )
    labels = [label.split(":") for label in np.resize(cells("label", default_image), len(table)).tolist()]
    slices = np.resize(cells("slice", ""), len(table)).tolist()
    pictures = _rows_by((label[0], one) for label, one in zip(labels, slices, strict=True))
    slices_of = _rows_by(title for title, _ in pictures)
    points, records = table_points(table, [(headers["x"], headers["y"])])[:, 0], list[TpsRecord]()
    for (title, number), rows in pictures.items():
        parts = [[part for part in labels[row][1:] if not _ROI_NUMBER.fullmatch(part)] for row in rows]
        endings = {own[-1] if own else "" for own in parts}
        ending = endings.pop() if len(endings) == 1 and number else ""
        if ending and not ending.isdecimal():
            image = ending
        else:
            image = f"{_PHOTO_ENDING.sub('', title)}-{number}" if len(slices_of[title]) > 1 else title
        names = tuple(own[0] for own in parts if own)
        named = len(set(names)) == len(rows) > 1
        count = 1 if named else repeats_in(points[rows])
        for place, own_rows in enumerate(np.split(np.array(rows), count), 1):
            # With no label, nothing tells which photo each fish is on.
            photo = image if count == 1 or "label" in headers else ""
            remarks = () if records else _left_out(headers[name] for name in _not_imagej(headers))
            if count > 1:
                remarks += ((tr("Points that repeat one shape were read as several fish: {names}."), image),)
            records.append(
                TpsRecord(
                    without_placeholders(points[own_rows], MISSING_CODES),
                    id=photo or f"{image}-{place}",
                    image=photo,
                    scale=1 if in_units else None,
                    comment=unit,
                    line=int(table.lines[own_rows[0]]),
                    names=names if named else (),
                    remarks=remarks,
                    y_down=True,
                    y_assumed=True,  # ImageJ has an option that inverts it
                    ignores_exif=True,
                    in_units=in_units,
                )
            )
    return records


def repeats_in(points: Floats) -> int:
    """How many fish a list of points, (n, 2), holds: it may go through the same landmarks several times."""
    for size in range(_FEWEST_POINTS, len(points) // 2 + 1):
        if len(points) % size or not np.isfinite(points).all():
            continue
        shapes = (points[:, 0] + 1j * points[:, 1]).reshape(-1, size)
        shapes -= shapes.mean(axis=1, keepdims=True)
        steps = np.diff(shapes[0])
        # The halves of an outline are alike too, but they never turn back.
        if not ((steps[1:] * steps[:-1].conj()).real < 0).any():
            continue
        # The cosine of the Procrustes distance to the first. A fish may face either way.
        fits = np.maximum(abs(shapes @ shapes[0].conj()), abs(shapes @ shapes[0]))
        sizes = np.linalg.norm(shapes, axis=1)
        if (fits > np.cos(_SAME_SHAPE) * sizes * sizes[0]).all():
            return len(shapes)
    return 1


def _rows_by(keys: Iterable[_Key]) -> dict[_Key, list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return rows


def photo_named_by(stem: str) -> str:
    """F01, for a file called F01.txt, F01.jpg.csv or F01_landmarks.txt."""
    bare = re.sub(r"(?i)^results[ _-](of )?|[ _-](landmarks|points|results)$", "", _PHOTO_ENDING.sub("", stem))
    return bare or stem


def table_of(path: Path, headers: Sequence[str], rows: Sequence[Row]) -> Table:
    """For a format whose header is not one row of names. Cells that a row lacks at its end are empty."""
    width = len(headers)
    if line := next((line for line, cells in rows if any(map(str.strip, cells[width:]))), None):
        raise uneven_line(path, line)
    columns = zip(*((cells + [""] * width)[:width] for _, cells in rows), strict=True) if rows else [()] * width
    texts = {header: np.strings.strip(np.array(cells, TEXT)) for header, cells in zip(headers, columns, strict=True)}
    return Table(str(path), texts, np.array([line for line, _ in rows], np.int64), [])


def uneven_line(path: Path, line: int) -> UserError:
    cause = tr("it has more or fewer cells than the first line")
    return UserError(tr("{path}, line {line}: {cause}. Fix that line.").format(path=path, line=line, cause=cause))


def table_points(table: Table, pairs: Iterable[tuple[str, str]]) -> Floats:
    """(row, landmark, 2)."""
    return np.stack([np.column_stack([_coordinates(table, one) for one in pair]) for pair in pairs], axis=1)


def _coordinates(table: Table, header: str) -> Floats:
    numbers = read_numbers(table, header)
    for row in (*numbers.stray[:1], *np.flatnonzero(np.abs(numbers.values) >= MAX_COORDINATE)[:1]):
        text = tr("{path}, line {line}: {text} under {header} is no coordinate. Fix it, or leave the cell empty.")
        cell = repr(table.columns[header][row][:40])
        raise UserError(text.format(path=table.source, line=table.lines[row], text=cell, header=header))
    return numbers.values
