"""One SQLite connection, shared between threads, whose failures come with advice."""

import json
import sqlite3
import threading
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from resources.messages import UserError, tr

BUSY_WAIT_S = 10


def timestamp() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def new_uuid() -> str:
    return str(uuid.uuid4())


def key_list(keys: Iterable[int]) -> str:
    """Any number of keys as the one parameter of `IN (SELECT value FROM json_each(?))`."""
    return json.dumps([int(key) for key in keys])


class Database:
    """Keeps a rollback journal, not a write-ahead log: every commit is in the one file that a user would copy."""

    def __init__(self, path: Path, read_only: bool) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            self._connection = sqlite3.connect(path, BUSY_WAIT_S, isolation_level=None, check_same_thread=False)
        try:
            # A reader still opens the file for writing where it may, to roll back what a crash left.
            for pragma in ("trusted_schema=OFF", "foreign_keys=ON", "synchronous=FULL", f"query_only={read_only}"):
                self.query(f"PRAGMA {pragma}")
            self.query("PRAGMA journal_mode=TRUNCATE")
            # Spilling would lock readers out for the whole of a large import, not just for its commit.
            self.query("PRAGMA cache_spill=OFF")
        except UserError:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            with suppress(sqlite3.Error):
                self._connection.execute("PRAGMA journal_mode=DELETE")  # takes the empty journal file away
            self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another is part of the outer one."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._connection.commit()
            finally:
                self._connection.rollback()

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first cell, or None."""
        rows = self.query(sql, parameters)
        return rows[0][0] if rows else None

    def write_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.transaction():
            self._connection.executemany(sql, rows)

    def insert(self, table: str, row: Mapping[str, Any]) -> int:
        names = ", ".join(f'"{name}"' for name in row)
        sql = f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(row))})"
        with self._lock, self._explained():
            return self._connection.execute(sql, tuple(row.values())).lastrowid or 0

    def setting(self, name: str) -> str | None:
        return self.value("SELECT value FROM setting WHERE name = ?", [name])

    def set_setting(self, name: str, value: str) -> None:
        self.query("INSERT OR REPLACE INTO setting VALUES (?, ?)", [name, value])

    def log(self, action: str, **detail: Any) -> None:
        self.insert("log", {"at": timestamp(), "action": action, "detail": json.dumps(detail, ensure_ascii=False)})

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            advice = _advice(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if advice is None:
                raise
            raise UserError(advice.format(path=self.path)) from error


def _advice(code: int) -> str | None:
    match code:
        case sqlite3.SQLITE_FULL:
            return tr("The disk that holds {path} is full. Free some room and try again.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return tr("Cannot write to {path}. Check that its drive is connected and its folder is not read-only.")
        case sqlite3.SQLITE_IOERR:
            return tr("The drive that holds {path} failed. Check that it is connected and has room, then try again.")
        case sqlite3.SQLITE_BUSY:
            return tr("Another program is using {path}. Close it and try again.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return tr("{path} is damaged or is no study database. Restore it from a backup.")
    return None
