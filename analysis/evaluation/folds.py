"""Splits that keep each fish on one side, and the predictions made across them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from analysis.datasets.inputs import Inputs, Recipe
from analysis.datasets.source import Floats, Ints, Mask
from analysis.evaluation.methods import Method
from analysis.evaluation.preparation import Preparation

FOLDS = 5
MOST_REPEATS = 10
UNTESTED = -1

Splits = list[list[Mask]]
"""For each repeat, for each fold, the rows that are held out."""


@dataclass(frozen=True)
class HeldOut:
    groups: Ints  # (method, repeat, row), UNTESTED where a row was only trained on
    margins: Floats


def cross_validation(groups: Ints, fish: Ints, seed: int) -> Splits:
    """Few fish get more repeats: there the luck of the split matters, and repeats are cheap."""
    random = np.random.default_rng(seed)
    dealt = [_deal(groups, fish, FOLDS, random) for _ in range(min(MOST_REPEATS, max(2, 2400 // len(fish))))]
    return [[folds == fold for fold in range(FOLDS)] for folds in dealt]


def half_and_half(groups: Ints, fish: Ints, seed: int) -> Splits:
    return [[_deal(groups, fish, 2, np.random.default_rng(seed)) == 1]]


def group_of_fish(groups: Ints, fish: Ints) -> Ints:
    """A fish whose rows are in several groups counts toward the rarest."""
    rarest_first = np.argsort(np.bincount(groups)[groups], kind="stable")
    return groups[rarest_first[np.unique(fish[rarest_first], return_index=True)[1]]]


def _deal(groups: Ints, fish: Ints, folds: int, random: np.random.Generator) -> Ints:
    """Deal the fish like cards, one group after another. Groups go by their first fish, so names do not matter."""
    _, first, of_fish = np.unique(group_of_fish(groups, fish), return_index=True, return_inverse=True)
    order = np.lexsort((random.random(len(of_fish)), first[of_fish]))
    return (np.argsort(order) % folds)[fish]


def hold_out(
    methods: Sequence[Method], inputs: Inputs, groups: Ints, splits: Splits, recipe: Recipe, step: Callable[[], None]
) -> HeldOut:
    """`step` is called before each fit."""
    shape = len(methods), len(splits), len(groups)
    held = HeldOut(np.full(shape, UNTESTED, np.intp), np.zeros(shape))
    for repeat, folds in enumerate(splits):
        for test in folds:
            labels = groups[~test]
            prepared = Preparation(inputs[~test], labels, recipe)(inputs)
            training = prepared[~test]
            varies = np.ptp(training.values, axis=0).any()
            for place, method in enumerate(methods):
                step()
                if not (np.ptp(labels) and (varies or method.photos)):
                    held.groups[place, repeat, test] = np.bincount(labels).argmax()
                elif test.any():
                    guesses = method.predict(method.fit(training, labels, recipe), prepared[test])
                    held.groups[place, repeat, test], held.margins[place, repeat, test] = guesses
    return held


def shuffled(groups: Ints, fish: Ints, random: np.random.Generator) -> Ints:
    """Groups as they would be if they meant nothing: swapped between whole fish, or among the rows of one."""
    of_fish = group_of_fish(groups, fish)
    spans = np.isin(fish, fish[of_fish[fish] != groups])
    steady = np.unique(fish[~spans])
    of_fish[steady] = random.permutation(of_fish[steady])
    result, rows = of_fish[fish], np.flatnonzero(spans)
    by_fish = rows[np.argsort(fish[rows], kind="stable")]
    result[by_fish] = groups[rows[np.lexsort((random.random(len(rows)), fish[rows]))]]
    return result
