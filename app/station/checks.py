"""Whether the picture shows one whole fish, alone, that accounts for the weight."""

from collections import deque
from dataclasses import dataclass
from statistics import median

from app.station.scene import Scene, Sighting
from app.station.silhouette import Silhouette
from app.station.states import State

REMEMBERED_FISH = 20
OTHER_THING_SHARE = 0.12  # of the fish's area; less is a drop or a scale
RESTING_SHARE = 0.8
CUT_FISH_SOLIDITY = 0.75  # a hand with a fish in it fills less of its hull
LARGEST_AREA_SHARE = 1.3  # of what a fish of its weight covers
FULLNESS_TOLERANCE = 1.5
MOST_UNLIKE = 0.24
MOST_UNLIKE_IF_HEAVIER = 0.12
HEAVIER = 1.3
SAME_LENGTH_SHARE = 0.015


@dataclass(frozen=True)
class _Known:
    shape: Silhouette
    mass_g: float
    vouched: bool  # saved by the key against the checks

    def is_like(self, shape: Silhouette, mass_g: float) -> bool:
        could_be_two = mass_g > HEAVIER * self.mass_g
        return shape.unlikeness(self.shape) < (MOST_UNLIKE_IF_HEAVIER if could_be_two else MOST_UNLIKE)


class Checks:
    """The first fish must be plainly fish-shaped, or be saved by the key. Later ones must be like those before."""

    def __init__(self) -> None:
        self._known: deque[_Known] = deque(maxlen=REMEMBERED_FISH)

    def doubt(self, scene: Scene, seen: Sighting, mass_g: float) -> State | None:
        fish = next(thing for thing in scene.things if thing.mask is seen.mask)
        shape = Silhouette.of(fish.mask)
        if fish.at_edge:
            return State.OVER_EDGE if self._is_part_of_a_fish(shape, mass_g) else State.HAND
        for other in scene.things:
            large = other is not fish and other.area_px >= OTHER_THING_SHARE * fish.area_px
            resting = scene.still_share(other.mask) > RESTING_SHARE
            # What moves cannot be part of a steady weight, but fingertips on their way out are still in the photo.
            if other.at_edge and (large or not resting):
                return State.HAND
            if large and resting:
                return State.TWO_FISH
        if scene.shows_resting_arm:
            return State.HAND
        alike = [known for known in self._known if known.is_like(shape, mass_g)]
        if not any(known.vouched for known in alike):
            if shape.is_plain:
                return State.NOT_A_FISH
            if not (alike if self._known else shape.is_fish_shaped):
                return State.UNLIKE
        usual = median(known.shape.fullness(known.mass_g) for known in alike) if alike else shape.fullness(mass_g)
        fits = 1 / FULLNESS_TOLERANCE < shape.fullness(mass_g) / usual < FULLNESS_TOLERANCE
        return None if fits else State.ODD_WEIGHT

    def is_as_long_as_last(self, seen: Sighting) -> bool:
        length_px = Silhouette.of(seen.mask).length_px
        return bool(self._known) and abs(length_px / self._known[-1].shape.length_px - 1) < SAME_LENGTH_SHARE

    def remember(self, seen: Sighting, mass_g: float, overruled: State | None) -> None:
        if seen.mask.all() or overruled in (State.HAND, State.OVER_EDGE, State.TWO_FISH):
            return
        shape = Silhouette.of(seen.mask)
        self._known.append(_Known(shape, mass_g, overruled is State.NOT_A_FISH))

    def forget_last(self) -> None:
        if self._known:
            self._known.pop()

    def _is_part_of_a_fish(self, shape: Silhouette, mass_g: float) -> bool:
        areas_px = [known.shape.area_px * (mass_g / known.mass_g) ** (2 / 3) for known in self._known]
        too_large = bool(areas_px) and shape.area_px > LARGEST_AREA_SHARE * median(areas_px)
        return shape.solidity > CUT_FISH_SOLIDITY and not too_large
