"""Whole rows, by column name, so that merge and repair carry a new column without being told of it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from app.study.storage.database import Database, key_list
from app.study.storage.schema import tables
from resources.messages import Progress

Row = dict[str, Any]
BATCH = 1000
_AMONG = "IN (SELECT value FROM json_each(?))"


def read_cells(
    database: Database, table: str, names: Sequence[str], keys: Iterable[Any] | None = None, column: str = "key"
) -> list[tuple[Any, ...]]:
    """Of every row, or of those whose `column` is among `keys`."""
    sql = "SELECT {} FROM {}".format(", ".join(f'"{name}"' for name in names), table)
    return (
        database.query(sql)
        if keys is None
        else database.query(f"{sql} WHERE {column} {_AMONG}", [json.dumps(list(keys))])
    )


def read_rows(database: Database, table: str, keys: Iterable[Any] | None = None, column: str = "key") -> list[Row]:
    names = [one.name for one in tables()[table]]
    return [dict(zip(names, row, strict=True)) for row in read_cells(database, table, names, keys, column)]


def batches(database: Database, table: str, progress: Progress) -> Iterator[list[Row]]:
    """In the order in which they were made."""
    keys = sorted(key for (key,) in read_cells(database, table, ["key"]))
    for start in range(0, len(keys), BATCH):
        progress(start, len(keys))
        yield read_rows(database, table, keys[start : start + BATCH])


def last_key(database: Database, table: str) -> int:
    return database.value(f"SELECT ifnull(max(key), 0) FROM {table}")


def match_keys(ours: Database, theirs: Database, table: str) -> tuple[dict[int, int], set[int]]:
    """Our key for each of their keys, by UUID, and those of our keys that are yet to be written."""
    known, last = dict(read_cells(ours, table, ["uuid", "key"])), last_key(ours, table)
    keys, new = {}, set[int]()
    for key, uuid in sorted(read_cells(theirs, table, ["key", "uuid"])):
        keys[key] = known.get(uuid) or last + len(new) + 1
        if uuid not in known:
            new.add(keys[key])
    return keys, new


def insert_rows(database: Database, table: str, rows: Sequence[Row]) -> None:
    if rows:
        database.insert_many(table, list(rows[0]), [tuple(row.values()) for row in rows])


def update_row(database: Database, table: str, key: int, values: Row) -> None:
    settings = ", ".join(f'"{name}" = ?' for name in values)
    database.query(f"UPDATE {table} SET {settings} WHERE key = ?", [*values.values(), key])


def delete_rows(database: Database, table: str, keys: Iterable[int], column: str) -> None:
    database.query(f"DELETE FROM {table} WHERE {column} {_AMONG}", [key_list(keys)])


def shift_landmarks(database: Database, record_key: int, down_px: int) -> None:
    """Points with y upwards that came without their photo were stored as if it had no height, so above its top."""
    sql = "SELECT key FROM marking JOIN landmark ON marking_key = key WHERE measurement_key = ? GROUP BY key"
    for (marking_key,) in database.query(f"{sql} HAVING avg(y_px) <= 0", [record_key]):
        database.query("UPDATE landmark SET y_px = y_px + ? WHERE marking_key = ?", [down_px, marking_key])
