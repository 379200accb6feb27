"""Landmarks on photos, by name and in the raw photo's pixels."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.morphometry.protocol import Protocol
from analysis.morphometry.traits import Floats
from app.study.database import Database, key_list, new_uuid, timestamp


class State(StrEnum):
    SUGGESTED = "suggested"
    ACCEPTED = "accepted"  # in bulk, unreviewed
    CONFIRMED = "confirmed"
    MOVED = "moved"
    ABSENT = "absent"


class Mark(NamedTuple):
    x_px: float | None
    y_px: float | None
    state: State = State.CONFIRMED
    confidence: float | None = None


ABSENT = Mark(None, None, State.ABSENT)


class Points(NamedTuple):
    """Primary markings as they may be exported or analysed: no suggested point is among them."""

    points_px: Floats  # (record, landmark, 2), NaN where there is none
    accepted: NDArray[np.bool_]  # some point was accepted without review
    marked_by: list[str]


class Markings:
    def __init__(self, database: Database, protocol: Protocol) -> None:
        self._database = database
        self.protocol = protocol

    def primary_key(self, record_key: int) -> int | None:
        return self._database.value("SELECT key FROM marking WHERE measurement_key = ? AND is_primary", [record_key])

    def get(self, record_key: int) -> dict[str, Mark]:
        """The primary marking, with its suggestions."""
        sql = "SELECT name, x_px, y_px, state, confidence FROM landmark WHERE marking_key = ?"
        rows = self._database.query(sql, [self.primary_key(record_key)])
        return {name: Mark(x_px, y_px, State(state), confidence) for name, x_px, y_px, state, confidence in rows}

    def add(self, record_key: int, marks: Mapping[str, Mark], marked_by: str) -> int:
        """A further marking of the photo. The first is the primary one."""
        with self._database.transaction():
            primary = self.primary_key(record_key) is None
            row = {"measurement_key": record_key, "marked_by": marked_by, "marked_at": timestamp()}
            key = self._database.insert("marking", {"uuid": new_uuid(), "is_primary": primary, **row})
            self._write(key, marks)
            if primary:
                self._refresh_marked(record_key, marks)
            return key

    def edit(self, record_key: int, marks: Mapping[str, Mark | None], marked_by: str) -> None:
        """Change points of the primary marking; None takes a point away."""
        with self._database.transaction():
            key = self.primary_key(record_key) or self.add(record_key, {}, marked_by)
            self._write(key, marks)
            sql = "UPDATE marking SET marked_by = ?, marked_at = ? WHERE key = ?"
            self._database.query(sql, [marked_by, timestamp(), key])
            self._refresh_marked(record_key, self.get(record_key))

    def points(self, record_keys: Sequence[int]) -> Points:
        markings = self._database.query(
            "SELECT marking.key, json_each.key, marked_by FROM json_each(?) "
            "CROSS JOIN marking ON measurement_key = value AND is_primary",
            [key_list(record_keys)],
        )
        rows = self._database.query(
            "SELECT json_each.key, name, x_px, y_px, state = 'accepted' FROM json_each(?) "
            "CROSS JOIN landmark ON marking_key = value WHERE state NOT IN ('suggested', 'absent')",
            [key_list(marking[0] for marking in markings)],
        )
        count = len(record_keys)
        found = Points(np.full((count, len(self.protocol.index), 2), np.nan), np.zeros(count, bool), [""] * count)
        for _, place, marked_by in markings:
            found.marked_by[place] = marked_by
        if rows:
            which, names, x_px, y_px, accepted = zip(*rows, strict=True)
            places = np.array([marking[1] for marking in markings])[np.array(which)]
            found.points_px[places, [self.protocol.index[name] for name in names]] = np.array([x_px, y_px]).T
            found.accepted[places[np.array(accepted, bool)]] = True
        return found

    def _write(self, marking_key: int, marks: Mapping[str, Mark | None]) -> None:
        assert marks.keys() <= self.protocol.index.keys()
        self._database.write_many(
            "INSERT OR REPLACE INTO landmark (marking_key, name, x_px, y_px, state, confidence) VALUES (?,?,?,?,?,?)",
            [(marking_key, name, *mark) for name, mark in marks.items() if mark],
        )
        if removed := [(marking_key, name) for name, mark in marks.items() if mark is None]:
            self._database.write_many("DELETE FROM landmark WHERE marking_key = ? AND name = ?", removed)

    def _refresh_marked(self, record_key: int, marks: Mapping[str, Mark]) -> None:
        """Kept beside the measurement so that an index finds the next unmarked fish in a study of any size."""
        settled = sum(mark.state is not State.SUGGESTED for mark in marks.values())
        sql = "UPDATE measurement SET marked = ? WHERE key = ?"
        self._database.query(sql, [settled == len(self.protocol.landmarks), record_key])
