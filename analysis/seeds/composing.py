"""Clumps of known kind, composed from the outlines of single seeds: training data that nobody has to label."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import combinations

import cv2
import numpy as np

from analysis.seeds.shapes import RADIUS_PX, Blob, find_blobs, shape_features


class Kind(IntEnum):
    SINGLE = 0
    PAIR = 1
    LINE = 2  # three, with one in the middle
    RING = 3  # three, each touching both others
    LARGER = 4


SEEDS_IN = {Kind.SINGLE: 1, Kind.PAIR: 2, Kind.LINE: 3, Kind.RING: 3, Kind.LARGER: 4}
SIZE_SPREAD = 0.06
PRESSED_PX = (1.0, 0.35 * RADIUS_PX)  # how far neighbours overlap, by leaning or by blur
CLEAR_PX = 0.2 * RADIUS_PX
ATTEMPTS = 20

_WAYS = np.exp(2j * np.pi * np.arange(72) / 72)
_COSINES = (_WAYS[:, None] * _WAYS.conj()).real.clip(1e-9)


def composed_features(
    singles: Sequence[Blob], amounts: Mapping[Kind, int], random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The features and the kinds of so many clumps of each kind; fewer where these seeds will not form one."""
    outlines = [single.outline @ [1, 1j] for single in singles]
    features, kinds = [], []
    for kind, amount in amounts.items():
        for _ in range(amount):
            attempts = (_compose(outlines, kind, random) for _ in range(ATTEMPTS))
            if blob := next(filter(None, attempts), None):
                features.append(shape_features(blob))
                kinds.append(kind)
    return np.array(features), np.array(kinds)


def _compose(outlines: Sequence[np.ndarray], kind: Kind, random: np.random.Generator) -> Blob | None:
    """Points are complex numbers. A seed's reach each way tells where another just touches it."""
    count = SEEDS_IN[kind] + (random.integers(3) if kind is Kind.LARGER else 0)
    seeds: list[np.ndarray] = []
    reaches: list[np.ndarray] = []
    centre = 0j
    for index in range(count):
        seed = _varied(outlines[random.choice(len(outlines))], random)
        reach = (seed[:, None] * _WAYS.conj()).real.max(axis=0)
        if seeds:
            limits = np.array(reaches) + np.roll(reach, len(_WAYS) // 2) - random.uniform(*PRESSED_PX)
            around = (limits[-1] - (centre * _WAYS.conj()).real).clip(1)
            places = centre + _WAYS * (around / _COSINES).min(axis=1)
            ahead = (places[:, None] * _WAYS.conj()).real
            gaps_px = (ahead - limits[:-1, None]).max(axis=2).min(axis=0, initial=np.inf)
            closing = index > 1 and (kind is Kind.RING or (kind is Kind.LARGER and random.random() < 0.5))
            free = (gaps_px > -2) & (gaps_px < 0.5) if closing else gaps_px > CLEAR_PX + PRESSED_PX[1]
            if not free.any():
                return None
            centre = random.choice(places[free])
        seeds.append(seed + centre)
        reaches.append(reach + (centre * _WAYS.conj()).real)
    return _drawn(seeds, kind, random)


def _varied(outline: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Stretched, turned and perhaps mirrored, so that a few singles stand for many."""
    outline = outline - outline.mean()
    stretch_x, stretch_y = np.exp(random.normal(0, SIZE_SPREAD, 2))
    mirror = 1j if random.random() < 0.5 else -1j
    return (stretch_x * outline.real + mirror * stretch_y * outline.imag) * np.exp(2j * np.pi * random.random())


def _drawn(seeds: list[np.ndarray], kind: Kind, random: np.random.Generator) -> Blob | None:
    """None if hollows in the seeds keep them from touching where their hulls do."""
    polygons = [np.column_stack([seed.real, seed.imag]).round().astype(np.int32) for seed in seeds]
    points = np.vstack(polygons)
    corner = points.min(axis=0) - 3
    layers = np.zeros((len(seeds), *(points.max(axis=0) - corner + 4)[::-1]), np.uint8)
    for layer, polygon in zip(layers, polygons, strict=True):
        cv2.fillPoly(layer, [polygon - corner], 255)
    if kind is Kind.RING and not all((one & other).any() for one, other in combinations(layers, 2)):
        return None
    blurred = cv2.GaussianBlur(layers.max(axis=0), (0, 0), random.uniform(0.3, 0.9))
    blobs = find_blobs((blurred > 127).astype(np.uint8), RADIUS_PX)
    return blobs[0] if len(blobs) == 1 else None
