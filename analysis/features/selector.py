"""What the feature selectors share."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted


class RankedSelector(SelectorMixin, BaseEstimator):
    """`selected_` holds column numbers, best first. `transform` keeps the columns in the table's own order."""

    selected_: np.ndarray

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        mask = np.zeros(self.n_features_in_, dtype=bool)
        mask[self.selected_] = True
        return mask


def unit_columns(table: np.ndarray) -> np.ndarray:
    """Centred and scaled to length 1, so that units do not matter. A column constant but for rounding becomes zero."""
    peaks = np.abs(table).max(axis=0)
    centred = table / np.where(peaks > 0, peaks, 1)
    centred -= centred.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    return centred / np.where(lengths > 1e-12 * np.sqrt(len(table)), lengths, np.inf)


def first_greatest(values: np.ndarray, slack: float) -> np.ndarray:
    """Argmax along the last axis. Values within `slack` tie, so rounding never chooses between duplicate columns."""
    return (values >= values.max(axis=-1, keepdims=True) - slack).argmax(axis=-1)
