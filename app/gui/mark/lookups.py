"""What the Mark page asks of the study. None of it runs on the UI thread."""

from app.study.records import Record
from app.study.store import Study


def next_unmarked(study: Study, key: int) -> int | None:
    """Goes round to the start, so that no fish that was passed over is forgotten."""
    return study.records.neighbour(key, unmarked=True) or study.records.neighbour(0, unmarked=True)


def resume_at(study: Study, key: int) -> int | None:
    """The same fish unless it has been binned, else the first that needs marking, else the first."""
    if key and not study.records.get(key).binned:
        return key
    return next_unmarked(study, key) or study.records.neighbour(0)


def likely_next(study: Study, key: int) -> list[Record]:
    keys = (next_unmarked(study, key), study.records.neighbour(key), study.records.neighbour(key, forward=False))
    return study.records.get_many(filter(None, keys))


def first_fully_placed(study: Study) -> int | None:
    """A marked fish, with no absent point if one of the first few has none."""
    return study.database.value(
        "SELECT first.key FROM (SELECT key FROM measurement WHERE marked AND NOT binned AND photo != '' LIMIT 20) "
        "AS first JOIN marking ON measurement_key = first.key AND is_primary "
        "ORDER BY (SELECT count(x_px) FROM landmark WHERE marking_key = marking.key) DESC, first.key LIMIT 1"
    )


def unscaled_like(study: Study, record: Record) -> list[int]:
    """A ruler in an imported photo says nothing of the rig's photos that wait for a calibration, nor the reverse."""
    rows = study.database.query(
        "SELECT key FROM measurement WHERE calibration_key IS NULL AND units_per_px IS NULL AND NOT binned "
        "AND width_px = ? AND height_px = ? AND (source_name != '') = ? AND simulated = ? AND key != ?",
        [record.width_px, record.height_px, bool(record.source_name), record.simulated, record.key],
    )
    return [key for (key,) in rows]
