"""What the scale says about the plate: when a load arrives and leaves, and what it weighs."""

import math
from dataclasses import dataclass

from app.study.records import Mass
from drivers.scale.base import Weight

LEAST_LOAD_DIVISIONS = 2.5
LEAST_LOAD_G = 0.25
LIFTED_SHARE = 0.25  # of the load, when it counts as lifted
LIFTED_S = 0.3  # a flap or one damaged reading dips for less
WATER_SHARE = 0.1  # of the load, the most that it can leave behind
DRIP_SHARE = 0.05  # of the last fish, the most that can fall on the empty plate at once
SAME_SHARE = 0.02
SILENCE_S = 2.5  # long enough for a fish to have come and gone
DROPOUT_S = 0.5  # on top of the time for which the last reading was trusted
SWAP_SHARE = 0.4  # a load that is off by so much, for longer than a flap, may have changed fish
MOST_UNZEROED_LIFTS = 2
WET_SHARE = 0.1  # of a fish: so much water on the glass asks for a wipe


@dataclass(eq=False)
class Load:
    """One stay of one thing on the plate."""

    arrived_s: float
    mass_g: float | None = None  # when it was last steady
    peak_g: float = 0.0
    lightest_g: float = math.inf  # of its steady weights
    disturbed: bool = False  # it may have been swapped without the plate reading empty
    broken_s: float = -math.inf  # when one fish could last have taken another's place
    saved_g: float | None = None
    saved_s: float = math.inf
    queried_g: float | None = None  # a typed weight that the scale has contradicted
    swapped: bool = False  # since it was saved, it has come to rest at another weight
    by_key_only: bool = False  # it was discarded, and must not save itself again
    no_fish: bool = False  # so lifting it unsaved loses nothing

    @property
    def may_be_another(self) -> bool:
        """Than the fish that was saved."""
        return self.swapped or self.broken_s > self.saved_s


