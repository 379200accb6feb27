"""The rivals of OLDA that keep neighbours near: LPP (He and Niyogi, 2003) and a supervised Isomap."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra
from sklearn.metrics import euclidean_distances
from sklearn.neighbors import kneighbors_graph
from sklearn.utils.validation import check_is_fitted, validate_data

from analysis.features.nearest import NearestNeighbour
from analysis.features.subspace import TunedSubspace, whitening

_LPP_NEIGHBOURS, _ISOMAP_NEIGHBOURS = 5, 10
_MOST_ANCHORS = 400
_ROWS_AT_ONCE = 500
_CLASS_OVERLAP = 0.5  # how far a sample of another class may come nearer than the furthest of one's own
_RIDGE = 1e-3
_LEAST_DIMENSIONS = 10


class LocalityPreservingProjection(TunedSubspace):
    """After PCA, the directions along which near samples stay nearest. Labels serve only to tune and to predict."""

    def _counts(self, size: int) -> list[int]:
        return [size // 2, 3 * size // 4, size]

    def _directions(self, scores: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
        if len(scores) < 2:
            return np.eye(scores.shape[1], count)
        graph = kneighbors_graph(scores, min(_LPP_NEIGHBOURS, len(scores) - 1), mode="distance")
        graph.data = np.exp(-(graph.data**2) / (np.mean(graph.data**2) or 1.0))
        graph = graph.maximum(graph.T)
        white = whitening((scores.T * (graph @ np.ones(len(scores)))) @ scores)
        whitened = scores @ white
        return white @ np.linalg.eigh(whitened.T @ (graph @ whitened))[1][:, ::-1][:, :count]


class SupervisedIsomap(NearestNeighbour):
    """Labels shorten the distances within a class and stretch the others; paths through near samples are then laid
    out flat. A new sample has no label, so a ridge regression on Gaussian kernels learns to place it.

    Paths start from at most 400 anchors, which keeps memory in proportion to the samples.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        table, y = validate_data(self, X, y, dtype=np.float64, ensure_min_samples=2)
        labels = self._encode(np.asarray(y))
        anchors = np.random.default_rng(0).permutation(len(table))[:_MOST_ANCHORS]
        self.anchors_ = table[anchors]
        self.mean_square_ = 2 * table.var(axis=0).sum() or 1.0  # of the distance between two samples
        paths = dijkstra(self._graph(table, labels), directed=False, indices=anchors)
        direct = self._unlikeness(table, labels, anchors)
        paths = np.where(np.isfinite(paths), paths, paths[np.isfinite(paths)].max() + direct)
        layout = _lay_out(paths, anchors, max(_LEAST_DIMENSIONS, len(self.classes_)))
        kernels = self._kernels(table)
        self.weights_ = np.linalg.solve(kernels.T @ kernels + _RIDGE * np.eye(len(anchors)), kernels.T @ layout)
        self._remember(kernels @ self.weights_, labels)
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self._kernels(validate_data(self, X, dtype=np.float64, reset=False)) @ self.weights_

    def _kernels(self, table: np.ndarray) -> np.ndarray:
        return np.exp(-euclidean_distances(table, self.anchors_, squared=True) / self.mean_square_)

    def _unlikeness(self, table: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> np.ndarray:
        # Capped, so that one wild sample does not take over the layout.
        growth = np.exp(np.minimum(euclidean_distances(table[rows], table, squared=True) / self.mean_square_, 4))
        return np.where(labels[rows, None] == labels, np.sqrt(1 - 1 / growth), np.sqrt(growth) - _CLASS_OVERLAP)

    def _graph(self, table: np.ndarray, labels: np.ndarray) -> csr_matrix:
        count = min(_ISOMAP_NEIGHBOURS + 1, len(table))  # each sample is its own nearest
        ends, lengths = [], []
        for start in range(0, len(table), _ROWS_AT_ONCE):
            unlikeness = self._unlikeness(table, labels, np.arange(len(table))[start : start + _ROWS_AT_ONCE])
            ends.append(np.argpartition(unlikeness, count - 1, axis=1)[:, :count].copy())
            lengths.append(np.take_along_axis(unlikeness, ends[-1], axis=1))
        starts = np.arange(len(table) + 1) * count
        return csr_matrix((np.concatenate(lengths).ravel(), np.concatenate(ends).ravel(), starts), (len(table),) * 2)


def _lay_out(paths: np.ndarray, anchors: np.ndarray, dimensions: int) -> np.ndarray:
    """Classical scaling of the anchors; every sample is then placed by its `paths` (anchor, sample) to them."""
    squares = paths**2
    squares -= squares[:, anchors].mean(axis=1, keepdims=True)
    squares -= squares.mean(axis=0)
    spreads, axes = np.linalg.eigh(-squares[:, anchors] / 2)
    spreads, axes = spreads[::-1][:dimensions], axes[:, ::-1][:, :dimensions]
    return -squares.T @ axes / 2 / np.sqrt(np.where(spreads > 1e-9, spreads, np.inf))
