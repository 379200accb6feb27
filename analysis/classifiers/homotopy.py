"""Minimise |x|_1 subject to |x @ atoms - query|_2 <= tolerance, for many queries at once.

Each query follows the lasso path from x = 0. With t the reciprocal of the lasso penalty, and between two changes
of the active set,

    x = coefficients(query) - coefficients(equiangular) / t
    dual = t * (query - x @ atoms) = equiangular + t * remainder

where `remainder` is what least squares on the active atoms leaves of the query. An atom joins when its dot product
with `dual` reaches 1, and leaves when its coefficient reaches 0.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from analysis.classifiers.active_sets import EMPTY, ActiveSets, dots
from analysis.classifiers.atom_search import AtomSearch

_BATCH_NUMBERS = 2**17
_ROUNDING = 1e-11


def sparse_codes(
    atoms: np.ndarray, queries: np.ndarray, *, tolerance: float, max_steps: int, non_negative: bool
) -> csr_array:
    """Coefficients, (queries, atoms). Rows of `atoms` and of `queries` have length 1 or 0.

    Where no x meets the tolerance, the answer is the closest fit, and of those the one with the least |x|_1.
    A query that runs out of steps gets the exact answer for the larger tolerance that it had reached.
    """
    atom_count = len(atoms)
    if atoms.shape[1] > atom_count + 1:
        atoms, queries = _in_span_of_atoms(atoms, queries)
    # A negative coefficient is a positive one on the opposite atom.
    search = AtomSearch(atoms if non_negative else np.vstack([atoms, -atoms]))
    feature_count = atoms.shape[1]
    batch_size = max(16, _BATCH_NUMBERS // (feature_count * min(feature_count, max_steps)))

    found = [
        (start + rows, indices, values)
        for start in range(0, len(queries), batch_size)
        for rows, indices, values in _follow_paths(search, queries[start : start + batch_size], tolerance, max_steps)
    ]
    rows, indices, values = map(np.concatenate, zip(*found, strict=True))
    values[indices >= atom_count] *= -1
    return csr_array((values, (rows, indices % atom_count)), shape=(len(queries), atom_count))


def _in_span_of_atoms(atoms: np.ndarray, queries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same problem in fewer features: a basis of the atoms, and one more for what no atom can reach."""
    basis, triangle = np.linalg.qr(atoms.T)
    inside = queries @ basis
    outside = np.linalg.norm(queries - inside @ basis.T, axis=1)
    return np.column_stack([triangle.T, np.zeros(len(atoms))]), np.column_stack([inside, outside])


def _follow_paths(
    search: AtomSearch, queries: np.ndarray, tolerance: float, max_steps: int
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yields the query rows, atom indices and values of positive coefficients, as their queries finish."""
    rows = np.arange(len(queries))
    active = ActiveSets(*queries.shape)
    t = np.zeros(len(queries))
    for step in range(max_steps + 1):
        fitted = active.coefficients(queries)
        remainder = active.remainder(queries, fitted)
        equiangular = active.equiangular()
        shrinkage = active.coefficients(equiangular)

        noise = _ROUNDING * (1 + np.einsum("qs->q", np.abs(fitted)))
        indices, wait = search.first_to_join(equiangular + t[:, None] * remainder, remainder, noise)
        t_join = t + wait
        t_by_slot = _ratio(-shrinkage, -fitted)
        slots = t_by_slot.argmin(axis=1)
        t_leave = np.maximum(t, t_by_slot[np.arange(len(slots)), slots])
        t_met = np.sqrt(_ratio(dots(equiangular, equiangular), tolerance**2 - dots(remainder, remainder)))
        t = np.minimum(np.minimum(t_join, t_leave), t_met)
        joins = t_join < t_leave

        finished = (t == t_met) | (step == max_steps)
        if finished.any():
            values = fitted[finished] - _ratio(shrinkage[finished], t[finished, None])
            used = (values > 0) & (active.indices[finished] != EMPTY)
            yield rows[finished][used.nonzero()[0]], active.indices[finished][used], values[used]
            going = np.flatnonzero(~finished)
            if not going.size:
                return
            active.keep(going)
            rows, queries, t, joins, indices, slots = (
                each[going] for each in (rows, queries, t, joins, indices, slots)
            )
        active.exchange(joins, indices, search.atoms[indices], slots)


def _ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    """Infinite, for an event that never comes, where the denominator is not positive."""
    with np.errstate(all="ignore"):
        return np.where(denominator > 0, numerator / denominator, np.inf)
