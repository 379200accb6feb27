"""The Data page: every fish of the study in one table."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout

from app.gui.data.actions import Action, ActionBar
from app.gui.data.columns import ColumnsForm, FieldForm, usually_hidden
from app.gui.data.filters import FilterBar
from app.gui.data.finder import Finder, Found
from app.gui.data.history import History
from app.gui.data.model import PHOTO, RecordModel
from app.gui.data.protocol import ProtocolCommands
from app.gui.data.report import ReportPanel
from app.gui.data.selection import SelectionCommands
from app.gui.data.table import THUMBNAIL_SIZE, RecordTable
from app.gui.data.transfers import Transfers
from app.gui.page import Page
from app.gui.widgets.labels import Label
from app.gui.widgets.thumbnails import Thumbnails
from app.gui.workspace import Workspace
from app.study.measurements.listing import Query
from resources.messages import UserError, tr


class DataPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.shown = Query()
        self._total = self._fish_count = 0
        self._to_reveal: list[int] = []
        self._in_front = False
        self._has_pictures = True
        tasks = workspace.tasks
        self.records = RecordModel(self, tasks, self.study)
        self._thumbnails = Thumbnails(self, tasks, self.study.photos, THUMBNAIL_SIZE * self.devicePixelRatioF())
        self._finder = Finder(self, tasks, self.study)
        self.table = RecordTable(self.records, self._thumbnails)
        self.filters = FilterBar()
        self.report = ReportPanel()
        self.history = History(self, workspace)
        self.commands = SelectionCommands(self, self.table, self.history)
        self.transfers = Transfers(self, self.history, self.report, self._reveal)
        self.protocol = ProtocolCommands(self, self.history)
        self.bar = ActionBar(self, self.table, _actions(self))
        self.hint = Label(size=1.3, wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.hide()
        QVBoxLayout(self.table.viewport()).addWidget(self.hint)
        layout = QVBoxLayout(self)
        for widget in (self.bar, self.filters, self.table, self.report):
            layout.addWidget(widget, stretch=int(widget is self.table))
        self.setAcceptDrops(True)
        self._connect()

    def enter(self) -> None:
        self._in_front = True
        self._thumbnails.retry_unreadable()
        self.table.setFocus()
        self._refresh()

    def leave(self) -> None:
        self.table.finish_editing()
        self._in_front = False
        self._finder.stop()
        self.report.hide()

    def ask_columns(self) -> None:
        def keep() -> None:
            self.workspace.settings.hidden_columns = None if set(form.hidden) == usual else form.hidden
            self.workspace.save_settings()
            self._hide_columns()

        known = self.records.columns
        usual = usually_hidden(known, self._has_pictures)
        form = ColumnsForm(self, known, known.keys() - self.table.shown_names, usual)
        form.ask(tr("Show these"), keep)

    def ask_field(self) -> None:
        def add() -> None:
            answer = form.answer()
            if not answer[0] or answer[0] in (*self.records.columns, PHOTO):
                raise UserError(tr("Type a name that no column has yet."))
            added = self.workspace.records_changed
            self.workspace.tasks.run_in_order(lambda: self.study.fields.add(*answer), lambda _: added.emit())

        form = FieldForm(self)
        form.ask(tr("Add"), add)

    def _hide_columns(self) -> None:
        hidden = self.workspace.settings.hidden_columns
        names = usually_hidden(self.records.columns, self._has_pictures) if hidden is None else set(hidden)
        self.table.hide_columns(names if self._has_pictures else names | {PHOTO})

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            self._accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self._accept_as_copy(event)
        self.transfers.offer_import([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    @staticmethod
    def _accept_as_copy(event: QDropEvent) -> None:
        """After a move, the file manager would delete the originals."""
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _connect(self) -> None:
        table = self.table
        self.workspace.records_changed.connect(self._refresh)
        self.workspace.suggested.connect(self._show_outline)
        self.filters.changed.connect(self._ask)
        table.horizontalHeader().sortIndicatorChanged.connect(self._ask)
        self._finder.found.connect(self._show_found)
        for signal in (self._finder.progressed, table.selection_changed, self.history.changed):
            signal.connect(self._show_state)
        table.cell_edited.connect(self.commands.edit_cell)
        table.open_requested.connect(self.commands.open_on_mark_page)
        table.selection_dropped.connect(
            lambda: self.workspace.notice.emit(tr("The selection was too scattered in this order and was cleared."))
        )
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(
            lambda point: self.bar.context_menu.popup(table.viewport().mapToGlobal(point))
        )
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.filters.search.setFocus)

    def _reveal(self, keys: list[int]) -> None:
        """Select these records and scroll to them, once the table has been read again."""
        self.filters.clear()
        self._to_reveal = keys

    def _refresh(self) -> None:
        if self._in_front:
            self._finder.stop()
            self.records.read_again()
            self._ask()

    def _show_outline(self) -> None:
        """The rows on screen only: sorting anew for each photo would keep a large study busy."""
        if self._in_front:
            self.records.read_again()

    def _ask(self) -> None:
        if self._in_front:
            self._finder.ask(self._query())

    def _query(self) -> Query:
        header = self.table.horizontalHeader()
        sort_by = dict(enumerate(self.records.names)).get(header.sortIndicatorSection(), "")
        return self.filters.query(sort_by, header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder)

    def _show_found(self, found: Found) -> None:
        same_question = found.query == self.shown
        self.shown, self._total = found.query, len(found.listing)
        self._fish_count = found.listing.fish_count
        self.filters.set_groups(found.groups)
        self.records.offer_columns(found.listing.columns)
        self._has_pictures = found.has_pictures
        self.table.show_keys(found.keys, keep_scroll=same_question)
        self.filters.set_columns({name: column.title for name, column in self.records.columns.items()})
        self._hide_columns()
        if self._to_reveal:
            self.table.reveal(self._to_reveal)
            self._to_reveal = []
        self.hint.setText(self._what_next())
        self.hint.setVisible(not len(found.keys))
        self._show_state()
        if self._query().sort_by != found.query.sort_by:  # a new protocol has moved the columns
            self._ask()

    def _what_next(self) -> str:
        if self._total:
            return tr("No fish matches. Clear the search, or choose another group or flag.")
        if self.shown.binned:
            return tr("The bin is empty. Untick “Show the bin” to see the study's fish.")
        return tr(
            "No fish yet.\nWeigh some on the Capture page, or drop photos, landmarks or last year's workbook here."
        )

    def _show_state(self) -> None:
        self.bar.refresh()
        count = tr("{total} fish") if len(self.records.keys) == self._total else tr("{shown} of {total} fish")
        if self._fish_count != self._total:
            count = tr("{shown} of {total} measurements, {fish} fish in all")
        parts = [count.format(shown=len(self.records.keys), total=self._total, fish=self._fish_count)]
        if selected := self.table.selected_count():
            parts.append(tr("{count} selected").format(count=selected))
        if self._finder.busy:
            parts = [tr("Reading… {percent}%").format(percent=self._finder.percent)]
        self.filters.count.setText(", ".join(parts))


def _actions(page: DataPage) -> dict[str, Action]:
    files, fish, history = page.transfers, page.commands, page.history
    protocol = page.protocol
    importing, exporting, selected = tr("Import"), tr("Export"), tr("Selected fish")
    columns, traits = tr("Columns"), tr("Protocol")

    def in_bin() -> bool:
        return page.shown.binned

    def in_use() -> bool:
        return not page.shown.binned

    def export_shown() -> None:
        files.ask_export(page.records.keys.tolist(), page.table.shown_names)

    def export_selection() -> None:
        files.ask_export(page.table.selected_keys())

    return {
        "import_files": Action(tr("Photos, landmarks or tables…"), files.ask_files, importing, "Ctrl+I"),
        "import_folder": Action(tr("A folder…"), files.ask_folder, importing),
        "export_all": Action(tr("Export all fish…"), files.ask_export, exporting, "Ctrl+E"),
        "export_shown": Action(tr("Export the rows and columns shown…"), export_shown, exporting, enabled=in_use),
        "export_selection": Action(tr("Export the selection…"), export_selection, exporting, "", True, in_use),
        "mark": Action(tr("Open in Mark"), fish.open_on_mark_page, "", "Ctrl+M", True, in_use),
        "set_detail": Action(tr("Set group or detail…"), fish.ask_detail, "", "Ctrl+G", True),
        "assign_scale": Action(tr("Assign a calibration or a scale…"), fish.ask_scale, selected, "", True),
        "name_unit": Action(tr("Name the unit of a TPS scale…"), fish.ask_unit, selected, "", True),
        "set_day": Action(tr("Set the day of measuring…"), fish.ask_day, selected, "", True),
        "same_fish": Action(tr("Same fish as…"), fish.ask_same_fish, selected, "", True, in_use),
        "separate": Action(tr("Separate from its fish"), fish.separate, selected, "", True, in_use),
        "copy": Action(tr("Copy for a spreadsheet"), fish.copy, selected, QKeySequence.StandardKey.Copy, True),
        "bin": Action(
            tr("Move to the bin"),
            lambda: fish.set_binned(True),
            "",
            QKeySequence.StandardKey.Delete,
            True,
            shown=in_use,
        ),
        "restore": Action(tr("Restore"), lambda: fish.set_binned(False), "", "", True, shown=in_bin),
        "undo": Action(tr("Undo"), history.undo, "", QKeySequence.StandardKey.Undo, enabled=lambda: history.can_undo),
        "redo": Action(tr("Redo"), history.redo, "", QKeySequence.StandardKey.Redo, enabled=lambda: history.can_redo),
        "choose_columns": Action(tr("Choose the columns to show…"), page.ask_columns, columns),
        "add_field": Action(tr("Add a column of your own…"), page.ask_field, columns),
        "add_landmark": Action(tr("Add a landmark…"), protocol.ask_landmark, traits),
        "add_distance": Action(tr("Add a distance…"), protocol.ask_distance, traits),
        "add_ratio": Action(tr("Add a ratio…"), protocol.ask_ratio, traits),
        "shipped_protocol": Action(tr("Use a built-in protocol…"), protocol.ask_shipped, traits),
        "view_protocol": Action(tr("View the protocol"), files.view_protocol, traits),
        "save_protocol": Action(tr("Save a copy of the protocol…"), files.save_protocol, traits),
        "replace_protocol": Action(tr("Replace the protocol…"), files.replace_protocol, traits),
    }
