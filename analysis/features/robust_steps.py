"""The iterations of robust 2DPCA. a is a row of a centred image A, V the orthonormal axes, and e = a − aVVᵀ."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

_DAMPINGS = (0, 0.05, 0.5, 5, 50)
_GUARD = 1e-10  # added to each squared length; the rows are scaled to a mean square length of 1


@dataclass(frozen=True)
class Powers:
    p: float
    q: float
    s: float


Weighing = Callable[[np.ndarray, np.ndarray, Powers], tuple[np.ndarray, float]]
"""From ‖e‖² and ‖aV‖², each (image, row), to the rows' weights and the objective."""


def _frobenius(lost: np.ndarray, kept: np.ndarray, _: Powers) -> tuple[np.ndarray, float]:
    errors = np.sqrt(lost.sum(axis=1, keepdims=True))
    return 1 / errors, errors.sum()


def _angle(lost: np.ndarray, kept: np.ndarray, _: Powers) -> tuple[np.ndarray, float]:
    errors, spreads = (np.sqrt(part.sum(axis=1, keepdims=True)) for part in (lost, kept))
    return 1 / (errors * spreads), (errors / spreads).sum()


def _generalised_centre(lost: np.ndarray, kept: np.ndarray, powers: Powers) -> tuple[np.ndarray, float]:
    terms = lost ** (powers.p / 2)
    return terms / lost, terms.sum()


def _cosine(lost: np.ndarray, kept: np.ndarray, powers: Powers) -> tuple[np.ndarray, float]:
    terms = np.sqrt(kept / (lost + kept) ** powers.q)
    return terms / kept, terms.sum()


def _dfmaw(lost: np.ndarray, kept: np.ndarray, powers: Powers) -> tuple[np.ndarray, float]:
    root_alpha = (lost / kept) ** (powers.p / 4)
    return root_alpha * (1 / lost + 1 / kept), root_alpha.sum()


_WEIGHINGS: dict[str, Weighing] = {
    "f": _frobenius,
    "angle": _angle,
    "gc": _generalised_centre,
    "cos": _cosine,
    "dfmaw": _dfmaw,
}


def refine(
    method: str, images: np.ndarray, axes: np.ndarray, powers: Powers, max_iter: int, tol: float
) -> tuple[np.ndarray, np.ndarray, int]:
    """The iteration that six methods share. Gives the axes, the shift of the mean image, and the rounds taken."""
    shift, shape = np.zeros(images.shape[1:]), images.shape[:2]
    rows = images.reshape(-1, len(axes))
    energies = _squares(rows)

    def assess(axes: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
        """Each row's aV (its sign, for L1) and weight, and the objective."""
        projected = rows @ axes
        if method == "l1":
            return np.sign(projected), np.ones(1), np.abs(projected).sum()
        kept = _squares(projected).reshape(shape)
        lost = np.maximum(energies.reshape(shape) - kept, 0)
        weights, objective = _WEIGHINGS[method](lost + _GUARD, kept + _GUARD, powers)
        return projected, np.broadcast_to(weights, shape).reshape(-1, 1), objective

    projected, weights, objective = assess(axes)
    for rounds in range(1, max_iter + 1):
        before = objective
        if method == "gc":
            by_image = weights.reshape(shape)
            shift = np.einsum("ij,ijk->jk", by_image, images) / by_image.sum(axis=0)[:, None]
            rows = (images - shift).reshape(rows.shape)
            energies = _squares(rows)
        if method in ("l1", "angle", "cos"):
            axes = _polar(rows.T @ (projected * weights))
            projected, weights, objective = assess(axes)
        else:
            # With few axes DFMAW's full step overshoots and swings for ever. Adding VVᵀ shortens it until it descends.
            scatter = _scatter(rows * np.sqrt(weights))
            for damping in _DAMPINGS:
                tried = _top(scatter + damping * np.trace(scatter) * axes @ axes.T, axes.shape[1])
                projected, weights, objective = assess(tried)
                if objective <= before:
                    axes = tried
                    break
            else:
                return axes, shift, rounds
        if abs(objective - before) <= tol * objective:
            return axes, shift, rounds
    return axes, shift, max_iter


def greedy_lp(rows: np.ndarray, count: int, powers: Powers, max_iter: int, tol: float) -> tuple[np.ndarray, int]:
    """2DPCA-2-Lp: each vector maximises Σ |aw|ˢ / ‖a‖ˢ with ‖w‖ₚ = 1, in what the earlier ones left."""
    axes, most_rounds = np.empty((rows.shape[1], 0)), 0
    for _ in range(count):
        unit_rows = rows / np.sqrt(_squares(rows) + _GUARD)[:, None]
        vector, before = leading_axes(unit_rows, 1)[:, 0], np.inf
        for rounds in range(1, max_iter + 1):
            most_rounds = max(most_rounds, rounds)
            along = unit_rows @ vector
            pull = np.sign(along) * np.abs(along) ** (powers.s - 1)
            objective, gradient = pull @ along, pull @ unit_rows
            if abs(objective - before) <= tol * objective or not gradient.any():
                break
            vector, before = _best_on_lp_sphere(gradient, vector, powers.p), objective
        axes = np.linalg.qr(np.column_stack([axes, vector]))[0]
        rows = rows - np.outer(rows @ axes[:, -1], axes[:, -1])
    return axes, most_rounds


def leading_axes(rows: np.ndarray, count: int) -> np.ndarray:
    return _top(_scatter(rows), count)


def _scatter(rows: np.ndarray) -> np.ndarray:
    return rows.T @ rows


def _top(scatter: np.ndarray, count: int) -> np.ndarray:
    return np.ascontiguousarray(np.linalg.eigh(scatter)[1][:, ::-1][:, :count])


def _best_on_lp_sphere(gradient: np.ndarray, vector: np.ndarray, p: float) -> np.ndarray:
    sizes = np.abs(gradient) / np.abs(gradient).max()
    if p > 1:
        sizes **= 1 / (p - 1)
    elif p == 1:
        sizes = np.eye(len(sizes))[sizes.argmax()]
    else:
        sizes *= np.abs(vector) ** (2 - p)
    return np.sign(gradient) * sizes / (sizes**p).sum() ** (1 / p)


def _polar(matrix: np.ndarray) -> np.ndarray:
    left, _, right = np.linalg.svd(matrix, full_matrices=False)
    return left @ right


def _squares(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows)
