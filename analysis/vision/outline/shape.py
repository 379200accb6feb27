"""What an outline alone tells: side area, midline and bend. A polygon is (n, 2), in any unit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.complex128]

BENT_DEG = 20.0  # the chord of such an arc is 0.5% shorter than the arc
STATIONS = 100


@dataclass(frozen=True)
class Profile:
    """An outline cut into `STATIONS` slices across its long axis. Points are complex: along + across * 1j."""

    origin: complex
    axis: complex  # from one end to the other, so that `along` runs from 0 to 1
    low: Floats
    high: Floats
    is_mirrored: bool = False

    @property
    def along(self) -> Floats:
        return (np.arange(STATIONS) + 0.5) / STATIONS

    @property
    def depth(self) -> Floats:
        return self.high - self.low

    @property
    def middle(self) -> Floats:
        return (self.high + self.low) / 2

    def edges_at(self, along: ArrayLike) -> tuple[Any, Any]:
        """Low and high, each in the shape of `along`."""
        at = np.asarray(along, float)
        return np.interp(at, self.along, self.low), np.interp(at, self.along, self.high)

    def mirrored(self) -> "Profile":
        return Profile(self.origin, self.axis, -self.high, -self.low, not self.is_mirrored)

    def to_photo(self, places: Places) -> Places:
        return self.origin + self.axis * (places.conj() if self.is_mirrored else places)

    def from_photo(self, points: Places) -> Places:
        places = (points - self.origin) / self.axis
        return places.conj() if self.is_mirrored else places


def area(polygon: Floats) -> float:
    x, y = (polygon - polygon.mean(axis=0)).T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def bend_deg(polygon: Floats) -> float:
    """How far the arc that best follows the midline turns from snout to tail, to either side."""
    slices = profile(polygon)
    finned = (slices.along > 0.23) & (slices.along < 0.74)  # spread fins pull the midline aside
    curve = np.polyfit(slices.along, slices.middle, 2, w=np.where(finned, 0.1, 1))[0]
    # A disc-shaped fish cannot bend in the plane it lies in, and its fins hide its midline.
    pliable = np.interp(slices.depth.mean(), [0.3, 0.45], [1, 0])
    return float(pliable * np.degrees(4 * np.arctan(abs(curve) / 2)))


def profile(polygon: Floats, direction: complex | None = None) -> Profile:
    """Sliced across `direction`, by default the long axis."""
    points = polygon[:, 0] + 1j * polygon[:, 1]
    direction = direction or _long_axis(points)
    turned = points / direction
    origin, axis = turned.real.min() * direction, np.ptp(turned.real) * direction
    starts = (points - origin) / axis
    steps = np.roll(starts, -1) - starts
    along = (np.arange(STATIONS)[:, None] + 0.5) / STATIONS
    share = (along - starts.real) / np.where(steps.real == 0, 1e-12, steps.real)
    across = np.where((share >= 0) & (share <= 1), starts.imag + share * steps.imag, np.nan)
    return Profile(origin, axis, np.nanmin(across, axis=1), np.nanmax(across, axis=1))


def _long_axis(points: Places) -> complex:
    """From the second moments of the area, so that the spacing of the corners does not count."""
    first = points - points.mean()
    second = np.roll(first, -1)
    weights = (first.conj() * second).imag
    centre = np.average(first + second, weights=weights) / 3
    moment = np.average(first**2 + first * second + second**2, weights=weights) / 6 - centre**2
    return complex(np.exp(0.5j * np.angle(moment)))
