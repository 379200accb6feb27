"""PCA, then a method's own directions, then the nearest neighbour; both sizes are tuned on the training samples."""

from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from analysis.features.nearest import NearestNeighbour

PCA_SIZES = (2, 4, 7, 10, 15, 20, 30, 40, 60, 90, 140)

_FOLDS = 4
_MOST_JUDGED_IN_FOLD = 250
_NOISE_SHARE = 1e-10  # of the greatest variance; less is rounding


class TunedSubspace(NearestNeighbour):
    """n_components: how many directions to keep, at most. None tunes it.
    pca_components: how many principal components the directions are sought in, at most. None tunes it.

    After `fit`: `components_` (directions, columns), `mean_`, and `pca_components_`, the size that was used.
    """

    def __init__(self, n_components: int | None = None, *, pca_components: int | None = None) -> None:
        self.n_components = n_components
        self.pca_components = pca_components

    def _directions(self, scores: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
        """(columns of `scores`, at most `count`), best first. The scores are centred."""
        raise NotImplementedError

    def _counts(self, size: int) -> list[int]:
        """The numbers of directions worth trying in a space of this size."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Samples that share an entry of `groups` stay on one side of the splits made for tuning."""
        for name in ("n_components", "pca_components"):
            if getattr(self, name) is not None:
                check_scalar(getattr(self, name), name, Integral, min_val=1)
        table, y = validate_data(self, X, y, dtype=np.float64, ensure_min_samples=2)
        labels = self._encode(np.asarray(y))
        self.mean_ = table.mean(axis=0)
        centred = table - self.mean_
        axes = principal_axes(centred, self.pca_components or max(PCA_SIZES[-1], self.n_components or 0))
        scores = centred @ axes
        related = np.arange(len(table)) if groups is None else np.unique(groups, return_inverse=True)[1]
        self.pca_components_, count = self._tune(scores, labels, related)
        directions = self._directions(scores[:, : self.pca_components_], labels, count)
        self.components_ = (axes[:, : self.pca_components_] @ directions).T
        self._remember(centred @ self.components_.T, labels)
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return (validate_data(self, X, dtype=np.float64, reset=False) - self.mean_) @ self.components_.T

    def _candidates(self, rank: int) -> dict[int, list[int]]:
        """For each PCA size, the numbers of directions."""
        least = min(rank, self.n_components or max(1, (len(self.classes_) - 1) // 2))
        sizes = [rank] if self.pca_components else [*(size for size in PCA_SIZES if least <= size < rank), rank]
        wanted = {size: [self.n_components] if self.n_components else self._counts(size) for size in sizes}
        wanted = {size: counts for size, counts in wanted.items() if counts} or {rank: [rank // 2, rank]}
        return {size: sorted({min(max(count, 1), size) for count in counts}) for size, counts in wanted.items()}

    def _tune(self, scores: np.ndarray, labels: np.ndarray, related: np.ndarray) -> tuple[int, int]:
        candidates = self._candidates(scores.shape[1])
        merits = {(size, count): 0.0 for size, counts in candidates.items() for count in counts}
        folds = _folds(labels, related)
        for fold in range(_FOLDS if len(merits) > 1 else 0):
            kept, judged = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
            if not len(judged):
                continue
            judged = judged[:: -(-len(judged) // _MOST_JUDGED_IN_FOLD)]
            centred = scores - scores[kept].mean(axis=0)
            for size, counts in candidates.items():
                if size >= len(kept):  # more than the fold can span
                    continue
                projected = centred[:, :size] @ self._directions(centred[kept, :size], labels[kept], counts[-1])
                for count in counts:
                    gallery = projected[kept, :count]
                    nearness = projected[judged, :count] @ gallery.T
                    nearness -= np.einsum("ij,ij->i", gallery, gallery) / 2
                    merits[size, count] += np.sum(labels[kept][nearness.argmax(axis=1)] == labels[judged])
        # With one sample a class nothing can be held out, and nothing speaks for dropping components.
        return max(merits, key=merits.__getitem__) if any(merits.values()) else max(merits)


class PrincipalSubspace(TunedSubspace):
    """PCA alone."""

    def _counts(self, size: int) -> list[int]:
        return [size]

    def _directions(self, scores: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
        return np.eye(scores.shape[1], count)


def principal_axes(centred: np.ndarray, most: int) -> np.ndarray:
    """(columns, axes), orthonormal. Axes without variance are left out, but there is always one."""
    if not centred.any():
        return np.eye(centred.shape[1], 1)
    pca = PCA(min(most, *centred.shape), iterated_power=3, random_state=0).fit(centred)
    return pca.components_[pca.explained_variance_ > _NOISE_SHARE * pca.explained_variance_[0]].T


def whitening(scatter: np.ndarray) -> np.ndarray:
    """W with WᵀSW = I. A slight ridge lets S be singular."""
    ridge = _NOISE_SHARE * (np.diag(scatter) + (_NOISE_SHARE * np.trace(scatter) or 1.0))
    return np.linalg.inv(np.linalg.cholesky(scatter + np.diag(ridge))).T


def _folds(labels: np.ndarray, related: np.ndarray) -> np.ndarray:
    """Each class deals its related sets out in turn. A class with only one set is never held out: its fold is -1."""
    set_labels = labels[np.unique(related, return_index=True)[1]]
    folds = np.empty(len(set_labels), np.intp)
    folds[np.argsort(set_labels, kind="stable")] = np.arange(len(set_labels)) % _FOLDS
    return np.where(np.bincount(set_labels)[set_labels] > 1, folds, -1)[related]
