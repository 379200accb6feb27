"""The capture state machine. One thread calls `step`; any thread may ask things of it."""

from collections import deque
from collections.abc import Callable

from analysis.vision.quality import photo_faults
from app.station.judging import Judge, Verdict, new_file
from app.station.keeping import Keeper
from app.station.knocks import HIDDEN, KNOCKED, KnockWatch
from app.station.loads import Load
from app.station.requests import Request
from app.station.saving import Capture
from app.station.scene import Sighting
from app.station.states import DOUBTS, Event, Refused, State, View
from app.station.tagging import Tagging
from app.study.records import Mass
from app.study.store import Study
from drivers.camera.base import Camera, Frame
from drivers.clock import Clock
from drivers.scale.base import Scale
from drivers.tags.serial_reader import SerialReader
from drivers.tags.spelling import TagRead
from resources.messages import UserError, tr

REPEAT_MASS_SHARE = 0.01
PUT_BACK_S = 2.5  # a fish that is back sooner may never have left the hand
LEAST_STAY_S = 0.7  # with the lift; a shorter load is a bump
UNWEIGHED_SAVED_S = 1.5  # how long Saved shows where no scale can tell of the lift
HANDS_GONE_S = 1.0
OVERRULED = "checks_overruled"
REPEAT = "maybe_repeat"


