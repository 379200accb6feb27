"""The sheets of an Excel workbook, as rows of text."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from analysis.tables.rows import MAX_TABLE_BYTES, Row, require_modest
from analysis.tables.workbook_size import sheet_sizes
from analysis.tables.workbook_top import workbook_top
from analysis.text import read_bytes
from resources.messages import UserError, tr

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls")
MAX_UNPACKED_BYTES = 1_000_000_000

_Merged = Iterable[tuple[int, int, int]]  # the first row, the last row and the first column, from 0
_Worksheet = tuple[str, list[list[Any]] | None, _Merged]  # a hidden one has no cells


def read_worksheets(path: Path, most_rows: int | None = None) -> dict[str, Iterator[Row] | None]:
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
    return {name: None if cells is None else _rows(cells, merged) for name, cells, merged in sheets}


def _rows(cells: list[list[Any]], merged: _Merged) -> Iterator[Row]:
    """A merged cell gives its value to each row that it covers."""
    for first, last, column in merged:
        for row in cells[first + 1 : last + 1]:
            if column < len(row):
                row[column] = cells[first][column]
    for line, row in enumerate(cells, 1):
        yield (
            line,
            [cell if type(cell) is str else f"{cell:.15g}" if type(cell) is float else _text(cell) for cell in row],
        )


def _text(cell: object) -> str:
    return cell.isoformat(" ")[:19].removesuffix(" 00:00:00") if isinstance(cell, datetime) else str(cell)


def _new_sheets(data: bytes, path: Path, most_rows: int | None) -> Iterator[_Worksheet]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.lower().endswith("workbook.xml") for name in archive.namelist()):
            raise zipfile.BadZipFile(path)  # calamine would also load other formats, whose size is not known
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large_unpacked(path, MAX_UNPACKED_BYTES)
        data = workbook_top(archive, most_rows) if most_rows else data
    has_merged_cells = _require_modest_sheets(data, path)
    book = load_workbook(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            yield about.name, None, ()
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merged_cells)
            ranges = sheet.merged_cell_ranges if has_merged_cells else None
            merged = [(top, bottom, left) for (top, left), (bottom, _) in ranges or ()]
            yield about.name, sheet.to_python(skip_empty_area=False), merged


def _old_sheets(data: bytes) -> Iterator[_Worksheet]:
    """calamine fails on an .xls sheet that holds a drawing, or takes a chart's numbers for cells."""
    import xlrd

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE and 1 <= cell.value < 2_900_000:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    book = xlrd.open_workbook(file_contents=data or b" ", formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        cells = None if sheet.visibility else [list(map(value, row)) for row in sheet.get_rows()]
        yield sheet.name, cells, [(top, end - 1, left) for top, end, left, _ in sheet.merged_cells]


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
