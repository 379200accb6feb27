"""Whether an id that stands on several days is one fish. Untagged fish are often numbered from 1 each time."""

import math
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter
from pathlib import Path

import numpy as np

from analysis.tables.headers import FAMILY, TANK
from app.study.importing import cells
from app.study.importing.details import Entry
from app.study.importing.roles import Question
from app.study.notes import Notes
from resources.messages import tr

FEW_SLIPS = 0.05  # of a table's rows
SHRUNK = 0.7  # of a fish's mass before
_GROWN = 1.02
_FEWEST_PAIRS = 8  # to learn anything from a correlation
_SURE_Z = 2.5
_LEAST_REPEATABILITY = 0.5  # of one fish's masses on two days; lower ones are known, but are rare


def check_history(path: Path, entries: list[Entry], notes: Notes) -> None:
    """Gives other ids to rows that cannot be one fish, or asks."""
    _part_days(entries, notes)
    _part_samples(path, entries, notes)
    _require_growth(path, entries, notes)


def _steps(entries: list[Entry]) -> list[tuple[Entry, Entry]]:
    """Each pair of one id's days that follow each other, where no tag shows that it is one fish."""
    dated = [one for one in entries if one.day and one.named and not ("tag" in one.details or one.visit)]
    dated.sort(key=lambda entry: (entry.id, entry.day))
    pairs = [(old, new) for old, new in pairwise(dated) if old.id == new.id and old.day[:10] != new.day[:10]]
    return [(old, new) for old, new in pairs if not cells.is_pit_tag(old.id)]


def _part_days(entries: list[Entry], notes: Notes) -> None:
    """Each tank or year may count its fish from 1. Fish that were only moved, or kept a year, would have grown."""
    steps = _steps(entries)
    grown = sum((new.mass_g or 0) > _GROWN * (old.mass_g or 0) for old, new in steps)
    weighed = sum(bool(old.mass_g and new.mass_g) for old, new in steps)
    in_sheet = attrgetter("sheet")
    parts: dict[str, Callable[[Entry], str]] = {
        tr("sheet"): in_sheet,
        "tank": lambda entry: entry.details.get("tank", ""),
        tr("year"): lambda entry: entry.day[:4],
    }
    for title, part in parts.items():
        changes = sum(part(old) != part(new) and bool(part(old) and part(new)) for old, new in steps)
        of_places = (
            any(TANK.search(entry.sheet) or FAMILY.search(entry.sheet) for entry, _ in steps[:1]) and part is in_sheet
        )
        if changes > len(steps) / 2 and (of_places or (weighed > 1 and grown < 0.7 * weighed)):
            for entry in filter(part, entries):
                entry.id = f"{part(entry)}-{entry.id}"
            text = tr("Ids repeat, so each now begins with its {column}, as in {id}.")
            notes.add(text.format(column=title, id=steps[0][0].id))
            return


def _part_samples(path: Path, entries: list[Entry], notes: Notes) -> None:
    """A fish that is large on one day is large on the next. The third fish of each day's sample is not."""
    steps = _steps(entries)
    low, high = _repeatability(steps)
    counted = bool(steps) and all(old.running_number for old, _ in steps)
    if low > 0 or math.isnan(low) or not (counted or high < _LEAST_REPEATABILITY):
        for old, _ in steps if counted else ():
            notes.add(tr("A number that stands on several days was taken for one fish: {names}."), old.id)
    elif counted and high < _LEAST_REPEATABILITY:
        for entry in entries:
            entry.id = f"{entry.day[:10]}-{entry.id}" if entry.day else entry.id
        text = tr("The masses show that each day's fish are other fish, so each id begins with its day, as in {id}.")
        notes.add(text.format(id=steps[0][0].id))
    else:
        text = tr(
            "{path}: ids such as {id} stand on several days, but their masses do not show that they are the same fish."
        )
        raise _same_or_other(text.format(path=path, id=steps[0][0].id))


def _repeatability(steps: list[tuple[Entry, Entry]]) -> tuple[float, float]:
    """Bounds of the correlation of an id's masses on two days, within a day's tank or group. NaN if too few tell."""
    samples = defaultdict(list)
    for old, new in steps:
        if old.mass_g and new.mass_g:
            place = (old.details.get(name) for name in ("tank", "group", "family"))
            samples[old.day[:10], new.day[:10], old.sheet, *place].append((old.mass_g, new.mass_g))
    logs = [np.log(pairs) for pairs in samples.values()]
    free = sum(len(pairs) - 1 for pairs in logs)
    if free < _FEWEST_PAIRS:
        return math.nan, math.nan
    deviations = np.concatenate([pairs - pairs.mean(axis=0) for pairs in logs])
    if deviations.std(axis=0).min() < 1e-9:
        return math.nan, math.nan
    z, margin = math.atanh(0.999 * np.corrcoef(deviations.T)[0, 1]), _SURE_Z / math.sqrt(free - 2)
    return math.tanh(z - margin), math.tanh(z + margin)


def _same_or_other(doubt: str) -> Question:
    how = tr(
        "If they are other fish, make the ids a column of your own (--column field=HEADER). "
        "If they are the same, choose the role id for them yourself (--column id=HEADER)."
    )
    return Question(f"{doubt} {how}")


def shrinking(path: Path, fish_id: str, before_g: float | None, after_g: float | None) -> Question:
    text = tr(
        "{path}: ids repeat on several days, but many of those fish would have shrunk, such as {id} from "
        "{before:g} to {after:g} g."
    )
    return _same_or_other(text.format(path=path, id=fish_id, before=before_g, after=after_g))


def _require_growth(path: Path, entries: list[Entry], notes: Notes) -> None:
    """Fish that are numbered from 1 on each sampling day look like the same fish, but many would have shrunk."""
    steps = [(old, new) for old, new in _steps(entries) if old.mass_g and new.mass_g]
    shrunk = [(old, new) for old, new in steps if (new.mass_g or 0) < SHRUNK * (old.mass_g or 0)]
    if len(shrunk) <= 0.1 * len(steps) or len(shrunk) == 1 < len(steps):
        for _, new in shrunk:
            notes.add(tr("Check the fish that lost much of their mass between two days: {names}."), new.id)
    elif len(steps) <= FEW_SLIPS * len(entries):  # nearly all were measured once, so these are slips in the ids
        for _, new in shrunk:
            new.id = f"{new.id}-{new.day[:10]}"
            notes.add(tr("Ids that stand on two different rows got a suffix ({count}): {names}."), new.id)
    else:
        old, new = shrunk[0]
        raise shrinking(path, old.id, old.mass_g, new.mass_g)
