"""The extension network's intervals, as a standard for each group. It describes, and enters no score."""

from dataclasses import dataclass

import numpy as np

from analysis.datasets.inputs import Inputs, Recipe
from analysis.datasets.source import Floats, Ints
from analysis.evaluation.methods import EXTENSION, methods


@dataclass(frozen=True)
class Standard:
    intervals: Floats  # (group, feature, 2), in the features' own units
    weights: Floats  # of the features, adding up to 1
    inside: Floats  # (group, feature): the share of the group's rows that its interval holds
    typical: Floats  # (group, feature, 2): the middle 90% of the group, which a tuned interval may stray from


def fit_standard(prepared: Inputs, groups: Ints, recipe: Recipe) -> Standard:
    network = methods()[EXTENSION].fit(prepared, groups, recipe)[-1]
    low, high = np.moveaxis(network.intervals_[groups], -1, 0)
    held = (low <= prepared.values) & (prepared.values <= high)
    inside = np.array([held[groups == group].mean(axis=0) for group in network.classes_])
    typical = [np.quantile(prepared.values[groups == group], [0.05, 0.95], axis=0).T for group in network.classes_]
    return Standard(network.intervals_, network.weights_, inside, np.array(typical))
