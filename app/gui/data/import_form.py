"""The import dialog. It shows how each table will be read, and what will change, before anything does."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QHeaderView,
    QPlainTextEdit,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from analysis.morphometry.protocol import read_protocol_text, shipped_protocols
from analysis.tables.headers import GRAMS
from app.gui.data.choice import choice, offer
from app.gui.data.dialogs import FileBox, Form, ScaleRows, group_box, protocol_filter, unit_box
from app.gui.page import Page
from app.gui.tasks import explain
from app.gui.widgets.labels import Badge, Label, Tone
from app.gui.widgets.parts import row, stack
from app.study.importing.files import ImportOptions, ImportReport, import_files, preview_tables
from app.study.importing.roles import COORDINATE, FIELD, Question, Role, role_titles, without_flags
from app.study.importing.tables import Reading
from calibration.model import Calibration
from resources.messages import Cancelled, Progress, UserError, tr

PAUSE_MS = 250
_READY = (Tone.GOOD, Tone.BUSY)
_MOST_COLUMNS = 300  # each takes two drop-down lists


class SheetPreview(QWidget):
    """A row for each column of the chosen sheet."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.columns: dict[str, str] = {}  # the roles that the user has chosen, by header
        self.header_lines: dict[str, int] = {}
        self.left_out: set[str] = set()
        self._readings: list[Reading] = []
        self.sheet, self.included = choice({}), QCheckBox(tr("Import this sheet"))
        self.header_line = QSpinBox(minimum=1, maximum=999)
        self.header_line.setKeyboardTracking(False)
        self.table = QTableWidget(0, 4)
        self.table.setHorizontalHeaderLabels([tr("Column"), tr("First values"), tr("Read as"), tr("Unit or order")])
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setDefaultSectionSize(200)
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.setMinimumSize(880, 250)
        top = row(self.sheet, self.included, Label(tr("Header on line")), self.header_line)
        top.insertStretch(2)
        stack(self, top, self.table)
        if layout := self.layout():
            layout.setContentsMargins(0, 0, 0, 0)
        self.sheet.currentIndexChanged.connect(self._show_sheet)
        self.included.clicked.connect(self._include)
        self.header_line.valueChanged.connect(self._move_header)

    @property
    def sheets(self) -> list[str]:
        """Empty while the user has left none out."""
        names = [one.table.sheet for one in self._readings if one.table.sheet and one.is_of_fish]
        if self.left_out and self.left_out >= set(names):
            raise UserError(tr("No sheet is left to import. Tick one."))
        return [name for name in names if name not in self.left_out] if self.left_out else []

    def show_readings(self, readings: list[Reading]) -> None:
        self._readings = readings
        offer(self.sheet, {place: reading.title for place, reading in enumerate(readings)})
        self.sheet.setVisible(len(readings) > 1)
        self._show_sheet()

    def _show_sheet(self) -> None:
        reading = self._readings[self.sheet.currentIndex()]
        table, scrolled = reading.table, self.table.verticalScrollBar().value()
        self.included.setVisible(len({one.table.source for one in self._readings}) == 1 < len(self._readings))
        self.included.setChecked(reading.is_of_fish and table.sheet not in self.left_out)
        self.included.setEnabled(reading.is_of_fish)
        with QSignalBlocker(self.header_line):
            self.header_line.setValue(table.header_line)
        roles = sorted(reading.roles.items(), key=lambda item: item[1].name == COORDINATE)[:_MOST_COLUMNS]
        self.table.setRowCount(len(roles))
        for place, (header, role) in enumerate(roles):
            first = ", ".join([cell[:30] for cell in dict.fromkeys(table.columns[header][:40].tolist()) if cell][:6])
            for column, text in enumerate((header, first)):
                self.table.setItem(place, column, QTableWidgetItem(text))
            self._show_role(place, header, role)
        self.table.verticalScrollBar().setValue(scrolled)

    def _show_role(self, place: int, header: str, role: Role) -> None:
        def choose(chosen: Role) -> None:
            self.columns[header] = str(chosen)
            self.changed.emit()

        titles = {name: title for name, title in role_titles().items() if name != COORDINATE or role.name == name}
        names, units = _Box(titles, role.name), _Box(_unit_titles(role), role.unit)
        names.activated.connect(lambda: choose(Role(names.currentData())))
        units.activated.connect(lambda: choose(Role(role.name, units.currentData())))
        self.table.setCellWidget(place, 2, names)
        has_unit = units.count() > 1 and (
            role.name != FIELD or self._readings[self.sheet.currentIndex()].has_dates(header)
        )
        self.table.setCellWidget(place, 3, units if has_unit else QWidget())

    def _include(self, included: bool) -> None:
        name = self._readings[self.sheet.currentIndex()].table.sheet
        self.left_out = self.left_out - {name} if included else self.left_out | {name}
        self.changed.emit()

    def _move_header(self, line: int) -> None:
        self.header_lines[self._readings[self.sheet.currentIndex()].table.sheet] = line
        self.columns.clear()
        self.changed.emit()


