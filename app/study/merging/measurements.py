"""The other study's calibrations and measurements, with all that hangs on a measurement."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from app.study.merging.fields import FieldPairs
from app.study.merging.judge import Judge
from app.study.merging.markings import Pair, add_markings, merge_markings
from app.study.storage.database import Database
from app.study.storage.edit_counts import CALIPERS, MARKS, MEASUREMENT_PARTS
from app.study.storage.fields import Level
from app.study.storage.records import NOT_TRIED, ROUGH
from app.study.storage.rows import (
    Row,
    batches,
    delete_rows,
    insert_rows,
    match_keys,
    read_cells,
    read_rows,
    shift_landmarks,
    update_row,
)
from app.study.store import Study
from resources.messages import Progress, tr

_CALIPER = ("measurement_key", "trait", "length_mm")
PHOTO_COLUMNS = ("photo", "photo_sha256", "width_px", "height_px", "camera")
LOCAL_COLUMNS = {"merged_in": True, "marked": False, "certainty": None, "lesson": None}
"""What a measurement starts with in this study, whatever it had in the other."""


def merge_measurements(
    study: Study, judge: Judge, fish_keys: Mapping[int, int], photos: Mapping[str, str], progress: Progress
) -> int:
    """How many are new."""
    ours, theirs, fields = judge.ours, judge.theirs, FieldPairs(judge, Level.MEASUREMENT)
    calibration_keys = _add_calibrations(ours, theirs)
    keys, new = match_keys(ours, theirs, "measurement")
    for rows in batches(theirs, "measurement", progress):
        batch = {row["key"]: keys[row["key"]] for row in rows}
        judge.load(batch, {*MEASUREMENT_PARTS, MARKS, CALIPERS}, fields.parts)
        known = {row["key"]: row for row in read_rows(ours, "measurement", batch.values())}
        ids = {record.key: record.id for record in study.records.get_many(known)}
        added, pairs = [], []
        for row in rows:
            their_key, key = row["key"], keys[row["key"]]
            row |= {
                "key": key,
                "fish_key": fish_keys[row["fish_key"]],
                "calibration_key": calibration_keys.get(row["calibration_key"]),
                "photo": photos[row["photo_sha256"]] if row["photo"] else "",
            }
            if key in new:
                # Suggestions stay behind, and this study makes its own.
                edition = ROUGH if row["suggested_with"] == ROUGH and row["marked"] else NOT_TRIED
                added.append(row | LOCAL_COLUMNS | {"suggested_with": edition})
            elif _merge_row(judge, ids[key], known[key], row):
                shift_px = (known[key]["height_px"] or 0) - (row["height_px"] or 0)
                pairs.append(Pair(key, their_key, ids[key], shift_px))
        insert_rows(ours, "measurement", added)
        fresh = {their_key: key for their_key, key in batch.items() if key in new}
        add_markings(study, theirs, fresh)
        merge_markings(study, judge, pairs)
        _merge_calipers(judge, batch, ids)
        fields.merge(batch, ids)
        _add_outlines(judge, fresh | {pair.their_key: pair.key for pair in pairs})
        judge.store_counts()
    return len(new)


def _add_calibrations(ours: Database, theirs: Database) -> dict[int, int]:
    """They measure the fish that came with them, and never become this rig's."""
    keys, new = match_keys(ours, theirs, "calibration")
    rows = [row | {"key": keys[row["key"]], "for_capture": False} for row in read_rows(theirs, "calibration")]
    insert_rows(ours, "calibration", [row for row in rows if row["key"] in new])
    return keys


def _merge_row(judge: Judge, fish_id: str, mine: Row, row: Row) -> bool:
    """Whether their points belong on our photo."""
    key = mine["key"]
    if row["photo"] and not mine["photo"]:
        _attach_photo(judge, fish_id, mine, row)
    same_photo = row["photo_sha256"] in ("", mine["photo_sha256"])
    if not same_photo:
        text = tr("{id} has another photo in {other}. That photo, its scale and its landmarks stay there.")
        judge.conflicts.append(text.format(id=fish_id, other=judge.name))
        judge.leave_unsettled(key, MARKS)
        judge.leave_unsettled(key, "scale")
    parts = {part: columns for part, columns in MEASUREMENT_PARTS.items() if same_photo or part != "scale"}
    judge.merge_parts("measurement", fish_id, mine, row, parts)
    return same_photo


def _attach_photo(judge: Judge, fish_id: str, mine: Row, row: Row) -> None:
    photo = judge.take("photo", fish_id, None, {name: row[name] for name in PHOTO_COLUMNS})
    mine |= photo
    update_row(judge.ours, "measurement", mine["key"], photo)
    shift_landmarks(judge.ours, mine["key"], row["height_px"])


def _merge_calipers(judge: Judge, keys: Mapping[int, int], ids: Mapping[int, str]) -> None:
    all_ours, all_theirs = _calipers(judge.ours, keys.values()), _calipers(judge.theirs, keys)
    for their_key, key in keys.items():
        ours, readings = all_ours.get(key, {}), all_theirs.get(their_key, {})
        if readings != ours and key in ids:
            readings = judge.decide(key, CALIPERS, ids[key], ours, readings)
        if readings != ours:
            delete_rows(judge.ours, "caliper", [key], "measurement_key")
            judge.ours.insert_many("caliper", _CALIPER, [(key, *one) for one in readings.items()])


def _calipers(database: Database, keys: Iterable[int]) -> dict[int, dict[str, float]]:
    found: dict[int, dict[str, float]] = defaultdict(dict)
    for key, trait, length_mm in read_cells(database, "caliper", _CALIPER, keys, "measurement_key"):
        found[key][trait] = length_mm
    return found


def _add_outlines(judge: Judge, keys: Mapping[int, int]) -> None:
    """An outline that a person corrected takes the place of one that nobody did."""
    ours = dict(read_cells(judge.ours, "outline", ["measurement_key", "corrected"], keys.values(), "measurement_key"))
    offered = read_rows(judge.theirs, "outline", keys, "measurement_key")
    rows = [row | {"measurement_key": keys[row["measurement_key"]]} for row in offered]
    rows = [row for row in rows if row["corrected"] > ours.get(row["measurement_key"], -1)]
    taken = [row["measurement_key"] for row in rows]
    delete_rows(judge.ours, "outline", taken, "measurement_key")
    insert_rows(judge.ours, "outline", rows)
    for key, outlined in read_cells(judge.ours, "measurement", ["key", "outlined"], taken):
        if key in ours or not outlined:
            update_row(judge.ours, "measurement", key, {"outlined": True})
