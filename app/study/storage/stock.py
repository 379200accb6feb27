"""What breeding reads and writes: each fish's measurements in order, and whose they are."""

from collections.abc import Iterable, Mapping
from typing import Any

from app.study.storage.database import Database, key_list
from app.study.storage.records import CAPTURED_HERE, CLOCK_SET_BACK, MEASURED


def measured(database: Database, fish_keys: Iterable[int] | None) -> list[Any]:
    """By fish: key, fish key, time, mass in g, whether captured at this rig, and whether its clock was set back."""
    chosen = "" if fish_keys is None else "AND fish_key IN (SELECT value FROM json_each(?))"
    return database.query(
        f"SELECT key, fish_key, taken_at, mass_g, {CAPTURED_HERE} AND taken_at != '', instr(flags, '{CLOCK_SET_BACK}') "
        f"FROM measurement WHERE NOT binned AND {MEASURED} {chosen} ORDER BY fish_key, key",
        [] if fish_keys is None else [key_list(fish_keys)],
    )


def record_days(database: Database, fish_key: int) -> dict[int, str]:
    """By record key; empty where unknown or in the bin."""
    sql = "SELECT key, CASE WHEN binned THEN '' ELSE substr(taken_at, 1, 10) END FROM measurement WHERE fish_key = ?"
    return dict(database.query(sql, [fish_key]))


def move_records(database: Database, owners: Mapping[int, int]) -> None:
    """`owners` are fish keys by record key."""
    database.write_many("UPDATE measurement SET fish_key = ?2 WHERE key = ?1", list(owners.items()))


def fish_in_bin(database: Database) -> list[int]:
    """Those with records, all of which are in the bin."""
    return [key for (key,) in database.query("SELECT fish_key FROM measurement GROUP BY fish_key HAVING min(binned)")]


def last_tag_reads(database: Database) -> dict[int, str]:
    """The day, by fish key."""
    return dict(database.query("SELECT fish_key, substr(max(read_at), 1, 10) FROM tag_read GROUP BY fish_key"))