class Station:
    def __init__(self, study: Study, camera: Camera | None, scale: Scale | None, clock: Clock) -> None:
        self.group = ""
        self.operator = ""
        self.hands_free = False
        self.wait_for_tag = False
        self.reader: SerialReader | None = None
        self.view = View()
        self.events: deque[Event] = deque()
        self._study, self._camera, self._scale, self._clock = study, camera, scale, clock
        self._judge = Judge()
        self._knocks = KnockWatch(study)
        self._orders: deque[Callable[[], None]] = deque()
        self._keeper = Keeper(study, clock, self.events.append)
        self._tags = Tagging(study, self.events.append)
        self._request: Request | None = None
        self._last_load: Load | None = None
        self._last_taken_s = self._last_lifted_s = clock.now_s()
        self._retake_asked = False
        self._say_saved_until_s = 0.0

    @property
    def has_unsaved_fish(self) -> bool:
        return self._keeper.unsaved is not None

    @property
    def knows_empty_plate(self) -> bool:
        return self._judge.pairing.scene is not None and self._judge.pairing.scene.empty_plate is not None

    @property
    def can_be_hands_free(self) -> bool:
        """It takes a scale and a live picture to know when a fish is ready."""
        return bool(self._scale and self._camera and self._camera.streams)

    def use_devices(self, camera: Camera | None, scale: Scale | None) -> None:
        """Call between steps. What was learned through other devices is forgotten."""
        self._knocks = KnockWatch(self._study)
        if (camera, scale) != (self._camera, self._scale):
            self._camera, self._scale, self._judge = camera, scale, Judge()

    def save(self, typed_g: float | None = None, lying_since_s: float | None = None, retake: bool = False) -> None:
        """Save the fish on the plate as soon as that is safe; with `retake`, in place of the last one.

        With a typed weight, `lying_since_s` is a time at which the fish was surely there, such as the first digit's.
        Asked while the state is a doubt, it overrules that doubt.
        """
        now_s = self._clock.now_s()
        typed = None if typed_g is None else Mass(typed_g, "typed")
        shown = self.view.state if self.view.state in DOUBTS else None
        request = Request(now_s, retake, typed, now_s if lying_since_s is None else lying_since_s, shown)
        request.again_today = self.view.state is State.SEEN_TODAY
        self._orders.append(lambda: self._accept(request))

    def read_tag(self, read: TagRead) -> None:
        self._orders.append(lambda: self._tags.hear(read, self._judge.loads.load, self._clock.now_s()))

    def clear_tag(self) -> None:
        self._orders.append(self._tags.clear)

    def replace_tag(self, name: str) -> None:
        """Give the waiting tag to the fish with this id or old tag."""
        self._orders.append(lambda: self._tags.replace(name, self._clock.now_s()))

    def discard_last(self) -> None:
        self._orders.append(self._discard)

    def zero(self) -> None:
        self._orders.append(lambda: self._rezero(tare=False))

    def tare(self) -> None:
        self._orders.append(lambda: self._rezero(tare=True))

    def pause(self) -> None:
        """Call between steps, when none will follow for a while. No key press or tag outlives it."""
        self._obey()
        if self._request:
            self._request = None
            self.events.append(Refused(tr("Not saved: you left Capture before the fish was ready.")))
        self._tags.drop()
        self._judge.loads.lose_track(self._clock.now_s())
        self.view = (
            View(State.NOT_SAVED, advice=self._keeper.failure) if self.has_unsaved_fish else View(State.SETTLING)
        )

    def step(self) -> None:
        frame = self._camera.latest() if self._camera else None
        load = self._judge.loads.load
        looks_empty = load is None and self._judge.pairing.looks_empty
        self._judge.loads.update(self._scale.latest() if self._scale else None, self._clock.now_s(), looks_empty)
        if load and load is not self._judge.loads.load:
            self._note_lift(load)
        elif load is None and self._judge.loads.load and self.view.state is State.DIRTY:
            self._judge.loads.load.no_fish = True  # the cloth, until the picture says otherwise
        if self._camera and self._camera.streams:
            self._judge.pairing.update(frame, self._judge.loads)
        self._tags.follow(self._judge.loads.load, self._clock.now_s())
        while self.reader and self.reader.reads:
            self.read_tag(self.reader.reads.popleft())
        self._obey()
        if self._request and (refusal := self._request.refusal(self._judge.loads, self._clock.now_s())):
            self._request = None
            self.events.append(Refused(refusal))
        state = self._act_on(self._verdict(frame))
        if self._keeper.unsaved:
            state = self._keeper.store()
        weight, last = self._judge.loads.weight, self._keeper.last
        self.view = View(
            state,
            last.mass_g if last and state is State.SAVED else self._judge.loads.mass_g,
            state is State.SAVED or bool(weight and weight.steady),
            weight.division_g if weight else None,
            self._request is not None,
            self._advice(state),
            self._tags.view,
        )

    @property
    def _simulated(self) -> bool:
        return any(device and device.simulated for device in (self._camera, self._scale))

    def _obey(self) -> None:
        while self._orders:
            try:
                self._orders.popleft()()
            except UserError as error:
                self.events.append(Refused(str(error)))

    def _verdict(self, frame: Frame | None) -> Verdict:
        load, weight, request = self._judge.loads.load, self._judge.loads.weight, self._request
        if self._camera is None or (frame is None and self._camera.streams):
            return Verdict(State.NO_CAMERA)
        if request and request.typed:
            if not self._camera.streams:
                # An earlier file may show the last fish, or anything else.
                settled_s = weight.settled_s if load and weight and not load.saved_g else None
                since_s = min(request.lying_since_s, settled_s or request.lying_since_s)
                return new_file(frame, max(since_s, self._last_taken_s))
            seen = self._judge.pairing.fish_without_scale(request.lying_since_s, request.retake)
            return Verdict(State.READY if seen else State.WAITING_FOR_PICTURE, seen)
        if not load and not request and self._clock.now_s() < self._say_saved_until_s:
            return Verdict(State.SAVED)
        if weight is None:
            return Verdict(State.NO_WEIGHT)
        if load and load.saved_g and not request:
            return Verdict(self._judge.saved_load(load))
        if self._judge.loads.off_zero:
            return Verdict(State.OFF_ZERO)
        if load is None:
            return Verdict(self._empty_plate_state())
        if weight.settled_s is None or not load.mass_g or not self._judge.loads.weighs(load.mass_g):
            return Verdict(State.SETTLING)
        if not self._camera.streams:
            return new_file(frame, max(weight.settled_s, self._last_taken_s))
        return self._judge.steady_load(load, weight.settled_s, request.overrule if request else None)

    def _empty_plate_state(self) -> State:
        scene, since_s = self._judge.pairing.scene, self._judge.loads.empty_since_s
        if scene and since_s is not None and scene.frame.arrived_s - since_s >= HANDS_GONE_S:
            self._knocks.watch(scene.frame, self._simulated)
        if self._knocks.flag == HIDDEN:
            return State.MARKS_HIDDEN
        if self._knocks.flag == KNOCKED:
            return State.KNOCKED
        return State.DIRTY if self._judge.loads.wet or (scene and scene.dirty) else State.EMPTY

    def _act_on(self, verdict: Verdict) -> State:
        load, last, seen = self._judge.loads.load, self._keeper.last, verdict.seen
        if seen is None or self._keeper.unsaved:
            return verdict.state
        request = self._request
        hindrance = self._tags.hindrance(last if request and request.retake else None)
        if hindrance and not (hindrance is State.SEEN_TODAY and request and request.again_today):
            return hindrance
        if request:
            self._take(request, seen, [REPEAT] if hindrance else [], verdict.overruled)
        elif self.hands_free and verdict.checked and load and not load.by_key_only:
            tag = self._tags.view
            if self.wait_for_tag and not tag:
                return State.NO_TAG
            same_mass = last and last.mass_g and self._judge.loads.weighs(last.mass_g, REPEAT_MASS_SHARE)
            told_apart = tag and last and last.tag
            repeat = same_mass and not told_apart and self._judge.checks.is_as_long_as_last(seen)
            if repeat and (self._retake_asked or load.arrived_s - self._last_lifted_s < PUT_BACK_S):
                return State.SAME_FISH
            now_s = self._clock.now_s()
            self._take(Request(now_s, False, None, now_s), seen, [REPEAT] if repeat else [])
        return verdict.state

    def _note_lift(self, load: Load) -> None:
        now_s = self._clock.now_s()
        if load.saved_g:
            self._last_lifted_s = now_s
            lost = load.swapped
        else:
            lost = now_s - load.arrived_s >= LEAST_STAY_S and not (load.no_fish or load.by_key_only or self._request)
        if lost:
            self.events.append(Refused(tr("Lifted before it was saved. If that was a new fish, lay it down again.")))

    def _accept(self, request: Request) -> None:
        load = self._judge.loads.load
        if self._keeper.unsaved:
            raise UserError(self._keeper.failure)
        if request.retake and self._keeper.last is None:
            raise UserError(tr("No fish has been saved yet, so there is none to retake."))
        if load and load.saved_g and self._judge.loads.weight and not request.retake:
            reason = (
                tr("This fish is saved already. Lift it off, or use Retake.")
                if self._judge.saved_load(load) is State.SAVED
                else tr("This may not be the fish that was saved. Lift everything off. Lay a new fish down again.")
            )
            self.events.append(Refused(reason, until_lifted=True))
            return
        if self._request and not request.typed:
            request.add_to(self._request)
        self._request = request

    def _take(self, request: Request, seen: Sighting, flags: list[str], overruled: State | None = None) -> None:
        load, now_s = self._judge.loads.load, self._clock.now_s()
        self._request = None
        mass = request.typed or self._judge.loads.mass()
        retaken, tag = self._keeper.last if request.retake else None, self._tags.view.tag if self._tags.view else ""
        if retaken and (refusal := request.retake_refusal(self._judge.loads, retaken, self._last_load, tag)):
            self.events.append(Refused(refusal))
            return
        against_checks = overruled or request.contradicts(self._judge.loads)
        faults, knock = photo_faults(seen.crop()), self._knocks.check(seen.frame, self._simulated)
        scene = self._judge.pairing.scene
        capture = Capture(
            seen.frame,
            mass,
            self.group,
            self.operator,
            [flag for flag in (*faults, *flags, knock, OVERRULED if against_checks else "") if flag],
            self._simulated,
            retaken,
            tag=self._tags.use(load, retaken),
            calibration_holds=not knock,
            empty_plate=scene.without(seen) if scene else None,
        )
        self._keeper.keep(capture)
        if not faults:
            self._judge.checks.remember(seen, mass.mass_g, overruled)
        self._retake_asked = bool(faults)
        self._last_load, self._last_taken_s = load, seen.frame.arrived_s
        self._say_saved_until_s = 0.0 if load else now_s + UNWEIGHED_SAVED_S
        if load:
            load.saved_g, load.saved_s, load.swapped = self._judge.loads.mass_g or mass.mass_g, now_s, False

    def _discard(self) -> None:
        retake = self._keeper.discard()
        self._tags.take_back(self._judge.loads.load, self._clock.now_s(), retake)
        self._request, self._say_saved_until_s = None, 0.0
        self._judge.checks.forget_last()
        if self._last_load:
            self._last_load.saved_g, self._last_load.by_key_only = None, True

    def _rezero(self, tare: bool) -> None:
        if self._scale is None:
            raise UserError(tr("Choose a scale in Set up."))
        if tare:
            self._scale.tare()
        else:
            self._scale.zero()
        self._judge.loads.forget_zero()
        if self._judge.pairing.scene:
            self._judge.pairing.scene.take_as_clean()

    def _advice(self, state: State) -> str:
        if state is State.NOT_SAVED:
            return self._keeper.failure
        device = self._camera if state in (State.NO_CAMERA, State.WAITING_FOR_FILE) else self._scale
        return device.status.advice if device else ""
