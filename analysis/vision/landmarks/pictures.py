"""Cutting parts out of a photo at any size and angle, and describing them in a way that light changes little."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from analysis.vision.landmarks.geometry import Floats, Points, Pose, as_pairs

Pixels = NDArray[np.uint8]

# Lightness, red against green, and yellow against blue. Colour counts double: a shadow's edge has little of it.
_TO_OPPONENT = np.array([[0.2, 0.5, 0.3], [0, -1.4, 1.4], [-1.4, 0.7, 0.7]], np.float32)
_NOISE = 5.0  # in grey levels over two pixels: fainter edges than this fade out


class Pyramid:
    """A picture at every halving of its size."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]
        while min(self._levels[-1].shape[:2]) >= 16:
            height, width = self._levels[-1].shape[:2]
            even = self._levels[-1][: height // 2 * 2, : width // 2 * 2]
            self._levels.append(np.asarray(cv2.resize(even, (width // 2, height // 2), interpolation=cv2.INTER_AREA)))

    def level(self, step_px: float) -> tuple[Pixels, float]:
        """The smallest copy that still has a pixel every `step_px`, and its scale."""
        index = min(max(math.floor(math.log2(step_px) + 0.1), 0), len(self._levels) - 1)
        return self._levels[index], 0.5**index

    def cut(self, frame: Pose, size_px: tuple[int, int]) -> Pixels:
        """A new picture of this width and height. `frame` says where its pixels lie in this one."""
        pixels, scale = self.level(abs(frame.axis))
        origin, right, down = frame.scaled(scale).place(np.array([0, 1, 1j]))
        matrix = as_pairs(np.array([right - origin, down - origin, origin])).T
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(pixels, matrix, size_px, flags=flags, borderMode=cv2.BORDER_REPLICATE))

    def sample(self, pose: Pose, grid: Points, span_px: float) -> Pixels:
        """The colours at `grid`, which is in the fish's frame and has `span_px` steps to a span: (*grid.shape, 3)."""
        pixels, scale = self.level(abs(pose.axis) / span_px)
        at = pose.scaled(scale).place(grid).astype(np.complex64).reshape(-1, grid.shape[-1])
        pairs = at.view(np.float32).reshape(*at.shape, 2)
        colours = cv2.remap(pixels, pairs, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(colours, np.uint8).reshape(*grid.shape, 3)


def edge_directions(pixels: Pixels) -> Floats:
    """(height, width, 2): each edge's direction at double its angle, so that dark on light equals light on dark."""
    _, _, cosine, sine, energy = _gradients(pixels)
    gain = _gain(energy, around_px=7, own_share=0.8) / np.sqrt(energy)
    return np.asarray(cv2.merge([cosine * gain, sine * gain]), np.float32)


def describe(pixels: Pixels) -> Floats:
    """(5, height, width): the edges' directions (two), their strength, and which way it gets lighter (two)."""
    dx, dy, cosine, sine, energy = _gradients(pixels)
    gain, strength = _gain(energy, around_px=15, own_share=0.5), np.sqrt(energy)
    directed, signed = gain / strength, 0.5 * gain
    return np.stack([cosine * directed, sine * directed, 1.3 * (strength * gain - 0.6), dx * signed, dy * signed])


def _gradients(pixels: Pixels) -> tuple[NDArray[Any], ...]:
    """Of the lightness by x and y, then the structure tensor of all three colours as cosine, sine and energy."""
    planes = cv2.split(cv2.transform(pixels.astype(np.float32), _TO_OPPONENT))
    dx, dy = ([np.asarray(cv2.Sobel(plane, -1, *order, scale=0.25)) for plane in planes] for order in ((1, 0), (0, 1)))
    xx, yy, xy = (a[0] * b[0] + a[1] * b[1] + a[2] * b[2] for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    return dx[0], dy[0], xx - yy, 2 * xy, xx + yy + 1e-3


def _gain(energy: Floats, around_px: int, own_share: float) -> Floats:
    """Brings faint and strong edges to about the same strength, and leaves noise faint."""
    around = cv2.blur(energy, (around_px, around_px))
    return 1 / np.sqrt(own_share * energy + (1 - own_share) * around + _NOISE**2)
