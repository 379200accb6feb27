"""A result table, however long."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QTableView

from app.gui.widgets.labels import plain_tooltip

if TYPE_CHECKING:
    from analysis.tables.sheet import Sheet

_WIDEST_COLUMN_PX = 520
_CELLS_MEASURED = 1500
_ROWS_KEPT = 200

# Looked up once: Qt asks for these thousands of times a second.
DISPLAY, ALIGNMENT = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.TextAlignmentRole.value
TOOLTIP = Qt.ItemDataRole.ToolTipRole.value
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class SheetView(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._model = _SheetModel(self)
        self.setModel(self._model)
        self.verticalHeader().hide()
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN_PX)

    def show_sheet(self, sheet: "Sheet") -> None:
        self._model.show(sheet)
        self._fit_columns(sheet)

    def _fit_columns(self, sheet: "Sheet") -> None:
        """To the first rows. Qt's own fitting asks the model seven times for each cell, which takes seconds."""
        header, width_px = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        count = min(len(sheet.rows), 1 + _CELLS_MEASURED // max(1, len(sheet.header)))
        rows = [self._model.row(place) for place in range(count)]
        for column in range(len(sheet.header)):
            longest = sorted({str(row[column]) for row in rows}, key=lambda text: len(text.encode(errors="replace")))[
                -3:
            ]
            cells_px = max(map(width_px, longest), default=0) + width_px("00")
            header.resizeSection(
                column, min(max(cells_px, header.sectionSizeHint(column)), header.maximumSectionSize())
            )


class _SheetModel(QAbstractTableModel):
    sheet: "Sheet | None" = None
    _size = 0, 0

    def show(self, sheet: "Sheet") -> None:
        self.beginResetModel()
        self.sheet, self._size = sheet, (len(sheet.rows), len(sheet.header))
        self.row = lru_cache(_ROWS_KEPT)(sheet.rows.__getitem__)  # a sheet may make each row when asked for it
        self.endResetModel()

    def rowCount(self, parent: Any = None) -> int:
        return self._size[0]

    def columnCount(self, parent: Any = None) -> int:
        return self._size[1]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        wanted = role == DISPLAY and orientation == Qt.Orientation.Horizontal
        return self.sheet.header[section] if self.sheet and wanted else None

    def data(self, index: Any, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP, ALIGNMENT):
            return None
        cell = self.row(index.row())[index.column()]
        if role == DISPLAY:
            return str(cell)
        if isinstance(cell, str):
            return plain_tooltip(cell) if role == TOOLTIP else None
        return RIGHT if role == ALIGNMENT else None
