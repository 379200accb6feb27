"""The extension network's dependent function, for many networks at once. Values and intervals are scaled to 0..1.

With rho the distance by which a value lies outside an interval (negative inside), its degree is -rho / width inside,
and -rho / (rho + the value's distance from 0 or 1) outside. It is 0.5 in the middle, 0 at the ends, and -1 at worst.
"""

from collections.abc import Iterator

import numpy as np

TINY = 1e-6
_CACHED_CELLS = 60_000  # work arrays of this size stay in the processor's cache
_DEGREE_SPAN = 1.5


def edge_distances(values: np.ndarray) -> np.ndarray:
    return np.maximum(np.minimum(values, 1 - values), TINY)


def degrees(values: np.ndarray, low: np.ndarray, high: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted degrees (set, row) of `values` (feature, row) in sets of intervals and weights (set, feature)."""
    result = np.empty((len(low), 1, values.shape[1]), values.dtype)
    slopes = (weights / np.maximum(high - low, TINY))[:, None]
    low, high, weights = low[:, :, None], high[:, :, None], weights[:, None]
    for rows in _slices(values.shape[1], _CACHED_CELLS // len(values)):
        block = np.ascontiguousarray(values[:, rows])
        edges, zeros = edge_distances(block), np.zeros_like(block)
        work = np.empty((2, max(1, _CACHED_CELLS // block.size), *block.shape), values.dtype)
        for sets in _slices(len(low), work.shape[1]):
            rho, outside = work[:, : len(low[sets])]
            np.maximum(np.subtract(low[sets], block, out=rho), np.subtract(block, high[sets], out=outside), out=rho)
            np.maximum(rho, zeros, out=outside)
            total = slopes[sets] @ np.subtract(outside, rho, out=rho)
            total -= weights[sets] @ np.divide(outside, np.add(outside, edges, out=rho), out=rho)
            result[sets, :, rows] = total
    return result[:, 0]


class Fitness:
    """The rows that each network places right, plus under one for its winning margins, to break ties.

    Rows with equal values, as on a grid, are judged once.
    """

    def __init__(self, samples: np.ndarray, classes: np.ndarray) -> None:
        distinct, which = np.unique(samples, axis=0, return_inverse=True)
        self._values = np.ascontiguousarray(distinct.T)
        self._counts = np.zeros((classes.max() + 1, len(distinct)), np.float32)
        np.add.at(self._counts, (classes, which.ravel()), 1)
        self._margin_scale = 1 / (_DEGREE_SPAN * len(samples) + 1)

    def __call__(self, low: np.ndarray, high: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """`low` and `high` are (network, class, feature), and `weights` (network, feature)."""
        parts = _slices(len(low), 4 * _CACHED_CELLS // self._counts.size)
        return np.concatenate([self._judge(low[part], high[part], weights[part]) for part in parts])

    def _judge(self, low: np.ndarray, high: np.ndarray, weights: np.ndarray) -> np.ndarray:
        networks, classes, features = low.shape
        sets = low.reshape(-1, features), high.reshape(-1, features), weights.repeat(classes, axis=0)
        scores = degrees(self._values, *sets).reshape(networks, classes, -1)
        best, second = scores[:, 0], np.full_like(scores[:, 0], -1)
        for index in range(1, classes):
            np.maximum(second, np.minimum(best, scores[:, index]), out=second)
            best = np.maximum(best, scores[:, index])
        # A tie wins for no class, or equal intervals would be right about every row.
        right = ((scores > second[:, None]) * self._counts).sum(axis=1)
        return right.sum(axis=1).astype(float) + self._margin_scale * np.vecdot(right, best - second)


def _slices(count: int, step: int) -> Iterator[slice]:
    step = max(1, step)
    return (slice(start, start + step) for start in range(0, count, step))
