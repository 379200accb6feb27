"""What to tell the user after work on a whole study, and what they may answer."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Keep(StrEnum):
    """The user's choice for every conflict of a merge."""

    THIS = "this"
    OTHER = "other"


class Report(NamedTuple):
    summary: str
    notes: Sequence[str] = ()
    conflicts: Sequence[str] = ()  # of a merge
    can_settle: bool = False  # some conflict is a choice between two values
