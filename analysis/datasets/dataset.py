"""The numbers and groups of one analysis, with an account of all that was left out."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from analysis.datasets.coordinates import Coordinates
from analysis.datasets.features import (
    default_features,
    feature_ranks,
    named_features,
    read_matrix,
    read_sizes,
    too_gappy,
)
from analysis.datasets.groups import MAX_GROUPS, NO_GROUP, number_fish, read_groups
from analysis.datasets.inputs import Inputs, Recipe
from analysis.datasets.pictures import Frame
from analysis.datasets.roles import id_columns, row_names, size_columns
from analysis.datasets.settings import PROCRUSTES, Settings
from analysis.datasets.source import Floats, Ints, Mask, Source, listed, plain
from resources.messages import Progress, UserError, no_progress, tr

LEAST_FISH_IN_GROUP = 5
MAX_ROWS = 5000  # more narrows the interval by under a point, while SRC and the SVM take quadratic time
_LEAST_SIZED_SHARE = 0.8


@dataclass(frozen=True)
class Dataset:
    source: Source
    settings: Settings
    group_column: str
    columns: list[str]
    divide_by: str
    size_column: str
    rows: Ints  # of the source; the arrays below have one entry for each
    inputs: Inputs
    groups: Ints  # places in `group_names`
    fish: Ints  # numbered from 0; repeats share a number
    group_names: list[str]
    names: list[str]  # of every row of the source
    usable_rows: int  # before sampling
    rows_left_out: dict[int, str]  # the reason, by row of the source
    columns_left_out: dict[str, str]
    notes: list[str]
    recipe: Recipe
    frame: Frame | None = None  # of the pictures

    @property
    def values(self) -> Floats:
        return self.inputs.values

    @property
    def feature_names(self) -> list[str]:
        return [f"{column}/{self.divide_by}" if self.divide_by else column for column in self.columns]

    @property
    def fish_count(self) -> int:
        return int(self.fish.max()) + 1

    def count_yes(self, header: str) -> int:
        return len(np.unique(self.fish[self.source.says_yes(header)[self.rows]]))


def build_dataset(source: Source, settings: Settings, progress: Progress = no_progress) -> Dataset:
    group_column = source.find(settings.group)
    divide_by = settings.divide_by and source.find_numbers(settings.divide_by)
    fish_columns = _fish_columns(source, settings, group_column)
    groups = read_groups(source, group_column, settings.exact_groups)
    sizes = np.bincount(groups.of_row[groups.of_row != NO_GROUP])
    if np.sum(sizes >= LEAST_FISH_IN_GROUP) < 2:
        raise _too_few_groups(source, group_column, dict(zip(groups.names, sizes.tolist(), strict=True)), {})
    if procrustes := _wants_coordinates(source, settings, groups.of_row):
        coordinates = Coordinates(source, progress)
        columns_left_out = too_gappy(coordinates.source, coordinates.headers, groups.of_row)
        columns = [header for header in coordinates.headers if header not in columns_left_out]
        source = coordinates.with_size(columns)
    else:
        columns, columns_left_out = _columns(source, settings, groups.of_row, group_column, divide_by)
    values, left_out = read_matrix(source, columns, divide_by)
    complete = np.setdiff1d(np.flatnonzero(groups.of_row != NO_GROUP), np.array(list(left_out), np.intp))
    size_column, fish_sizes = _size_column(source, settings.size or divide_by, complete, group_column), None
    if settings.correct_size and len(complete):
        _require_size(source, size_column, columns)
        fish_sizes, unsized = read_sizes(source, size_column)
        left_out = unsized | left_out
        if size_column in columns:
            values = np.delete(values, columns.index(size_column), axis=1)
            columns.remove(size_column)
            columns_left_out[size_column] = tr("the size that the others are corrected for")
    no_group = tr("no group in {column}").format(column=group_column)
    left_out |= dict.fromkeys(np.flatnonzero(groups.of_row == NO_GROUP).tolist(), no_group)
    rows = np.setdiff1d(np.arange(len(source)), np.array(list(left_out), np.intp))
    if not len(rows):
        raise _too_few_groups(source, group_column, {}, left_out)

    labels = groups.of_row[rows]
    fish = number_fish(source, fish_columns, rows, values[rows], labels)
    counts = np.bincount(np.unique(fish * len(groups.names) + labels) % len(groups.names), minlength=len(groups.names))
    by_name = dict(zip(groups.names, counts.tolist(), strict=True))
    scored = np.flatnonzero(counts >= LEAST_FISH_IN_GROUP)
    if len(scored) < 2:
        raise _too_few_groups(source, group_column, by_name, left_out)
    if len(scored) > MAX_GROUPS:
        raise UserError(
            tr("{source}: column {name} has {count} groups, over the limit of {limit}. Choose another.").format(
                source=source.name, name=group_column, count=len(scored), limit=MAX_GROUPS
            )
        )
    notes = [*source.notes, *groups.notes]
    if small := {name: count for name, count in by_name.items() if count < LEAST_FISH_IN_GROUP}:
        sentence = tr("Too small to score, with under {least} usable fish, and left out: {groups}.")
        notes.append(sentence.format(least=LEAST_FISH_IN_GROUP, groups=_with_counts(small)))
    keep = np.isin(labels, scored)
    for row, label in zip(rows[~keep].tolist(), labels[~keep].tolist(), strict=True):
        left_out[row] = tr("group {name} is too small to score").format(name=groups.names[label])
    usable_rows = int(keep.sum())
    if usable_rows > MAX_ROWS:
        keep[keep] = _sample(fish[keep], labels[keep], settings.seed)
    rows = rows[keep]
    if not np.ptp(values[rows], axis=0).any():
        raise UserError(
            tr("{source}: every fish has the same values. Choose other features.").format(source=source.name)
        )
    return Dataset(
        source=source,
        settings=settings,
        group_column=group_column,
        columns=columns,
        divide_by=divide_by,
        size_column=size_column,
        rows=rows,
        inputs=Inputs(values, fish_sizes)[rows],
        groups=np.searchsorted(scored, labels[keep]),
        fish=np.unique(fish[keep], return_inverse=True)[1],
        group_names=[groups.names[label] for label in scored],
        names=row_names(source),
        usable_rows=usable_rows,
        rows_left_out=dict(sorted(left_out.items())),
        columns_left_out=columns_left_out,
        notes=notes,
        recipe=Recipe(settings.seed, procrustes, settings.paper, feature_ranks(source, columns, settings.ranking)),
    )


def _wants_coordinates(source: Source, settings: Settings, groups: Ints) -> bool:
    """They are the default for a study that has landmarks and no traits, such as an imported TPS file."""
    if not settings.features:
        return (
            bool(source.specimens)
            and not settings.divide_by
            and all(default_features(source, settings, groups).values())
        )
    if PROCRUSTES not in map(plain, settings.features) or source.match(PROCRUSTES):
        return False
    if settings.features[1:] or settings.divide_by:
        raise UserError(tr("Procrustes coordinates stand alone. Name no other feature, and divide by nothing."))
    return True


def _require_size(source: Source, size_column: str, columns: list[str]) -> None:
    if not size_column or columns == [size_column]:
        raise UserError(
            tr("{source}: the size correction needs a filled size column beside the features. Name one.").format(
                source=source.name
            )
        )


def _fish_columns(source: Source, settings: Settings, group_column: str) -> list[str]:
    headers = [header for header in id_columns(source) if header != group_column]
    if not settings.fish:
        return headers
    named = source.find(settings.fish)
    if named == group_column or named not in source.texts:
        raise UserError(
            tr("{source}: column {name} does not tell fish apart. Choose a column of ids, tags or families.").format(
                source=source.name, name=named
            )
        )
    return [*headers, named]


def _columns(
    source: Source, settings: Settings, groups: Ints, group_column: str, divide_by: str
) -> tuple[list[str], dict[str, str]]:
    if settings.features:
        named = named_features(source, settings.features)
        if group_column in named:
            raise UserError(
                tr("{source}: column {name} holds the groups. Take it out of the features.").format(
                    source=source.name, name=group_column
                )
            )
        reasons = {header: "" for header in named if header != divide_by}
    else:
        reasons = default_features(source, settings, groups)
    columns = [header for header, reason in reasons.items() if not reason]
    if not columns:
        sentence = (
            tr("{source} has no ratios to analyse. Mark its fish first, or name the features.")
            if source.is_study
            else tr("{source} has no column of measurements. Name the features. Passed over: {columns}.")
        )
        passed_over = listed(f"{header} ({reason})" for header, reason in reasons.items())
        raise UserError(sentence.format(source=source.name, columns=passed_over))
    return columns, {header: reason for header, reason in reasons.items() if reason}


def _size_column(source: Source, named: str, rows: Ints, group_column: str) -> str:
    if named:
        return source.find_numbers(named)
    for header in size_columns(source) if len(rows) else []:
        if header != group_column and np.mean(source.numbers[header].values[rows] > 0) >= _LEAST_SIZED_SHARE:
            return header
    return ""


def _sample(fish: Ints, groups: Ints, seed: int) -> Mask:
    """The same share of each group's rows, whole fish first, and enough fish of a rare group to score it."""
    turn = np.random.default_rng(seed).permutation(fish.max() + 1)[fish]
    keep = np.zeros(len(fish), bool)
    for group in np.unique(groups):
        rows = np.flatnonzero(groups == group)
        rows = rows[np.argsort(turn[rows], kind="stable")]
        keep[rows[: len(rows) * MAX_ROWS // len(fish)]] = True
        keep[rows[np.unique(turn[rows], return_index=True)[1][:LEAST_FISH_IN_GROUP]]] = True
    return keep


def _with_counts(counts: dict[str, int]) -> str:
    return listed(f"{name} ({count})" for name, count in counts.items())


def _too_few_groups(source: Source, column: str, counts: dict[str, int], left_out: dict[int, str]) -> UserError:
    sentences = [
        tr(
            "{source}: column {name} needs two groups of at least {least} usable fish each. "
            "Add fish, or choose other columns."
        ).format(source=source.name, name=column, least=LEAST_FISH_IN_GROUP)
    ]
    if counts:
        sentences.append(tr("Its groups are: {groups}.").format(groups=_with_counts(counts)))
    if left_out:
        reasons = dict(Counter(left_out.values()).most_common(3))
        sentences.append(tr("Rows left out: {reasons}.").format(reasons=_with_counts(reasons)))
    return UserError(" ".join(sentences))
