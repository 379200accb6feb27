"""Laying a file's points on its photos, which may be smaller than the marked picture, or turned.

Some formats do not say which way y counts, or whether the program turned the photo upright. There the photos decide.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from analysis.morphometry.tps import TpsRecord
from analysis.morphometry.traits import Floats
from analysis.vision.edges import best_way, edge_strengths
from app.study.exporting.tps_comment import Comment
from app.study.importing.finding import photo_stem
from app.study.importing.sources import LandmarkFile
from app.study.notes import Notes
from app.study.storage import imports
from app.study.storage.markings import Mark
from app.study.store import Study
from drivers.photos import photo_orientation, read_photo, upright_matrix
from resources.messages import UserError, tr

_SAMPLE = 6  # photos that are looked at, for each kind of doubt
_CORNER_SHARE = 0.1  # of the photo's longer side; millimetres taken for pixels end within it
_SHAPE_TOLERANCE = 0.01


@dataclass(frozen=True)
class _Marked:
    """A record and its photo."""

    file: LandmarkFile
    record: TpsRecord
    path: Path
    size_px: tuple[int, int]

    @cached_property
    def orientation(self) -> int:
        return photo_orientation(self.path)

    @cached_property
    def points(self) -> Floats:
        return self.record.points[~np.isnan(self.record.points[:, 0])]

    def matrix(self, mirrored: bool, other_turn: bool) -> Floats:
        """(3, 3), from the file's coordinates to the upright photo's, with y down."""
        record, (width, height) = self.record, self.size_px
        as_stored = record.ignores_exif != other_turn
        if record.size_px and self.orientation > 4 and width != height:  # a quarter turn, which the size shows
            as_stored = (record.size_px[0] > record.size_px[1]) != (width > height)
        upright, (width, height) = upright_matrix(self.orientation if as_stored else 1, self.size_px)
        marked_px = record.size_px or (width, height)
        if abs(marked_px[0] * height / (marked_px[1] * width) - 1) > _SHAPE_TOLERANCE:
            text = tr(
                "{path} was marked on a picture of {marked[0]} x {marked[1]} pixels, but {photo} has "
                "{size[0]} x {size[1]}. Use the photo that was marked, not a cropped or turned copy."
            )
            raise UserError(text.format(path=self.file.path, marked=marked_px, photo=self.path.name, size=self.size_px))
        zoom = width / marked_px[0]  # the same both ways, so that no shape changes
        return upright @ _y_flip(height, record.y_down == mirrored) @ np.diag([zoom, zoom, 1])


def place_on_photos(study: Study, files: Sequence[LandmarkFile], notes: Notes) -> None:
    """Sets each record's `to_photo`, and parts from their photos the records that are not in pixels."""
    alike: dict[tuple[object, ...], list[_Marked]] = defaultdict(list)
    for file, marked in _with_photos(study, files):
        if marked and all(map(_in_corner, marked)):
            for record in file.records:
                record.in_units, record.scale = True, 1
        _part_from_photos(file, notes)
        # Files of one photo each are judged by the folder, since one fish may not show enough.
        source = file.path if len({one.path for one in marked}) > 1 else file.path.parent
        for one in marked:
            if not one.record.in_units:
                alike[source, one.record.y_down, one.record.y_assumed, one.record.ignores_exif].append(one)
    for marked in alike.values():
        mirrored, other_turn = _way(marked)
        for one in marked:
            record, matrix = one.record, one.matrix(mirrored, other_turn)
            own = _y_flip(one.size_px[1], not record.y_down) @ matrix  # y goes on counting the record's way
            if not np.allclose(own, np.eye(3)):
                record.to_photo, zoom = own[:2], np.hypot(*own[0, :2])
                record.scale = record.scale and record.scale / zoom
                if not np.isclose(zoom, 1):
                    sentence = tr("Points were scaled to photos of another size than was marked ({count}): {names}.")
                    notes.add(sentence, one.path.stem)
        if mirrored:
            sentence = tr("The photos show that y counts the other way than is usual for the format: {names}.")
            notes.add(sentence, marked[0].file.path.name)


