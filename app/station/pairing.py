"""Which frame shows the fish that the scale is weighing.

A frame's stamp says when it arrived, not when it was exposed. A frame is trusted when it arrived longer after the
weight settled than any camera lags, or sooner when the picture has told the same story as the scale: the last fish,
then the empty plate, then something of the size that this weight suggests. How much later
than the scale the picture told it shows the most that the camera can be behind, and that much is waited out.
"""

from dataclasses import dataclass

from app.station.loads import Load, Loads
from app.station.scene import Scene, Sighting
from app.station.things import differs
from drivers.camera.base import Frame

MAX_LAG_S = 3.0
AREA_TOLERANCE = 1.6
CHANGED_SHARE = 0.2
RESTED_S = 0.3  # a weight has held this long by the time that it is called steady
SCALE_LAG_S = 0.6


@dataclass
class _LastFish:
    seen: Sighting
    load: Load | None
    changed: bool = False
    gone: bool = False


class Pairing:
    def __init__(self) -> None:
        self.scene: Scene | None = None
        self._last: _LastFish | None = None
        self._load: Load | None = None
        self._in_step = False  # every load before this one has been seen, so none is still on its way
        self._area_per_g: float | None = None  # pixels over mass to the power of two thirds

    @property
    def looks_empty(self) -> bool:
        return self.scene is not None and self.scene.looks_empty

    def update(self, frame: Frame | None, loads: Loads) -> None:
        if self._load and loads.load is not self._load and not (self._last and self._last.load is self._load):
            self._in_step = False
        self._load = loads.load
        if frame is None or (loads.load.disturbed if loads.load else loads.empty_since_s is None):
            self._in_step = False
        if frame is None or (self.scene and frame is self.scene.frame):
            return
        if self.scene is None or frame.size_px != self.scene.frame.size_px:
            self.scene, self._last, self._area_per_g = Scene(frame), None, None
        self.scene.update(frame)
        if (last := self._last) and not last.gone and not (last.load and last.load is loads.load):
            last.gone = self.scene.is_clear(last.seen.mask)
            last.changed = last.changed or last.gone or _has_changed(self.scene, last.seen)
        if loads.empty_since_s is not None and loads.weight:
            if frame.arrived_s - loads.empty_since_s >= MAX_LAG_S:
                self._in_step, self._last = True, None
            if self._caught_up:
                self.scene.learn_empty_plate()

    def pair(self, seen: Sighting, load: Load, settled_s: float) -> bool:
        """Whether the frame can be trusted to show the load as it was weighed."""
        if seen.frame.arrived_s <= settled_s:
            return False
        assert load.mass_g
        area_per_g = seen.mask.sum() / load.mass_g ** (2 / 3)
        expected = self._area_per_g and 1 / AREA_TOLERANCE < area_per_g / self._area_per_g < AREA_TOLERANCE
        seen_before = self._last is not None and self._last.load is load and not load.disturbed
        most_lag_s = seen.still_since_s - load.arrived_s
        in_time = -SCALE_LAG_S <= most_lag_s <= seen.frame.arrived_s - settled_s + RESTED_S
        in_step = expected and in_time and (self._caught_up or seen_before)
        if not in_step and not self._waited_out(seen, settled_s, load):
            return False
        self._last, self._in_step = _LastFish(seen, load), True
        self._area_per_g = None if seen.mask.all() else area_per_g
        load.disturbed = False
        return True

    def fish_without_scale(self, lying_since_s: float, same_fish: bool) -> Sighting | None:
        seen = self.scene.sighting() if self.scene and not self.looks_empty else None
        if seen and same_fish and self._last:
            self._last.changed = True
        if seen is None or not self._waited_out(seen, lying_since_s, self._load):
            return None
        self._last = _LastFish(seen, self._load)
        return seen

    def shows_time_after(self, at_s: float) -> bool:
        return self.scene is not None and self.scene.frame.arrived_s - at_s >= MAX_LAG_S

    @property
    def _caught_up(self) -> bool:
        return self._in_step and (self._last is None or self._last.gone)

    def _waited_out(self, seen: Sighting, since_s: float, load: Load | None) -> bool:
        last = self._last
        is_new = last is None or last.changed or (load is not None and last.load is load)
        return is_new and seen.frame.arrived_s - since_s >= MAX_LAG_S


def _has_changed(scene: Scene, seen: Sighting) -> bool:
    changed = differs(scene.small, seen.small)[seen.mask]
    # Where the fish's outline is not known, it is a small part of the picture.
    return bool(changed.mean() > CHANGED_SHARE * (0.02 if seen.mask.all() else 1))
