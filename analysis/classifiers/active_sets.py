"""The atoms that each query of a batch is using, with the pseudo-inverse that solves for their coefficients."""

import numpy as np

EMPTY = -1
# Removing an atom that lay closer than this to the span of the others cancels too many digits of the pseudo-inverse.
_NEARLY_DEPENDENT = 1e-3
_SLOTS_ADDED_AT_ONCE = 12


def dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Row by row."""
    return np.einsum("qd,qd->q", left, right)


class ActiveSets:
    """`indices` is (queries, slots); `_atoms` and `_inverse` are (queries, slots, features), zero in an empty slot.

    An atom joins or leaves by one rank-one change (Greville's), so no step factorises a matrix.
    """

    def __init__(self, query_count: int, feature_count: int) -> None:
        self.indices = np.full((query_count, 1), EMPTY)
        self._atoms = np.zeros((query_count, 1, feature_count))
        self._inverse = np.zeros_like(self._atoms)

    def coefficients(self, vectors: np.ndarray) -> np.ndarray:
        """Least-squares coefficients of one vector a query: (queries, slots)."""
        return (self._inverse @ vectors[:, :, None])[:, :, 0]

    def remainder(self, vectors: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
        return vectors - (coefficients[:, None, :] @ self._atoms)[:, 0]

    def equiangular(self) -> np.ndarray:
        """The shortest vector whose dot product with every active atom is 1: (queries, features)."""
        return np.ones(self.indices.shape[1]) @ self._inverse

    def keep(self, queries: np.ndarray) -> None:
        self.indices, self._atoms, self._inverse = self.indices[queries], self._atoms[queries], self._inverse[queries]

    def exchange(self, joins: np.ndarray, indices: np.ndarray, atoms: np.ndarray, leaving_slots: np.ndarray) -> None:
        """Each query takes in its row of `atoms` where `joins` is true, and otherwise empties its leaving slot."""
        if (joins & (self.indices.min(axis=1) != EMPTY)).any():
            self._widen()
        rows = np.arange(len(joins))
        slots = np.where(joins, self.indices.argmin(axis=1), leaving_slots)
        joining = joins[:, None]

        pivots = np.where(joining, atoms, self._inverse[rows, slots])
        shares = self.coefficients(pivots)
        normals = np.where(joining, self.remainder(pivots, shares), pivots)
        squared_lengths = dots(normals, normals)
        normals /= squared_lengths[:, None]
        self._inverse -= np.einsum("qs,qd->qsd", shares, normals)

        self._inverse[rows, slots] = normals * joining
        self._atoms[rows, slots] = atoms * joining
        self.indices[rows, slots] = np.where(joins, indices, EMPTY)
        self._refresh(
            np.flatnonzero((squared_lengths < _NEARLY_DEPENDENT**2) | (squared_lengths > _NEARLY_DEPENDENT**-2))
        )

    def _refresh(self, queries: np.ndarray) -> None:
        if queries.size:
            used = self.indices[queries, :, None] != EMPTY
            self._inverse[queries] = np.linalg.pinv(self._atoms[queries], rtol=1e-14).mT * used

    def _widen(self) -> None:
        query_count, slot_count, feature_count = self._atoms.shape
        added = max(1, min(_SLOTS_ADDED_AT_ONCE, feature_count - slot_count))
        blank = np.zeros((query_count, added, feature_count))
        self.indices = np.hstack([self.indices, np.full((query_count, added), EMPTY)])
        self._atoms = np.hstack([self._atoms, blank])
        self._inverse = np.hstack([self._inverse, blank])
