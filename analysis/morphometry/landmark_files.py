"""Which format a landmark file is in, and the readers of morphometric programs' text files. All give TPS records.

To add a format, write its reader and give it a line in `_FORMATS`.
"""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, dropwhile
from pathlib import Path

import numpy as np

from analysis.morphometry.coordinate_tables import (
    IMAGEJ_SIZES,
    MISSING_CODES,
    is_imagej_header,
    photo_named_by,
    point_records,
    table_of,
    table_points,
    three_dimensions,
    uneven_line,
)
from analysis.morphometry.keypoint_files import read_deeplabcut, read_dlib, read_json
from analysis.morphometry.tps import (
    MAX_COORDINATE,
    MAX_TPS_BYTES,
    MAX_TPS_RECORDS,
    TpsRecord,
    as_points,
    parse_pairs,
    read_tps,
    without_placeholders,
)
from analysis.morphometry.traits import Floats
from analysis.tables.layout import MISSING, NUMBER, are_units, with_units
from analysis.tables.rows import text_rows
from analysis.tables.writing import unguarded
from analysis.text import read_text
from resources.messages import Progress, UserError, no_progress, tr

LANDMARK_SUFFIXES = (".tps", ".nts", ".xml", ".json")
"""A .txt, .csv or .xls file may hold landmarks too, which its first lines show."""

_START_BYTES = 65_536
_MM_PER = {
    r"mm|millimet(er|re)s?|毫米": 1,
    r"cm|centimet(er|re)s?|厘米": 10,
    r"m|met(er|re)s?": 1000,
    r"[uµμ]m|microns?|micromet(er|re)s?": 0.001,
    r"in|inch(es)?": 25.4,
}
_SUMMARY = re.compile("mean|average|sd|min|max|sum|total|平均值?|标准差|合计", re.IGNORECASE)
_LEAST_CELLS = 5  # that are filled in a line of an id and three points, of which one may be missing

Sign = Callable[[str], object]
Reader = Callable[[Path], Iterable[TpsRecord]]


def is_landmark_file(path: Path) -> bool:
    return path.suffix.lower() == ".tps" or _format(path) is not None


def read_landmarks(path: Path, progress: Progress = no_progress) -> list[TpsRecord]:
    if path.suffix.lower() == ".tps":
        return read_tps(path, progress)
    if not (found := _format(path)):
        raise UserError(tr("{path} is in no landmark format that can be read.").format(path=path))
    (name, reader), records = found, list[TpsRecord]()
    try:
        for record in reader(path):
            if len(records) == MAX_TPS_RECORDS:
                text = tr("{path} has over {limit} records. Split it.")
                raise UserError(text.format(path=path, limit=MAX_TPS_RECORDS))
            if len(records) % 1000 == 999:
                progress(len(records), 0)
            records.append(record)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError, SyntaxError) as error:
        text = tr("{path} looks like a {format} file, but cannot be read ({cause}). Save it again from its program.")
        raise UserError(text.format(path=path, format=name, cause=str(error)[:100])) from error
    if not records:
        raise UserError(tr("{path} holds no points. Choose another file.").format(path=path))
    return records


def _format(path: Path) -> tuple[str, Reader] | None:
    fitting = [one for one in _FORMATS if path.suffix.lower() in one[1]]
    start = _start_of(path) if fitting else ""
    return next(((name, read) for name, _, sign, read in fitting if sign(start)), None)


def _start_of(path: Path) -> str:
    """Its ASCII tells a file's format in any encoding. Other bytes leave a mark, or a Chinese header would be blank."""
    try:
        with path.open("rb") as file:
            start = file.read(_START_BYTES).lstrip(codecs.BOM_UTF8 + codecs.BOM_UTF16)
    except OSError:
        return ""
    return re.sub(r"\r\n?", "\n", start.replace(b"\0", b"").decode("ascii", "replace"))


def _points(words: Sequence[str], missing: Sequence[float] = ()) -> Floats:
    numbers = [np.nan if word.casefold() in MISSING else word.replace(",", ".").replace("−", "-") for word in words]
    return without_placeholders(as_points([float(number) for number in numbers]), missing)


