"""The independent units of a table: repeats of one fish count once, as do the fish of one family or tank."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import fdtrc

from analysis.datasets.copies import near_copies
from analysis.datasets.groups import label_numbers
from analysis.datasets.roles import Role, is_parent, is_whole, role_of
from analysis.datasets.source import Floats, Ints, Source
from analysis.statistics.manova import centred_by, first_rows, means_by, numbered, principal_axes
from resources.messages import tr

_ONE_FISH = 0.5  # the intraclass correlation above which rows are repeats
_MAY_MATTER = 0.25  # a nested column of unknown meaning is ignored only above this p, the usual rule for pooling
_SHOWN, _SHOWN_CLEARLY = 0.05, 0.001
_NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Units:
    """Each array has a number from 0 for each row."""

    fish: Ints
    independent: Ints  # each lies in one group
    blocks: Ints  # the fish, family or tank within which groups are compared; all 0 if there is none
    unsplit: Ints  # what a fold keeps on one side
    fish_by: str = ""  # what showed the repeats
    clusters_by: tuple[str, ...] = ()  # columns
    blocks_by: str = ""

    def __getitem__(self, rows: np.ndarray) -> "Units":
        arrays = {name: numbered(value[rows]) for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        return replace(self, **arrays)  # type: ignore[arg-type]

    @property
    def count(self) -> int:
        return int(self.independent.max()) + 1

    @property
    def name(self) -> str:
        return " + ".join(self.clusters_by) or (f"fish ({self.fish_by})" if self.fish_by else "fish")


class _Likeness(NamedTuple):
    correlation: float  # intraclass, over all traits
    p_value: float


class _Column(NamedTuple):
    header: str
    role: Role
    levels: Ints  # a blank cell is a level of its own


def find_units(source: Source, rows: Ints, values: Floats, groups: Ints, taken: set[str], named: str = "") -> Units:
    """`taken` holds the columns of groups and traits. A `named` column replaces the search for families and tanks."""
    columns = [
        _Column(header, Role.CLUSTER if header == named else role, levels)
        for header, (role, levels) in _label_columns(source, rows, taken, named).items()
        if role not in (Role.DAY, Role.OPERATOR, Role.SEX) or header == named
    ]
    columns = sorted((one for one in columns if one.levels.max() + 1 < len(rows)), key=lambda one: one.levels.max())
    fish, fish_by, paired = _find_fish(columns, values, groups)
    first = first_rows(fish)
    scores, of_fish = _whitened(means_by(values, fish), groups[first]), groups[first]
    independent, clusters_by, block = fish, [], paired
    for column in columns:
        if column.header != named and (named or column.role is Role.FISH):
            continue
        levels = numbered(column.levels[first])
        joined = _joined(independent, numbered(column.levels, groups))
        if groups.max() < joined.max() < independent.max() and (
            named or _is_unit(column.role, scores, levels, of_fish)
        ):
            independent = joined
            clusters_by.append(column.header)
        may_block = not block and column.role is Role.CLUSTER and _crosses(levels, of_fish)
        if may_block and (named or _across_groups(scores, levels, of_fish).p_value < _SHOWN):
            block = column
    if block and numbered(independent, block.levels).max() > independent.max():
        block = None  # a unit lies in several blocks
    # A group's only tank cannot be held out, since nothing of the group would be left to learn from.
    unsplit = independent if np.bincount(groups[first_rows(independent)]).min() > 1 else fish
    if block and (block is paired or block.header == named):
        unsplit = _joined(unsplit, block.levels)
    # Numbered by their values, so that sorting a table's rows or columns changes no fold.
    rank = np.argsort(np.lexsort(np.sort(values, axis=1).T))
    return Units(
        fish=_in_order(_joined(fish, paired.levels) if paired else fish, rank),
        independent=_in_order(independent, rank),
        blocks=block.levels if block else np.zeros(len(rows), np.intp),
        unsplit=_in_order(unsplit, rank),
        fish_by=fish_by,
        clusters_by=tuple(clusters_by),
        blocks_by=block.header if block else "",
    )


def confounded_columns(source: Source, rows: Ints, groups: Ints, taken: set[str], group_column: str) -> list[str]:
    """Those whose effect no test can tell from the groups': one tank a group, or days that no two groups share."""
    found = []
    if role_of(group_column, []) is Role.CLUSTER:
        taken = taken | set(filter(is_parent, source.texts))  # parents are what makes a family
    for header, (role, levels) in _label_columns(source, rows, taken).items():
        cells = numbered(levels, groups)
        counts, cell_groups = np.bincount(cells), groups[first_rows(cells)]
        usual = [np.argmax(counts * (cell_groups == group)) for group in range(groups.max() + 1)]
        usual_levels = len(np.unique(levels[first_rows(cells)][usual]))
        one_a_group = np.all(counts[usual] >= _NEARLY_ALL * np.bincount(groups)) and usual_levels > 1
        unshared = _spanning_share(levels, groups) < 1 - _NEARLY_ALL and np.mean(counts[cells] >= 3) > _NEARLY_ALL
        if (one_a_group and (role is not Role.OTHER or usual_levels == len(usual))) or (
            unshared and role in (Role.DAY, Role.OPERATOR)
        ):
            found.append(header)
    return found


