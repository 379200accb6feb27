"""The costly part of a step on the lasso path: which of all the atoms joins next."""

import numpy as np

from analysis.classifiers.active_sets import dots

# A tile of query-atom pairs stays in the processor's cache, and is too small for BLAS to wake its threads.
_TILE_PAIRS = 2**15
_TILE_ATOMS = 2**11
# Keeps the gap of an active atom, or of its duplicate, away from zero.
_MARGIN = 1e-11


class AtomSearch:
    def __init__(self, atoms: np.ndarray) -> None:
        self.atoms = atoms
        # The column of ones lets the matrix product add each query's constant, which saves a pass.
        padded = np.column_stack([atoms, np.ones(len(atoms))])
        self._tiles = [np.ascontiguousarray(tile.T) for tile in np.array_split(padded, -(-len(atoms) // _TILE_ATOMS))]

    def first_to_join(self, dual: np.ndarray, velocity: np.ndarray, noise: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each query, the atom whose product with `dual + wait * velocity` first reaches 1, and that wait.

        The wait is infinite if no atom approaches faster than `noise`, which rules out all in the active atoms' span.
        """
        speed_terms = np.column_stack([velocity, -noise])
        gap_terms = np.column_stack([-dual, np.full(len(dual), 1 + _MARGIN)])
        indices = np.zeros(len(dual), dtype=np.intp)
        urgency = np.zeros(len(dual))
        first_index = 0
        with np.errstate(all="ignore"):
            for tile in self._tiles:
                tile_indices, tile_urgency = _most_urgent(tile, speed_terms, gap_terms)
                sooner = tile_urgency > urgency
                indices = np.where(sooner, first_index + tile_indices, indices)
                urgency = np.where(sooner, tile_urgency, urgency)
                first_index += tile.shape[1]
            atoms = self.atoms[indices]
            wait = np.maximum(1 - dots(atoms, dual), 0) / dots(atoms, velocity)
        return indices, np.where(urgency > 0, wait, np.inf)


def _most_urgent(tile: np.ndarray, speed_terms: np.ndarray, gap_terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The greatest speed over gap. Unlike the least gap over speed, it needs no mask for atoms that move away."""
    query_count = len(speed_terms)
    indices = np.empty(query_count, dtype=np.intp)
    urgency = np.empty(query_count)
    block_size = _TILE_PAIRS // tile.shape[1]
    rows = np.arange(block_size)
    for start in range(0, query_count, block_size):
        block = slice(start, start + block_size)
        ratios = speed_terms[block] @ tile
        gaps = gap_terms[block] @ tile
        ratios /= np.abs(gaps, out=gaps)
        best = ratios.argmax(axis=1, out=indices[block])
        urgency[block] = ratios[rows[: len(best)], best]
    return indices, urgency