def _stereomorph(path: Path) -> Iterator[TpsRecord]:
    """A file a photo, named after it. It looks like XML, but its attributes have no quotation marks."""
    text = read_text(path, MAX_TPS_BYTES)
    if text.count("<shapes") != 1 or "</shapes>" not in text:
        raise ValueError(tr("it is cut short, or is several files joined"))
    if re.search(r"<landmarks[.\w]* [^<>]*(ncol=3|type=(array|list))", text):
        raise three_dimensions(path)

    def part(tag: str) -> str:
        found = re.search(rf"<{re.escape(tag)}(?:\s[^<>]*)?>([^<]*)<", text)
        return found[1].strip() if found and found[1].strip() != "NA" else ""

    in_pixels = part("landmarks.pixel")
    lines = (in_pixels or part("landmarks.scaled") or part("landmarks")).splitlines()
    rows = [line.strip().rsplit(maxsplit=2) for line in lines if line.strip()]
    scale = float(part("scaling").replace(",", ".") or 0) if in_pixels or not rows else 1
    mm = next((mm for unit, mm in _MM_PER.items() if re.fullmatch(unit, part("scaling.units").lower())), None)
    sentence = tr("StereoMorph's curves were left out ({count}): {names}.")
    yield TpsRecord(
        _points([number for _, x, y in rows for number in (x, y)]),
        id=photo_named_by(path.stem),
        image=photo_named_by(path.stem),
        scale=scale * (mm or 1) if 0 < scale < MAX_COORDINATE else None,
        comment="mm" if mm else "",
        line=1,
        names=tuple(row[0] for row in rows),
        sparse=True,
        remarks=((sentence, path.stem),) if "<curves" in text else (),
        y_down=bool(in_pixels),
        in_units=bool(rows) and not in_pixels,
    )


def _nts(path: Path) -> Iterator[TpsRecord]:
    """A rectangular matrix: 1, rows, columns, whether values are missing and their code. L, B or E announces labels."""
    lines = [line.strip() for line in read_text(path, MAX_TPS_BYTES).rstrip("\x1a").splitlines()]
    head, *body = (line for line in lines if line[:1] not in ("", '"', "'"))
    kind, rows, columns, has_missing, *rest = re.sub(r"\s*=\s*", "=", head[:200].upper()).split()
    words, count, width = " ".join(body).split(), int(rows.rstrip("LBE")), int(columns.rstrip("L"))
    if "DIM=3" in rest or width == 3:
        raise three_dimensions(path)
    if kind != "1" or width < 2 or width % 2:
        raise ValueError(tr("it is no matrix of x and y"))
    labels, words = (words[:count], words[count:]) if rows.endswith("L") else ([], words)
    words = words[width:] if columns.endswith("L") else words
    if rows.endswith(("B", "E")):  # a label begins or ends each row
        places = slice(width if rows.endswith("E") else 0, None, width + 1)
        labels = words[places]
        del words[places]
    if len(words) != count * width:
        cause = tr("{count} numbers are announced, but {found} follow")
        raise ValueError(cause.format(count=count * width, found=len(words)))
    missing = [float(code) for code in rest if "=" not in code] if has_missing != "0" else []
    if width == 2:  # one fish, with a row for each point
        yield TpsRecord(_points(words, missing), path.stem, line=1, names=tuple(labels), y_assumed=True)
        return
    for row in range(count):
        points = _points(words[row * width : (row + 1) * width], missing)
        yield TpsRecord(points, labels[row] if labels else "", line=row + 1, y_assumed=True)


