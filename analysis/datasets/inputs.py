"""What a method is given: the fish, and how to treat them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analysis.datasets.source import Floats, Ints, Mask


@dataclass(frozen=True)
class Inputs:
    """As measured. Nothing here has been learned from the groups."""

    values: Floats  # (row, column)
    sizes: Floats | None = None  # given only if the values are to be corrected for size
    pictures: NDArray[np.uint8] | None = None  # (row, height, width)

    def __getitem__(self, rows: Ints | Mask) -> "Inputs":
        sizes = None if self.sizes is None else self.sizes[rows]
        return Inputs(self.values[rows], sizes, None if self.pictures is None else self.pictures[rows])


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    procrustes: bool = False  # the columns are x and y of each landmark, still to be aligned
    paper: bool = False  # SRC learns no metric
    ranks: tuple[int, ...] = ()  # of each column, 1 for the most important; none means that weights are learned