def _label_columns(source: Source, rows: Ints, taken: set[str], named: str = "") -> dict[str, tuple[Role, Ints]]:
    found = {}
    for header, column in source.texts.items():
        if header in taken and header != named:
            continue
        cells = column[rows].tolist()
        role = role_of(header, cells)
        if role is Role.DAY:
            cells = [re.sub(r"[ T]\d+:.*|(?<=^\d{5})\.\d+$", "", cell) for cell in cells]
        is_measured = header in source.numbers and not is_whole(source.numbers[header].values)
        is_label = role is not Role.MEASUREMENT and not (is_measured and role is not Role.DAY and len(set(cells)) > 20)
        if is_parent(header):
            cells = ["" if cell == "0" else cell for cell in cells]  # a pedigree's sign for an unknown parent
        if is_label or header == named:
            found[header] = role, label_numbers(cells)
    if source.specimens:
        found[tr("day of marking")] = Role.DAY, label_numbers([source.specimens.marked_days[row] for row in rows])
    return found


def _find_fish(columns: list[_Column], values: Floats, groups: Ints) -> tuple[Ints, str, _Column | None]:
    """The fish within each group, what showed them, and the column of ids if the same fish are in several groups."""
    scores = _whitened(values, groups)
    fish, shown_by, paired = np.arange(len(groups)), [], None
    for column in columns:
        cells = numbered(column.levels, groups)
        if np.bincount(groups[first_rows(cells)]).min() < 3:
            continue
        likeness, counts = _likeness(scores, cells, int(groups.max()) + 1), np.bincount(cells)
        if column.role is Role.FISH:
            # Numbers that restart in each tank repeat too, but those rows are not alike.
            repeats = column.header == "uuid" or np.mean(counts[cells] > 1) < 0.2 or likeness.p_value < _SHOWN
        else:
            repeats = column.role is Role.OTHER and likeness.correlation > 0.8 and likeness.p_value < _SHOWN_CLEARLY
        if repeats and (joined := _joined(fish, cells)).max() < fish.max():
            fish = joined
            shown_by.append(column.header)
        if column.role is not Role.CLUSTER and _crosses(column.levels, groups) and (repeats or counts.max() == 1):
            across = _across_groups(scores, column.levels, groups)
            if across.correlation > _ONE_FISH and across.p_value < _SHOWN_CLEARLY:
                paired = column
    copies = fish if paired else near_copies(means_by(values, fish), groups[first_rows(fish)])[fish]
    if copies.max() < fish.max():
        fish = copies
        shown_by.append(tr("near-copies"))
    return fish, ", ".join(shown_by), paired


def _is_unit(role: Role, scores: Floats, levels: Ints, groups: Ints) -> bool:
    cells = numbered(levels, groups)
    if not _crosses(levels, groups):
        return role is Role.CLUSTER or (
            float(np.mean(np.bincount(cells)[cells] > 1)) > 0.5
            and _spanning_share(levels, groups) < 1 - _NEARLY_ALL
            and _likeness(scores, cells, int(groups.max()) + 1).p_value < _MAY_MATTER
        )
    # Tank 1 of one group may be another tank than tank 1 of the next. Then the two have effects of their own.
    if role is not Role.CLUSTER and levels.max() < 2:
        return False
    may_restart = role is Role.CLUSTER and _across_groups(scores, levels, groups).p_value > _SHOWN
    for _ in range(20):
        scores = centred_by(centred_by(scores, levels), groups)
    own_effects = _likeness(scores, cells, int(levels.max() + groups.max()) + 1)
    if may_restart:
        return own_effects.p_value < _SHOWN
    return own_effects.p_value < _SHOWN_CLEARLY and own_effects.correlation > 0.15


def _across_groups(scores: Floats, levels: Ints, groups: Ints) -> _Likeness:
    """How alike a level's fish are from one group to another."""
    cells = numbered(levels, groups)
    first = first_rows(cells)
    return _likeness(centred_by(means_by(scores, cells), groups[first]), levels[first], 1, int(groups.max()))


def _likeness(residuals: Floats, labels: Ints, lost_between: int, lost_within: int = 0) -> _Likeness:
    """An ANOVA pooled over whitened traits. The lost degrees of freedom went into making the residuals."""
    count = labels.max() + 1
    upper, lower = count - lost_between, len(labels) - count - lost_within
    total = np.sum(residuals**2)
    if upper < 1 or lower < 1 or not total:
        return _Likeness(0, 1)
    within = max(np.sum(centred_by(residuals, labels) ** 2), 1e-12 * total)
    f = max(total - within, 0) / upper / (within / lower)
    dimensions = total**2 / np.sum((residuals.T @ residuals) ** 2)
    return _Likeness((f - 1) / (f - 1 + len(labels) / count), fdtrc(upper * dimensions, lower * dimensions, f))


def _whitened(values: Floats, groups: Ints) -> Floats:
    """So that size, which moves all lengths together, counts as one trait."""
    axes, variances = principal_axes(centred_by(values, groups), values)
    return axes * np.sqrt(variances / (variances + 4 * (values.shape[1] / len(values)) ** 2))


def _spanning_share(levels: Ints, groups: Ints) -> float:
    return float(np.mean(np.bincount(levels[first_rows(numbered(levels, groups))])[levels] > 1))


def _crosses(levels: Ints, groups: Ints) -> bool:
    return _spanning_share(levels, groups) > 0.5


def _joined(first: Ints, second: Ints) -> Ints:
    """Rows that share either label share the new one."""
    size = first.max() + second.max() + 2
    links = coo_array((np.ones(len(first)), (first, first.max() + 1 + second)), (size, size))
    return numbered(connected_components(links, directed=False)[1][first])


def _in_order(labels: Ints, rank: Ints) -> Ints:
    least = np.full(labels.max() + 1, len(rank))
    np.minimum.at(least, labels, rank)
    return numbered(least[labels])
