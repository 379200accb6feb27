"""Orthogonal linear discriminant analysis, and the plain LDA that it is measured against."""

import numpy as np
from scipy.linalg.lapack import dsyevr

from analysis.features.subspace import TunedSubspace, whitening

_LEAST_SEPARATION = 1e-12


class OrthogonalLDA(TunedSubspace):
    """After PCA, each direction has the greatest between-class share of scatter among those at right angles to the
    directions before it. `predict` is by the nearest training sample.

    n_components: how many directions to keep, at most; it may exceed the classes less one. None tunes it.
    pca_components: how many principal components the directions are sought in, at most. None tunes it.

    After `fit`, the rows of `components_` are orthonormal, and `pca_components_` is the PCA size that was used.
    """

    def _counts(self, size: int) -> list[int]:
        # As many directions as components would only turn PCA's space, and leave its distances as they were.
        return [count for count in (len(self.classes_) - 1, 2 * (len(self.classes_) - 1)) if count < size]

    def _directions(self, scores: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
        # Once the total scatter is white, the best direction is the leading axis of the class means, and each right
        # angle is one more vector to project the means off.
        white = whitening(scores.T @ scores)
        means = white.T @ _weighted_means(scores, labels)
        if means.shape[1] > len(means):
            means = np.linalg.qr(means.T).R.T
        directions, barred = np.zeros((2, len(white), count))
        for place in range(count):
            last = means.shape[1]
            separation, mix = dsyevr(means.T @ means, range="I", il=last, iu=last)[:2]
            best = white @ (means @ mix[:, 0]) * (separation[0] > _LEAST_SEPARATION)
            directions[:, place] = _unit_remainder(best, directions)
            barred[:, place] = bar = _unit_remainder(white.T @ directions[:, place], barred)
            means -= np.outer(bar, bar @ means)
        return directions


class FisherLDA(TunedSubspace):
    """LDA after PCA, tuned as `OrthogonalLDA` is. Its directions have unit scatter within the classes."""

    def _tune(self, scores: np.ndarray, labels: np.ndarray, related: np.ndarray) -> tuple[int, int]:
        # The scatter within classes has rank n − classes at most, and LDA collapses as its components near that.
        return super()._tune(scores[:, : (len(labels) - len(self.classes_) + 1) // 2 or None], labels, related)

    def _counts(self, size: int) -> list[int]:
        return [(len(self.classes_) - 1) // 2, len(self.classes_) - 1]

    def _directions(self, scores: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
        white = whitening(scores.T @ scores)
        axes, between, _ = np.linalg.svd(white.T @ _weighted_means(scores, labels), full_matrices=False)
        return (white @ axes / np.sqrt(np.maximum(1 - between**2, 1e-6)))[:, :count]


def _weighted_means(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """M (columns, classes) such that MMᵀ is the between-class scatter of the centred scores."""
    members = (labels[:, None] == np.unique(labels)).astype(float)
    return scores.T @ members / np.sqrt(members.sum(axis=0))


def _unit_remainder(vector: np.ndarray, basis: np.ndarray) -> np.ndarray:
    """The part at right angles to the basis. If only rounding is left, any free direction will do."""
    remainder = vector - basis @ (vector @ basis)
    if remainder @ remainder <= _LEAST_SEPARATION * (vector @ vector):
        remainder = np.eye(len(basis))[np.argmin((basis**2).sum(axis=1))]
    remainder = remainder - basis @ (remainder @ basis)
    return remainder / np.sqrt(remainder @ remainder)
