"""Everything that the page can do, in one list, and the tool bar and context menu made from it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QWidget

from resources.messages import tr

if TYPE_CHECKING:
    from app.gui.data.page import DataPage

_Key = QKeySequence.StandardKey


class Action(NamedTuple):
    text: str
    run: Callable[[], object]
    menu: str = ""  # without one, it has a button of its own
    keys: _Key | str = ""
    on_selection: bool = False  # needs a selection, and is in the context menu
    enabled: Callable[[], bool] = lambda: True
    shown: Callable[[], bool] = lambda: True


def page_actions(page: "DataPage") -> dict[str, Action]:
    files, fish, history = page.transfers, page.commands, page.history
    protocol = page.protocol
    importing, exporting, selected, study = tr("Import"), tr("Export"), tr("Selected fish"), tr("Study")

    def in_bin() -> bool:
        return page.shown.binned

    def in_use() -> bool:
        return not page.shown.binned

    def export_selection() -> None:
        files.ask_export(page.table.selected_keys())

    return {
        "import_files": Action(tr("Photos, TPS files or tables…"), files.ask_files, importing, "Ctrl+I"),
        "import_folder": Action(tr("A folder…"), files.ask_folder, importing),
        "export_all": Action(tr("Export all fish…"), files.ask_export, exporting, "Ctrl+E"),
        "export_selection": Action(tr("Export the selection…"), export_selection, exporting, "", True, in_use),
        "mark": Action(tr("Open in Mark"), fish.open_on_mark_page, "", "Ctrl+M", True, in_use),
        "set_detail": Action(tr("Set group or detail…"), fish.ask_detail, "", "Ctrl+G", True),
        "assign_scale": Action(tr("Assign a calibration or a scale…"), fish.ask_scale, selected, "", True),
        "name_unit": Action(tr("Name the unit of a TPS scale…"), fish.ask_unit, selected, "", True),
        "set_day": Action(tr("Set the day of measuring…"), fish.ask_day, selected, "", True),
        "same_fish": Action(tr("Same fish as…"), fish.ask_same_fish, selected, "", True, in_use),
        "separate": Action(tr("Separate from its fish"), fish.separate, selected, "", True, in_use),
        "copy": Action(tr("Copy for a spreadsheet"), fish.copy, selected, _Key.Copy, True),
        "bin": Action(tr("Move to the bin"), lambda: fish.set_binned(True), "", _Key.Delete, True, shown=in_use),
        "restore": Action(tr("Restore"), lambda: fish.set_binned(False), "", "", True, shown=in_bin),
        "undo": Action(tr("Undo"), history.undo, "", _Key.Undo, enabled=lambda: history.can_undo),
        "redo": Action(tr("Redo"), history.redo, "", _Key.Redo, enabled=lambda: history.can_redo),
        "check": Action(tr("Check the study"), files.check, study),
        "add_landmark": Action(tr("Add a landmark…"), protocol.ask_landmark, study),
        "add_distance": Action(tr("Add a distance…"), protocol.ask_distance, study),
        "add_ratio": Action(tr("Add a ratio…"), protocol.ask_ratio, study),
        "shipped_protocol": Action(tr("Use a built-in protocol…"), protocol.ask_shipped, study),
        "view_protocol": Action(tr("View the protocol"), files.view_protocol, study),
        "save_protocol": Action(tr("Save a copy of the protocol…"), files.save_protocol, study),
        "replace_protocol": Action(tr("Replace the protocol…"), files.replace_protocol, study),
    }


class ActionBar(QWidget):
    def __init__(self, page: "DataPage") -> None:
        super().__init__()
        self._table = page.table
        self._listed = page_actions(page)
        self.named: dict[str, QAction] = {}
        self._buttons: dict[str, QPushButton] = {}
        self.context_menu = QMenu(self)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        menus: dict[str, QMenu] = {}
        for name, listed in self._listed.items():
            action = self.named[name] = QAction(listed.text, page)
            action.setShortcuts(listed.keys if isinstance(listed.keys, _Key) else [QKeySequence(listed.keys)])
            action.triggered.connect(lambda _=False, run=listed.run: self._run(run))
            (page.table if listed.on_selection else page).addAction(action)
            if listed.on_selection:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)  # text boxes need Del and Ctrl+C
                self.context_menu.addAction(action)
            if not listed.menu:
                button = self._buttons[name] = _add_button(row, listed.text)
                button.setToolTip(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
                button.clicked.connect(action.trigger)
                continue
            if listed.menu not in menus:
                menus[listed.menu] = QMenu(self)
                _add_button(row, listed.menu).setMenu(menus[listed.menu])
            menus[listed.menu].addAction(action)
        row.addStretch()

    def refresh(self) -> None:
        selected = self._table.selectionModel().hasSelection()
        for name, listed in self._listed.items():
            enabled = listed.shown() and listed.enabled() and (selected or not listed.on_selection)
            self.named[name].setVisible(listed.shown())
            self.named[name].setEnabled(enabled)
            if button := self._buttons.get(name):
                button.setVisible(listed.shown())
                button.setEnabled(enabled)

    def _run(self, run: Callable[[], object]) -> None:
        self._table.finish_editing()
        run()


def _add_button(row: QHBoxLayout, text: str) -> QPushButton:
    button = QPushButton(text)
    button.setMinimumHeight(32)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard with the table
    row.addWidget(button)
    return button
