"""Simulated photos of seeds whose count is known. They share no code with the counter's own composing."""

from dataclasses import dataclass

import cv2
import numpy as np

DARK, LIGHT = (22, 20, 20), (232, 236, 238)
# Length over width, how far one end is narrower, and colour (blue, green, red).
SPECIES = {
    "rice": (3.4, 0.05, (205, 220, 225)),
    "wheat": (2.1, 0.12, (80, 135, 180)),
    "soy": (1.12, 0.0, (120, 185, 215)),
    "black beans": (1.5, 0.05, (45, 35, 40)),
}


@dataclass(frozen=True)
class Scene:
    count: int
    largest_clump: int = 3
    smallest_clump: int = 1
    background: tuple[int, int, int] = DARK
    light_fall: float = 0.15  # the share of the light that the dimmest corner lacks
    zoom: float = 1.0
    cover: float = 0.16  # the share of the photo under seeds
    overlap: float = 0.03  # the most of a seed's area that lies on its neighbours
    at_edge: bool = False
    size_range: float = 0.0  # each seed is up to this share longer or shorter
    shadow: float = 0.0  # the share of the light that a seed's shadow lacks


def drawn_seeds(species: str, random: np.random.Generator, width_px: int = 28) -> list[np.ndarray]:
    """Shaded sprites, (height, width, 4), whose last channel is opacity."""
    aspect, taper, colour = SPECIES[species]
    sprites = []
    for _ in range(40):
        half_px = width_px / 2 * random.normal(1, 0.06) * np.array([aspect * random.normal(1, 0.05), 1])
        y, x = np.mgrid[-width_px : width_px + 1, -int(half_px[0]) - 3 : int(half_px[0]) + 4]
        x, y = x / half_px[0], y / half_px[1]
        reach = (np.abs(x) ** 2.2 + np.abs(y / (1 + taper * x)) ** 2.2) ** (1 / 2.2)
        shade = (1 - 0.25 * reach.clip(0, 1) ** 3) * random.uniform(0.88, 1.05)
        sprites.append(np.dstack([shade[..., None] * colour, 255 * (reach < 1)]).clip(0, 255).astype(np.uint8))
    return sprites


def seed_photo(sprites: list[np.ndarray], scene: Scene, random: np.random.Generator) -> np.ndarray:
    area_px = np.mean([(sprite[..., 3] > 127).sum() for sprite in sprites])
    margin = int(max(np.hypot(*sprite.shape[:2]) for sprite in sprites) * (1 + scene.size_range)) + 2
    side = int(np.sqrt(max(scene.count, 12) * area_px / scene.cover)) + margin
    canvas = np.full((side + 2 * margin, side + 2 * margin, 3), scene.background, np.float32)
    taken = np.zeros(canvas.shape[:2], bool)
    inset = margin if scene.at_edge else 1.5 * margin
    clump: list[np.ndarray] = []
    placed = wanted = failures = 0
    while placed < scene.count:
        if len(clump) >= wanted or failures > 30:
            clump, wanted, failures = [], random.integers(scene.smallest_clump, scene.largest_clump + 1), 0
        sprite = _turned(sprites[random.integers(len(sprites))], random.uniform(0, 360))
        if scene.size_range:
            size = 1 + random.uniform(-1, 1) * scene.size_range
            sprite = cv2.resize(sprite, None, fx=size, fy=size)
        solid = sprite[..., 3] > 127
        start = clump[random.integers(len(clump))] if clump else random.uniform(inset, len(canvas) - inset, 2)
        way = np.exp(2j * np.pi * random.random())
        allowed = random.uniform(0.2, 1) * scene.overlap * solid.sum() if clump else 0
        failures += 1
        # A seed slides out from a member of its clump until it only just lies on the others.
        for step in range(margin if clump else 1):
            centre = start + step * np.array([way.real, way.imag])
            if not (inset <= centre.min() and centre.max() <= len(canvas) - inset):
                break
            top, left = (centre - len(solid) / 2).astype(int)
            window = np.s_[top : top + len(solid), left : left + len(solid)]
            if np.count_nonzero(taken[window] & solid) <= allowed:
                opacity = sprite[..., 3:] / 255
                canvas[window] += opacity * (sprite[..., :3] - canvas[window])
                taken[window] |= solid
                clump.append(centre)
                placed, failures = placed + 1, 0
                break
    shadows = cv2.GaussianBlur(np.roll(taken, (6, 6), (0, 1)).astype(np.float32), (0, 0), 4) * ~taken
    canvas *= 1 - scene.shadow * shadows[..., None]
    return _photographed(canvas[margin:-margin, margin:-margin], scene, random)


def _turned(sprite: np.ndarray, angle_deg: float) -> np.ndarray:
    height, width = sprite.shape[:2]
    side = int(np.hypot(height, width))
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), angle_deg, 1)
    turn[:, 2] += [(side - width) / 2, (side - height) / 2]
    return cv2.warpAffine(sprite, turn, (side, side))


def _photographed(canvas: np.ndarray, scene: Scene, random: np.random.Generator) -> np.ndarray:
    y, x = np.ogrid[-0.3 : 0.7 : len(canvas) * 1j, -0.2 : 0.8 : len(canvas) * 1j]
    lit = canvas * (1 - scene.light_fall * (x**2 + y**2) / 1.13).astype(np.float32)[..., None]
    method = cv2.INTER_AREA if scene.zoom < 1 else cv2.INTER_LINEAR
    lit = cv2.resize(cv2.GaussianBlur(lit, (0, 0), 0.7), None, fx=scene.zoom, fy=scene.zoom, interpolation=method)
    lit += 3 * random.standard_normal(lit.shape, np.float32)
    return lit.clip(0, 255).astype(np.uint8)
