"""One analysis: every method on the same splits, a recommendation, and a score that allows for the choice."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np
from threadpoolctl import threadpool_limits

from analysis.datasets.dataset import Dataset, build_dataset
from analysis.datasets.settings import Settings
from analysis.datasets.source import Ints, Source
from analysis.evaluation.folds import HeldOut, Splits, cross_validation, half_and_half, hold_out, shuffled
from analysis.evaluation.methods import Method, chosen_methods, methods
from analysis.evaluation.overview import Overview, describe
from analysis.evaluation.scores import Score, score_best
from resources.messages import Progress, no_progress

SIGNIFICANCE = 0.05
_ENOUGH_AS_GOOD = 10


@dataclass(frozen=True)
class PermutationTest:
    p_value: float
    shuffles: int


@dataclass(frozen=True)
class Analysis:
    dataset: Dataset
    methods: list[Method]
    splits: Splits
    held_out: HeldOut
    scores: list[Score]  # of each method
    best: int  # the place of the recommended method
    headline: Score  # of choosing a method and then predicting
    size_only: Score | None
    permutation: PermutationTest | None
    overview: Overview

    @property
    def recommended(self) -> Method:
        return self.methods[self.best]

    @property
    def beats_chance(self) -> bool:
        test = self.permutation
        # Under 19 shuffles, even the least p that the test can give is above the level.
        return self.headline.beats_chance and not (test and test.p_value > max(SIGNIFICANCE, 1 / (test.shuffles + 1)))


def analyse(source: Source, settings: Settings, progress: Progress = no_progress) -> Analysis:
    progress(0, 0)
    data = build_dataset(source, settings)
    compared, seed = chosen_methods(settings), settings.seed
    splits = _split(data, data.groups)
    fits = len(compared) * len(splits[0]) * (len(splits) + settings.permutations)
    done = count()

    def step() -> None:
        progress(next(done), fits)

    def score(predicted: Ints) -> Score:
        return score_best(predicted, data.groups, data.fish, len(data.group_names), seed)

    # The matrices are small: a second BLAS thread costs more than it gives.
    with threadpool_limits(1, "blas"):
        overview = describe(
            data.values, data.groups, ~splits[0][0] if settings.paper else np.ones(len(data.rows), bool)
        )
        held_out = hold_out(compared, data.values, data.groups, splits, seed, step)
        scores = [score(predicted[None]) for predicted in held_out.groups]
        return Analysis(
            dataset=data,
            methods=compared,
            splits=splits,
            held_out=held_out,
            scores=scores,
            best=int(np.argmax([round(one.accuracy, 7) for one in scores])),
            headline=score(held_out.groups),
            size_only=_score_size(data, splits),
            permutation=_permute(data, compared, held_out, step) if settings.permutations else None,
            overview=overview,
        )


def _split(data: Dataset, groups: Ints) -> Splits:
    return (half_and_half if data.settings.paper else cross_validation)(groups, data.fish, data.settings.seed)


def _score_size(data: Dataset, splits: Splits) -> Score | None:
    """LDA on the logarithm of size, for the rows that have one."""
    if not data.size_column:
        return None
    sizes = data.source.numbers[data.size_column].values[data.rows]
    known = sizes > 0
    splits = [[test[known] for test in folds] for folds in splits]
    if any(not test.any() or np.sum(~test) <= len(data.group_names) for folds in splits for test in folds):
        return None
    groups, seed = data.groups[known], data.settings.seed
    held_out = hold_out([methods()["lda"]], np.log(sizes[known, None]), groups, splits, seed, lambda: None)
    return score_best(held_out.groups, groups, data.fish[known], len(data.group_names), seed)


def _permute(data: Dataset, compared: list[Method], real: HeldOut, step: Callable[[], None]) -> PermutationTest:
    """How often the best mean recall on shuffled groups reaches the best on the real ones, over one repeat.

    It stops once that has happened ten times, by the sequential rule of Besag and Clifford (1991).
    """

    def best_recall(held_out: HeldOut, groups: Ints) -> float:
        predicted = held_out.groups[:, 0]
        tested = np.bincount(groups, predicted[0] >= 0)
        return round(np.max((predicted == groups) @ (1 / np.maximum(tested, 1)[groups])), 9)

    settings, as_good = data.settings, 0
    random = np.random.default_rng([settings.seed, 1])
    for shuffles in range(1, settings.permutations + 1):
        groups = shuffled(data.groups, data.fish, random)
        held_out = hold_out(compared, data.values, groups, _split(data, groups)[:1], settings.seed, step)
        as_good += int(best_recall(held_out, groups) >= best_recall(real, data.groups))
        if as_good == _ENOUGH_AS_GOOD:
            return PermutationTest(as_good / shuffles, shuffles)
    return PermutationTest((as_good + 1) / (settings.permutations + 1), settings.permutations)
