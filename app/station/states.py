"""What the station tells the technician."""

from dataclasses import dataclass, field
from enum import Enum, auto

from app.study.records import Record
from app.study.tags import Carrier
from drivers.photos import Pixels


class State(Enum):
    NO_CAMERA = auto()
    NO_WEIGHT = auto()
    OFF_ZERO = auto()
    EMPTY = auto()
    DIRTY = auto()
    KNOCKED = auto()
    MARKS_HIDDEN = auto()
    SETTLING = auto()
    WAITING_FOR_PICTURE = auto()
    WAITING_FOR_FILE = auto()
    READY = auto()
    SAVED = auto()
    MOVING = auto()  # the saved fish's load is changing
    CHANGED = auto()  # the load may no longer be the saved fish
    NOT_SAVED = auto()
    HAND = auto()
    OVER_EDGE = auto()
    TWO_FISH = auto()
    NOT_A_FISH = auto()
    UNLIKE = auto()
    GLARE = auto()
    ODD_WEIGHT = auto()
    UNSEEN = auto()
    STALE_ZERO = auto()
    SAME_FISH = auto()
    NO_TAG = auto()
    TWO_TAGS = auto()
    SEEN_TODAY = auto()


WANTS_FISH = {State.EMPTY, State.DIRTY, State.KNOCKED, State.MARKS_HIDDEN}
AFTER_SAVING = {State.SAVED, State.MOVING, State.CHANGED}
DOUBTS = {
    State.HAND,
    State.OVER_EDGE,
    State.TWO_FISH,
    State.NOT_A_FISH,
    State.UNLIKE,
    State.GLARE,
    State.ODD_WEIGHT,
    State.UNSEEN,
    State.STALE_ZERO,
}
"""The key overrules these, and the record is flagged."""


@dataclass(frozen=True)
class TagView:
    tag: str
    carrier: Carrier | None
    rival: str  # a second tag, read while this one waited


@dataclass(frozen=True)
class View:
    state: State = State.NO_CAMERA
    mass_g: float | None = None
    steady: bool = False
    division_g: float | None = None
    requested: bool = False  # the key was pressed, and the fish is saved as soon as it can be
    advice: str = ""
    tag: TagView | None = None


@dataclass(frozen=True)
class Saved:
    record: Record
    replaced: Record | None  # by a retake
    at_s: float
    pixels: Pixels = field(repr=False)
    empty_plate: Pixels | None = field(repr=False)


@dataclass(frozen=True)
class Discarded:
    record: Record
    restored: Record | None  # what a discarded retake had replaced


@dataclass(frozen=True)
class Refused:
    """A key press that saved nothing, or a fish that was lifted unsaved."""

    reason: str
    until_lifted: bool = False  # it would mislead once the fish has gone


@dataclass(frozen=True)
class Noted:
    text: str


Event = Saved | Discarded | Refused | Noted
