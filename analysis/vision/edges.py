"""Which of several ways to lay landmarks on a photo is right. Most landmarks lie on an edge, and wrong ones do not."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from analysis.morphometry.traits import Floats

_FISH_PX = 600  # the photo is reduced until the points span this, so that a click's error does not matter
_MOST_PX = 2000
_SMOOTHING_PX = 1.5
_LEAST_POINTS = 8
_LEAST_T = 2.0


def edge_strengths(pixels: NDArray[np.uint8], ways_px: Floats) -> Floats:
    """(way, point) from (way, point, 2). A point outside the photo has 0."""
    extent_px = max(float(np.hypot(*np.ptp(ways_px[0], axis=0))), 1)
    zoom = min(_FISH_PX / extent_px, _MOST_PX / max(pixels.shape), 1)
    size_px = np.maximum(np.round(np.multiply(pixels.shape[1::-1], zoom)), 1).astype(int)
    small = cv2.resize(pixels, size_px.tolist(), interpolation=cv2.INTER_AREA).astype(np.float32)
    smooth = cv2.GaussianBlur(small, (0, 0), _SMOOTHING_PX)
    slopes = np.sqrt((cv2.Sobel(smooth, -1, 1, 0) ** 2 + cv2.Sobel(smooth, -1, 0, 1) ** 2).sum(axis=-1))
    slopes = cv2.dilate(slopes, np.ones((3, 3), np.uint8))
    places = np.round(ways_px * zoom).astype(int)
    x, y = np.moveaxis(np.clip(places, 0, size_px - 1), -1, 0)
    return np.where(((places >= 0) & (places <= size_px)).all(axis=-1), slopes[y, x], 0)


def best_way(strengths: Sequence[Floats]) -> int:
    """0, the expected way, unless another is clearly better over all the photos' points."""
    expected, *others = np.concatenate(strengths, axis=1)
    if len(expected) < _LEAST_POINTS:
        return 0
    gains = np.array([(other - expected) / (other + expected + 1) for other in others])
    t = gains.mean(axis=1) / (gains.std(axis=1, ddof=1) + 1e-9) * np.sqrt(len(expected))
    return int(np.where(t > _LEAST_T, gains.mean(axis=1), 0).argmax()) + 1 if t.max() > _LEAST_T else 0
