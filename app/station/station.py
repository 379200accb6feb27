"""The capture state machine. One thread calls `step`; any thread may ask things of it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from analysis.vision.quality import photo_faults
from app.station.loads import Load, Loads
from app.station.pairing import Pairing
from app.station.saving import Capture, save_capture
from app.station.scene import Sighting
from app.station.states import Discarded, Event, Refused, Saved, State, View
from app.study.records import Mass, Record
from app.study.store import Study
from drivers.camera.base import Camera, Frame
from drivers.clock import Clock
from drivers.scale.base import Scale
from resources.messages import UserError, tr

EARLY_KEY_S = 1.0  # a foot can be quicker than the scale
REQUEST_LASTS_S = 15.0
RETRY_SAVE_S = 1.0
RETAKE_MASS_SHARE = 0.1


@dataclass
class _Request:
    at_s: float
    retake: bool
    typed: Mass | None
    lying_since_s: float
    load: Load | None = None


class Station:
    def __init__(self, study: Study, camera: Camera | None, scale: Scale | None, clock: Clock) -> None:
        self.group = ""
        self.operator = ""
        self.view = View()
        self.events: deque[Event] = deque()
        self._study, self._camera, self._scale, self._clock = study, camera, scale, clock
        self._loads = Loads()
        self._pairing = Pairing()
        self._orders: deque[Callable[[], None]] = deque()
        self._request: _Request | None = None
        self._unsaved: Capture | None = None
        self._failure = ""
        self._retry_at_s = 0.0
        self._last: Record | None = None
        self._last_load: Load | None = None
        self._last_taken_s = clock.now_s()

    @property
    def has_unsaved_fish(self) -> bool:
        return self._unsaved is not None

    @property
    def knows_empty_plate(self) -> bool:
        return self._pairing.scene is not None and self._pairing.scene.empty_plate is not None

    def use_devices(self, camera: Camera | None, scale: Scale | None) -> None:
        """Call between steps. What was learned through other devices is forgotten."""
        if (camera, scale) != (self._camera, self._scale):
            self._camera, self._scale, self._loads, self._pairing = camera, scale, Loads(), Pairing()

    def save(self, typed_g: float | None = None, lying_since_s: float | None = None, retake: bool = False) -> None:
        """Save the fish on the plate as soon as that is safe; with `retake`, in place of the last one.

        With a typed weight, `lying_since_s` is a time at which the fish was surely there, such as the first digit's.
        """
        now_s = self._clock.now_s()
        typed = None if typed_g is None else Mass(typed_g, "typed")
        request = _Request(now_s, retake, typed, now_s if lying_since_s is None else lying_since_s)
        self._orders.append(lambda: self._accept(request))

    def discard_last(self) -> None:
        self._orders.append(self._discard)

    def zero(self) -> None:
        self._orders.append(lambda: self._rezero(tare=False))

    def tare(self) -> None:
        self._orders.append(lambda: self._rezero(tare=True))

    def step(self) -> None:
        frame = self._camera.latest() if self._camera else None
        self._loads.update(
            self._scale.latest() if self._scale else None, self._clock.now_s(), self._pairing.looks_empty
        )
        if self._camera and self._camera.streams:
            self._pairing.update(frame, self._loads)
        while self._orders:
            try:
                self._orders.popleft()()
            except UserError as error:
                self.events.append(Refused(str(error)))
        self._drop_outdated_request()
        state, seen = self._judge(frame)
        if seen and self._request:
            self._take(self._request, seen)
        if self._unsaved:
            state = self._store(self._unsaved)
        weight = self._loads.weight
        self.view = View(
            state,
            self._loads.mass_g,
            bool(weight and weight.steady),
            weight.division_g if weight else None,
            self._request is not None,
            self._advice(state),
        )

    def _judge(self, frame: Frame | None) -> tuple[State, Sighting | None]:
        load, weight, request = self._loads.load, self._loads.weight, self._request
        if self._camera is None or (frame is None and self._camera.streams):
            return State.NO_CAMERA, None
        if request and request.typed:
            if not self._camera.streams:
                return self._new_file(frame, self._last_taken_s)
            return _when_seen(self._pairing.fish_without_scale(request.lying_since_s, request.retake))
        if weight is None:
            return State.NO_WEIGHT, None
        if load and load.saved and not request:
            return State.SAVED, None
        if self._loads.off_zero:
            return State.OFF_ZERO, None
        if load is None:
            return State.EMPTY, None
        if weight.settled_s is None:
            return State.SETTLING, None
        if not self._camera.streams:
            return self._new_file(frame, max(weight.settled_s, self._last_taken_s))
        if self._pairing.sees_no_fish(weight.settled_s):
            self._loads.off_zero = True
            return State.OFF_ZERO, None
        return _when_seen(self._pairing.fish_on_scale(load, weight.settled_s))

    def _new_file(self, frame: Frame | None, after_s: float) -> tuple[State, Sighting | None]:
        if frame is None or frame.arrived_s <= after_s:
            return State.WAITING_FOR_FILE, None
        return State.READY, Sighting.whole(frame)

    def _accept(self, request: _Request) -> None:
        load = self._loads.load
        if self._unsaved:
            raise UserError(self._failure)
        if request.retake and self._last is None:
            raise UserError(tr("No fish has been saved yet, so there is none to retake."))
        if load and load.saved and self._loads.weight and not request.retake:
            raise UserError(tr("This fish is saved already. Lift it off, or use Retake."))
        self._request = request

    def _drop_outdated_request(self) -> None:
        """A key press is for one fish: it must never save the next one."""
        request, loads = self._request, self._loads
        if request is None:
            return
        request.load = request.load or loads.load
        waited_s = self._clock.now_s() - request.at_s
        if request.load is not None and request.load is not loads.load:
            reason = tr("Not saved: the fish was lifted too soon. Lay it down again.")
        elif loads.weight and not loads.load and not request.typed and waited_s > EARLY_KEY_S:
            reason = tr("Nothing was saved: the scale shows no fish.")
        elif waited_s > REQUEST_LASTS_S:
            reason = tr("Not saved: no steady weight with a new, still picture. Mend that and press the key again.")
        else:
            return
        self._request = None
        self.events.append(Refused(reason))

    def _take(self, request: _Request, seen: Sighting) -> None:
        load, last = self._loads.load, self._last
        self._request = None
        mass = request.typed or self._loads.mass()
        if request.retake and last and last.mass_g and not request.typed:
            stayed = load is self._last_load and not (load and load.disturbed)
            if not stayed and abs(mass.mass_g / last.mass_g - 1) > RETAKE_MASS_SHARE:
                reason = tr(
                    "Not retaken: {id} weighed {mass_g:g} g, so this looks like another fish. "
                    "If it is the same, discard and save it again."
                )
                self.events.append(Refused(reason.format(id=last.id, mass_g=last.mass_g)))
                return
        assert self._camera
        simulated = self._camera.simulated or bool(self._scale and self._scale.simulated)
        faults = photo_faults(seen.crop())
        self._unsaved = Capture(
            seen.frame, mass, self.group, self.operator, faults, simulated, last if request.retake else None
        )
        self._last_load, self._last_taken_s, self._retry_at_s = load, seen.frame.arrived_s, 0.0
        if load:
            load.saved = True

    def _store(self, capture: Capture) -> State:
        """A fish that cannot be stored is kept and tried again, and nothing else is taken meanwhile."""
        if self._clock.now_s() < self._retry_at_s:
            return State.NOT_SAVED
        try:
            self._last = save_capture(self._study, capture)
        except UserError as error:
            self._failure, self._retry_at_s = str(error), self._clock.now_s() + RETRY_SAVE_S
            return State.NOT_SAVED
        self._unsaved = None
        self.events.append(Saved(self._last, capture.replaces is not None, self._clock.now_s()))
        return State.SAVED

    def _discard(self) -> None:
        if self._last is None or self._unsaved:
            raise UserError(tr("There is no fish to discard here. Earlier fish can be binned on the Data page."))
        self._study.records.set_binned([self._last.key], True)
        self.events.append(Discarded(self._last))
        self._last = self._request = None
        if self._last_load:
            self._last_load.saved = False

    def _rezero(self, tare: bool) -> None:
        if self._scale is None:
            raise UserError(tr("Choose a scale in Set up."))
        if tare:
            self._scale.tare()
        else:
            self._scale.zero()
        self._loads.forget_zero()

    def _advice(self, state: State) -> str:
        if state is State.NOT_SAVED:
            return self._failure
        device = self._camera if state in (State.NO_CAMERA, State.WAITING_FOR_FILE) else self._scale
        return device.status.advice if device else ""


def _when_seen(seen: Sighting | None) -> tuple[State, Sighting | None]:
    return (State.READY if seen else State.WAITING_FOR_PICTURE), seen
