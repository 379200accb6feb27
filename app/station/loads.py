"""What the scale says about the plate: when a load arrives and leaves, and what it weighs."""

from dataclasses import dataclass

from app.study.records import Mass
from drivers.scale.base import Weight

LEAST_LOAD_DIVISIONS = 2.5
LEAST_LOAD_G = 0.25
LIFTED_SHARE = 0.25  # of the load, when it counts as lifted
LIFTED_S = 0.3  # a flap or one damaged reading dips for less
WATER_SHARE = 0.05  # of the load, the most that it can leave behind
SAME_SHARE = 0.02
SILENCE_S = 2.5  # long enough for a fish to have come and gone


@dataclass(eq=False)
class Load:
    """One stay of one thing on the plate."""

    mass_g: float | None = None  # when it was last steady
    disturbed: bool = False  # it may have been swapped without the plate reading empty
    saved: bool = False


class Loads:
    """Masses count from the empty plate's last steady reading, so water left on the glass is not weighed."""

    def __init__(self) -> None:
        self.load: Load | None = None
        self.weight: Weight | None = None
        self.empty_since_s: float | None = None
        self.off_zero = False  # the empty plate's reading is too far out to follow
        self._zero_g = 0.0
        self._left_behind_g = 0.0
        self._low_since_s: float | None = None
        self._heard_s: float | None = None

    @property
    def mass_g(self) -> float | None:
        return round(self.weight.mass_g - self._zero_g, 6) if self.weight else None

    def mass(self) -> Mass:
        assert self.weight and self.mass_g
        return Mass(self.mass_g, "scale", self.weight.raw, round(self.weight.tare_g + self._zero_g, 6))

    def forget_zero(self) -> None:
        """The scale itself has just been zeroed or tared."""
        self._zero_g = 0.0

    def update(self, weight: Weight | None, now_s: float, looks_empty: bool) -> None:
        if self._heard_s is not None and now_s - self._heard_s > SILENCE_S:
            self.empty_since_s = None
            if self.load:
                self.load.disturbed = True
        self.weight = weight
        if weight is None:
            return
        self._heard_s = now_s
        least_g = max(LEAST_LOAD_G, LEAST_LOAD_DIVISIONS * (weight.division_g or 0))
        if weight.steady and weight.mass_g == 0:
            self._zero_g, self.off_zero = 0.0, False
        if self.load:
            self._follow_load(self.load, weight, least_g)
        if not self.load:
            self._follow_empty_plate(weight, least_g, looks_empty)

    def _follow_load(self, load: Load, weight: Weight, least_g: float) -> None:
        mass_g = weight.mass_g - self._zero_g
        if mass_g >= max(least_g, LIFTED_SHARE * (load.mass_g or 0)):
            self._low_since_s = None
            if weight.steady:
                if load.mass_g and abs(mass_g - load.mass_g) > max(least_g, SAME_SHARE * load.mass_g):
                    load.disturbed = True
                load.mass_g = mass_g
            return
        if self._low_since_s is None:
            self._low_since_s = weight.arrived_s
        if weight.steady or weight.arrived_s - self._low_since_s >= LIFTED_S:
            self._left_behind_g = load.mass_g or 0
            self.load, self.empty_since_s, self._low_since_s = None, self._low_since_s, None

    def _follow_empty_plate(self, weight: Weight, least_g: float, looks_empty: bool) -> None:
        mass_g = weight.mass_g - self._zero_g
        # Just after a lift the reading is still falling, and comes to rest on the water left behind.
        limit_g = max(least_g, (WATER_SHARE if weight.steady else LIFTED_SHARE) * self._left_behind_g)
        if mass_g >= limit_g:
            self.load, self.empty_since_s, self._left_behind_g = Load(), None, 0.0
            return
        if self.empty_since_s is None:
            self.empty_since_s = weight.arrived_s
        if weight.steady:
            self.off_zero = mass_g <= -limit_g
            if not self.off_zero and (looks_empty or self._left_behind_g):
                self._zero_g = weight.mass_g
            self._left_behind_g = 0.0
