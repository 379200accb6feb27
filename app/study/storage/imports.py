"""The queries of an import. Many rows go in at once, since a statement a row is several times slower."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from analysis.morphometry.traits import Floats
from app.study.storage.database import Database, key_list, new_uuid, timestamp
from app.study.storage.markings import State
from app.study.storage.records import StoredPhoto
from app.study.storage.rows import last_key, shift_landmarks

# The columns of a measurement that have no default.
_BLANK = dict.fromkeys(
    ("taken_at", "operator", "mass_raw", "mass_origin", "photo", "photo_sha256", "source_name", "scale_unit", "flags"),
    "",
) | {"simulated": 0}


def _next_keys(database: Database, table: str, count: int) -> list[int]:
    first = last_key(database, table) + 1
    return list(range(first, first + count))


def add_fish(database: Database, ids: Sequence[str]) -> list[int]:
    keys = _next_keys(database, "fish", len(ids))
    database.insert_many(
        "fish", ("key", "uuid", "id"), [(key, new_uuid(), one) for key, one in zip(keys, ids, strict=True)]
    )
    return keys


def add_measurements(database: Database, rows: Sequence[Mapping[str, Any]]) -> list[int]:
    keys, alike = _next_keys(database, "measurement", len(rows)), defaultdict(list)
    for key, row in zip(keys, rows, strict=True):
        whole = {**_BLANK, **{name: value for name, value in row.items() if value is not None}}
        alike[tuple(whole)].append((key, new_uuid(), *whole.values()))
    for names, values in alike.items():
        database.insert_many("measurement", ("key", "uuid", *names), values)
    return keys


def add_markings(
    database: Database,
    record_keys: list[int],
    uuids: list[str],
    marked_by: list[str],
    names: list[str],
    points_px: Floats,
) -> None:
    """A first, confirmed marking for each of these new records. Points are (record, landmark, 2)."""
    keys = _next_keys(database, "marking", len(record_keys))
    rows = list(zip(keys, uuids, record_keys, marked_by, repeat(timestamp()), repeat(1)))
    database.insert_many("marking", ("key", "uuid", "measurement_key", "marked_by", "marked_at", "is_primary"), rows)
    order = np.argsort(names)  # that of the table's key
    x_px, y_px = points_px[:, order].reshape(-1, 2).T  # SQLite stores NaN as NULL
    states = np.array([str(State.CONFIRMED), str(State.ABSENT)], object)[np.isnan(x_px).astype(int)]
    cells = (
        np.repeat(keys, len(names)).tolist(),
        sorted(names) * len(keys),
        x_px.tolist(),
        y_px.tolist(),
        states.tolist(),
    )
    database.insert_many("landmark", ("marking_key", "name", "x_px", "y_px", "state"), list(zip(*cells, strict=True)))


def has_fish(database: Database, uuid: str) -> bool:
    return bool(database.value("SELECT 1 FROM fish WHERE uuid = ?", [uuid]))


def fish_ids(database: Database) -> set[str]:
    return {fish_id for (fish_id,) in database.query("SELECT id FROM fish")}


def fish_with_group(database: Database) -> set[int]:
    return {key for (key,) in database.query("""SELECT key FROM fish WHERE "group" > ''""")}


def records_of(database: Database, fish_keys: Iterable[int]) -> list[int]:
    """Oldest first, with those in the bin before the others."""
    sql = "SELECT key FROM measurement WHERE fish_key IN (SELECT value FROM json_each(?)) ORDER BY binned DESC, key"
    return [key for (key,) in database.query(sql, [key_list(fish_keys)])]


def records_showing(database: Database, sha256: str) -> list[int]:
    return [key for (key,) in database.query("SELECT key FROM measurement WHERE photo_sha256 = ?", [sha256])]


def stored_photo(database: Database, sha256: str) -> StoredPhoto | None:
    sql = "SELECT photo, photo_sha256, width_px, height_px FROM measurement WHERE photo_sha256 = ? LIMIT 1"
    return next((StoredPhoto(*row) for row in database.query(sql, [sha256])), None)


def source_names(database: Database) -> list[tuple[int, str]]:
    return database.query("SELECT key, source_name FROM measurement WHERE source_name != ''")


def records_by_marking(database: Database) -> dict[str, int]:
    return dict(database.query("SELECT uuid, measurement_key FROM marking"))


def record_with_uuid(database: Database, uuid: str) -> int | None:
    return database.value("SELECT key FROM measurement WHERE uuid = ?", [uuid])


def records_without_picture(database: Database, fish_key: int) -> list[int]:
    """Empty unless the fish is known from tables or the scale alone."""
    rows = database.query(
        "SELECT key, photo = '' AND source_name = '' "
        "AND NOT EXISTS (SELECT 1 FROM marking WHERE measurement_key = measurement.key) "
        "FROM measurement WHERE fish_key = ? AND NOT binned",
        [fish_key],
    )
    return [key for key, bare in rows if bare]


def attach_photo(database: Database, key: int, photo: StoredPhoto) -> None:
    database.query(
        "UPDATE measurement SET photo = ?, photo_sha256 = ?, width_px = ?, height_px = ? WHERE key = ?",
        [photo.path, photo.sha256, photo.width_px, photo.height_px, key],
    )
    shift_landmarks(database, key, photo.height_px)


def drop_points(database: Database, marking_key: int | None) -> None:
    database.query("DELETE FROM landmark WHERE marking_key = ?", [marking_key])


def drop_primary(database: Database, record_key: int) -> None:
    database.query("UPDATE marking SET is_primary = 0 WHERE measurement_key = ?", [record_key])


def calibration_like(database: Database, body: str) -> int | None:
    return database.value("SELECT key FROM calibration WHERE body = ?", [body])


def protocol_in_use(database: Database) -> bool:
    return database.value(
        "SELECT EXISTS (SELECT 1 FROM landmark WHERE state != 'suggested') "
        "OR EXISTS (SELECT 1 FROM measurement WHERE photo != '' AND source_name = '')"
    )


def binned_or_lacking_unit(database: Database, keys: Iterable[int]) -> list[tuple[str, bool, bool]]:
    return database.query(
        "SELECT fish.id, binned, units_per_px NOT NULL AND scale_unit = '' AS lacking FROM json_each(?) "
        "CROSS JOIN measurement ON measurement.key = value JOIN fish ON fish.key = fish_key WHERE binned OR lacking",
        [key_list(keys)],
    )
