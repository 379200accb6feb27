"""Which group each row is in, and which rows are one fish."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from analysis.datasets.source import Floats, Ints, Source, listed, plain
from resources.messages import UserError, tr

MAX_GROUPS = 200
NO_GROUP = -1

_BLANK = {"", "na", "n/a", "#n/a", "nan", "null", "-", "--", "—", "?"}
_MOST_DOSES = 20  # groups may be doses or temperatures, but more decimal values than this are measurements
_FEATURES_TO_SPOT_A_COPY = 4  # with fewer, two fish can be equal by chance


@dataclass(frozen=True)
class Groups:
    names: list[str]
    of_row: Ints
    notes: list[str]


def read_groups(source: Source, header: str, exact: bool) -> Groups:
    values = source.numbers[header].values if header in source.numbers else np.empty(0)
    if header not in source.texts or len(np.unique(values[values % 1 > 0])) > _MOST_DOSES:
        raise UserError(
            tr("{source}: column {name} is a measurement. Choose a column of groups.").format(
                source=source.name, name=header
            )
        )
    cells = source.texts[header].tolist()
    spellings = defaultdict(list)
    for spelling, _ in Counter(cells).most_common():
        if key := spelling if exact else _key(spelling):
            spellings[key].append(spelling)
    alike = sorted(spellings.values())
    number = {spelling: place for place, names in enumerate(alike) for spelling in names}
    merged = tr("These differ only in how they are typed, and were taken for one group, {name}: {names}.")
    return Groups(
        [names[0] for names in alike],
        np.array([number.get(cell, NO_GROUP) for cell in cells], np.intp),
        [merged.format(name=names[0], names=listed(map(repr, names))) for names in alike if len(names) > 1],
    )


def number_fish(source: Source, headers: list[str], rows: Ints, values: Floats, groups: Ints) -> Ints:
    """A number for each of `rows`, shared by those with the same cell under any header, and by copies of one row.

    Fish are numbered by their values, so that sorting a table's rows or columns changes no fold.
    """
    order = np.lexsort(np.sort(values, axis=1).T)
    keys: list[list[object]] = []
    for header in headers:
        cells = source.texts[header][rows[order]].tolist()
        tidy = {cell: _key(cell) for cell in set(cells)}
        keys.append([tidy[cell] for cell in cells])
    if values.shape[1] >= _FEATURES_TO_SPOT_A_COPY:
        keys.append([row.tobytes() for row in np.column_stack([values, groups])[order]])
    links = [np.arange(len(rows))]
    for column in keys:
        first: dict[object, int] = {}
        links.append(np.array([first.setdefault(key, row) if key else row for row, key in enumerate(column)]))
    ends = np.tile(links[0], len(links)), np.concatenate(links)
    fish = np.empty(len(rows), np.intp)
    fish[order] = connected_components(coo_array((np.ones(len(ends[0])), ends)), directed=False)[1]
    return fish


def _key(cell: str) -> str:
    key = re.sub(r"^(\d+)[.,]0$", r"\1", plain(cell))
    return "" if key in _BLANK else key
