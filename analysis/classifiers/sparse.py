"""Sparse representation classification (SRC)."""

from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from analysis.classifiers.homotopy import sparse_codes


class SparseRepresentationClassifier(ClassifierMixin, BaseEstimator):
    """Writes a sample as a sparse sum of training samples, and picks the class whose own terms come closest to it.

    Samples are scaled to unit length, so only their direction counts: centre measurements first.

    non_negative: forbid negative coefficients. On centred data a member of one group is close to minus a member
        of the other, so the signed, textbook form scores at chance there. It suits uncentred images.
    tolerance: how far the sum may stay from the unit-length sample.
    max_steps: the most times that a training sample may join or leave the sum.
    """

    def __init__(self, *, non_negative: bool = True, tolerance: float = 0.01, max_steps: int = 150) -> None:
        self.non_negative = non_negative
        self.tolerance = tolerance
        self.max_steps = max_steps

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_scalar(self.non_negative, "non_negative", (bool, np.bool_))
        check_scalar(self.tolerance, "tolerance", Real, min_val=0, max_val=1, include_boundaries="left")
        check_scalar(self.max_steps, "max_steps", Integral, min_val=1)
        samples, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self.classes_, self.atom_classes_ = np.unique(labels, return_inverse=True)
        self.atoms_ = _unit_rows(samples)
        return self

    def coefficients(self, X: ArrayLike) -> csr_array:
        """The weight of each training sample in each sample, both at unit length: (samples, training samples)."""
        return self._codes(self._queries(X))

    def residuals(self, X: ArrayLike) -> np.ndarray:
        """(samples, classes): 0 where a class rebuilds the sample by itself, 1 where it contributes nothing."""
        queries = self._queries(X)
        codes = self._codes(queries).tocsc()
        residuals = np.empty((len(queries), len(self.classes_)))
        for index in range(len(self.classes_)):
            members = np.flatnonzero(self.atom_classes_ == index)
            residuals[:, index] = np.linalg.norm(queries - codes[:, members] @ self.atoms_[members], axis=1)
        # A zero sample has no direction, and must not pass for a perfect fit.
        residuals[~queries.any(axis=1)] = 1
        return residuals

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Minus the residuals; with two classes, one number a sample, positive for `classes_[1]`."""
        residuals = self.residuals(X)
        return residuals[:, 0] - residuals[:, 1] if len(self.classes_) == 2 else -residuals

    def predict(self, X: ArrayLike) -> np.ndarray:
        closest = self.residuals(X).argmin(axis=1)
        return self.classes_[closest]

    def _queries(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return _unit_rows(validate_data(self, X, dtype=np.float64, reset=False))

    def _codes(self, queries: np.ndarray) -> csr_array:
        return sparse_codes(
            self.atoms_, queries, tolerance=self.tolerance, max_steps=self.max_steps, non_negative=self.non_negative
        )


def _unit_rows(samples: np.ndarray) -> np.ndarray:
    # hypot neither overflows nor underflows, whatever the unit of measurement.
    lengths = np.hypot.reduce(samples, axis=1, keepdims=True, initial=0)
    return np.ascontiguousarray(samples / np.where(lengths > 0, lengths, 1))