class Loads:
    """Masses count from the empty plate's last steady reading, so water left on the glass is not weighed."""

    def __init__(self) -> None:
        self.load: Load | None = None
        self.weight: Weight | None = None
        self.empty_since_s: float | None = None
        self.off_zero = False  # the empty plate's reading is too far out to follow
        self._zero_g = 0.0
        self._left_behind_g = 0.0
        self._fish_g = 0.0  # the last saved
        self._water_g = 0.0  # what a fish has lately left behind
        self._unzeroed_lifts = 0
        self._low_since_s: float | None = None
        self._heard_s: float | None = None
        self._weightless_s = 0.0  # since when there has been no weight, while there is none
        self._astray: tuple[bool, float] | None = None  # whether heavier, and since when

    @property
    def mass_g(self) -> float | None:
        return round(self.weight.mass_g - self._zero_g, 6) if self.weight else None

    @property
    def wet(self) -> bool:
        return bool(self._fish_g) and self._zero_g > max(WET_SHARE * self._fish_g, 4 * self._least_g)

    @property
    def zero_is_stale(self) -> bool:
        """The fish was laid on something, or fish have come too fast for the water that they left to be weighed."""
        if self.load and self.load.mass_g and self.load.lightest_g < LIFTED_SHARE * self.load.mass_g:
            return True
        unweighed_g = self._unzeroed_lifts * self._water_g
        return self._unzeroed_lifts > MOST_UNZEROED_LIFTS or unweighed_g > self._least_g / 2

    @property
    def _least_g(self) -> float:
        return max(LEAST_LOAD_G, LEAST_LOAD_DIVISIONS * ((self.weight and self.weight.division_g) or 0))

    def weighs(self, mass_g: float, share: float = SAME_SHARE) -> bool:
        return self.mass_g is not None and abs(self.mass_g - mass_g) <= max(self._least_g, share * mass_g)

    def mass(self) -> Mass:
        assert self.weight and self.mass_g
        return Mass(self.mass_g, "scale", self.weight.raw, round(self.weight.tare_g + self._zero_g, 6))

    def forget_zero(self) -> None:
        """The scale itself has just been zeroed or tared."""
        self._zero_g, self._unzeroed_lifts = 0.0, 0

    def lose_track(self, now_s: float) -> None:
        """The plate has gone unwatched."""
        self.empty_since_s = None
        if self.load:
            self.load.disturbed, self.load.broken_s = True, now_s

    def update(self, weight: Weight | None, now_s: float, looks_empty: bool) -> None:
        if self._heard_s is not None and now_s - self._heard_s > SILENCE_S:
            self.lose_track(now_s)
        if self.weight:
            self._weightless_s = now_s
        elif self.load and now_s - self._weightless_s > DROPOUT_S:
            self.load.broken_s = now_s
        self.weight = weight
        if weight is None:
            return
        self._heard_s = now_s
        if weight.steady and weight.mass_g == 0:
            self._zero_g, self.off_zero = 0.0, False
        if self.load:
            self._follow_load(self.load, weight)
        if not self.load:
            self._follow_empty_plate(weight, looks_empty)

    def _follow_load(self, load: Load, weight: Weight) -> None:
        mass_g = weight.mass_g - self._zero_g
        load.peak_g = max(load.peak_g, mass_g)
        self._watch_for_swap(load, mass_g, weight)
        # One that is lifted before it has settled leaves water too.
        lifted_g = LIFTED_SHARE * (load.saved_g or load.mass_g or 0) or WATER_SHARE * min(load.peak_g, self._fish_g)
        if mass_g >= max(self._least_g, lifted_g):
            self._low_since_s = None
            if weight.steady:
                if load.mass_g and not self.weighs(load.mass_g):
                    load.disturbed = True
                load.mass_g, load.lightest_g = mass_g, min(load.lightest_g, mass_g)
            return
        if self._low_since_s is None:
            self._low_since_s = weight.arrived_s
        if weight.steady or weight.arrived_s - self._low_since_s >= LIFTED_S:
            self._fish_g = load.saved_g or self._fish_g
            self._left_behind_g = self._fish_g or load.mass_g or 0
            self._unzeroed_lifts += 1
            self.load, self.empty_since_s, self._low_since_s = None, self._low_since_s, None

    def _watch_for_swap(self, load: Load, mass_g: float, weight: Weight) -> None:
        known_g = load.saved_g or load.mass_g
        if not known_g or abs(mass_g - known_g) <= SWAP_SHARE * known_g:
            self._astray = None
            return
        if self._astray is None or self._astray[0] != (mass_g > known_g):
            self._astray = mass_g > known_g, weight.arrived_s
        if weight.steady or weight.arrived_s - self._astray[1] >= LIFTED_S:
            load.broken_s = weight.arrived_s

    def _follow_empty_plate(self, weight: Weight, looks_empty: bool) -> None:
        mass_g = weight.mass_g - self._zero_g
        # Just after a lift the reading is still falling, and comes to rest on the water left behind.
        after_lift_g = (WATER_SHARE if weight.steady else LIFTED_SHARE) * self._left_behind_g
        drips_g = DRIP_SHARE * self._fish_g if looks_empty else 0
        limit_g = max(self._least_g, after_lift_g, drips_g)
        if mass_g >= limit_g:
            self.load = Load(weight.arrived_s, no_fish=self.empty_since_s is None)
            self.empty_since_s, self._left_behind_g = None, 0.0
            return
        if self.empty_since_s is None:
            self.empty_since_s = weight.arrived_s
        if weight.steady:
            wiped = mass_g < 0 <= weight.mass_g
            self.off_zero = mass_g <= -limit_g and not wiped
            if not self.off_zero and (looks_empty or wiped or self._left_behind_g):
                if self._unzeroed_lifts:
                    self._water_g = max(mass_g / self._unzeroed_lifts, self._water_g / 2)
                self._zero_g = weight.mass_g
            self._left_behind_g, self._unzeroed_lifts = 0.0, 0
