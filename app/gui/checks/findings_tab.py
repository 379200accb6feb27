"""The fish that need a look. A click opens one."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QGridLayout

from analysis.quality.findings import kind_titles
from app.gui.checks.parts import ReportTab, Rows, TextTable
from app.gui.widgets.labels import Badge, Label, Tone
from app.gui.workspace import Workspace
from app.study.quality.checking import check_study, group_warnings
from app.study.store import Study
from resources.messages import Progress, tr


class _Found(NamedTuple):
    """Without the records, which the UI thread would be long in freeing."""

    checked: int
    keys: list[int]
    rows: Rows
    notes: list[str]
    warnings: list[str]


class FindingsTab(ReportTab):
    def __init__(self, workspace: Workspace, study: Study) -> None:
        super().__init__(workspace, study)
        self.warnings = Badge()
        self.warnings.hide()
        self.notes = Label(wrap=True)
        self.table = TextTable()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setMaximumSectionSize(-1)
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.table.clicked.connect(self._open)
        for key in ("Return", "Enter"):
            shortcut = QShortcut(key, self.table, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(lambda: self._open(self.table.currentIndex()))
        self._keys: list[int] = []
        grid = QGridLayout(self)
        grid.addWidget(self.verdict, 0, 0)
        grid.addWidget(self.again, 0, 1)
        for row, widget in enumerate((self.warnings, self.table, self.notes), 1):
            grid.addWidget(widget, row, 0, 1, 2)
        grid.setColumnStretch(0, 1)

    def work(self, progress: Progress) -> _Found:
        check, titles = check_study(self.study, progress), kind_titles()
        rows = [
            (check.records[one.row].id, check.records[one.row].taken_at[:10], titles[one.kind], one.text)
            for one in check.findings
        ]
        keys = [check.records[one.row].key for one in check.findings]
        return _Found(len(check.records), keys, rows, check.notes, group_warnings(self.study))

    def show_result(self, result: _Found) -> None:
        count, self._keys, rows, notes, warnings = result
        place = self.table.currentIndex().row()
        self.table.show_rows([tr("Id"), tr("Measured"), tr("Check"), tr("What to look at")], rows)
        self.table.selectRow(min(place, len(self._keys) - 1))
        if self._keys:
            text = tr("{flagged} of {count} measurements need a look. Click one to open its fish.")
            self.verdict.say(Tone.WARNING, text.format(flagged=len(set(self._keys)), count=count))
        elif count:
            self.verdict.say(Tone.GOOD, tr("Nothing odd was found. Measurements checked: {count}.").format(count=count))
        else:
            self.verdict.say(Tone.NEUTRAL, tr("There is nothing to check yet. Capture or import some fish."))
        self.notes.setText(" ".join(notes))
        self.warnings.say(Tone.WARNING, "\n".join(warnings))
        self.warnings.setVisible(bool(warnings))

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.workspace.record_requested.emit(self._keys[index.row()])
