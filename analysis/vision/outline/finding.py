"""The outline of the fish in a photo, fins included."""

import cv2
import numpy as np
from numpy.typing import NDArray

from analysis.vision.outline.shape import Floats

WORK_SIZE_PX = 512


def find_outline(pixels: NDArray[np.uint8], empty_plate: NDArray[np.uint8] | None = None) -> Floats | None:
    """A polygon (n, 2) in the photo's pixels, or None where there is no fish. `empty_plate` may be of any size."""
    scale = min(1.0, WORK_SIZE_PX / max(pixels.shape[:2]))
    small = cv2.GaussianBlur(cv2.resize(pixels, None, fx=scale, fy=scale), (0, 0), 1)
    if empty_plate is None:
        rim = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
        background = np.broadcast_to(np.median(rim, axis=0), small.shape).astype(np.uint8)
    else:
        background = np.asarray(cv2.resize(empty_plate, small.shape[1::-1]), np.uint8)
    limit = 15 if empty_plate is not None else 45
    differs = ~cv2.inRange(cv2.absdiff(small, background), np.full(3, 0), np.full(3, limit))
    differs = cv2.morphologyEx(differs, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    contours, _ = cv2.findContours(differs, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    contour = max(contours, key=cv2.contourArea, default=None)
    if contour is None or cv2.contourArea(contour) < 0.003 * differs.size:
        return None
    if cv2.contourArea(contour) > 0.85 * np.prod(cv2.minAreaRect(contour)[1]):
        return None
    return (cv2.approxPolyDP(contour, 0.7, True)[:, 0].astype(np.float64) + 0.5) / scale - 0.5
