"""The rows of a text table or a workbook, as text, each with its line number."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from analysis.tables.workbook_size import sheet_sizes
from analysis.text import read_bytes, read_text
from resources.messages import UserError, tr

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls")
MAX_TABLE_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_LINES = 2_000_000
MAX_CELLS = 20_000_000

Row = tuple[int, list[str]]

_SEPARATORS = "\t;,|"  # a tie goes to the first: a comma may be a decimal mark, a tab is hardly ever text
_MAX_SEPARATORS = 3 * MAX_CELLS  # Excel also saves empty cells that were only formatted


def read_rows(path: Path) -> Iterator[Row]:
    return _workbook_rows(path) if path.suffix.lower() in WORKBOOK_SUFFIXES else _text_rows(path)


def too_many_cells(path: Path) -> UserError:
    return UserError(
        tr("{path} has over {millions} million cells. Delete unused rows and columns, or split it.").format(
            path=path, millions=MAX_CELLS // 10**6
        )
    )


def _require_modest(path: Path, lines: int, columns: int = 1) -> None:
    if lines * columns > MAX_CELLS and columns > 1:
        raise too_many_cells(path)
    if lines > MAX_LINES:
        raise UserError(
            tr("{path} has over {limit} lines. Delete unused rows, or split it.").format(path=path, limit=MAX_LINES)
        )


def _text_rows(path: Path) -> Iterator[Row]:
    text = read_text(path, MAX_TABLE_BYTES).rstrip("\x1a")
    declared = re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE)
    sample = text[:200_000].splitlines()[:200]
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda one: _regularity(sample, one))
    _require_modest(path, max(text.count("\n"), text.count("\r")))
    if text.count(separator) > _MAX_SEPARATORS:
        raise too_many_cells(path)
    # Line by line: a StringIO would hold four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text[declared.end() if declared else 0 :].encode()), "utf-8", newline="")
    del text
    line = 1
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise UserError(
            tr("{path}, line {line}: a cell is too long or its quotation marks do not pair up. Mend that line.").format(
                path=path, line=line
            )
        ) from error


def _regularity(lines: list[str], separator: str) -> int:
    """How many lines the separator splits, and how many of them alike."""
    unquoted = re.sub(r'"[^"]*"', "", "\n".join(lines)).split("\n")
    counts = Counter(line.count(separator) for line in unquoted if separator in line)
    return counts.total() + max(counts.values(), default=0)


def _workbook_rows(path: Path) -> Iterator[Row]:
    """From the first visible sheet that is more than a column of remarks."""
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    file = io.BytesIO(read_bytes(path, MAX_TABLE_BYTES))
    try:
        if zipfile.is_zipfile(file):
            _require_modest_workbook(file, path)
        file.seek(0)
        book = load_workbook(file)
        chosen = None
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if min(sheet.width, sheet.height) > 1:
                    chosen = sheet
                    break
                chosen = chosen or (sheet if sheet.height else None)
        for line, cells in enumerate(chosen.iter_rows() if chosen else (), 1):
            yield line, [f"{cell:.15g}" if type(cell) is float else _cell_text(cell) for cell in cells]
    except BaseException as error:
        damaged = CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError
        # A panic in calamine is no Exception, and its class cannot be imported.
        if not isinstance(error, damaged) and type(error).__name__ != "PanicException":
            raise
        raise UserError(
            tr("{path} is damaged, has a password or is no workbook. Save it again as .xlsx or .csv.").format(path=path)
        ) from error


def _require_modest_workbook(file: io.BytesIO, path: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        if not any(name.lower().endswith("workbook.xml") for name in archive.namelist()):
            raise zipfile.BadZipFile(path)  # calamine would also load other formats, whose size is not known
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large_unpacked(path, MAX_UNPACKED_BYTES)
        for size in sheet_sizes(archive):
            _require_modest(path, size.rows, size.columns)
            if size.text_bytes > MAX_TABLE_BYTES:
                raise _too_large_unpacked(path, MAX_TABLE_BYTES)


def _too_large_unpacked(path: Path, max_bytes: int) -> UserError:
    return UserError(
        tr("{path} unpacks to over {megabytes} MB. Delete unused sheets and long texts, or split it.").format(
            path=path, megabytes=max_bytes // 10**6
        )
    )


def _cell_text(cell: object) -> str:
    return cell.isoformat(" ").removesuffix(" 00:00:00") if isinstance(cell, datetime) else str(cell)
