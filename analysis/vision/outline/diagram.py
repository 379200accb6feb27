"""A protocol's marking diagram, measured as a fish's outline is. Its head is on the left and its back on top."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from analysis.morphometry.protocol import Point
from analysis.vision.outline.regions import boundaries
from analysis.vision.outline.shape import Profile, area, profile

_DRAWN_PX = 800


@dataclass(frozen=True)
class Diagram:
    whole: Profile
    body: Profile  # without the back's and belly's fins, in the frame of `whole`
    eye: complex | None
    eye_radius: float


@lru_cache(maxsize=4)
def read_diagram(outline: tuple[tuple[Point, ...], ...]) -> Diagram | None:
    """The line around the most area is the body, and a small closed one in the head the eye. None without a body."""
    lines = sorted((np.array(line) for line in outline if len(line) > 2), key=area, reverse=True)
    if not lines or area(lines[0]) < 0.01 * np.ptp(np.concatenate(lines), axis=0).max() ** 2:
        return None
    corner = np.concatenate(lines).min(axis=0)
    scale = _DRAWN_PX / np.ptp(np.concatenate(lines), axis=0).max()
    canvas = np.zeros((_DRAWN_PX + 1,) * 2, np.uint8)
    for line in lines:
        cv2.fillPoly(canvas, [np.rint((line - corner) * scale).astype(np.int32)], (1,))
    whole = profile(max(boundaries(canvas), key=cv2.contourArea) / scale + corner, 1)
    trunk = profile(lines[0], 1)
    edges = [whole.from_photo(trunk.to_photo(trunk.along + 1j * edge)) for edge in (trunk.low, trunk.high)]
    low, high = (
        np.where(whole.along > edge.real[-1], outer, np.interp(whole.along, edge.real, edge.imag))
        for edge, outer in zip(edges, (whole.low, whole.high), strict=True)
    )
    body = Profile(whole.origin, whole.axis, low, high)
    for line in lines[1:]:
        ring = whole.from_photo(line @ np.array([1, 1j]))
        if ring[0] == ring[-1] and ring.real.max() < 0.25 and np.ptp(ring.real) < 0.12:
            return Diagram(whole, body, complex(ring[1:].mean()), float(np.ptp(ring.real) / 2))
    return Diagram(whole, body, None, 0.0)
