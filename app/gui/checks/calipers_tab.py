"""Typing caliper readings, and taking the thickness ratio from them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from analysis.breeding.titles import spelled_out
from app.gui.checks.parts import TextTable, bias_cells, bias_headers, number
from app.gui.tasks import explain
from app.gui.widgets.labels import Label, plain_tooltip
from app.gui.workspace import Workspace
from app.study.quality.calipers import (
    RATIO_RANGE,
    THICKNESS,
    CaliperCheck,
    check_calipers,
    find_record,
    set_reading,
    set_thickness_ratio,
)
from app.study.store import Study
from resources.messages import tr
from resources.protocol_texts import trait_label


class CalipersTab(QWidget):
    def __init__(self, workspace: Workspace, study: Study) -> None:
        super().__init__()
        self._workspace, self._study = workspace, study
        self._added: tuple[int, ...] = ()
        self._check: CaliperCheck | None = None
        self._refused = False
        self.fish = QLineEdit(placeholderText=tr("Id or tag; empty for the last fish"), maxLength=200)
        self.add = QPushButton(tr("Add the fish"))
        self.readings = QTableWidget()
        self.readings.verticalHeader().hide()
        self.biases = TextTable()
        self.ratio = Label(wrap=True)
        self.use, self.undo = QPushButton(tr("Use the calipers' ratio")), QPushButton()
        self._lay_out()
        self.fish.returnPressed.connect(self._add_fish)
        self.add.clicked.connect(self._add_fish)
        self.readings.itemChanged.connect(self._store)
        self.use.clicked.connect(lambda: self._set_ratio(self._check.ratio if self._check else None))
        self.undo.clicked.connect(lambda: self._set_ratio(self._check.earlier_ratio if self._check else None))

    def refresh(self) -> None:
        self._workspace.tasks.run_in_order(partial(check_calipers, self._study, self._added), self._show)

    def _lay_out(self) -> None:
        about = tr(
            "Measure five or more marked fish with calipers, and type the millimetres. Thickness is the body's "
            "greatest width, from side to side. Leave empty what you did not measure."
        )
        adding, setting, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        adding.addWidget(self.fish, 1)
        adding.addWidget(self.add)
        adding.addStretch(2)
        for widget in (self.ratio, self.use, self.undo):
            setting.addWidget(widget, stretch=widget is self.ratio)
        column.addWidget(Label(about, wrap=True))
        column.addLayout(adding)
        column.addWidget(self.readings)
        column.addLayout(setting)
        column.addWidget(Label(tr("Bias: the station less the calipers"), bold=True))
        column.addWidget(self.biases)

    def _add_fish(self) -> None:
        def show(check: CaliperCheck, key: int) -> None:
            self._show(check)
            self.readings.setCurrentCell([record.key for record in check.records].index(key), 1)
            self.readings.setFocus()

        def found(key: int) -> None:
            self._added += (key,)
            self.fish.clear()
            self._forgive()
            tasks.run_in_order(partial(check_calipers, self._study, self._added), partial(show, key=key))

        tasks = self._workspace.tasks
        tasks.run_in_order(partial(find_record, self._study, self.fish.text()), found, self._refuse)

    def _store(self, item: QTableWidgetItem) -> None:
        assert self._check
        key, trait = self._check.records[item.row()].key, list(self._check.typed_mm)[item.column() - 1]
        self._added += (key,)  # its row stays while it is being retyped
        self._change(partial(set_reading, self._study, key, trait, item.text()), self._forgive)

    def _set_ratio(self, ratio: float | None) -> None:
        def told() -> None:
            self._workspace.records_changed.emit()
            text = tr("The thickness ratio is now {ratio:g}, for every calibrated fish of the study.")
            self._workspace.notice.emit(text.format(ratio=ratio))

        if ratio is not None:
            self.use.setEnabled(False)
            self.undo.setEnabled(False)
            self._change(partial(set_thickness_ratio, self._study, ratio), told)

    def _change(self, write: Callable[[], None], done: Callable[[], None]) -> None:
        self._workspace.tasks.run_in_order(write, lambda _: done(), self._refuse)
        self.refresh()

    def _refuse(self, error: BaseException) -> None:
        self._refused = True
        self._workspace.problem.emit(explain(error))

    def _forgive(self) -> None:
        if self._refused:
            self._refused = False
            self._workspace.problem_over.emit()

    def _show(self, check: CaliperCheck) -> None:
        self._check = check
        self._show_readings(check)
        titles = spelled_out(self._study.protocol)
        rows = [[titles.get(trait, trait), *bias_cells(bias)] for trait, bias in check.biases.items()]
        self.biases.show_rows([tr("Trait"), *bias_headers("mm")], rows)
        thickness = self._study.protocol.thickness
        self.use.setVisible(thickness is not None)
        self.undo.setVisible(thickness is not None and check.earlier_ratio is not None)
        if thickness is None:
            self.ratio.setText(tr("This study's protocol takes fish as flat, so it has no thickness ratio."))
            return
        texts = [
            tr("The study takes thickness as {ratio:g} × {trait}.").format(ratio=thickness.ratio, trait=thickness.of)
        ]
        if check.ratio is not None:
            text = tr("The calipers give {ratio:g} ({count} fish, from {least:.2f} to {most:.2f}).")
            ratios = check.ratios
            texts.append(text.format(ratio=check.ratio, count=len(ratios), least=ratios.min(), most=ratios.max()))
        self.ratio.setText(" ".join(texts))
        self.use.setEnabled(check.ratio != thickness.ratio and RATIO_RANGE[0] <= (check.ratio or 0) <= RATIO_RANGE[1])
        self.undo.setEnabled(True)
        self.undo.setText(tr("Back to {ratio:g}").format(ratio=check.earlier_ratio or 0))

    def _show_readings(self, check: CaliperCheck) -> None:
        """Cells are changed in place, so that typing in the next one goes on undisturbed."""
        table = self.readings
        table.blockSignals(True)
        table.setRowCount(len(check.records))
        table.setColumnCount(1 + len(check.typed_mm))
        titles = spelled_out(self._study.protocol) | {THICKNESS: tr("Thickness")}
        table.setHorizontalHeaderLabels([tr("Id"), *(titles.get(name, name) for name in check.typed_mm)])
        for row, record in enumerate(check.records):
            self._cell(row, 0, record.id).setFlags(Qt.ItemFlag.ItemIsEnabled)
            for column, typed in enumerate(check.typed_mm.values(), 1):
                self._cell(row, column, number(typed[row], "g"))
        for column, name in enumerate(check.typed_mm, 1):
            if (trait := self._study.protocol.trait.get(name)) and (header := table.horizontalHeaderItem(column)):
                header.setToolTip(plain_tooltip(trait_label(name, trait.label)))
        table.resizeColumnToContents(0)
        table.blockSignals(False)

    def _cell(self, row: int, column: int, text: str) -> QTableWidgetItem:
        item = self.readings.item(row, column)
        if item is None:
            item = QTableWidgetItem()
            self.readings.setItem(row, column, item)
        item.setText(text)
        return item
