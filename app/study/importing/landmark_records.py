"""Storing a landmark file's records: each marks a photo that is in the study, or is a new fish."""

import math
import uuid
from collections import Counter, defaultdict

import numpy as np

from analysis.morphometry.tps import TpsRecord
from analysis.morphometry.traits import Floats
from app.study.exporting.tps_comment import Comment
from app.study.importing.finding import photo_stem
from app.study.importing.landmark_placing import move_stored_points, moved
from app.study.importing.landmarks import fish_ids
from app.study.importing.ledger import Ledger, Scale
from app.study.importing.same_fish import FishOnPhoto, in_pixels, same_fish
from app.study.importing.sources import LandmarkFile
from app.study.storage import imports
from app.study.storage.all_markings import all_markings
from app.study.storage.markings import ABSENT, Mark, State
from app.study.storage.photos import StoredPhoto
from app.study.storage.records import MM_PER_UNIT, Record
from app.study.storage.tps_extras import Extras, store_extras, stored_markings
from resources.messages import Progress, UserError, tr

_FEW = 20  # records, which are not worth reading every id of the study for
_AT_ONCE = 5000


class LandmarkImport:
    def __init__(self, ledger: Ledger, file: LandmarkFile, known_markings: dict[str, int]) -> None:
        """`known_markings` gives record keys by the uuid of their markings, and gains this file's."""
        self._ledger, self._file, self._known = ledger, file, known_markings
        self._study, self._notes = ledger.study, ledger.notes
        self._namespace = uuid.UUID(self._study.database.setting("uuid"))
        self._occurrences: Counter[str] = Counter()
        self._on_photo: dict[str, FishOnPhoto] = defaultdict(FishOnPhoto)
        self._first_markings: dict[int, Floats] = {}
        self._added_ids: set[str] = set()
        self._photos_met: set[str] = set()
        self._animals: dict[int, str] = {}  # by record key: which of its photo's animals the file says that it is

    def store(self, fitted: list[Floats], progress: Progress) -> None:
        file, plain, ids = self._file, [], fish_ids(self._file)
        id_counts, taken = Counter(ids), imports.fish_ids(self._study.database) if ids[_FEW:] else None
        for place, (entry, name, fish_id, points) in enumerate(
            zip(file.records, file.photo_names, ids, fitted, strict=True)
        ):
            if place % 200 == 0:
                progress(place, len(fitted))
            marking_uuid = self._marking_uuid(entry, points)
            is_new = (
                taken is not None
                and fish_id not in taken
                and id_counts[fish_id] == 1
                and marking_uuid not in self._known
            )
            if is_new and self._is_plain(entry, name, points):
                plain.append((entry, name, fish_id, points, marking_uuid))
                if len(plain) == _AT_ONCE:
                    self._store_plain(plain)
            else:
                self._store_plain(plain)
                key = self._ledger.marked[id(entry)] = self._store(entry, name, fish_id, points, marking_uuid)
                if taken is not None:
                    taken.add(self._study.records.get(key).id)
        self._store_plain(plain)
        self._ledger.write_edits()

    def _is_plain(self, entry: TpsRecord, name: str, points: Floats) -> bool:
        """Whether a new fish's record is just points, as most of a very large file's are."""
        ledger = self._ledger
        special = entry.curves or entry.predicted or name in self._file.photos or ledger.given_scale.calibration_key
        return bool(len(points)) and not (special or Comment.parse(entry.comment).origin or ledger.named_like(name))

    def _store_plain(self, plain: list[tuple[TpsRecord, str, str, Floats, str]]) -> None:
        """Empties the list."""
        if not plain:
            return
        entries, names, ids, points, uuids = map(list, zip(*plain, strict=True))
        database, rows = self._study.database, []
        for entry, name, fish_key in zip(entries, names, imports.add_fish(database, ids), strict=True):
            _, units_per_px, unit = self._scale(entry, Comment())
            rows.append(
                {
                    "fish_key": fish_key,
                    "source_name": name,
                    "units_per_px": units_per_px,
                    "scale_unit": unit,
                    "marked": 1,
                }
            )
            self._note_missing_photo(entry, name)
        keys = self._ledger.add_rows(rows)
        points_px = np.array(points)
        points_px[[not entry.y_down for entry in entries], :, 1] *= -1
        marked_by = [entry.marked_by or self._file.path.name for entry in entries]
        imports.add_markings(database, keys, uuids, marked_by, list(self._study.protocol.index), points_px)
        self._known.update(zip(uuids, keys, strict=True))
        self._ledger.marked.update(zip(map(id, entries), keys, strict=True))
        plain.clear()

    def _store(self, entry: TpsRecord, name: str, fish_id: str, points: Floats, marking_uuid: str) -> int:
        """Returns the record's key."""
        ledger, comment = self._ledger, Comment.parse(entry.comment)
        comment = comment._replace(accepted=comment.accepted or entry.predicted)
        photo, as_read = self._file.photos.get(name), points
        scale, points = self._scale(entry, comment), moved(points, entry.to_photo)
        imported = self._record(self._known.get(marking_uuid))
        exported = self._record(comment.origin and imports.record_with_uuid(self._study.database, comment.origin))
        if exported and (comment.corrected or comment.shifted):
            ledger.met[exported.key] = None
            return exported.key
        candidates = [] if imported or exported else self._candidates(entry, comment.origin or name, name, points)
        same = (one for one in candidates if comment.origin or self._same_fish(one, entry, points))
        record = imported or exported or next(same, None)
        if record is None:
            stored = ledger.stored(photo) if photo else _photo_of(candidates)
            key, height_px = self._add(entry, name, fish_id, comment, stored, scale), stored.height_px if stored else 0
        else:
            if photo and not record.photo:
                ledger.attach(record, ledger.stored(photo))
                record = self._study.records.get(record.key)
            ledger.set_scale(record, scale, unit_given=not entry.unit)
            key, height_px = record.key, record.height_px or 0
        self._animals[key] = entry.animal
        if (comment.origin or name) and not entry.animal:  # no other entry of this file can be that animal
            self._on_photo[comment.origin or name].add(key, points)
        points_px = in_pixels(entry, points, height_px)
        was_px = in_pixels(entry, as_read, height_px)
        if imported and entry.to_photo is not None and move_stored_points(self._study, key, was_px, points_px):
            self._first_markings.pop(key, None)
            ledger.changed.add(key)
        if record is None and stored and ((points_px < -1) | (points_px > (stored.width_px + 1, height_px + 1))).any():
            self._notes.add(tr("Points lie outside the photo, which may have been resized: {names}."), fish_id)
        # Where the numbers differ, the curves are among the points.
        curves = [moved(one, entry.to_photo) for one in entry.curves] if len(points) == len(entry.points) else []
        is_new = not imported and (
            record is None or self._admit(record, points_px, not comment.accepted) or self._new_curves(key, curves)
        )
        if is_new:
            self._mark(key, points_px, comment, entry.marked_by or self._file.path.name, marking_uuid)
        if is_new or (imported and self._new_curves(key, curves)):
            store_extras(self._study.database, marking_uuid, self._extras(curves, record, scale))
        return key

    def _new_curves(self, key: int, curves: list[Floats]) -> bool:
        if not curves:
            return False
        given = np.concatenate(curves)
        for marking in stored_markings(self._study.database, [key]):
            known = np.concatenate([np.empty((0, 2)), *marking.extras.curves])
            if known.shape == given.shape and np.allclose(known, given, rtol=0, atol=1e-4, equal_nan=True):
                return False
        self._ledger.changed.add(key)
        return True

    def _extras(self, curves: list[Floats], record: Record | None, scale: Scale) -> Extras:
        """Whoever marks a photo again may also set its scale again."""
        if not (record and record.units_per_px and scale.units_per_px) or scale == self._ledger.given_scale:
            return Extras(curves)
        ratio = scale.units_per_px / record.units_per_px
        if scale.scale_unit and record.scale_unit:
            ratio *= MM_PER_UNIT[scale.scale_unit] / MM_PER_UNIT[record.scale_unit]
        return Extras(curves, ratio, record.units_per_px)

    def _marking_uuid(self, entry: TpsRecord, points: Floats) -> str:
        """The same each time that this study meets this record, whatever was renamed or moved in between."""
        content = f"{photo_stem(entry.image).casefold()}\n{entry.id}\n{points.astype('<f8').tobytes().hex()}"
        first = str(uuid.uuid5(self._namespace, content))
        self._occurrences[first] += 1
        return (
            first if self._occurrences[first] == 1 else str(uuid.uuid5(uuid.UUID(first), str(self._occurrences[first])))
        )

    def _record(self, key: int | str | None) -> Record | None:
        return self._study.records.get(int(key)) if key else None

    def _scale(self, entry: TpsRecord, comment: Comment) -> Scale:
        given, unit = self._ledger.given_scale, self._ledger.options.scale_unit
        if given != Scale() and entry.in_units:
            sentence = tr("Points that are not in pixels keep their own size, not the scale that you gave: {names}.")
            self._notes.add(sentence, self._file.path.name)
        elif given != Scale() and not comment.corrected:
            if entry.scale:
                self._notes.add(tr("The scale that you gave was used in place of SCALE=."))
            return given
        if entry.unit and unit and entry.unit != unit:
            self._notes.add(tr("A file that names its own unit keeps it: {names}."), self._file.path.name)
        return Scale(None, entry.scale, entry.unit or unit) if entry.scale else Scale()

    def _candidates(self, entry: TpsRecord, photo_key: str, name: str, points: Floats) -> list[Record]:
        """The records of this entry's photo."""
        if not photo_key or (self._file.of_table and not entry.image):
            return self._earlier_records(entry, name)
        fish = self._on_photo[photo_key]
        if photo_key not in self._photos_met:
            self._photos_met.add(photo_key)
            for record in self._earlier_records(entry, name):
                marking = self._first_marking(record.key)
                fish.add(
                    record.key, points[:0] if marking is None else in_pixels(entry, marking, record.height_px or 0)
                )
        return self._study.records.get_many(fish.near(points))

    def _earlier_records(self, entry: TpsRecord, name: str) -> list[Record]:
        ledger, photo = self._ledger, self._file.photos.get(name)
        if photo:
            stem = photo.path.stem.casefold()
            # One file that gives two names to identical photos means two fish.
            return [
                record
                for record in ledger.showing(photo)
                if record.key not in ledger.added or photo_stem(record.source_name).casefold() == stem
            ]
        # Two markings under one file name may be two fish, and with no photo to compare they are kept as two.
        named = [one for one in ledger.named_like(name) if one.photo or not self._markings(one.key)]
        if len({record.photo_sha256 for record in named}) > 1:
            raise UserError(
                tr(
                    "{path}, line {line}: the study has several photos named like {image}. "
                    "Put the file beside its own photos and import it from there."
                ).format(path=self._file.path, line=entry.line, image=name)
            )
        if any(record.photo for record in named):
            sentence = tr("Photos not found beside the file were matched by name in the study ({count}): {names}.")
            self._notes.add(sentence, named[0].id)
        return named

    def _markings(self, key: int) -> list[Floats]:
        return [marking.points_px for marking in all_markings(self._study, [key])]

    def _first_marking(self, key: int) -> Floats | None:
        if key not in self._first_markings and (markings := self._markings(key)):
            self._first_markings[key] = markings[0]
        return self._first_markings.get(key)

    def _same_fish(self, record: Record, entry: TpsRecord, points: Floats) -> bool:
        if self._animals.get(record.key, entry.animal) != entry.animal:
            return False
        return same_fish(in_pixels(entry, points, record.height_px or 0), self._first_marking(record.key))

    def _note_missing_photo(self, entry: TpsRecord, name: str) -> None:
        if entry.image:
            sentence = tr(
                "Photos that were not found ({count}): {names}. To see the points on them, import them with this file."
            )
            self._notes.add(sentence, photo_stem(name) or name)

    def _add(
        self, entry: TpsRecord, name: str, fish_id: str, comment: Comment, photo: StoredPhoto | None, scale: Scale
    ) -> int:
        found = self._file.photos.get(name)
        if photo is None and scale.calibration_key:
            raise UserError(
                tr(
                    "{path}, line {line}: a calibration needs the record's photo, which was not found. "
                    "Put the photos beside the file."
                ).format(path=self._file.path, line=entry.line)
            )
        if photo is None:
            self._note_missing_photo(entry, name)
        again = self._file.of_table and fish_id in self._added_ids
        self._added_ids.add(fish_id)
        return self._ledger.add(fish_id, photo, found.path.name if found else name, scale, comment.simulated, again)

    def _admit(self, record: Record, points_px: Floats, by_person: bool) -> bool:
        """Make way for a marking of a known record, unless it brings nothing new."""
        if not len(points_px):
            return False
        if record.key not in self._ledger.added and any(
            np.allclose(points_px, known, rtol=0, atol=1e-4, equal_nan=True) for known in self._markings(record.key)
        ):
            return False
        if by_person and all(mark.unreviewed for mark in self._study.markings.get(record.key).values()):
            # A person's points take the place of ones that nobody has looked at.
            imports.drop_points(self._study.database, self._study.markings.primary_key(record.key))
            self._first_markings.pop(record.key, None)
            marked = False
        else:
            marked = self._first_marking(record.key) is not None
        if marked:
            sentence = tr("Further markings of a photo ({count}) are kept; traits come from the first: {names}.")
            self._notes.add(sentence, record.id)
        else:
            imports.drop_primary(self._study.database, record.key)
        self._ledger.changed.add(record.key)
        return True

    def _mark(self, key: int, points_px: Floats, comment: Comment, marked_by: str, marking_uuid: str) -> None:
        state = State.ACCEPTED if comment.accepted else State.CONFIRMED
        marks = {
            name: ABSENT if math.isnan(x_px) else Mark(x_px, y_px, state)
            for name, (x_px, y_px) in zip(self._study.protocol.index, points_px.tolist(), strict=False)
        }
        self._study.markings.add(key, marks, marked_by, marking_uuid)
        self._known[marking_uuid] = key


def _photo_of(records: list[Record]) -> StoredPhoto | None:
    shown = (StoredPhoto(one.photo, one.photo_sha256, one.width_px or 0, one.height_px or 0) for one in records)
    return next((photo for photo in shown if photo.path), None)
