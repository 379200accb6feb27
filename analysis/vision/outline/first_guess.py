"""Rough landmarks before any fish has been marked: the protocol's diagram, stretched over the outline."""

import numpy as np
from numpy.typing import NDArray

from analysis.morphometry.protocol import Protocol
from analysis.vision.outline.shape import Floats, profile


def first_guess(pixels: NDArray[np.uint8], polygon: Floats, protocol: Protocol) -> tuple[Floats, Floats] | None:
    """Points (landmark, 2) in pixels and their confidences; None for a protocol without a diagram."""
    places = [landmark.diagram for landmark in protocol.landmarks if landmark.diagram is not None]
    if not protocol.outline or len(places) < len(protocol.landmarks):
        return None
    slices = profile(polygon)
    if np.average(slices.along, weights=slices.depth) > 0.5:
        slices = profile(polygon, -slices.axis)
    drawn = np.concatenate(protocol.outline)
    along, across = ((np.array(places) - (drawn[:, 0].min(), 0)) / np.ptp(drawn[:, 0])).T
    middle = np.interp(along, slices.along, slices.middle)
    sides = [
        slices.origin + slices.axis * (slices.along + 1j * (slices.middle + s * slices.depth / 4)) for s in (-1, 1)
    ]
    light = [pixels[side.imag.astype(int), side.real.astype(int)].mean() for side in sides]
    points = slices.origin + slices.axis * (along + 1j * (middle + across * (1 if light[1] > light[0] else -1)))
    return np.column_stack([points.real, points.imag]), np.full(len(places), 0.1)
