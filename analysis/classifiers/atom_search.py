"""The part of the solver whose cost grows with the training set: which atom lies furthest along a vector."""

import numpy as np

from analysis.classifiers.active_sets import dots

# A product this small stays in the processor's cache.
_TILE_PAIRS = 2**16
_TILE_ATOMS = 2**11


class AtomSearch:
    """With `signed`, the opposite of each atom is on offer too, under the index `atom + len(atoms)`."""

    def __init__(self, atoms: np.ndarray, signed: bool) -> None:
        self._signed = signed
        self._atoms = np.ascontiguousarray(atoms.T)
        tiles = np.array_split(self._atoms, -(-len(atoms) // _TILE_ATOMS), axis=1)
        self._tiles = {
            precision: [np.ascontiguousarray(tile, dtype=precision) for tile in tiles]
            for precision in (np.float32, np.float64)
        }
        self._block_size = _TILE_PAIRS // tiles[0].shape[1]

    def furthest(self, vectors: np.ndarray, precision: type[np.floating]) -> tuple[np.ndarray, np.ndarray]:
        """The index and the atom with the greatest dot product, for each column of `vectors`."""
        rows = np.ascontiguousarray(vectors.T, dtype=precision)
        first, *others = self._tiles[precision]
        indices = self._furthest_in_tile(rows, first)
        offset = first.shape[1]
        for tile in others:
            rivals = offset + self._furthest_in_tile(rows, tile)
            indices = np.where(self._reach(rivals, vectors) > self._reach(indices, vectors), rivals, indices)
            offset += tile.shape[1]
        atoms = self._atoms.take(indices, axis=1)
        if not self._signed:
            return indices, atoms
        opposite = dots(atoms, vectors) < 0
        return indices + offset * opposite, atoms * (1 - 2 * opposite)

    def _furthest_in_tile(self, rows: np.ndarray, tile: np.ndarray) -> np.ndarray:
        indices = np.empty(len(rows), dtype=np.intp)
        for start in range(0, len(rows), self._block_size):
            block = slice(start, start + self._block_size)
            products = rows[block] @ tile
            if self._signed:
                np.abs(products, out=products)
            products.argmax(axis=1, out=indices[block])
        return indices

    def _reach(self, indices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        products = dots(self._atoms.take(indices, axis=1), vectors)
        return np.abs(products) if self._signed else products
