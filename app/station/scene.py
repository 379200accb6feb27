"""What the camera says about the plate, from small copies of its frames."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from drivers.camera.base import Frame
from drivers.photos import Pixels

SMALL_SIZE_PX = (160, 120)
DIFFERENT_LEVELS = 14
LEAST_OBJECT_PX = 10
STILL_S = 0.3
STILL_SHARE = 0.97  # glints come and go on a wet fish
BACKDROP_STILL_S = 1.5  # longer than a hand pauses

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something lying still on the plate. Its mask is the whole picture where the empty plate is not known."""

    frame: Frame
    small: Pixels
    mask: Mask

    @classmethod
    def whole(cls, frame: Frame) -> Self:
        return cls(frame, shrink(frame.pixels), np.ones(SMALL_SIZE_PX[::-1], bool))

    def crop(self) -> Pixels:
        x, y, width, height = cv2.boundingRect(cv2.dilate(self.mask.astype(np.uint8), np.ones((5, 5), np.uint8)))
        step_y, step_x = np.divide(self.frame.pixels.shape[:2], self.mask.shape)
        return self.frame.pixels[
            int(y * step_y) : int((y + height) * step_y), int(x * step_x) : int((x + width) * step_x)
        ]


def shrink(pixels: Pixels) -> Pixels:
    # Averaging sixteen samples removes the noise at a fraction of the cost of averaging every pixel.
    samples = cv2.resize(pixels, (4 * SMALL_SIZE_PX[0], 4 * SMALL_SIZE_PX[1]), interpolation=cv2.INTER_NEAREST)
    return np.asarray(cv2.resize(samples, SMALL_SIZE_PX, interpolation=cv2.INTER_AREA), np.uint8)


def differs(first: Pixels, second: Pixels) -> Mask:
    """Where two pictures differ, beyond a change of exposure or a flicker of the lamps."""
    gain = np.median((first[::6, ::6, 1] + 1.0) / (second[::6, ::6, 1] + 1.0))
    blue, green, red = cv2.split(cv2.absdiff(first, cv2.convertScaleAbs(second, alpha=float(gain))))
    return np.maximum(np.maximum(blue, green), red) > DIFFERENT_LEVELS


class Scene:
    """Stillness is kept pixel by pixel, so that someone moving behind the plate does not hold up the fish."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.small = shrink(frame.pixels)
        self.empty_plate: Pixels | None = None
        self._objects: list[Mask] = []
        self._at_rest = self.small.copy()
        self._moved_s = np.full(self.small.shape[:2], frame.arrived_s)

    def update(self, frame: Frame) -> None:
        self.frame, self.small = frame, shrink(frame.pixels)
        moved = differs(self.small, self._at_rest)
        self._at_rest[moved] = self.small[moved]
        self._moved_s[moved] = frame.arrived_s
        self._find_objects()

    def learn_empty_plate(self) -> None:
        if self.empty_plate is None:
            self.empty_plate = self.small.copy()
        np.copyto(self.empty_plate, self.small, where=self._still_for(BACKDROP_STILL_S)[..., None])
        self._find_objects()

    @property
    def looks_empty(self) -> bool:
        return self.empty_plate is not None and not self._objects

    def is_clear(self, where: Mask) -> bool:
        """Whether the empty plate shows where something lay."""
        return self.empty_plate is not None and bool(differs(self.small, self.empty_plate)[where].mean() < 0.25)

    def sighting(self) -> Sighting | None:
        """The fish, once it lies still."""
        if self.empty_plate is None:
            seen = Sighting.whole(self.frame)
        elif self._objects:
            seen = Sighting(self.frame, self.small, self._objects[0])
        else:
            return None
        return seen if self._still_for(STILL_S)[seen.mask].mean() >= STILL_SHARE else None

    def _still_for(self, duration_s: float) -> Mask:
        return self.frame.arrived_s - self._moved_s >= duration_s

    def _find_objects(self) -> None:
        """Largest first, but what reaches in from the edge (an arm, a person) after what lies free."""
        if self.empty_plate is None:
            return
        changed = differs(self.small, self.empty_plate).astype(np.uint8)
        joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
        areas = stats[:, cv2.CC_STAT_AREA]
        at_edge = {*labels[0], *labels[-1], *labels[:, 0], *labels[:, -1]}
        found = [label for label in range(1, len(areas)) if areas[label] >= LEAST_OBJECT_PX]
        found.sort(key=lambda label: -areas[label] / (20 if label in at_edge else 1))
        self._objects = [labels == label for label in found[:4]]
