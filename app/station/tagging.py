"""The tag that waits for its fish. Where it is unsure whose tag it is, it is dropped aloud and read again."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from app.station.loads import Load
from app.station.states import Event, Noted, Refused, State, TagView
from app.study.records import Record
from app.study.store import Study
from app.study.tags import Carrier, carrier_of, replace_tag
from drivers.tags.spelling import TagRead
from resources.messages import UserError, tr

WAITS_S = 30.0  # for a fish to be laid
ECHO_S = 1.5  # a reader repeats a tag that stays near its antenna


@dataclass
class _Waiting:
    read: TagRead
    carrier: Carrier | None
    at_s: float
    load: Load | None = None
    rival: str = ""  # a second tag, read since


class Tagging:
    def __init__(self, study: Study, tell: Callable[[Event], None]) -> None:
        self._study, self._tell = study, tell
        self._waiting: _Waiting | None = None
        self._used: _Waiting | None = None  # by the last fish
        self._heard_s: dict[str, float] = {}

    @property
    def view(self) -> TagView | None:
        waiting = self._waiting
        return TagView(waiting.read.tag, waiting.carrier, waiting.rival) if waiting else None

    def hear(self, read: TagRead, load: Load | None, now_s: float) -> None:
        echo = now_s - self._heard_s.get(read.tag, -math.inf) < ECHO_S
        self._heard_s = {tag: at_s for tag, at_s in self._heard_s.items() if now_s - at_s < ECHO_S} | {read.tag: now_s}
        waiting, used = self._waiting, self._used
        lies_saved = load is not None and load.saved_g is not None
        if echo or (lies_saved and used and used.read.tag == read.tag):
            if waiting and waiting.read.tag == read.tag and not waiting.load:
                waiting.at_s = now_s
            return
        if waiting and read.tag not in (waiting.read.tag, waiting.rival):
            waiting.rival = read.tag
            text = tr("Two tags: {first}, then {second}. Read this fish's tag again, or press Esc to drop both.")
            self._tell(Refused(text.format(first=waiting.read.tag, second=read.tag)))
            return
        self._waiting = None
        # A saved fish that has its own tag cannot be meant, so this one is the next fish's.
        meant = None if lies_saved and used else load
        self._waiting = _Waiting(read, carrier_of(self._study, read.tag), now_s, meant)
        if lies_saved and meant:
            text = tr("The fish on the plate was saved with no tag. F5 gives it {tag}; lifting it drops the tag.")
            self._tell(Refused(text.format(tag=read.tag), until_lifted=True))

    def follow(self, load: Load | None, now_s: float) -> None:
        waiting = self._waiting
        if waiting is None:
            return
        if waiting.load is None and load and not load.saved_g:
            waiting.load = load
        if waiting.load:
            lost = waiting.load is not load or waiting.load.broken_s > waiting.at_s
        else:
            lost = now_s - waiting.at_s > WAITS_S
        if lost:
            self.drop()

    def drop(self) -> None:
        if waiting := self._waiting:
            self._waiting = None
            text = tr("The tag {tag} was dropped, so that no other fish gets it. Read it again.")
            self._tell(Refused(text.format(tag=waiting.read.tag)))

    def clear(self) -> None:
        self._waiting, self._heard_s = None, {}

    def hindrance(self, retaken: Record | None) -> State | None:
        """What stands between the waiting tag and a save."""
        waiting = self._waiting
        if waiting is None or _is_another(waiting, retaken):
            return None
        if waiting.rival:
            return State.TWO_TAGS
        if waiting.carrier and waiting.carrier.seen_today:
            return None if retaken and retaken.fish_key == waiting.carrier.key else State.SEEN_TODAY
        return None

    def use(self, load: Load | None, retaken: Record | None) -> TagRead | None:
        """The tag of the fish that is being saved."""
        waiting = self._waiting
        if retaken and (waiting is None or _is_another(waiting, retaken)):
            if self._used:
                self._used.load = load
            return None
        self._waiting, self._used = None, waiting
        if waiting:
            waiting.load = load
        return waiting.read if waiting else None

    def take_back(self, load: Load | None, now_s: float, retake: bool) -> None:
        """The last fish was discarded. If it still lies there, it keeps its tag for the next try."""
        used, self._used = self._used, None
        if used and load and used.load is load and not (retake or load.may_be_another):
            self.drop()
            self._waiting = _Waiting(used.read, carrier_of(self._study, used.read.tag), now_s, load)

    def replace(self, name: str, now_s: float) -> None:
        waiting = self._waiting
        if waiting is None or waiting.rival:
            raise UserError(tr("Read the new tag first, then type the fish's id or old tag."))
        old = replace_tag(self._study, name, waiting.read)
        waiting.carrier, waiting.at_s = carrier_of(self._study, waiting.read.tag), now_s
        assert waiting.carrier
        text = tr("{id} now has the tag {tag} in place of {old}. The Data page can change it back.")
        self._tell(Noted(text.format(id=waiting.carrier.id, tag=waiting.read.tag, old=old or tr("none"))))


def _is_another(waiting: _Waiting, retaken: Record | None) -> bool:
    """The next fish's tag may be read while the last fish is being retaken."""
    return bool(retaken and retaken.tag and retaken.tag != waiting.read.tag)
