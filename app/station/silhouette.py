"""Whether a silhouette is that of one fish, of any species."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from app.station.things import Mask

SLICES = 20
CONVEX = 0.95
BOXY = 0.82
MOST_HOLLOW = 0.03
MOST_CROOKED = 0.06
MOST_MEAN_DEPTH = 0.22  # of the length; two fish side by side can pass for one that is deeper
MOST_STALK = 0.5
MOST_WAIST = 0.15


@dataclass(frozen=True, eq=False)
class Silhouette:
    length_px: float
    area_px: float
    depths: NDArray[np.floating]  # slice by slice along its length, as shares of the length
    solidity: float  # the share of its convex hull that it fills
    box_share: float
    hollow: float  # the gaps between its back and its belly, as a share of its area
    crooked: float  # how far its midline strays from an arc, as a share of its mean depth

    @classmethod
    def of(cls, mask: Mask) -> Self:
        points = np.argwhere(mask).astype(np.float32)
        points -= points.mean(axis=0)
        across, along = (points @ np.linalg.eigh(points.T @ points)[1]).T
        length_px = float(np.ptp(along)) + 1
        place = (along - along.min() + 0.5) / length_px * SLICES
        slices = place.astype(int)
        areas_px = np.bincount(slices, minlength=SLICES)
        middles = np.bincount(slices, across, SLICES) / np.maximum(areas_px, 1)
        steps = np.arange(SLICES) + 0.5
        arc = np.polyfit(steps, middles, 2, w=np.sqrt(areas_px))
        depths_px = areas_px * SLICES / length_px
        # A slice with no gap has the spread of an even strip of its depth.
        off_middle = across - np.interp(place, steps, middles)
        spans_px = np.sqrt(12 * np.bincount(slices, off_middle**2, SLICES) / np.maximum(areas_px, 1))
        hull = cv2.convexHull(points)
        width_px, height_px = cv2.minAreaRect(hull)[1]
        return cls(
            length_px,
            len(points),
            depths_px / length_px,
            len(points) / (cv2.contourArea(hull) + cv2.arcLength(hull, True) / 2 + 1),
            len(points) / ((width_px + 1) * (height_px + 1)),
            float((spans_px - depths_px)[3:-3].sum() / depths_px.sum()),
            float(np.std((middles - np.polyval(arc, steps))[1:-1]) / depths_px.mean()),
        )

    @property
    def is_plain(self) -> bool:
        """A board, a ruler or a weight. Every fish narrows before its tail."""
        return self.solidity > CONVEX or self.box_share > BOXY

    @property
    def is_fish_shaped(self) -> bool:
        """Beyond doubt: one slender trunk about a smooth midline, narrowing to a stalk at one end."""
        if self.is_plain or self.hollow > MOST_HOLLOW or self.crooked > MOST_CROOKED:
            return False
        return self.depths.mean() < MOST_MEAN_DEPTH and any(
            _tapers(depths / depths.max()) for depths in (self.depths, self.depths[::-1])
        )

    def unlikeness(self, other: "Silhouette") -> float:
        """0 for the same shape at any size and heading, however it is bent."""
        unlike = min(np.abs(depths - other.depths).sum() for depths in (self.depths, self.depths[::-1]))
        return float(unlike / other.depths.sum()) + abs(self.hollow - other.hollow) + abs(self.crooked - other.crooked)

    def fullness(self, mass_g: float) -> float:
        """In proportion to thickness over depth, which fish of a kind share whatever their size."""
        return mass_g * self.length_px / self.area_px**2


def _tapers(depths: NDArray[np.floating]) -> bool:
    """Head first."""
    stalk = 13 + int(depths[13:18].argmin())
    trunk = depths[:stalk]
    waist = np.minimum(np.maximum.accumulate(trunk), np.maximum.accumulate(trunk[::-1])[::-1]) - trunk
    return bool(depths[stalk] < MOST_STALK and trunk.argmax() < 12 and trunk.max() == 1 and waist.max() < MOST_WAIST)