class _Box(QComboBox):
    def __init__(self, titles: dict[str, str], chosen: str) -> None:
        super().__init__(maxVisibleItems=24)
        offer(self, titles)
        self.setCurrentIndex(max(self.findData(chosen), 0))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the table must not change a role."""
        event.ignore()


def _unit_titles(role: Role) -> dict[str, str]:
    if role.name == "mass":
        unknown = {} if role.unit else {"": tr("Choose the unit…")}
        return unknown | {unit: tr("jin (500 g)") if unit == "jin" else unit for unit in GRAMS}
    orders = {"dmy": tr("day, month, year"), "mdy": tr("month, day, year"), "ymd": tr("year, month, day")}
    return {"": tr("as the dates show"), **orders} if role.name.endswith("date") or role.name == FIELD else {}


class ImportForm(Form):
    def __init__(
        self, page: Page, paths: list[Path], groups: list[str], calibrations: dict[str, int], needs_unit: bool
    ) -> None:
        about = tr("Import {name} and {count} more.") if len(paths) > 1 else tr("Import {name}.")
        super().__init__(page, tr("Import"), about.format(name=paths[0].name, count=len(paths) - 1))
        self._study, self._workspace, self._paths = page.study, page.workspace, paths
        self._question: object = None
        self.preview, self.group = SheetPreview(), group_box(groups)
        self.rows.addRow(self.preview)
        self.rows.setRowVisible(self.preview, False)
        self.rows.addRow(tr("Group"), self.group)
        self.scale = ScaleRows(self, calibrations, tr("The file's own scale") if needs_unit else tr("No scale yet"))
        self.unit = unit_box(tr("Not known: leave millimetres empty for now"))
        self.rows.addRow(tr("SCALE= is in"), self.unit)
        self.rows.setRowVisible(self.unit, needs_unit)
        shipped = {title: Path(name) for name, title in shipped_protocols().items()}
        self.protocol = FileBox({tr("The study's own"): None, **shipped}, tr("A protocol file…"), protocol_filter())
        self.rows.addRow(tr("Protocol"), self.protocol)
        self.outcome, self.notes = Badge(), QPlainTextEdit(readOnly=True)
        self.notes.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        for widget in (self.outcome, self.notes):
            self.rows.addRow(widget)
        pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        pause.timeout.connect(self._look)
        self.preview.changed.connect(self._look)
        boxes = self.scale.source, self.unit, self.protocol
        for signal in (self.group.editTextChanged, self.scale.mm_per_px.textChanged, *(one.activated for one in boxes)):
            signal.connect(lambda: pause.start())
        self.finished.connect(pause.stop)
        self._look()

    def done(self, result: int) -> None:
        self._question = None
        super().done(result)

    def work(self, dry_run: bool = False) -> Callable[[Progress], ImportReport]:
        """The import as it is now set, to be run on another thread."""
        study, paths, scale, protocol = self._study, self._paths, self.scale.answer(), self.protocol.currentData()
        options = ImportOptions(
            mm_per_px=scale if isinstance(scale, float) else None,
            scale_unit=self.unit.currentData(),
            group=self.group.currentText().strip(),
            operator=self._workspace.settings.operator,
            columns=dict(self.preview.columns),
            sheets=self.preview.sheets,
            header_lines=dict(self.preview.header_lines),
            dry_run=dry_run,
        )

        def run(progress: Progress) -> ImportReport:
            calibration = study.calibrations.get(scale) if isinstance(scale, int) else None
            read = replace(
                options,
                calibration=Calibration.load(scale) if isinstance(scale, Path) else calibration,
                protocol_text=read_protocol_text(protocol) if protocol else None,
            )
            return import_files(study, paths, read, progress)

        return run

    def _look(self) -> None:
        """First the top of each table, which is quick; then the whole import, rolled back."""
        question = self._question = object()
        tasks, study, paths = self._workspace.tasks, self._study, self._paths
        options = ImportOptions(columns=dict(self.preview.columns), header_lines=dict(self.preview.header_lines))

        def progress(done: int, total: int) -> None:
            if self._question is not question:
                raise Cancelled

        def show_tables(readings: list[Reading]) -> None:
            if self._question is question:
                self._show_tables(readings)
                try:
                    tasks.run(partial(self.work(dry_run=True), progress), show_outcome, fail)
                except UserError as error:
                    fail(error)

        def show_outcome(report: ImportReport) -> None:
            if self._question is question:
                self._say(Tone.GOOD, report.summary)
                self.notes.setPlainText(without_flags("\n".join(report.notes)))

        def fail(error: BaseException) -> None:
            if self._question is question:
                if isinstance(error, Question):
                    self._say(Tone.WARNING, tr("Answer this in the list of columns above:"))
                else:
                    self._say(Tone.BAD, tr("This cannot be imported yet:"))
                self.notes.setPlainText(without_flags(explain(error).replace(f"{paths[0].parent}{os.sep}", "")))

        self._say(Tone.BUSY, tr("Finding out what will change…"))
        tasks.run(lambda: preview_tables(study, paths, options), show_tables, fail)

    def _say(self, tone: Tone, text: str) -> None:
        self.outcome.say(tone, text)
        for buttons in self.findChildren(QDialogButtonBox):
            buttons.buttons()[0].setEnabled(tone in _READY)

    def _show_tables(self, readings: list[Reading]) -> None:
        if not readings:
            return
        first_time = not self.rows.isRowVisible(self.preview)
        self.preview.show_readings(readings)
        self.rows.setRowVisible(self.preview, True)
        has_points = any(role.name == COORDINATE for reading in readings for role in reading.roles.values())
        only_tables = len({reading.table.source for reading in readings}) == len(self._paths)
        for widget in (self.scale.source, self.protocol):
            self.rows.setRowVisible(widget, has_points or not only_tables)
        if first_time and (page := self.parentWidget()):
            spare_px = page.window().height() - self.sizeHint().height() - 80
            hidden_px = self.preview.table.verticalHeader().length() + 40 - self.preview.table.minimumHeight()
            self.resize(self.sizeHint().width(), self.sizeHint().height() + max(min(spare_px, hidden_px), 0))
            self.move(page.window().frameGeometry().center() - self.rect().center())

    def accept(self) -> None:
        """A refusal stays on screen, where a column's role can answer it."""
        if self.outcome.tone in _READY:
            super().accept()
