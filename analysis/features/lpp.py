"""Locality preserving projections (He and Niyogi, 2003)."""

import numpy as np
from sklearn.neighbors import kneighbors_graph

from analysis.features.subspace import TunedSubspace, whitening

_NEIGHBOURS = 5


class LocalityPreservingProjection(TunedSubspace):
    """After PCA, the directions along which near samples stay nearest. Labels serve only to tune and to predict."""

    def _counts(self, size: int) -> list[int]:
        return [size // 2, 3 * size // 4, size]

    def _directions(self, scores: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
        if len(scores) < 2:
            return np.eye(scores.shape[1], count)
        graph = kneighbors_graph(scores, min(_NEIGHBOURS, len(scores) - 1), mode="distance")
        graph.data = np.exp(-(graph.data**2) / (np.mean(graph.data**2) or 1.0))
        graph = graph.maximum(graph.T)
        white = whitening((scores.T * (graph @ np.ones(len(scores)))) @ scores)
        whitened = scores @ white
        return white @ np.linalg.eigh(whitened.T @ (graph @ whitened))[1][:, ::-1][:, :count]
