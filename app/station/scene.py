"""What the camera says about the plate over time, from small copies of its frames."""

from collections import deque
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from analysis.vision.quality import BURNT_OUT
from app.station.things import (
    Mask,
    Thing,
    differs,
    exposed_like,
    find_things,
    has_line_from_edge,
    lamps_in,
    new_edges,
    reaching_in,
    shrink,
)
from drivers.camera.base import Frame
from drivers.photos import Pixels

STILL_S = 0.3
STILL_SHARE = 0.97  # glints come and go on a wet fish
BACKDROP_STILL_S = 1.0
PERSON_STILL_S = 5.0  # longer than a hand pauses
EMPTY_SAMPLES = 9
EMPTY_SAMPLE_S = 1.0
FAINT_LEVELS = 2  # a long line can be told from noise where a speck cannot
DIRTY_SHARE = 0.006  # of the picture


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something lying still on the plate. Its mask is the whole picture where its outline is not known."""

    frame: Frame
    small: Pixels
    mask: Mask
    still_since_s: float
    lamps: Mask | None = None  # where the empty plate is bright too

    @classmethod
    def whole(cls, frame: Frame) -> Self:
        small = shrink(frame.pixels)
        return cls(frame, small, np.ones(small.shape[:2], bool), frame.arrived_s)

    def crop(self) -> Pixels:
        """Around the fish, with the lamps behind it dimmed so that they are not taken for glare."""
        x, y, width, height = cv2.boundingRect(cv2.dilate(self.mask.astype(np.uint8), np.ones((9, 9), np.uint8)))
        step_y, step_x = np.divide(self.frame.pixels.shape[:2], self.mask.shape)
        around = self.frame.pixels[
            int(y * step_y) : int((y + height) * step_y), int(x * step_x) : int((x + width) * step_x)
        ]
        if self.lamps is None or not (lamps := self.lamps[y : y + height, x : x + width]).any():
            return around
        behind = cv2.resize(lamps.view(np.uint8), around.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        dimmed = cv2.threshold(around, BURNT_OUT - 1, 0, cv2.THRESH_TRUNC)[1]
        return np.asarray(cv2.copyTo(dimmed, behind, around.copy()), np.uint8)


class Scene:
    """Stillness is kept pixel by pixel, so that someone moving behind the plate does not hold up the fish."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.small = shrink(frame.pixels)
        self.empty_plate: Pixels | None = None
        self.dirty = False
        self._clean_plate: Pixels | None = None
        self._empty_samples: deque[Pixels] = deque(maxlen=EMPTY_SAMPLES)
        self._sampled_s = -np.inf
        self._things: list[Thing] | None = None
        self._at_rest = self.small
        self._moved_s = np.full(self.small.shape[:2], frame.arrived_s)

    def update(self, frame: Frame) -> None:
        self.frame, self.small, self._things = frame, shrink(frame.pixels), None
        moved = differs(self.small, self._at_rest)
        self._at_rest = _patched(self._at_rest, self.small, moved)
        self._moved_s[moved] = frame.arrived_s

    def learn_empty_plate(self) -> None:
        if self.empty_plate is None:
            self.empty_plate = self.small
        if self.frame.arrived_s - self._sampled_s >= EMPTY_SAMPLE_S:
            # People come and go, so the median shows the backdrop, and mends whatever was wrongly learned.
            self._sampled_s = self.frame.arrived_s
            self._empty_samples.append(self.small)
            usual = _median([exposed_like(sample, self.small) for sample in self._empty_samples])
            self.empty_plate = _patched(self.empty_plate, usual, ~differs(self.small, usual))
        changed = differs(self.small, self.empty_plate)
        lasting = self._still_for(BACKDROP_STILL_S)
        if changed.any():
            # Part of a person, or their soft rim, would leave seams that hide an arm's outline later.
            person = reaching_in(changed, self._still_for(PERSON_STILL_S))
            lasting &= cv2.dilate(person.view(np.uint8), np.ones((11, 11), np.uint8)) == 0
        near_change = cv2.dilate(changed.view(np.uint8), np.ones((5, 5), np.uint8)) > 0
        self.empty_plate, self._things = _patched(self.empty_plate, self.small, lasting & near_change), None
        if self._clean_plate is None:
            self._clean_plate = self.small
        specks = differs(self.empty_plate, self._clean_plate) & lasting
        if specks.mean() > DIRTY_SHARE / 2:
            specks &= new_edges(self.small, self._clean_plate)
        self.dirty = bool(specks.mean() > DIRTY_SHARE / (2 if self.dirty else 1))

    def take_as_clean(self) -> None:
        self._clean_plate, self.dirty = None, False

    @property
    def things(self) -> list[Thing]:
        """Largest first."""
        if self.empty_plate is None:
            return []
        if self._things is None:
            self._things = find_things(self.small, self.empty_plate, differs(self.small, self.empty_plate))
        return self._things

    @property
    def looks_empty(self) -> bool:
        return self.empty_plate is not None and not self.things

    def is_clear(self, where: Mask) -> bool:
        """Whether what lay there has gone, and not merely moved."""
        area_px = where.sum()
        return self.empty_plate is not None and not any(
            thing.mask[where].mean() > 0.25 or (not thing.at_edge and thing.area_px > area_px / 3)
            for thing in self.things
        )

    @property
    def shows_resting_arm(self) -> bool:
        assert self.empty_plate is not None
        return has_line_from_edge(new_edges(self.small, self.empty_plate, FAINT_LEVELS) & self._still_for(STILL_S))

    def still_share(self, where: Mask) -> float:
        return float(self._still_for(STILL_S)[where].mean())

    def sighting(self) -> Sighting | None:
        """The fish, once it lies still: what lies free, before what reaches in from the edge."""
        if self.empty_plate is None or not self.things:
            whole = Sighting.whole(self.frame)
            return whole if self.empty_plate is not None or self.still_share(whole.mask) >= STILL_SHARE else None
        mask = max(self.things, key=lambda thing: thing.area_px / (20 if thing.at_edge else 1)).mask
        # The backdrop shows through the fins and the rim.
        body = cv2.erode(mask.view(np.uint8), np.ones((5, 5), np.uint8)) > 0
        if self.still_share(body if body.any() else mask) < STILL_SHARE:
            return None
        lamps = lamps_in(self.empty_plate) & ~body
        return Sighting(self.frame, self.small, mask, float(np.median(self._moved_s[mask])), lamps)

    def without(self, seen: Sighting) -> Pixels | None:
        """Its small picture as if the fish were gone. Lamps and people stay where they were, and so do not differ."""
        return None if self.empty_plate is None else _patched(self.empty_plate, seen.small, ~seen.mask)

    def _still_for(self, duration_s: float) -> Mask:
        return self.frame.arrived_s - self._moved_s >= duration_s


def _median(pictures: list[Pixels]) -> Pixels:
    """Sorted a whole picture at a time, which is some twenty times as fast as `np.median` on so few."""
    for end in range(len(pictures) - 1, len(pictures) // 2 - 1, -1):
        for at in range(end):
            pair = pictures[at : at + 2]
            pictures[at : at + 2] = np.minimum(*pair), np.maximum(*pair)
    return pictures[len(pictures) // 2]


def _patched(old: Pixels, new: Pixels, where: Mask) -> Pixels:
    """The old picture follows the exposure only in steps that rounding does not add up over."""
    exposed = exposed_like(old, new)
    kept = exposed if cv2.norm(exposed, old, cv2.NORM_L1) > 2 * old.size else old.copy()
    return np.asarray(cv2.copyTo(new, where.view(np.uint8), kept), np.uint8)
