"""From a rough region to the fish's own edge."""

import cv2
import numpy as np

from analysis.vision.outline.regions import Contour, Image, boundaries, disc, filled

_EDGE_SHARE = 0.25  # of the nearby contrast; under a half, because fins fade and flanks darken toward the edge
_BAND_PX = 4
_THREAD_SHARE = 0.008  # of the fish's length: anything thinner is a pin, a thread or a ruled line


def trimmed(contour: Contour, pixels: Image, coarseness: float) -> Contour:
    """An edge's slope spreads to both its sides, so shave off the rim that has the colour of the background beside it.

    `coarseness` is how many of these pixels make one of those in which the contour was found.
    """
    band_px = round(_BAND_PX * coarseness)
    corner = np.maximum(contour.min(axis=0) - 2 * band_px, 0)
    right, bottom = contour.max(axis=0) + 2 * band_px + 1
    colours = pixels[corner[1] : bottom, corner[0] : right]
    region = filled(contour - corner, colours.shape)
    outside = 1 - cv2.dilate(region, disc(3))
    window = (4 * band_px + 1,) * 2
    sums = cv2.boxFilter(cv2.copyTo(colours, outside), cv2.CV_32F, window)
    shares = cv2.cvtColor(cv2.boxFilter(outside, cv2.CV_32F, window) + 1e-6, cv2.COLOR_GRAY2BGR)
    contrast = np.sqrt(cv2.transform(np.square(colours - sums / shares), np.ones((1, 3))))
    strong = contrast > _EDGE_SHARE * cv2.dilate(contrast, np.ones((2 * band_px - 1,) * 2, np.uint8))
    core = np.asarray(cv2.erode(region, disc(2 * band_px + 1)), np.uint8)
    fish = cv2.morphologyEx((strong & region) | core, cv2.MORPH_CLOSE, disc(5))
    parts = boundaries(
        cv2.morphologyEx(fish, cv2.MORPH_OPEN, disc(int(_THREAD_SHARE * 2 * cv2.minEnclosingCircle(contour)[1])))
    )
    return max((part + corner for part in parts), key=cv2.contourArea, default=contour)
