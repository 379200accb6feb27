"""Feeds the capture machine from the devices, and carries out its effects."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from analysis.vision.plate.scene import Figure, Scene, crop, whole_picture
from analysis.vision.plate.sight import Content, Sight
from analysis.vision.quality import photo_faults
from app.station.capture import machine, phases
from app.station.capture.effects import OVERRULED, WANTS_FISH, Noted, Order, Refused, Save, Word
from app.station.capture.observation import Key, Observation, Picture, Tag, Typed
from app.station.capture.phases import Empty, Entered, Loaded, State, Unknown
from app.station.events import Detailed, Event, View, Work
from app.station.rig.camera_shift import CAMERA_MOVED, MARKS_HIDDEN, ShiftWatch
from app.station.saving import Capture, Saver
from app.station.tag_round import TagRound
from app.study.storage.records import Mass
from app.study.storage.tags import SharedTag, carrier_of, replace_tag
from app.study.store import Study
from app.study.tagged_fish import TaggedFish, look_up
from drivers.camera.base import Camera
from drivers.clock import Clock
from drivers.scale.base import Scale
from drivers.tags.serial_reader import SerialReader
from drivers.tags.spelling import TagRead
from resources.messages import UserError, tr

if TYPE_CHECKING:
    from app.station.recording.recorder import Recorder

_SHIFT_WORDS = {CAMERA_MOVED: Word.CAMERA_MOVED, MARKS_HIDDEN: Word.MARKS_HIDDEN}


class Station:
    """One thread calls `step`; any thread may ask things of it."""

    def __init__(self, study: Study, camera: Camera | None, scale: Scale | None, clock: Clock) -> None:
        self.group = self.operator = ""
        self.hands_free = self.wait_for_tag = False
        self.details: dict[str, str] = {}  # for every fish from now on
        self.reader: SerialReader | None = None
        self.recorder: Recorder | None = None
        self.view = View()
        self.events: deque[Event] = deque()
        self._study, self._camera, self._scale, self._clock = study, camera, scale, clock
        self._state, self._scene, self._shift = State(), Scene(), ShiftWatch(study)
        self._saver = Saver(study, clock, self.events.append)
        self._orders: deque[Callable[[], None]] = deque()
        self._picture: Picture | None = None
        self._work, self._round = Work.PHOTO, TagRound(study)
        self._noted: dict[str, str] = {}  # for the fish that is not saved yet
        self._retake_asked = False
        self._recorded: object = None

    @property
    def has_unsaved_fish(self) -> bool:
        return self._saver.unsaved is not None

    @property
    def wants_fish(self) -> bool:
        return self.view.state in WANTS_FISH and (self._scene.knows_empty_plate or self._work is not Work.PHOTO)

    @property
    def says_saved(self) -> bool:
        return self.view.state is Word.SAVED

    def use_devices(self, camera: Camera | None, scale: Scale | None) -> None:
        """Call between steps. What was learned through other devices is forgotten."""
        self._shift = ShiftWatch(self._study)
        if (camera, scale) != (self._camera, self._scale):
            self._camera, self._scale, self._state, self._scene = camera, scale, State(), Scene()

    def use_work(self, work: Work) -> None:
        self._order(lambda: self._change_work(work), work=work.value)

    def note(self, name: str, value: str) -> None:
        """For the fish on the plate or whose tag waits; with neither, for the last fish."""
        self._orders.append(lambda: self._note({name: value}))

    def save(self, typed_g: float | None = None, lying_since_s: float | None = None, retake: bool = False) -> None:
        """Save the fish on the plate as soon as that is safe; with `retake`, in place of the last one.

        With a typed weight, `lying_since_s` is the time of its first digit. Asked while a doubt shows, it overrules it.
        """
        now_s = self._clock.now_s()
        typed = None if typed_g is None else Typed(Mass(typed_g, "typed").mass_g, lying_since_s or now_s)
        typing = {"typed_g": typed.mass_g, "typed_for_s": now_s - typed.since_s} if typed else {}
        key = Key.RETAKE if retake else Key.SAVE
        self._order(lambda: self._feed(key=key, typed=typed), key=key.name.lower(), **typing)

    def read_tag(self, read: TagRead) -> None:
        self._order(lambda: self._hear(read), tag=f"{read.raw}\r\n")

    def clear_tag(self) -> None:
        self._order(lambda: self._feed(key=Key.CLEAR_TAG), key="clear_tag")

    def replace_tag(self, name: str) -> None:
        """Give the waiting tag to the fish with this id or old tag."""
        self._orders.append(lambda: self._replace_tag(name))

    def discard_last(self) -> None:
        self._order(lambda: self._feed(key=Key.DISCARD), key="discard")

    def zero(self) -> None:
        self._order(lambda: self._rezero(tare=False), key="zero")

    def tare(self) -> None:
        self._order(lambda: self._rezero(tare=True), key="tare")

    def pause(self) -> None:
        """Call between steps, when none will follow for a while. No key press or tag outlives it."""
        self._order(lambda: self._feed(key=Key.PAUSE), key="pause")
        self._obey()
        self._show()

    def step(self) -> None:
        self._look()
        settings = {
            "hands_free": self.hands_free,
            "wait_for_tag": self.wait_for_tag,
            "group": self.group,
            "work": self._work.value,
        }
        if self.recorder and self._recorded != (self.recorder, settings):
            self._recorded = self.recorder, settings
            self.recorder.note(**settings)
        # Tags are heard before the keys, so that a fish is not saved without a tag that has been read.
        reads = [self.reader.reads.popleft() for _ in range(len(self.reader.reads))] if self.reader else []
        self._orders.extendleft(partial(self._hear, read) for read in reversed(reads))
        # A key goes next: it answers the word that was showing, and a typed weight must beat hands-free.
        self._obey()
        self._feed()
        self._saver.store(self._shift)
        self._show()

    @property
    def _simulated(self) -> bool:
        return any(device and device.simulated for device in (self._camera, self._scale))

    def _order(self, action: Callable[[], None], **recorded: Any) -> None:
        self._orders.append(action)
        if recorder := self.recorder:
            recorder.note(**recorded)

    def _obey(self) -> None:
        while self._orders:
            try:
                self._orders.popleft()()
            except UserError as error:
                self.events.append(Refused(str(error)))

    def _change_work(self, work: Work) -> None:
        if work is not self._work:
            self._feed(key=Key.PAUSE)
            self._work, self._state, self._picture = work, State(Unknown(self._state.zero)), None
            self._saver.last = None

    def _look(self) -> None:
        frame = self._camera.latest() if self._camera and self._work is Work.PHOTO else None
        if frame is None or self._camera is None:
            self._picture = None
        elif self._picture is None or frame is not self._picture.frame:
            if self.recorder:
                self.recorder.picture(frame)
            if self._camera.streams:
                self._picture = Picture(frame, self._scene.look(frame.pixels, frame.arrived_s))
            else:
                self._picture = Picture(frame, Sight(Content.UNKNOWN, frame.arrived_s, whole_picture(frame.pixels)))

    def _feed(self, **given: Any) -> None:
        if self._work is Work.TAGS:
            return
        with_photo = self._work is Work.PHOTO
        seen = Observation(
            self._clock.now_s(),
            self._picture,
            self._scale.latest() if self._scale else None,
            live=with_photo and (self._camera is None or self._camera.streams),
            with_photo=with_photo,
            hands_free=self.hands_free,
            wait_for_tag=self.wait_for_tag,
            retake_asked=self._retake_asked,
            can_save=not self.has_unsaved_fish,
            **given,
        )
        state, effects = machine.step(self._state, seen)
        if Order.DISCARD in effects:  # first, so that a failure leaves the machine as it was
            self._saver.discard()
            self._scene.forget_last()
        lifted, self._state = state.history.lifted_s != self._state.history.lifted_s, state
        held = (
            isinstance(state.phase, Loaded | Entered)
            or state.phase.tag
            or any(isinstance(one, Save) for one in effects)
        )
        if lifted or not held:
            self._noted = {}
        for effect in effects:
            if isinstance(effect, Save):
                self._keep(effect)
            elif isinstance(effect, Refused | Noted):
                self.events.append(effect)
            elif effect is not Order.DISCARD and self._picture:
                if effect is Order.NEW_PLATE:
                    self._scene.forget_empty_plate()
                self._scene.learn_empty_plate()
                self._shift.watch(self._picture.frame, self._simulated)

    def _keep(self, save: Save) -> None:
        """Nothing here reads the study, whose drive may be gone."""
        frame, sight = save.picture or (None, None)
        figure = sight.figure if sight and isinstance(sight.figure, Figure) else None
        faults = photo_faults(crop(frame.pixels, figure) if figure else frame.pixels) if frame else []
        mass = Mass(save.mass_g, "typed")
        if weight := save.weight:
            mass = Mass(save.mass_g, "scale", weight.raw, round(weight.mass_g + weight.tare_g - save.mass_g, 6))
        self._saver.unsaved = Capture(
            frame,
            mass,
            self.group,
            self.operator,
            [*faults, *save.flags],
            self._simulated,
            replaces=self._saver.last if save.retake else None,
            tag=save.tag.read if save.tag else None,
            details=self.details | self._noted,
            empty_plate=self._scene.without(figure) if figure and figure.shape else None,
        )
        self._retake_asked = bool(faults)
        self._noted = {}
        if sight and figure:
            self._scene.remember(figure, vouched=OVERRULED in save.flags and sight.content is not Content.FISH)

    def _hear(self, read: TagRead) -> None:
        if self._work is Work.TAGS:
            self._round.hear(read, self.group, self.details, self._clock.now_s())
            return
        try:
            fish = look_up(self._study, read.tag)
        except SharedTag:
            raise
        except UserError:  # the drive is gone: the tag is held with its fish, and looked up when that is stored
            fish = TaggedFish(read.tag)
        last, days = (fish.carrier.last, fish.carrier.days_ago) if fish.carrier else (None, None)
        self._feed(tag=Tag(read, fish, days == 0, last.mass_g if last else None, days))

    def _note(self, details: dict[str, str]) -> None:
        phase = self._state.phase
        if self.has_unsaved_fish:
            raise UserError(self._saver.failure)
        if isinstance(phase, Loaded | Entered) or (isinstance(phase, Unknown | Empty) and phase.tag):
            self._noted |= details
            self.events.append(Detailed("", details))
            return
        fish_id = (
            self._round.note(details, self._clock.now_s()) if self._work is Work.TAGS else self._saver.note(details)
        )
        if not fish_id:
            raise UserError(tr("There is no fish to give that to. Lay one, or read its tag."))
        self.events.append(Detailed(fish_id, details))

    def _replace_tag(self, name: str) -> None:
        waiting = self._state.phase.tag
        if waiting is None or waiting.rival:
            raise UserError(tr("Read the new tag first, then type the fish's id or old tag."))
        read = waiting.tag.read
        old = replace_tag(self._study, name, read)
        self._hear(read)
        carrier = carrier_of(self._study, read.tag)
        assert carrier
        text = tr("{id} now has the tag {tag} in place of {old}. The Data page can change it back.")
        self.events.append(Noted(text.format(id=carrier.id, tag=read.tag, old=old or tr("none"))))

    def _rezero(self, tare: bool) -> None:
        if self._scale:
            (self._scale.tare if tare else self._scale.zero)()
        if self._picture and self._picture.sight.content is not Content.EMPTY:
            self._scene.forget_empty_plate()
        self._scene.take_as_clean()
        self._feed(key=Key.ZERO)

    def _show(self) -> None:
        if self._work is Work.TAGS:
            self.view = View(Word.TAGS_ONLY, fish=self._round.fish(self._clock.now_s()))
            return
        state, last = self._state, self._saver.last
        word, weight = state.word, state.level.weight if state.level and not state.silent else None
        device = self._camera if word in (Word.NO_CAMERA, Word.WAITING_FOR_FILE) else self._scale
        advice = device.status.advice if device and word is not Word.SAVED else ""
        if self.has_unsaved_fish:
            word, advice = Word.NOT_SAVED, self._saver.failure
        elif word in (Word.EMPTY, Word.DIRTY):
            word = _SHIFT_WORDS.get(self._shift.flag, word)
        phase = state.phase
        tag = (
            phase.tag.tag
            if phase.tag
            else phase.fish.tag
            if isinstance(phase, phases.Saved) and word is Word.SAVED
            else None
        )
        self.view = View(
            word,
            last.mass_g if last and word is Word.SAVED else state.mass_g,
            word is Word.SAVED or bool(weight and weight.steady),
            weight.division_g if weight else None,
            state.phase.request is not None,
            advice,
            tag.shown if tag else None,
            phase.tag is not None,
            phase.tag.rival if phase.tag else "",
        )
