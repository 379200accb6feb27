"""The sheets of an Excel workbook, as rows of text."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.tables.layout import Texts, trimmed, without_blank_rows
from analysis.tables.rows import MAX_TABLE_BYTES, Row, require_modest
from analysis.tables.workbook_remarks import NO_REMARKS, Remarks, read_remarks
from analysis.tables.workbook_size import sheet_sizes
from analysis.tables.workbook_top import workbook_top
from analysis.text import read_bytes
from resources.messages import Progress, UserError, tr

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls")
MAX_UNPACKED_BYTES = 1_000_000_000

_Merged = Iterable[tuple[int, int, int]]  # the first row, the last row and the first column, from 0
_Loaded = tuple[str, list[list[Any]] | None, _Merged, Remarks]  # a hidden sheet has no cells


class Worksheet(NamedTuple):
    cells: list[list[Any]]  # a rectangle
    remarks: Remarks

    def rows(self) -> Iterator[Row]:
        return ((line, [*map(_text, row)]) for line, row in enumerate(self.cells, 1))

    def columns(self, first_line: int, width: int, progress: Progress) -> tuple[NDArray[np.int64], list[Texts]]:
        grid = np.array(self.cells[first_line - 1 :], object)
        progress(len(grid), 0)
        return without_blank_rows([_column(grid[:, place]) for place in range(width)], first_line)


def read_worksheets(path: Path, most_rows: int | None = None) -> dict[str, Worksheet | None]:
    """By name; None for a hidden sheet. The contents tell the format, since files get renamed."""
    from python_calamine import CalamineError
    from xlrd import XLRDError
    from xlrd.compdoc import CompDocError

    data = read_bytes(path, MAX_TABLE_BYTES)
    try:
        sheets = list(_new_sheets(data, path, most_rows) if data.startswith(b"PK") else _old_sheets(data))
    except BaseException as error:
        damaged = (CalamineError, XLRDError, CompDocError, zipfile.BadZipFile, zlib.error, struct.error, EOFError)
        unchecked = OSError, RuntimeError, ValueError, LookupError, AssertionError, TypeError, OverflowError
        # A panic in calamine is no Exception, and its class cannot be imported.
        if not isinstance(error, damaged + unchecked) and type(error).__name__ != "PanicException":
            raise
        raise UserError(
            tr("{path} is damaged, has a password or is no workbook. Save it again as .xlsx or .csv.").format(path=path)
        ) from error
    return {
        name: None if cells is None else Worksheet(_unmerged(cells, merged), remarks)
        for name, cells, merged, remarks in sheets
    }


def _unmerged(cells: list[list[Any]], merged: _Merged) -> list[list[Any]]:
    """A merged cell gives its value to each row that it covers."""
    for first, last, column in merged:
        for row in cells[first + 1 : last + 1]:
            if column < len(row):
                row[column] = cells[first][column]
    return cells


def _column(cells: NDArray[np.object_]) -> Texts:
    """Numbers stay floats, since writing them out and reading them again takes longer than loading the sheet."""
    values = cells.tolist()
    kinds = set(map(type, values))
    if kinds == {str}:
        return trimmed(values)
    if kinds <= {float, str}:
        filled = cells != "" if str in kinds else np.ones(len(cells), bool)
        if str not in kinds or str not in set(map(type, cells[filled].tolist())):
            numbers = np.where(filled, cells, np.nan).astype(float)
            if np.isfinite(numbers[filled]).all():
                return numbers
    return trimmed([*map(_text, values)])


def _text(cell: object) -> str:
    if isinstance(cell, datetime):
        return cell.isoformat(" ")[:19].removesuffix(" 00:00:00")
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _new_sheets(data: bytes, path: Path, most_rows: int | None) -> Iterator[_Loaded]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.lower().endswith("workbook.xml") for name in archive.namelist()):
            raise zipfile.BadZipFile(path)  # calamine would also load other formats, whose size is not known
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large_unpacked(path, MAX_UNPACKED_BYTES)
        remarks = read_remarks(archive)
        data = workbook_top(archive, most_rows) if most_rows else data
    has_merged_cells = _require_modest_sheets(data, path)
    book = load_workbook(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            yield about.name, None, (), NO_REMARKS
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merged_cells)
            ranges = sheet.merged_cell_ranges if has_merged_cells else None
            merged = [(top, bottom, left) for (top, left), (bottom, _) in ranges or ()]
            yield about.name, sheet.to_python(skip_empty_area=False), merged, remarks.get(about.name, NO_REMARKS)


def _old_sheets(data: bytes) -> Iterator[_Loaded]:
    """calamine fails on an .xls sheet that holds a drawing, or takes a chart's numbers for cells."""
    import xlrd

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE and 1 <= cell.value < 2_900_000:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    book = xlrd.open_workbook(file_contents=data or b" ", formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        cells = None if sheet.visibility else [list(map(value, row)) for row in sheet.get_rows()]
        comments = {(row + 1, column): " ".join(one.text.split()) for (row, column), one in sheet.cell_note_map.items()}
        merged = [(top, end - 1, left) for top, end, left, _ in sheet.merged_cells]
        yield sheet.name, cells, merged, Remarks(comments, {})


def _require_modest_sheets(data: bytes, path: Path) -> bool:
    """Returns whether any cells are merged, since looking for them reads each sheet twice."""
    has_merged_cells = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for size in sheet_sizes(archive):
            require_modest(path, size.rows, size.columns)
            has_merged_cells |= size.has_merged_cells
            if size.text_bytes > MAX_TABLE_BYTES:
                raise _too_large_unpacked(path, MAX_TABLE_BYTES)
    return has_merged_cells


def _too_large_unpacked(path: Path, max_bytes: int) -> UserError:
    return UserError(
        tr("{path} unpacks to over {megabytes} MB. Delete unused sheets and long texts, or split it.").format(
            path=path, megabytes=max_bytes // 10**6
        )
    )
