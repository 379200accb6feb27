"""Points as complex numbers, x + iy, so that turning and scaling are one multiplication."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complexfloating[Any, Any]]
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

HALF_STEP = 0.5 + 0.5j  # from a pixel's corner to its centre


@dataclass(frozen=True, slots=True)
class Pose:
    """From the fish's own frame, in which its widest span between landmarks is 1, to a picture's pixels."""

    centre: complex
    axis: complex
    mirrored: bool = False

    def place(self, points: Points) -> Points:
        return self.centre + self.axis * (points.conj() if self.mirrored else points)

    def undo(self, points_px: Points) -> Points:
        points = (points_px - self.centre) / self.axis
        return points.conj() if self.mirrored else points

    def scaled(self, factor: float) -> "Pose":
        """The same pose in the picture resized by `factor`."""
        return Pose((self.centre + HALF_STEP) * factor - HALF_STEP, self.axis * factor, self.mirrored)


def fit_pose(shape: Points, points_px: Points, mirrored: bool = False) -> Pose:
    """By least squares over the points that both have."""
    both = np.isfinite(shape + points_px)
    source, target = (shape.conj() if mirrored else shape)[both], points_px[both]
    centred = source - source.mean()
    axis = complex(np.vdot(centred, target) / np.vdot(centred, centred))
    return Pose(complex(target.mean() - axis * source.mean()), axis, mirrored)


def widest_pair(points: Points) -> tuple[complex, complex]:
    present = points[np.isfinite(points)]
    first, second = divmod(int(np.abs(present[:, None] - present).argmax()), len(present))
    return complex(present[first]), complex(present[second])


def widest_span(points: Points) -> float:
    first, second = widest_pair(points)
    return abs(second - first)


def square_grid(side: int) -> Points:
    """(side, side) whole steps, with zero at [side // 2, side // 2]."""
    steps = np.arange(side, dtype=np.float32) - side // 2
    return steps + 1j * steps[:, None]


def hull_mask(grid: Points, corners: Points, border_px: int) -> NDArray[np.uint8]:
    """1 where an upright, even grid lies inside a convex outline or within `border_px` steps of it."""
    corners_px = as_pairs((corners - grid[0, 0]) / (grid[0, 1] - grid[0, 0]))
    inside = cv2.fillConvexPoly(np.zeros(grid.shape, np.uint8), np.round(corners_px).astype(np.int32), 1)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * border_px + 1, 2 * border_px + 1))
    return np.asarray(cv2.dilate(inside, disc))


def coordinate_rows(points: Indices) -> Indices:
    """Where these points stand in a list that runs x, y, x, y."""
    return (2 * points[:, None] + (0, 1)).ravel()


def as_pairs(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)
