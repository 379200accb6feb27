"""What is entered once: the group, the operator and the next id."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCompleter, QFormLayout, QLineEdit, QWidget

from app.gui.workspace import Workspace
from app.station.station import Station
from app.study.store import Study
from resources.messages import tr


class Details(QWidget):
    finished = Signal()

    def __init__(self, workspace: Workspace, study: Study, station: Station) -> None:
        super().__init__()
        self._workspace, self._study, self._station = workspace, study, station
        last = study.records.last(1)
        self.group = QLineEdit(last[0].group if last else "", placeholderText=tr("none"))
        self.operator = QLineEdit(placeholderText=tr("your name"))
        self.next_id = QLineEdit()
        font = self.group.font()
        font.setPointSizeF(font.pointSizeF() * 2.6)
        font.setBold(True)
        self.group.setFont(font)
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for title, field in ((tr("Group"), self.group), (tr("Operator"), self.operator), (tr("Next id"), self.next_id)):
            field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            field.returnPressed.connect(self.finished)
            layout.addRow(title, field)
        station.group = self.group.text()
        self.group.textChanged.connect(lambda text: setattr(station, "group", text.strip()))
        self.operator.textChanged.connect(lambda text: setattr(station, "operator", text.strip()))
        self.operator.editingFinished.connect(self._remember_operator)
        self.next_id.editingFinished.connect(self._set_next_id)

    def enter(self) -> None:
        self.operator.setText(self._workspace.settings.operator)
        self._workspace.tasks.run_in_order(self._study.fish.groups, self._offer_groups)
        self.refresh_next_id()

    def refresh_next_id(self) -> None:
        self._workspace.tasks.run_in_order(self._study.fish.next_id, self._show_next_id)

    def _show_next_id(self, fish_id: str) -> None:
        if not self.next_id.isModified():
            self.next_id.setText(fish_id)

    def _offer_groups(self, groups: list[str]) -> None:
        completer = QCompleter(groups, self.group)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.group.setCompleter(completer)

    def _remember_operator(self) -> None:
        if self._workspace.study and self._workspace.settings.operator != self._station.operator:
            self._workspace.settings.operator = self._station.operator
            self._workspace.save_settings()

    def _set_next_id(self) -> None:
        if self._workspace.study and self.next_id.isModified():
            fish_id = self.next_id.text().strip()
            self.next_id.setModified(False)
            self._workspace.tasks.run_in_order(lambda: self._study.fish.set_next_id(fish_id))
            self.refresh_next_id()
