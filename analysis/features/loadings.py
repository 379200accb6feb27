"""Selection of the columns that load most on the leading principal components."""

from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_scalar
from sklearn.utils.validation import validate_data

from analysis.features.blas import one_blas_thread
from analysis.features.selector import RankedSelector, first_greatest, unit_columns

_TIE = 1e-9


class LoadingSelector(RankedSelector):
    """The components of the standardised table take turns to pick their heaviest free column. Groups play no part.

    max_features: how many columns to pick, if the table has so many that vary.
    variance_share: the fewest leading components that reach this share of the variance take part. Each gets turns
        in proportion to its standard deviation.

    After `fit`, `loadings_` (components, columns) holds each column's correlation with those components.
    """

    def __init__(self, *, max_features: int = 8, variance_share: float = 0.85) -> None:
        self.max_features = max_features
        self.variance_share = variance_share

    @one_blas_thread()
    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        check_scalar(self.max_features, "max_features", Integral, min_val=1)
        check_scalar(self.variance_share, "variance_share", Real, min_val=0, max_val=1, include_boundaries="right")
        columns = unit_columns(validate_data(self, X, dtype=np.float64, ensure_min_samples=2))
        _, deviations, axes = np.linalg.svd(np.linalg.qr(columns, mode="r"), full_matrices=False)
        variances = np.cumsum(deviations**2)
        count = np.searchsorted(variances, (self.variance_share - _TIE) * variances[-1]) + 1
        self.loadings_ = deviations[:count, None] * axes[:count]

        free = np.count_nonzero(columns, axis=0) > 0
        turns_taken = np.zeros(count)
        selected = []
        for _ in range(np.clip(free.sum(), 1, self.max_features)):
            component = np.argmax(deviations[:count] / (2 * turns_taken + 1))  # Sainte-Laguë's apportionment.
            column = first_greatest(np.where(free, np.abs(self.loadings_[component]), -1), _TIE)
            turns_taken[component] += 1
            free[column] = False
            selected.append(column)
        self.selected_ = np.array(selected)
        return self
