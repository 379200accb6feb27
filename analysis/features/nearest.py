"""Classification by the nearest training sample, after an estimator's own `transform`."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.metrics import euclidean_distances
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

_DISTANCES_AT_ONCE = 2_000_000


class NearestNeighbour(ClassifierMixin, TransformerMixin, BaseEstimator):
    """A subclass's `fit` calls `_encode` on the labels, then `_remember` on the transformed training samples."""

    def _encode(self, y: np.ndarray) -> np.ndarray:
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        return labels

    def _remember(self, features: np.ndarray, labels: np.ndarray) -> None:
        order = np.argsort(labels, kind="stable")
        self.gallery_ = features.reshape(len(features), -1)[order]
        self.class_starts_ = np.searchsorted(labels[order], np.arange(len(self.classes_)))

    def class_distances(self, X: ArrayLike) -> np.ndarray:
        """(sample, class): the distance to the nearest training sample of each class."""
        check_is_fitted(self, "gallery_", msg="This %(name)s has not been fitted with labels.")
        features = np.asarray(self.transform(X))
        return nearest_by_class(features.reshape(len(features), -1), self.gallery_, self.class_starts_)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        distances = self.class_distances(X)
        return distances[:, 0] - distances[:, 1] if len(self.classes_) == 2 else -distances

    def predict(self, X: ArrayLike) -> np.ndarray:
        nearest = self.class_distances(X).argmin(axis=1)
        return self.classes_[nearest]


def nearest_by_class(queries: np.ndarray, gallery: np.ndarray, class_starts: np.ndarray) -> np.ndarray:
    """(query, class) distances. The gallery is sorted by class."""
    step, energies = max(1, _DISTANCES_AT_ONCE // len(gallery)), np.einsum("ij,ij->i", gallery, gallery)
    blocks = (
        euclidean_distances(queries[start : start + step], gallery, Y_norm_squared=energies, squared=True)
        for start in range(0, len(queries), step)
    )
    return np.sqrt(np.concatenate([np.minimum.reduceat(block, class_starts, axis=1) for block in blocks]))
