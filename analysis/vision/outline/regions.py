"""Regions that might be the fish. Backgrounds, shadows and things out of focus are smooth; a fish has sharp edges."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
Field = NDArray[np.float32]
Contour = NDArray[np.int32]  # (n, 2), a point for each pixel of a boundary

MIN_AREA_SHARE = 0.002  # of the photo
FAINTEST_EDGE = 0.5  # grey levels a pixel
BOLDEST_EDGE = 16.0
LEVEL_STEP = 1.35
_FINE_SIGMA_PX = 0.8
_WIDE_SIGMA_PX = 2.5


def disc(diameter_px: int) -> Image:
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter_px | 1,) * 2), np.uint8)


def reduced(pixels: Image, longest_px: int) -> Image:
    """No longer than `longest_px`. Halving is several times quicker than averaging by any other factor."""
    scale = min(1.0, longest_px / max(pixels.shape[:2]))
    height, width = (max(1, round(side * scale)) for side in pixels.shape[:2])
    while pixels.shape[0] >= 2 * height and pixels.shape[1] >= 2 * width:
        pixels = np.asarray(cv2.resize(pixels, (pixels.shape[1] // 2, pixels.shape[0] // 2)), np.uint8)
    return np.asarray(cv2.resize(pixels, (width, height)), np.uint8)


def slopes(pixels: Image) -> tuple[Field, Field]:
    """Of the colours, after a slight blur and after a wide one."""
    colours = pixels.astype(np.float32)
    return _slope(colours, _FINE_SIGMA_PX), _slope(colours, _WIDE_SIGMA_PX)


def sharpness(fine: Field, wide: Field, discount: float = 0.8) -> Field:
    """A soft edge is about as steep after the wide blur as before it, and so all but cancels."""
    return np.maximum(fine - discount * wide, 0)


def levels(edges: Field) -> list[float]:
    """Thresholds from just above the background's own grain upward."""
    lowest = max(FAINTEST_EDGE, 1.5 * float(np.percentile(edges[::4, ::4], 20)))
    return list(np.exp(np.arange(np.log(lowest), np.log(BOLDEST_EDGE), np.log(LEVEL_STEP))).tolist())


def enclosed(edges: Field, level: float, thinnest_px: int) -> Iterator[Contour]:
    """What each connected set of edges encloses, less the lines and specks that hang from it."""
    least = MIN_AREA_SHARE * edges.size
    joined = cv2.morphologyEx((edges > level).view(np.uint8), cv2.MORPH_CLOSE, disc(3))
    # Every boundary, since a tray's rim may surround the fish. Those of holes have a positive area.
    for contour in cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if -cv2.contourArea(contour, oriented=True) < least:
            continue
        left, top, width, height = cv2.boundingRect(contour)
        corner = np.array([left - 1, top - 1], np.int32)
        inside = filled(np.asarray(contour, np.int32) - corner, (height + 2, width + 2))
        opened = cv2.morphologyEx(inside, cv2.MORPH_OPEN, disc(thinnest_px))
        yield from (part + corner for part in boundaries(opened) if cv2.contourArea(part) >= least)


def filled(contour: NDArray[np.integer], shape: tuple[int, ...]) -> Image:
    return np.asarray(cv2.fillPoly(np.zeros(shape[:2], np.uint8), [contour.astype(np.int32)], (1,)), np.uint8)


def boundaries(mask: cv2.typing.MatLike) -> list[Contour]:
    found, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return [np.asarray(contour, np.int32).reshape(-1, 2) for contour in found]


def sampled(image: Image | Field, points: NDArray[np.complex128]) -> Field:
    """The image at a grid (rows, columns) of points x + y * 1j."""
    places = points.astype(np.complex64)[..., None].view(np.float32)
    return np.asarray(cv2.remap(image, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.float32)


def _slope(colours: Field, sigma_px: float) -> Field:
    """Grey levels a pixel, as the root mean square over the colours."""
    soft = cv2.GaussianBlur(colours, (2 * round(2.5 * sigma_px) + 1,) * 2, sigma_px)
    across, down = (cv2.Sobel(soft, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
    return np.asarray(np.sqrt(cv2.transform(across * across + down * down, np.full((1, 3), 1 / 3))), np.float32)
