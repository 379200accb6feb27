"""What the station tells the technician."""

from dataclasses import dataclass
from enum import Enum, auto

from app.study.records import Record


class State(Enum):
    NO_CAMERA = auto()
    NO_WEIGHT = auto()
    OFF_ZERO = auto()
    EMPTY = auto()
    SETTLING = auto()
    WAITING_FOR_PICTURE = auto()
    WAITING_FOR_FILE = auto()
    READY = auto()
    SAVED = auto()
    NOT_SAVED = auto()


@dataclass(frozen=True)
class View:
    state: State = State.NO_CAMERA
    mass_g: float | None = None
    steady: bool = False
    division_g: float | None = None
    requested: bool = False  # the key was pressed, and the fish is saved as soon as it can be
    advice: str = ""


@dataclass(frozen=True)
class Saved:
    record: Record
    retake: bool
    at_s: float


@dataclass(frozen=True)
class Discarded:
    record: Record


@dataclass(frozen=True)
class Refused:
    """A key press that saved nothing."""

    reason: str


Event = Saved | Discarded | Refused