def _morphoj(path: Path) -> Iterator[TpsRecord]:
    """With no header: an id, then x and y in turn. With one, it is a table like any other."""
    filled = [(line, cells) for line, cells in text_rows(path) if any(map(str.strip, cells))]
    below_titles = dropwhile(lambda row: sum(map(bool, row[1])) < _LEAST_CELLS, filled)
    rows = [(line, cells) for line, cells in below_titles if not _SUMMARY.fullmatch(cells[0].strip())]
    count = max(max(place for place, cell in enumerate(cells) if cell.strip()) for _, cells in rows[:100])
    if count % 2:
        raise ValueError(tr("a line must be an id, then x and y in turn"))
    if line := next((line for line, cells in rows if len(cells) <= count), None):
        raise uneven_line(path, line)
    pairs = [(f"X{number}", f"Y{number}") for number in range(1, count // 2 + 1)]
    table = table_of(path, ["id", *chain(*pairs)], rows)
    left_out = sorted({line for line, _ in filled} - {line for line, _ in rows})
    remarks = tuple((tr("Lines of titles or sums were left out: {names}."), f"{path.name}:{one}") for one in left_out)
    for (line, cells), points in zip(rows, table_points(table, pairs), strict=True):
        fish_id, points = unguarded(cells[0].strip()), without_placeholders(points, MISSING_CODES)
        yield TpsRecord(points, fish_id, line=line, remarks=remarks if line == rows[0][0] else (), y_assumed=True)


def _imagej_results(path: Path) -> list[TpsRecord]:
    """Older versions end this text file in .xls. Files that were joined repeat the header."""
    (_, head), *rows = ((line, cells) for line, cells in text_rows(path) if any(map(str.strip, cells)))
    rows = [
        (line, [re.sub(r"^(\d+),(\d+)$", r"\1.\2", cell) for cell in cells])  # it never groups thousands
        for line, cells in rows
        if cells != head and not any(map(_SUMMARY.fullmatch, cells[:2]))
    ]
    if rows and are_units(rows[0][1]):
        units = with_units(head, rows.pop(0)[1])
        head = [named if name.strip().lower() in ("x", "y") else name for name, named in zip(head, units, strict=True)]
    table = table_of(path, [name.strip() or f"column {place}" for place, name in enumerate(head, 1)], rows)
    if rows and not (records := point_records(table, path.stem)):
        text = tr("{path} holds ImageJ's measurements of areas or lines. For landmarks, use its Multi-point tool.")
        raise UserError(text.format(path=path))
    return records if rows else []


def _pairs(path: Path) -> Iterator[TpsRecord]:
    """A file a photo, named after it, as from ImageJ's Save As > XY Coordinates."""
    points, name = parse_pairs(read_text(path, MAX_TPS_BYTES).replace('"', ""), str(path)), photo_named_by(path.stem)
    yield TpsRecord(points, name, name, line=1, y_down=True, y_assumed=True, ignores_exif=True)


_NUMBER = r'"?+(?:[-+]?+(?=[.,]?\d)\d*+(?:[.,]\d*+)?(?:e[-+]?\d+)?+|NAN?)"?+'
_BLANK = r'\A(?:"?sep=."?\n)?+(?:[ \t,;]*+\n)*+'


def _has(pattern: str) -> Sign:
    return lambda start: re.search(pattern, start, re.IGNORECASE)


def _has_id_and_numbers(least: int) -> Sign:
    """Whether the first long line holds numbers, and is no header that counts days, weeks or years."""

    def sign(start: str) -> bool:
        mark = next((mark for mark in "\t;" if start.count(mark) >= least), ",")
        lines = ([cell.strip(' "') for cell in line.split(mark)] for line in start.split("\n", 20)[:20])
        _, *cells = next((cells for cells in lines if sum(map(bool, cells)) >= _LEAST_CELLS), [""])
        numbers = [cell for cell in cells if NUMBER.fullmatch(cell)]
        values = [[int(part[:18]) for part in re.findall(r"\d+", number)] for number in numbers]
        counts = values == sorted(values)
        others = sum(cell.casefold() not in MISSING for cell in cells) - len(numbers)
        return len(cells) >= least and others <= len(numbers) / 5 and not counts

    return sign


def _has_imagej_points(start: str) -> bool:
    """Its table of areas or lengths has X and Y too, and is read like any other table."""
    head, row, *_ = [*re.sub(_BLANK, "", start).casefold().split("\n", 2), ""]
    mark = max("\t;,", key=head.count)
    names, cells = ([cell.strip(' "') for cell in line.split(mark)] for line in (head, row))
    sizes = "".join(cell for name, cell in zip(names, cells, strict=False) if name in IMAGEJ_SIZES)
    return is_imagej_header(names) and (are_units(cells) or not sizes.strip("0.,"))


_TEXTS = (".txt", ".csv", ".tsv")
_THREE_PAIRS = rf"\A(?!\s*1\s.*\s+2\s.*\s+3\s)(?:\s*+{_NUMBER}[ \t;,]++{_NUMBER}[ \t]*+(?:\n|\Z)){{3}}"

# The name, the file's endings, what its start holds, and its reader.
_FORMATS: tuple[tuple[str, tuple[str, ...], Sign, Reader], ...] = (
    ("StereoMorph", (".txt",), _has(r"\A\s*<shapes"), _stereomorph),
    ("TPS", (".txt",), _has(r"\A\s*LM3?\s*="), read_tps),
    ("NTS", (".nts",), _has(""), _nts),
    ("NTS", (".txt",), _has(r"""\A(?:\s*+["'].*+)*+\s*+1\s+\d+[LBE]?\s+\d+L?\s+[01]\s.*dim"""), _nts),
    ("DeepLabCut", _TEXTS, _has(r'(?m)^ *+"?scorer\b.*+\n[\s,;]*+"?(?:individuals|bodyparts)\b'), read_deeplabcut),
    ("ImageJ", (*_TEXTS, ".xls"), _has_imagej_points, _imagej_results),
    ("MorphoJ", (".txt",), _has_id_and_numbers(6), _morphoj),
    ("MorphoJ", _TEXTS, _has_id_and_numbers(10), _morphoj),  # fewer are more likely traits with no header
    ("X Y", (".txt",), _has(_THREE_PAIRS), _pairs),
    ("dlib XML", (".xml",), _has(r"<dataset[\s>]"), read_dlib),
    ("labelme / COCO", (".json",), _has(r'"(shapes|imageData|images|annotations|categories|licenses)"\s*:'), read_json),
)
