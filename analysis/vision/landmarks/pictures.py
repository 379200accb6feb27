"""Cutting parts out of a photo at any size and angle, and describing them in a way that light changes little."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from analysis.vision.landmarks.geometry import Floats, Points, Pose

Pixels = NDArray[np.uint8]

_TO_OPPONENT = np.array([[0.2, 0.5, 0.3], [0, -0.7, 0.7], [-0.7, 0.35, 0.35]], np.float32)
_NOISE = 3.0  # in grey levels over two pixels: fainter edges than this fade out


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

    def sample(self, pose: Pose, grid: Points, span_px: float) -> Pixels:
        """The colours at `grid`, which is in the fish's frame and has `span_px` steps to a span."""
        pixels, scale = self.level(abs(pose.axis) / span_px)
        at = pose.scaled(scale).place(grid).astype(np.complex64).reshape(-1, grid.shape[-1])
        pairs = at.view(np.float32).reshape(*at.shape, 2)
        colours = cv2.remap(pixels, pairs, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
        return np.asarray(colours).reshape(*grid.shape, 3)


def describe(pixels: Pixels) -> Floats:
    """(channel, height, width). The first two are the edges' direction, at double the angle, times their strength."""
    planes = cv2.split(cv2.transform(pixels.astype(np.float32), _TO_OPPONENT))
    dx = np.stack([cv2.Sobel(plane, -1, 1, 0, scale=0.25) for plane in planes])
    dy = np.stack([cv2.Sobel(plane, -1, 0, 1, scale=0.25) for plane in planes])
    xx, yy, xy = (dx * dx).sum(0), (dy * dy).sum(0), (dx * dy).sum(0)
    energy = xx + yy
    gain = 1 / np.sqrt(0.5 * energy + 0.5 * cv2.blur(energy, (7, 7)) + _NOISE**2)
    strength = np.sqrt(energy + 1e-3)
    directed = gain / strength
    return np.stack(
        [(xx - yy) * directed, 2 * xy * directed, strength * gain - 0.6, 0.7 * dx[0] * gain, 0.7 * dy[0] * gain]
    )
