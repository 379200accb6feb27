"""Small grey images with their classes."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Greys = NDArray[np.uint8]
"""(image, height, width)"""

MAX_IMAGES = 40_000
MAX_CLASSES = 500
LEAST_SIDE_PX = 4
MAX_SIDE_PX = 128
MAX_TOTAL_PIXELS = 70_000_000


@dataclass(frozen=True)
class ImageSet:
    """Every class has at least two related sets."""

    source: str
    images: Greys
    labels: NDArray[np.intp]  # places in `class_names`
    class_names: list[str]
    related: NDArray[np.intp]  # images that share a number are of one class, and stay on one side of a split
    notes: list[str] = field(default_factory=list)
