"""What the station is waiting for, given what the scale and the camera say."""

import math
from dataclasses import dataclass

from analysis.vision.quality import MAX_GLARE_SHARE, glare_share
from app.station.checks import Checks
from app.station.loads import Load, Loads
from app.station.pairing import Pairing
from app.station.scene import Scene, Sighting
from app.station.states import State
from drivers.camera.base import Frame

AFTER_DOUBT_S = 0.7  # a scale is slower than a picture to show that a hand has let go

CHANGED_S = 1.0  # longer than a hand leans while it takes hold


@dataclass(frozen=True)
class Verdict:
    state: State
    seen: Sighting | None = None  # the picture to save, when the state is READY
    checked: bool = False  # it passed the picture checks, so it may be saved with no key
    overruled: State | None = None


class Judge:
    """All that has been learned through one camera and one scale."""

    def __init__(self) -> None:
        self.loads = Loads()
        self.pairing = Pairing()
        self.checks = Checks()
        self._doubted_s = -math.inf
        self._judged: tuple[tuple[Frame, float, State | None], Verdict] | None = None

    def saved_load(self, load: Load) -> State:
        """Saved is said only of a load that is surely the saved fish."""
        weight = self.loads.weight
        assert weight and load.saved_g
        same = self.loads.weighs(load.saved_g)
        rested = weight.settled_s is not None and weight.arrived_s - weight.settled_s >= CHANGED_S
        if rested:
            load.swapped = not same
        if load.may_be_another and (same or rested):
            return State.CHANGED
        return State.SAVED if same else State.MOVING

    def steady_load(self, load: Load, settled_s: float, overrule: State | None) -> Verdict:
        """`overrule` is a doubt that the technician has seen and answered with the key."""
        scene = self.pairing.scene
        assert scene
        asked = (scene.frame, settled_s, overrule)
        if self._judged is None or self._judged[0] != asked:
            self._judged = asked, self._judge(scene, load, settled_s, overrule)
        return self._judged[1]

    def _judge(self, scene: Scene, load: Load, settled_s: float, overrule: State | None) -> Verdict:
        seen = scene.sighting()
        if seen is None or (scene.looks_empty and not self.pairing.shows_time_after(settled_s)):
            return Verdict(State.WAITING_FOR_PICTURE)
        doubt = self._doubt(scene, seen, load)
        load.no_fish = doubt in (State.NOT_A_FISH, State.UNSEEN)
        if doubt and doubt is not overrule:
            self._doubted_s = seen.frame.arrived_s
            return Verdict(doubt)
        just_mended = not doubt and seen.frame.arrived_s - self._doubted_s < AFTER_DOUBT_S
        if just_mended or not self.pairing.pair(seen, load, settled_s):
            return Verdict(State.WAITING_FOR_PICTURE)
        return Verdict(State.READY, seen, checked=bool(scene.things) and not doubt, overruled=doubt)

    def _doubt(self, scene: Scene, seen: Sighting, load: Load) -> State | None:
        assert load.mass_g
        if scene.looks_empty:
            return State.UNSEEN
        doubt = self.checks.doubt(scene, seen, load.mass_g) if scene.things else None
        if doubt in (State.UNLIKE, State.NOT_A_FISH) and glare_share(seen.crop()) > MAX_GLARE_SHARE:
            return State.GLARE
        return doubt or (State.STALE_ZERO if self.loads.zero_is_stale else None)


def new_file(frame: Frame | None, after_s: float) -> Verdict:
    """For a camera that delivers one frame a shot."""
    if frame is None or frame.arrived_s <= after_s:
        return Verdict(State.WAITING_FOR_FILE)
    return Verdict(State.READY, Sighting.whole(frame))
