"""How far to trust one prediction, learned from fish that were held out."""

import numpy as np
from sklearn.covariance import ledoit_wolf
from sklearn.linear_model import LogisticRegression

from analysis.datasets.source import Floats, Ints
from analysis.evaluation.folds import Splits

_ROBUST_DEVIATIONS = 4
_MAD_TO_DEVIATION = 1.4826
_LEAST_INSIDE_SHARE = 0.98


def fit_confidence(
    predicted: Ints, margins: Floats, groups: Ints, fish: Ints, group_count: int
) -> tuple[float, list[float]]:
    """The log odds of being right are `slope * margin + offsets[predicted group]`. Arrays are (repeat, row)."""
    tested = predicted >= 0
    fish_count = len(np.unique(fish[tested[0]]))
    # Platt's smoothing: a few fish that were all right do not prove certainty.
    right = ((predicted == groups)[tested] * fish_count + 1) / (fish_count + 2)
    unit = np.abs(margins[tested]).mean() / 10 or 1.0  # in these units the penalty hardly shrinks the slope
    terms = np.column_stack([margins[tested] / unit, np.eye(group_count)[predicted[tested]]])
    weights = np.concatenate([right, 1 - right]) * fish_count / len(right)  # each fish counts once
    fit = LogisticRegression(max_iter=1000).fit(np.tile(terms, (2, 1)), np.repeat([1, 0], len(right)), weights)
    return float(fit.coef_[0, 0] / unit), (fit.intercept_[0] + fit.coef_[0, 1:]).tolist()


class GroupDistance:
    """The Mahalanobis distance to the nearest group's mean, under the groups' pooled and shrunk covariance."""

    def __init__(self, values: Floats, groups: Ints) -> None:
        present, groups = np.unique(groups, return_inverse=True)
        means = np.array([values[groups == group].mean(axis=0) for group in range(len(present))])
        residuals = values - means[groups]
        unit = np.maximum(residuals.std(axis=0), 1e-9 * np.abs(values).max(axis=0) + 1e-30)
        variances, axes = np.linalg.eigh(ledoit_wolf(residuals / unit, assume_centered=True)[0])
        self._whitening = axes / np.sqrt(np.maximum(variances, 1e-6)) / unit[:, None]
        self._means = means @ self._whitening

    def __call__(self, values: Floats) -> Floats:
        white = values @ self._whitening
        return np.min([np.linalg.norm(white - mean, axis=1) for mean in self._means], axis=0)


def fit_distance_limit(values: Floats, groups: Ints, splits: Splits) -> float:
    """Beyond it a fish is unlike any group. By median and spread, so that a typing error does not move it."""
    held_out = [GroupDistance(values[~test], groups[~test])(values[test]) for test in splits[0] if test.any()]
    distances = np.concatenate(held_out)
    middle = np.median(distances)
    fence = middle + _ROBUST_DEVIATIONS * _MAD_TO_DEVIATION * np.median(np.abs(distances - middle))
    return float(max(fence, np.quantile(distances, _LEAST_INSIDE_SHARE, method="lower")))
