"""Two-dimensional PCA of images, plain and robust."""

from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import Tags, check_array, check_consistent_length, check_scalar, column_or_1d
from sklearn.utils.validation import check_is_fitted

from analysis.features.nearest import NearestNeighbour
from analysis.features.robust_steps import Powers, greedy_lp, leading_axes, refine

METHOD_TITLES = {
    "2dpca": "2DPCA",
    "l1": "2DPCA-L1",
    "f": "F-2DPCA",
    "angle": "Angle-2DPCA",
    "gc": "GC-2DPCA",
    "cos": "Cos-2DPCA",
    "2-lp": "2DPCA-2-Lp",
    "dfmaw": "DFMAW-2DPCA",
}

_ROUNDS = 50
_DFMAW_ROUNDS = 10  # within which its paper has it settle


class Robust2DPCA(NearestNeighbour):
    """Projects each row of an image (n, height, width) on a few axes. `predict` is by the nearest training image.

    n_components: the number of axes, at most the images' width.
    method: a key of `METHOD_TITLES`.
    p: the power of DFMAW and GC, and the norm of 2-Lp. q: the power of Cos. s: the power of 2-Lp.
    max_iter, tol: the iteration starts from plain 2DPCA, and stops once its objective changes by under this share.
        By default DFMAW takes at most 10 rounds, and the others 50.

    After `fit`: `components_` (n_components, width) with orthonormal rows, `mean_` (height, width) and `n_iter_`.
    Labels are needed only for `predict`.
    """

    def __init__(
        self,
        n_components: int = 7,
        *,
        method: str = "dfmaw",
        p: float = 1.0,
        q: float = 1.0,
        s: float = 1.0,
        max_iter: int | None = None,
        tol: float = 1e-4,
    ) -> None:
        self.n_components = n_components
        self.method = method
        self.p = p
        self.q = q
        self.s = s
        self.max_iter = max_iter
        self.tol = tol

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        images = _stack(X)
        self._check_parameters(images.shape[2])
        self.mean_ = images.mean(axis=0)
        centred = images - self.mean_
        unit = np.linalg.norm(centred) / np.sqrt(len(images) * images.shape[1]) or 1.0
        centred /= unit
        rows, powers = centred.reshape(-1, images.shape[2]), Powers(self.p, self.q, self.s)
        rounds = self.max_iter or (_DFMAW_ROUNDS if self.method == "dfmaw" else _ROUNDS)
        if self.method == "2-lp":
            axes, self.n_iter_ = greedy_lp(rows, self.n_components, powers, rounds, self.tol)
        else:
            axes, self.n_iter_ = leading_axes(rows, self.n_components), 0
            if self.method != "2dpca":
                axes, shift, self.n_iter_ = refine(self.method, centred, axes, powers, rounds, self.tol)
                self.mean_ += unit * shift
        self.components_ = axes.T
        self.__dict__.pop("gallery_", None)  # an earlier fit's, in other axes
        if y is not None:
            check_consistent_length(images, y)
            self._remember(self._project(images), self._encode(column_or_1d(y)))
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        """(n, height, n_components)"""
        check_is_fitted(self)
        return self._project(_stack(X, self.mean_.shape))

    def inverse_transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return _stack(X, (len(self.mean_), len(self.components_))) @ self.components_ + self.mean_

    def _project(self, images: np.ndarray) -> np.ndarray:
        return images @ self.components_.T - self.mean_ @ self.components_.T

    def _check_parameters(self, width: int) -> None:
        if self.method not in METHOD_TITLES:
            raise ValueError(f"method must be one of {', '.join(METHOD_TITLES)}, not {self.method!r}.")
        check_scalar(self.n_components, "n_components", Integral, min_val=1, max_val=width)
        check_scalar(self.p, "p", Real, min_val=0, max_val=2, include_boundaries="right")
        check_scalar(self.q, "q", Real, min_val=0, max_val=2)
        check_scalar(self.s, "s", Real, min_val=1, max_val=2)
        if self.max_iter is not None:
            check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        check_scalar(self.tol, "tol", Real, min_val=0)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.three_d_array = False, True
        tags.target_tags.required = False
        return tags


def _stack(values: ArrayLike, shape: tuple[int, ...] | None = None) -> np.ndarray:
    stack = check_array(values, dtype=np.float64, allow_nd=True, ensure_2d=False, order="C")
    if stack.ndim != 3 or not stack.size or (shape and stack.shape[1:] != shape):
        height, width = shape or ("height", "width")
        raise ValueError(f"Expected an array of shape (n, {height}, {width}), not {stack.shape}.")
    return stack
