"""The files of tools that label pictures for machine learning: DeepLabCut, dlib, labelme and COCO.

All are in pixels from the picture's top left, and a picture may hold several animals.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from analysis.morphometry.coordinate_tables import table_of, table_points, three_dimensions
from analysis.morphometry.tps import MAX_COORDINATE, MAX_TPS_BYTES, TpsRecord, as_points, without_placeholders
from analysis.morphometry.traits import Floats
from analysis.tables.numbers import read_numbers
from analysis.tables.rows import text_rows
from analysis.text import read_text
from resources.messages import UserError, tr

LEAST_LIKELIHOOD = 0.6  # DeepLabCut's own default: a model places every point, even one that it cannot see

_DEEPLABCUT_LEVELS = ("scorer", "individuals", "bodyparts", "coords")
_BOX_MARGIN = 0.05  # of its sides, for a point on the fish's edge
_MAX_BOXES = 2000


def _pixels(numbers: Any) -> Floats:
    """These tools fill in 0 0 or -1 -1 for a point that was not placed."""
    points = as_points(numbers)
    points[(points == 0).all(axis=1)] = np.nan
    return without_placeholders(points)


def _size_px(width: Any, height: Any) -> tuple[int, int] | None:
    size_px = int(float(width or 0)), int(float(height or 0))
    return size_px if min(size_px) > 0 else None


def _doubt(name: str) -> tuple[str, str]:
    return tr("Predicted points with a likelihood under 0.6 were taken as missing: {names}."), name


def read_deeplabcut(path: Path) -> Iterator[TpsRecord]:
    """Three or four header rows: scorer, perhaps individuals, bodyparts, coords. A likelihood marks a prediction."""
    filled = ((line, cells) for line, cells in text_rows(path) if any(map(str.strip, cells)))
    rows = list(dropwhile(lambda row: row[1][0].strip().casefold() != "scorer", filled))
    heads = takewhile(lambda row: row[1][0].strip().casefold() in _DEEPLABCUT_LEVELS, rows)
    top = {cells[0].strip().casefold(): [cell.strip() for cell in cells] for _, cells in heads}
    if not {"bodyparts", "coords"} <= top.keys():
        raise ValueError(tr("a header row is missing"))
    axes = [axis.casefold() for axis in top["coords"]]
    if "z" in axes:
        raise three_dimensions(path)
    headers = [f"{top['bodyparts'][place]} {axis} ({place + 1})" for place, axis in enumerate(axes)]
    table, first = table_of(path, headers, rows[len(top) :]), axes.index("x")
    animals: dict[str, list[int]] = defaultdict(list)
    for place, axis in enumerate(axes):
        if axis == "x":
            animals[top["individuals"][place] if "individuals" in top else ""].append(place)
    remarks: tuple[tuple[str, str], ...] = ()
    if len(animals) > 1:  # DeepLabCut's `single` holds the points that belong to no animal, such as a tank's corners
        sentence = tr("Points that belong to no fish were left out: {names}.")
        remarks = tuple((sentence, top["bodyparts"][place]) for place in animals.pop("single", ()))
    read = []
    for animal, places in animals.items():
        points = table_points(table, [(headers[place], headers[place + 1]) for place in places])
        likelihoods = np.full(points.shape[:2], np.nan)
        for column, place in enumerate(places):
            if axes[place + 2 : place + 3] == ["likelihood"]:
                likelihoods[:, column] = read_numbers(table, headers[place + 2]).values
        doubtful = (likelihoods < LEAST_LIKELIHOOD) & (points > 0).any(axis=2)
        points[doubtful] = np.nan
        names = tuple(top["bodyparts"][place] for place in places)
        remarks += tuple(_doubt(names[column]) for column in np.flatnonzero(doubtful.any(axis=0)))
        read.append((animal if len(animals) > 1 else "", names, points, ~np.isnan(likelihoods).all(axis=1)))
    images = map("/".join, zip(*(table.columns[header].tolist() for header in headers[:first]), strict=True))
    for row, (image, line) in enumerate(zip(images, table.lines.tolist(), strict=True)):
        is_frame = image.isdecimal()
        records = [
            TpsRecord(
                _pixels(points[row]),
                id=f"{path.stem}-{image}" if is_frame else "",
                image="" if is_frame else image,
                line=line,
                names=names,
                animal=animal,
                marked_by=top["scorer"][first],
                predicted=bool(predicted[row]),
                remarks=remarks,
                y_down=True,
            )
            for animal, names, points, predicted in read
        ]
        marked = [record for record in records if len(record.points)]
        if not (marked or is_frame):
            marked, records[0].animal = records[:1], ""
        if is_frame and marked:
            marked[0].remarks += ((tr("Each frame of a video became a fish: {names}."), path.name),)
        remarks = () if marked else remarks
        yield from marked


def read_dlib(path: Path) -> Iterator[TpsRecord]:
    """As imglab and ml-morph write it: a box a fish, with named parts."""
    text = read_text(path, MAX_TPS_BYTES).lstrip()
    if "<!ENTITY" in text:
        raise ValueError("<!ENTITY")
    for number, image in enumerate(ElementTree.fromstring(text).iter("image"), 1):
        boxes = [parts for box in image.iter("box") if box.get("ignore") != "1" and (parts := box.findall("part"))]
        for animal, parts in enumerate(boxes or [[]], 1):
            yield TpsRecord(
                _pixels([part.attrib[axis] for part in parts for axis in "xy"]),
                image=image.attrib["file"],
                line=number,
                names=tuple(part.attrib["name"] for part in parts),
                animal=str(animal) if boxes[1:] else "",
                y_down=True,
                ignores_exif=True,
                size_px=_size_px(image.get("width"), image.get("height")),
            )


def read_json(path: Path) -> Iterator[TpsRecord]:
    document = json.loads(read_text(path, MAX_TPS_BYTES))
    return _labelme(document, path) if "shapes" in document else _coco(document)


def _labelme(document: Any, path: Path) -> Iterator[TpsRecord]:
    """Points are listed as they were clicked, so only their labels say which is which."""
    shapes = [shape for shape in document["shapes"] if shape.get("shape_type") == "point"]
    others = [shape for shape in document["shapes"] if shape.get("shape_type") != "point"]
    sentence = tr("Shapes that are not points were left out: {names}.")
    remarks = tuple((sentence, str(shape["label"])) for shape in others)
    labels = [str(shape["label"]).strip() for shape in shapes]
    labelled = len(set(labels)) > 1 or len(labels) == 1
    fish = _labelme_fish(shapes, labels if labelled else [], others)
    if fish is None:
        text = tr("{path} has the point {name} twice. In labelme, give each fish its own group id or rectangle.")
        raise UserError(text.format(path=path, name=Counter(labels).most_common(1)[0][0]))
    for animal, places in enumerate(fish or [[]], 1):
        yield TpsRecord(
            _pixels([shapes[place]["points"][0] for place in places]),
            image=str(document.get("imagePath") or path.stem),
            line=1,
            names=tuple(labels[place] for place in places) if labelled else (),
            in_order=False,
            sparse=True,
            animal=str(animal) if fish[1:] else "",
            remarks=remarks if animal == 1 else (),
            y_down=True,
            size_px=_size_px(document.get("imageWidth"), document.get("imageHeight")),
        )


def _labelme_fish(shapes: list[Any], labels: list[str], others: list[Any]) -> list[list[int]] | None:
    """The points of each fish. People tell fish apart by a box or by group ids, but also use those for visibility."""
    whole, grouped = [0] * len(shapes), [shape.get("group_id") for shape in shapes]
    boxed = _boxes_around(shapes, others)
    group_has_box = set(grouped) <= {shape.get("group_id") for shape in others} - {None}
    ways: list[Sequence[Any] | None] = [grouped] if group_has_box else []
    ways += [whole, boxed, grouped] if labels else [boxed, grouped]
    for owners in filter(None, ways):
        if len(set(zip(owners, labels, strict=False))) == len(labels):
            fish = defaultdict(list)
            for place, owner in enumerate(owners):
                fish[owner].append(place)
            return list(fish.values())
    return None if shapes else []


def _boxes_around(shapes: list[Any], others: list[Any]) -> list[int] | None:
    """The rectangle or polygon around each point. None unless each point has just one."""
    outlines = [np.array(one["points"], float) for one in others if one.get("shape_type") in ("rectangle", "polygon")]
    if not 1 < len(outlines) <= _MAX_BOXES:
        return None
    boxes = np.clip([(outline.min(axis=0), outline.max(axis=0)) for outline in outlines], 0, MAX_COORDINATE)
    centres, halves = boxes.mean(axis=1), np.maximum(np.ptp(boxes, axis=1) / 2, 1)
    owners = []
    for shape in shapes:
        reach = (np.abs(np.array(shape["points"][0], float) - centres) / halves).max(axis=1)
        around = np.flatnonzero(reach <= (1 if reach.min() <= 1 else 1 + 2 * _BOX_MARGIN))
        if len(around) != 1:
            return None
        owners.append(int(around[0]))
    return owners


def _coco(document: Any) -> Iterator[TpsRecord]:
    """Keypoints are x, y and a visibility, which is 0 for one that was not placed. A model puts its score there."""
    images = {str(image["id"]): image for image in document["images"]}
    names = {str(one["id"]): tuple(map(str, one.get("keypoints") or ())) for one in document.get("categories", ())}
    single = (one for one in document["annotations"] if not int(one.get("iscrowd") or 0))
    marked = [one for one in single if np.array(one.get("keypoints") or (), float).any()]
    if not marked:
        raise ValueError(tr("it has no keypoints"))
    totals, seen = Counter(str(one["image_id"]) for one in marked), Counter[str]()
    for number, one in enumerate(marked, 1):
        own, key = names.get(str(one.get("category_id")), ()), str(one["image_id"])
        numbers, about, image = np.array(one["keypoints"], float), one.get("fishstation", {}), images[key]
        rows = numbers.reshape(-1, 2 if numbers.size == 2 * len(own) else 3)
        visible = rows[:, 2] if rows.shape[1] == 3 else np.ones(len(rows))
        doubtful = (visible > 0) & (visible < LEAST_LIKELIHOOD)
        seen[key] += 1
        yield TpsRecord(
            _pixels(np.where(visible[:, None] >= LEAST_LIKELIHOOD, rows[:, :2], np.nan)),
            id=str(about.get("id", "")),
            image=str(image["file_name"]),
            scale=float(about["mm_per_px"]) if 0 < about.get("mm_per_px", 0) < MAX_COORDINATE else None,
            comment=str(about.get("comment", "")),
            line=number,
            names=own,
            animal=str(seen[key]) if totals[key] > 1 else "",
            predicted=bool((visible % 1 > 0).any() or 0 < float(one.get("score") or 1) < 1),
            remarks=tuple(_doubt(own[place] if own else str(place + 1)) for place in np.flatnonzero(doubtful)),
            y_down=True,
            size_px=_size_px(image.get("width"), image.get("height")),
        )
