"""From a photo to a mask of its seeds, resized so that seeds are equally wide in every photo."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis.seeds.shapes import RADIUS_PX, Blob, find_blobs

LONGEST_SIDE_PX = 2400
THUMBNAIL_PX = 320
LARGEST_MASK_PX = 16_000_000
LEAST_RADIUS_PX = 2.9  # anything thinner is dust
LEAST_CONTRAST = 24.0  # a distance in 8-bit colour
LEAST_CONTRAST_IN_NOISE = 5.0
EDGE_LEVEL = 0.4  # of the nearby seeds' contrast


@dataclass(frozen=True)
class Segmented:
    mask: np.ndarray  # 1 on seeds, whose half width is about RADIUS_PX
    radius_px: float  # the seeds' half width in the photo; 0 without seeds


def segment(pixels: np.ndarray) -> Segmented:
    """Seeds are whatever differs in colour from a plain background, lighter or darker."""
    photo = shrunk(pixels, LONGEST_SIDE_PX)
    level = _seed_level(photo)
    radius_px = _typical_radius_px(_mask(level))
    if radius_px < LEAST_RADIUS_PX:
        return Segmented(np.zeros(level.shape, np.uint8), 0)
    zoom = min(RADIUS_PX / radius_px, (LARGEST_MASK_PX / level.size) ** 0.5)
    return Segmented(_mask(_zoomed(level, zoom)), radius_px * max(pixels.shape[:2]) / max(level.shape))


def shrunk(image: np.ndarray, longest_px: int) -> np.ndarray:
    zoom = longest_px / max(image.shape[:2])
    return _zoomed(image, zoom) if zoom < 1 else image


def _zoomed(image: np.ndarray, zoom: float) -> np.ndarray:
    size = [max(1, round(side * zoom)) for side in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)


def _seed_level(photo: np.ndarray) -> np.ndarray:
    """Above 1 on seeds: the distance from the background's colour, over the threshold at that place."""
    size = photo.shape[1::-1]
    thumbnail = shrunk(photo, THUMBNAIL_PX).astype(np.float32)
    background = _background(thumbnail)
    rough = _length(thumbnail - background)
    seeds = rough > _split(rough)
    if not seeds.any() or seeds.all():
        return np.zeros(photo.shape[:2], np.float32)
    distance = _length(cv2.subtract(photo, cv2.resize(background, size), dtype=cv2.CV_32F))
    distance = cv2.GaussianBlur(distance, (0, 0), 0.6)
    bare = cv2.resize(distance, rough.shape[::-1], interpolation=cv2.INTER_NEAREST)[~seeds]
    floor = max(LEAST_CONTRAST, min(LEAST_CONTRAST_IN_NOISE * float(np.median(bare)), _split(rough)))
    threshold = np.maximum(EDGE_LEVEL * _local_mean(rough, seeds, THUMBNAIL_PX / 16), floor)
    return distance / cv2.resize(threshold, size)


def _background(thumbnail: np.ndarray) -> np.ndarray:
    """The photo as it would be without seeds. It grows from the widest stretch that has no edge in it."""
    slope = _length(cv2.morphologyEx(cv2.blur(thumbnail, (2, 2)), cv2.MORPH_GRADIENT, np.ones((3, 3))))
    flat = slope <= max(8.0, 2 * float(np.quantile(slope, 0.15)))
    _, stretches = cv2.connectedComponents(flat.astype(np.uint8), connectivity=4)
    bare = stretches == np.bincount(stretches[flat]).argmax()
    background = _local_mean(thumbnail, bare, THUMBNAIL_PX / 16)
    for _ in range(3):
        distance = _length(thumbnail - background)
        near_seeds = cv2.dilate((distance > 0.6 * _split(distance)).astype(np.uint8), np.ones((3, 3)))
        bare |= near_seeds == 0
        background = _local_mean(thumbnail, bare, THUMBNAIL_PX / 40)
    return background


def _local_mean(image: np.ndarray, known: np.ndarray, reach_px: float) -> np.ndarray:
    """The mean of the known pixels nearby, or of those farther off where none is near."""
    weights = known.astype(np.float32)
    if image.ndim == 3:
        weights = cv2.merge([weights] * 3)
    mean = np.asarray(image[known].mean(axis=0), np.float32)
    for side in (round(8 * reach_px) | 1, round(2 * reach_px) | 1):
        total, share = (cv2.blur(cv2.blur(layer, (side, side)), (side, side)) for layer in (image * weights, weights))
        mean = (total + 0.005 * mean) / (share + 0.005)
    return mean


def _length(colours: np.ndarray) -> np.ndarray:
    return np.sqrt(cv2.transform(colours * colours, np.ones((1, 3), np.float32)))


def _split(distance: np.ndarray) -> float:
    """Otsu's threshold, on square roots so that dim seeds fall with the bright ones."""
    root = cv2.threshold((12 * np.sqrt(distance)).astype(np.uint8), 0, 1, cv2.THRESH_OTSU)[0]
    return max(((root + 1) / 12) ** 2, LEAST_CONTRAST)


def _mask(level: np.ndarray) -> np.ndarray:
    mask = (level > 1).astype(np.uint8)
    for blob in find_blobs(mask):
        if _is_spotted_seed(blob):
            cv2.fillPoly(mask, [blob.outline], 1)
    return mask


def _is_spotted_seed(blob: Blob) -> bool:
    """A hole in a convex blob is a scar or a highlight, not a gap between seeds."""
    return 0 < len(blob.holes) <= 3 and cv2.contourArea(blob.outline) > 0.95 * blob.hull_area_px


def _typical_radius_px(mask: np.ndarray) -> float:
    """The radius of the circles that fit into the seeds, which touching leaves as it is."""
    depth = cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 5)
    peaks = (depth >= cv2.dilate(depth, np.ones((7, 7)))) & (depth >= 2)
    count, ridges = cv2.connectedComponents(peaks.astype(np.uint8))
    if count == 1:
        return 0
    radii_px = np.zeros(count)
    radii_px[ridges[peaks]] = depth[peaks]
    # Weights keep dust from outvoting the seeds; by area, one coin or label would.
    return float(np.quantile(radii_px, 0.5, weights=radii_px**1.5, method="inverted_cdf"))