def _with_photos(study: Study, files: Sequence[LandmarkFile]) -> Iterator[tuple[LandmarkFile, list[_Marked]]]:
    @cache
    def keys_by_stem() -> dict[str, int]:
        return {photo_stem(name).casefold(): key for key, name in imports.source_names(study.database)}

    for file in files:
        marked = []
        for record, name in zip(file.records, file.photo_names, strict=True):
            if not (name and len(record.points)) or Comment.parse(record.comment).origin:
                continue
            if photo := file.photos.get(name):
                marked.append(_Marked(file, record, photo.path, photo.size_px))
            elif key := keys_by_stem().get(photo_stem(name).casefold()):
                known = study.records.get(key)
                if known.photo and (path := study.photos.path(known.photo)).exists():
                    marked.append(_Marked(file, record, path, (known.width_px or 0, known.height_px or 0)))
        yield file, marked


def _in_corner(one: _Marked) -> bool:
    """As millimetres, or aligned coordinates, would be."""
    plain = one.record.scale is None and one.record.y_assumed
    return bool(plain and (one.points % 1).any() and np.abs(one.points).max() < _CORNER_SHARE * max(one.size_px))


def _part_from_photos(file: LandmarkFile, notes: Notes) -> None:
    for place, (record, name) in enumerate(zip(file.records, file.photo_names, strict=True)):
        if record.in_units and name:
            if file.photos.pop(name, None):
                sentence = tr("Points that are not in pixels lie on no photo, so these photos were left out: {names}.")
                notes.add(sentence, photo_stem(name))
            record.id = record.id if file.of_table else photo_stem(name)
            record.image = file.photo_names[place] = ""


def _way(marked: list[_Marked]) -> tuple[bool, bool]:
    """Whether y counts the other way, and whether the photos were turned otherwise, than the format leads to expect."""
    y_assumed = marked[0].record.y_assumed
    turned = [one for one in marked if one.orientation != 1]
    ways = [
        (mirrored, turn) for mirrored in (False, True)[: 1 + y_assumed] for turn in (False, True)[: 1 + any(turned)]
    ]
    if len(ways) == 1:
        return ways[0]
    strengths = []
    for one in [*_spread(turned), *_spread([one for one in marked if y_assumed and one.orientation == 1])]:
        reduce_by = 2 if min(one.size_px) > 2000 else 1
        ways_px = np.array([moved(one.points, one.matrix(*way)[:2]) for way in ways]) / reduce_by
        strengths.append(edge_strengths(read_photo(one.path, reduce_by), ways_px))
    return ways[best_way(strengths)]


def _spread(marked: list[_Marked]) -> list[_Marked]:
    return marked[:: max(1, len(marked) // _SAMPLE)][:_SAMPLE]


def _y_flip(height_px: int, wanted: bool) -> Floats:
    return np.array([[1, 0, 0], [0, -1, height_px], [0, 0, 1]], float) if wanted else np.eye(3)


def move_stored_points(study: Study, key: int, was_px: Floats, points_px: Floats) -> bool:
    """Points that came before their photo lie as they were read. They stay if a person has changed any since."""
    stored = study.markings.points([key])
    if not np.allclose(stored.points_px[0], was_px, rtol=0, atol=1e-4, equal_nan=True):
        return False
    marks, placed = study.markings.get(key), zip(study.protocol.index, points_px.tolist(), strict=True)
    changes = {name: Mark(x_px, y_px, marks[name].state) for name, (x_px, y_px) in placed if x_px == x_px}
    study.markings.edit(key, changes, stored.marked_by[0])
    return True


def moved(points: Floats, matrix: Floats | None) -> Floats:
    return points if matrix is None else points @ matrix[:, :2].T + matrix[:, 2]
