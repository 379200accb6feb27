"""A result table, however long."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QTableView

from app.gui.widgets.labels import plain_tooltip

if TYPE_CHECKING:
    from analysis.tables.sheet import Sheet

_WIDEST_COLUMN_PX = 520


class SheetView(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._model = _SheetModel(self)
        self.setModel(self._model)
        self.verticalHeader().hide()
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.horizontalHeader().setResizeContentsPrecision(100)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN_PX)

    def show_sheet(self, sheet: "Sheet") -> None:
        self._model.beginResetModel()
        self._model.sheet = sheet
        self._model.endResetModel()
        self.resizeColumnsToContents()


class _SheetModel(QAbstractTableModel):
    sheet: "Sheet | None" = None

    def rowCount(self, parent: Any = None) -> int:
        return len(self.sheet.rows) if self.sheet else 0

    def columnCount(self, parent: Any = None) -> int:
        return len(self.sheet.header) if self.sheet else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.sheet.header[section] if self.sheet and wanted else None

    def data(self, index: Any, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        assert self.sheet
        cell = self.sheet.rows[index.row()][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return str(cell)
        if role == Qt.ItemDataRole.ToolTipRole and isinstance(cell, str):
            return plain_tooltip(cell)
        if role == Qt.ItemDataRole.TextAlignmentRole and not isinstance(cell, str):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None
