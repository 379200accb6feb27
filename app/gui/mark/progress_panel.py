"""How far the review has come, which fish are left, and what the audit has measured."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QTreeWidgetItem, QVBoxLayout, QWidget

from analysis.vision.landmarks.bounds import WIDEST_BOUND
from app.gui.mark.points_panel import plain_list
from app.gui.tasks import Tasks, explain
from app.gui.widgets.labels import Label, Tone
from app.study.storage import review
from app.study.storage.records import Record
from app.study.store import Study
from app.study.suggestions.examples import count_by_hand
from app.study.suggestions.reviewing import Audit, passing_bound, run_audit, tolerance
from resources.messages import tr

ENOUGH_BY_HAND = 15
_LISTED = 100
_PAUSE_MS = 500  # between two counts while suggestions stream in


class _State(NamedTuple):
    counts: review.Counts
    tolerance: float
    audit: Audit
    by_hand: int
    left: list[tuple[Record, str]]  # with the reason


class ProgressPanel(QWidget):
    chosen = Signal(int)

    def __init__(self, tasks: Tasks, study: Study) -> None:
        super().__init__()
        self._tasks, self._study = tasks, study
        self._reading = self._again = False
        self._soon = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        self.bar = QProgressBar()
        self.summary = Label(size=0.9, wrap=True)
        self.left = plain_list(2, stretched=0)
        self.left.itemClicked.connect(lambda item: self.chosen.emit(item.data(0, Qt.ItemDataRole.UserRole)))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.bar, self.summary, self.left):
            column.addWidget(widget)

    def refresh_soon(self) -> None:
        if self.isVisible() and not self._soon.isActive():
            self._soon.start()

    def refresh(self) -> None:
        self._again = self._reading
        if not self._reading:
            self._reading = True
            self._tasks.run(partial(_read, self._study), self._show, self._fail)

    def hideEvent(self, event: object) -> None:
        self._soon.stop()

    def _fail(self, error: BaseException) -> None:
        self._reading = False
        self._tasks.problem.emit(explain(error))

    def _show(self, state: _State) -> None:
        self._reading, counts = False, state.counts
        self.bar.setRange(0, max(sum(counts), 1))
        self.bar.setValue(counts.reviewed + counts.passed)
        self.bar.setFormat(tr("{count} fish left to review").format(count=counts.to_review))
        text = tr("{reviewed} reviewed, {passed} within {tolerance:g}%.")
        self.summary.setText(f"{text.format(**counts._asdict(), tolerance=state.tolerance)} {_advice(state)}")
        self.left.clear()
        for record, reason in state.left:
            QTreeWidgetItem(self.left, [record.id, reason]).setData(0, Qt.ItemDataRole.UserRole, record.key)
        if self._again and self.isVisible():
            self.refresh()


def _read(study: Study) -> _State:
    audit, database, limit = run_audit(study), study.database, passing_bound(study)
    left = [(record, tr("audit")) for record in study.records.get_many(review.open_audits(database))]
    for record in study.records.get_many(review.widest(database, limit, _LISTED)):
        bound = (1 / record.certainty - 1) * audit.widening if record.certainty else WIDEST_BOUND
        left.append((record, f"±{bound:.2f}%" if bound < WIDEST_BOUND - 0.1 else tr("to mark")))
    return _State(review.counts(database, limit), tolerance(study), audit, count_by_hand(study), left)


def _advice(state: _State) -> str:
    audit = state.audit
    if audit.fish:
        text = tr(
            "Audit of {fish} fish: median error {median_error:.2f}%, largest {largest_error:.2f}%; "
            "{coverage:.0%} within their bounds."
        )
        if audit.widening > 1:
            text += f" {Tone.WARNING.sign} " + tr("Bounds are now {widening:.1f} times as wide.")
        return text.format(**audit._asdict())
    if state.by_hand < ENOUGH_BY_HAND and state.counts.to_review:
        text = tr("Bounds need about {enough} fish clicked by hand (press C): {count} so far.")
        return text.format(enough=ENOUGH_BY_HAND, count=state.by_hand)
    return ""
