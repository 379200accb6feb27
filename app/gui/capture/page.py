"""The Capture page: no hands or one key, large words, and never a dialog."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QShortcut, QTransform
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from app.gui.capture.day_panel import DayPanel
from app.gui.capture.details import Details
from app.gui.capture.field_keys import FieldKeys, worded
from app.gui.capture.guide import draw_guide
from app.gui.capture.keyboard_reader import KeyboardReader
from app.gui.capture.readout import Readout, fault_words
from app.gui.capture.recent import Pace, RecentFish
from app.gui.capture.switches import Switches
from app.gui.capture.tag_panel import TagPanel
from app.gui.capture.tones import Sound, Tones
from app.gui.page import Page
from app.gui.tasks import explain
from app.gui.widgets.live_view import LiveView
from app.gui.widgets.parts import button
from app.gui.workspace import Workspace
from app.station.capture.effects import AFTER_SAVING, Noted, Refused, Word
from app.station.events import Detailed, Discarded, Event, Saved
from app.station.rig.day_check import checked_today, scale_failed
from app.station.runner import Runner
from app.station.station import Station
from app.study.breeding.decisions import Decision
from app.study.storage.records import Record
from app.study.typed import parse_mass_g
from resources.messages import UserError, tr

if TYPE_CHECKING:
    from drivers.simulated.technician import SimulatedTechnician

REFRESH_MS = 20  # the tone waits for it
PANEL_WIDTH_EM = 25
TYPING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
PEDAL_KEYS = ("F9", "PgDown")  # these work while a field is being typed in, too


class CapturePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.station = Station(self.study, workspace.camera, workspace.scale, workspace.clock)
        self.technician: SimulatedTechnician | None = None
        if workspace.rig:
            from drivers.simulated import technician

            self.technician = technician.SimulatedTechnician(workspace.rig, self.station)
        self._runner: Runner | None = None
        self._lens_px: tuple[float, float] | None = None
        self._last: Record | None = None
        self._changes_at_entry = 0
        self._typing_since_s: float | None = None
        self._passing_problem = False  # the message bar speaks of the fish on the plate
        self._pace = Pace()
        self.live = LiveView(workspace, self._draw_guide)
        self.readout = Readout()
        self.details = Details(workspace, self.study, self.station)
        self.switches = Switches(workspace, self.study, self.station)
        self.tones = Tones(workspace.settings)
        self.recent = RecentFish(workspace, self.study)
        self.day = DayPanel(workspace, self.study)
        self.fields = FieldKeys(workspace, self.study, self.station)
        self.typed = QLineEdit(placeholderText=tr("No scale? Type grams, then Enter"))
        self.tag = TagPanel(workspace, self.study)
        self._lay_out()
        self.keyboard = KeyboardReader(self, [self.details.group, self.details.operator, self.typed])
        self.keyboard.read.connect(self.station.read_tag)
        self.keyboard.misread.connect(lambda reason: self.station.events.append(Refused(reason)))
        self.tag.shed.returnPressed.connect(self._replace_tag)
        # With the focus here and no input method attached, a Chinese keyboard cannot swallow the key.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.typed.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.typed.textChanged.connect(self._note_typing)
        self.details.finished.connect(self._finish_typing)
        self.fields.finished.connect(self._finish_typing)
        workspace.problem.connect(self._keep_message)
        workspace.notice.connect(self._keep_message)
        for key in PEDAL_KEYS:
            QShortcut(QKeySequence(key), self, self._save, autoRepeat=False)
        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self._refresh)

    def enter(self) -> None:
        self._changes_at_entry = self.study.database.changes
        self.station.use_devices(self.workspace.camera, self.workspace.scale)
        self.station.reader = self.workspace.reader
        if self.station.reader:
            self.station.reader.reads.clear()
        key = self.study.calibrations.newest_key(simulated=bool(self.workspace.rig))
        self._lens_px = self.study.calibrations.get(key).lens_axis_px if key else None
        if self.workspace.scale and scale_failed(self.study):
            self.workspace.problem.emit(tr("The scale failed its last check. Repeat it under Calibrate > Day check."))
        elif key and not self.workspace.rig and not checked_today(self.study):
            self.workspace.notice.emit(tr("The rig has not been checked today. See Calibrate > Day check."))
        self.details.enter()
        self.fields.reload()
        self.day.reload()
        self.recent.refresh()
        self.switches.hands_free.setEnabled(bool(self.workspace.scale))
        self._refresh()
        self._runner = Runner(self._step, lambda error: self.workspace.problem.emit(explain(error)))
        self._timer.start()
        self.setFocus()

    def objection(self) -> str:
        if not self.station.has_unsaved_fish:
            return ""
        return tr("The last fish is not saved yet: {cause} It is tried again while Capture is open.").format(
            cause=self.station.view.advice
        )

    def leave(self) -> None:
        self._timer.stop()
        if self._runner:
            self._runner.stop()
        if self.study.database.changes != self._changes_at_entry:  # a round of tags, or a new field, sends no event
            self.workspace.records_changed.emit()
        self.keyboard.release()
        self.station.pause()
        self.switches.record.setChecked(False)
        self.typed.clear()
        if self.technician:
            self.technician.leave()
        self._refresh()
        if self.station.has_unsaved_fish:
            self.workspace.problem.emit(tr("The last fish is not saved yet. Fix the cause, then go back to Capture."))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in TYPING_KEYS:
            # An Enter that ends a field's text comes here too, and must not save a fish.
            if not event.isAutoRepeat() and not self._typing:
                self._save()
        elif event.key() == Qt.Key.Key_Escape:
            if self.focusWidget() is self:
                self.station.clear_tag()
            self.typed.clear()
            self.tag.shed.clear()
            self.setFocus()
        elif event.isAutoRepeat() or self.focusWidget() is not self or not self.fields.press(event.text()):
            super().keyPressEvent(event)

    @property
    def _typing(self) -> bool:
        focus = self.focusWidget() or self
        return self.details.isAncestorOf(focus) or focus in (self.tag.shed, self.fields.new)

    def _replace_tag(self) -> None:
        if name := self.tag.shed.text().strip():
            self.station.replace_tag(name)
        self.tag.shed.clear()
        self._finish_typing()

    def _lay_out(self) -> None:
        buttons = QGridLayout()
        self.save_button = self._button(tr("Save (Space)"), self._save)
        self.save_button.setMinimumHeight(40)
        buttons.addWidget(self.save_button, 0, 0, 1, 2)
        buttons.addWidget(self._button(tr("Retake (F5)"), lambda: self._save(retake=True), "F5"), 1, 0)
        buttons.addWidget(self._button(tr("Discard last (F8)"), self.station.discard_last, "F8"), 1, 1)
        buttons.addWidget(self._button(tr("Zero (F2)"), self.station.zero, "F2"), 2, 0)
        buttons.addWidget(self._button(tr("Tare (F3)"), self.station.tare, "F3"), 2, 1)
        panel = QWidget()
        width_px = max(round(PANEL_WIDTH_EM * self.fontMetrics().height()), self.switches.sizeHint().width() + 6)
        panel.setFixedWidth(width_px)
        right = QVBoxLayout(panel)
        right.setContentsMargins(6, 0, 0, 0)
        right.addWidget(self.readout)
        right.addWidget(self.details)
        right.addLayout(buttons)
        right.addWidget(self.typed)
        right.addWidget(self.switches)
        right.addWidget(self.day, 1)
        left = QVBoxLayout()
        left.addWidget(self.live, 1)
        left.addWidget(self.tag)
        left.addWidget(self.fields)
        left.addWidget(self.recent)
        layout = QHBoxLayout(self)
        layout.addLayout(left, 1)
        layout.addWidget(panel)

    def _button(self, text: str, action: Callable[[], None], key: str = "") -> QPushButton:
        made = button(text, action)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setMinimumHeight(32)
        if key:
            QShortcut(QKeySequence(key), self, action, autoRepeat=False)
        return made

    def _step(self) -> None:
        self.station.step()
        if self.technician:
            self.technician.step()

    def _finish_typing(self) -> None:
        QTimer.singleShot(0, self, self.setFocus)  # once the Enter key has gone by

    def _note_typing(self, text: str) -> None:
        if not text:
            self._typing_since_s = None
        elif len(text) == 1 or self._typing_since_s is None:
            self._typing_since_s = self.workspace.clock.now_s()

    def _keep_message(self) -> None:
        self._passing_problem = False

    def _save(self, retake: bool = False) -> None:
        self.keyboard.release()
        text = self.typed.text().strip()
        try:
            self.station.save(parse_mass_g(text) if text else None, self._typing_since_s, retake)
        except UserError as error:
            self.workspace.problem.emit(str(error))
            return
        self.typed.clear()
        if self.station.view.mass_g is not None or not text:
            self.setFocus()

    def _refresh(self) -> None:
        while self.station.events:
            self._show_event(self.station.events.popleft())
        view, warning = self.station.view, ""
        if self._passing_problem and view.state not in AFTER_SAVING:
            self._passing_problem = False
            self.workspace.problem_over.emit()
        typing, settings = self._typing, self.workspace.settings
        # A fish must not be saved under half of a group's name, nor ahead of a weight that is being typed.
        self.station.hands_free = settings.hands_free and not (typing or self.typed.text() or self.keyboard.busy)
        self.station.wait_for_tag = settings.wait_for_tag
        if decision := self.tag.show_view(view):
            self.tones.play(Sound.KEEP if decision is Decision.KEEP else Sound.CULL)
        self.switches.watch_recorder()
        if typing:
            warning = tr("Press Enter when you have finished typing.")
        elif not self.isActiveWindow() and (view.state in (Word.READY, Word.NO_TAG) or not self.station.hands_free):
            warning = tr("Another window has the keyboard. Click here before you press the key.")
        self.readout.show_view(view, self._last, warning)
        self.tones.follow(view.state, self.workspace.clock.now_s())
        if (
            view.state is Word.CAMERA_MOVED
            and self._lens_px
            and not self.study.calibrations.newest_key(bool(self.workspace.rig))
        ):
            self._lens_px = None
            self.workspace.calibration_changed.emit()

    def _show_event(self, event: Event) -> None:
        match event:
            case Refused(reason, until_lifted):
                self.tones.play(Sound.LOST)
                self.workspace.problem.emit(reason)
                self._passing_problem = until_lifted
                return
            case Noted(text):
                self.workspace.notice.emit(text)
            case Detailed(fish_id, details):
                values = ", ".join(worded(*detail) for detail in details.items())
                self.workspace.notice.emit(": ".join([fish_id or tr("This fish"), values]))
            case Saved(record, replaced, at_s, pixels, empty_plate):
                self.tones.play(Sound.RETAKE if fault_words(record.flags) else Sound.SAVED)
                if pixels is not None:
                    self.workspace.suggest_in_background(record.key, pixels, empty_plate)
                self.day.add(record)
                self._last = record
                self.workspace.problem_over.emit()
                if replaced:
                    text = tr(
                        "Retaken: {id} now has a new photo and {new_g:g} g in place of {old_g:g} g. "
                        "F8 brings the earlier ones back; later, restore them from the bin on the Data page."
                    )
                    self.workspace.notice.emit(text.format(id=replaced.id, new_g=record.mass_g, old_g=replaced.mass_g))
                else:
                    self._pace.add(at_s)
            case Discarded(_, restored) if restored:
                text = tr("The retake is in the bin, and {id} has its earlier photo and {mass_g:g} g again.")
                self.workspace.notice.emit(text.format(id=restored.id, mass_g=restored.mass_g))
            case Discarded(record):
                self._pace.count -= 1
                self.workspace.notice.emit(tr("{id} is in the bin. The Data page can restore it.").format(id=record.id))
        self.day.pace.setText(self._pace.words())
        if isinstance(event, Discarded):
            self.day.reload()
        self.details.refresh()
        self.recent.refresh()
        self.workspace.records_changed.emit()

    def _draw_guide(self, painter: QPainter, to_widget: QTransform) -> None:
        assert self.live.frame
        draw_guide(painter, to_widget, self.live.frame.size_px, self._lens_px)
