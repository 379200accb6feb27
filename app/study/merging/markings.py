"""The other study's landmarks. Suggestions are left out; every point that a person placed or accepted is kept."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from app.study.merging.judge import Judge, Order
from app.study.merging.wording import BLIND_MARKS
from app.study.storage.database import Database, new_uuid
from app.study.storage.edit_counts import MARKS
from app.study.storage.markings import Mark
from app.study.storage.rows import Row, delete_rows, insert_rows, last_key, read_cells, read_rows, update_row
from app.study.store import Study

Points = dict[str, tuple[Any, ...]]  # a `Mark`'s fields, by landmark

_LANDMARK = ("marking_key", "name", *Mark._fields)
_ABOUT_POINTS = ("bounds", "largest_bound", "audited")  # these go with the points, even if they are empty


class Pair(NamedTuple):
    """A measurement that both studies have."""

    key: int
    their_key: int
    fish_id: str
    shift_px: int  # our photo's height, where theirs has points and no photo


class Marking(NamedTuple):
    row: Row
    points: Points

    @property
    def holds_work(self) -> bool:
        return bool(self.points or self.row["tps_extras"])


def add_markings(study: Study, theirs: Database, keys: Mapping[int, int]) -> None:
    """Of new measurements; `keys` gives ours by theirs."""
    found = [(keys[key], one) for key, markings in _read(theirs, keys).items() for one in markings if one.holds_work]
    _insert(study.database, [Marking(one.row | {"measurement_key": key}, one.points) for key, one in found])
    study.markings.summarise(sorted({key for key, _ in found}))


def merge_markings(study: Study, judge: Judge, pairs: Sequence[Pair]) -> None:
    all_ours = _read(judge.ours, (pair.key for pair in pairs))
    all_theirs = _read(judge.theirs, (pair.their_key for pair in pairs))
    changed = []
    for pair in pairs:
        ours, theirs = all_ours[pair.key], [_moved(one, pair) for one in all_theirs[pair.their_key]]
        further = [one for one in theirs if not one.row["is_primary"]]
        mine, offered = _primary(ours), _primary(theirs)
        if mine.points != offered.points:
            rivals = judge.order(pair.key, MARKS) in (Order.RIVALS, Order.SAME)
            points = judge.decide(pair.key, MARKS, pair.fish_id, mine.points, offered.points)
            if points != mine.points:
                _set_primary(
                    judge.ours, ours, Marking(offered.row, points), rivals and not _within(mine.points, points)
                )
                changed.append(pair.key)
                ours = _read(judge.ours, [pair.key])[pair.key] if further else ours
            elif rivals and not _within(offered.points, points):
                further.append(offered)
        for one in further:
            _add_further(judge, pair, ours, one)
    study.markings.summarise(changed)


def _set_primary(database: Database, ours: list[Marking], new: Marking, keep_old: bool) -> None:
    """With `keep_old`, ours stays as a further marking."""
    old = _primary(ours)
    if old.row and not keep_old:
        _replace_points(database, old.row["key"], new.points)
        if new.row:
            values = {name: new.row[name] or old.row[name] for name in ("marked_by", "marked_at", "tps_extras")}
            update_row(database, "marking", old.row["key"], values | {name: new.row[name] for name in _ABOUT_POINTS})
        return
    if old.row:
        update_row(database, "marking", old.row["key"], {"is_primary": False})
    if twin := next((one for one in ours if one.points == new.points and not one.row["blind"]), None):
        update_row(database, "marking", twin.row["key"], {"is_primary": True})
    else:
        _insert(database, [new])


def _add_further(judge: Judge, pair: Pair, ours: list[Marking], theirs: Marking) -> None:
    blind = theirs.row["blind"]
    begun = next((one for one in ours if blind and one.row["uuid"] == theirs.row["uuid"]), None)
    if begun is None:
        extras = theirs.row["tps_extras"]
        known = any(one.points == theirs.points and extras in (None, one.row["tps_extras"]) for one in ours)
        if theirs.holds_work and (blind or not known):
            _insert(judge.ours, [Marking(theirs.row | {"is_primary": False}, theirs.points)])
            judge.updated.add(pair.fish_id)
    elif not _within(theirs.points, begun.points):
        decide = judge.take if _within(begun.points, theirs.points) else judge.conflict
        if (points := decide(BLIND_MARKS, pair.fish_id, begun.points, theirs.points)) != begun.points:
            _replace_points(judge.ours, begun.row["key"], points)


def _read(database: Database, keys: Iterable[int]) -> dict[int, list[Marking]]:
    """By measurement."""
    markings = {row["key"]: Marking(row, {}) for row in read_rows(database, "marking", keys, "measurement_key")}
    for key, name, *mark in read_cells(database, "landmark", _LANDMARK, markings, "marking_key"):
        if mark[2] != "suggested":
            markings[key].points[name] = tuple(mark)
    found = defaultdict(list)
    for marking in markings.values():
        found[marking.row["measurement_key"]].append(marking)
    return found


def _insert(database: Database, markings: Sequence[Marking]) -> None:
    first = 1 + last_key(database, "marking")
    rows = [one.row | {"key": key} for key, one in enumerate(markings, first)]
    taken = set(read_cells(database, "marking", ["uuid"], [row["uuid"] for row in rows], "uuid"))
    insert_rows(database, "marking", [row | {"uuid": new_uuid()} if (row["uuid"],) in taken else row for row in rows])
    points = [(key, name, *mark) for key, one in enumerate(markings, first) for name, mark in one.points.items()]
    database.insert_many("landmark", _LANDMARK, points)


def _replace_points(database: Database, key: int, points: Points) -> None:
    delete_rows(database, "landmark", [key], "marking_key")
    database.insert_many("landmark", _LANDMARK, [(key, name, *mark) for name, mark in points.items()])


def _moved(marking: Marking, pair: Pair) -> Marking:
    """Onto our measurement and its photo."""
    points = marking.points
    if pair.shift_px and sum(y or 0 for _, y, *_ in points.values()) <= 0:  # as `shift_landmarks` moves ours
        points = {name: (x, y if y is None else y + pair.shift_px, *rest) for name, (x, y, *rest) in points.items()}
    return Marking(marking.row | {"measurement_key": pair.key}, points)


def _primary(markings: list[Marking]) -> Marking:
    return next((one for one in markings if one.row["is_primary"]), Marking({}, {}))


def _within(some: Points, more: Points) -> bool:
    return some.items() <= more.items()
