"""The last fish: kept in memory until it is on disk, and open to a retake or a discard."""

from collections.abc import Callable

from app.station.saving import Capture, save_capture
from app.station.states import Discarded, Event, Saved, State
from app.study.records import Record
from app.study.store import Study
from drivers.clock import Clock
from resources.messages import UserError, tr

RETRY_SAVE_S = 1.0


class Keeper:
    def __init__(self, study: Study, clock: Clock, tell: Callable[[Event], None]) -> None:
        self.unsaved: Capture | None = None
        self.last: Record | None = None
        self.failure = ""
        self._study, self._clock, self._tell = study, clock, tell
        self._retry_at_s = 0.0
        self._replaced: Record | None = None
        self._binned: list[int] = []

    def keep(self, capture: Capture) -> None:
        self.unsaved, self._retry_at_s = capture, 0.0

    def store(self) -> State:
        """A fish that cannot be stored is tried again, and nothing else is taken meanwhile."""
        capture = self.unsaved
        assert capture
        if self._clock.now_s() < self._retry_at_s:
            return State.NOT_SAVED
        try:
            self.last = save_capture(self._study, capture)
        except UserError as error:
            self.failure, self._retry_at_s = str(error), self._clock.now_s() + RETRY_SAVE_S
            return State.NOT_SAVED
        self.unsaved, self._replaced, self._binned = None, capture.replaces, capture.binned
        self._tell(Saved(self.last, capture.replaces, self._clock.now_s(), capture.frame.pixels, capture.empty_plate))
        return State.SAVED

    def discard(self) -> bool:
        """Brings back what the record replaced. Returns whether it was a retake."""
        if self.last is None or self.unsaved:
            raise UserError(tr("There is no fish to discard here. Earlier fish can be binned on the Data page."))
        last, replaced = self.last, self._replaced
        with self._study.database.transaction():
            self._study.records.edit({last.key: {"binned": True}} | {key: {"binned": False} for key in self._binned})
            if replaced and replaced.fish_key == last.fish_key and replaced.tag != last.tag:
                self._study.fish.edit("tag", {last.fish_key: replaced.tag})
        self._tell(Discarded(last, replaced))
        self.last = None
        return replaced is not None
