"""The one CSV writer and the one XLSX writer. Users' text stays text in both.

XlsxWriter makes a workbook and its header rows. It takes a cell at a time, which is five times slower than filling in
the other rows here, a column at a time.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import groupby, islice
from math import isfinite
from typing import Any, BinaryIO, NamedTuple, TextIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from resources.messages import UserError, tr

MAX_SHEET_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767

Rows = Iterable[Sequence[str | float | date | None]]
"""The header first. NaN and None are empty cells."""

_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")
_CELLS_AT_ONCE = 10_000
_EXCEL_EPOCH, _FIRST_EXCEL_YEAR = datetime(1899, 12, 30), 1901
_EMPTY = "<c/>"
_SAMPLE_ROW = re.compile(r'<row r="2".*?</row>')
# Characters that XML cannot hold, and text that looks like Excel's way of writing them.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@lru_cache(4096)
def guarded(text: str) -> str:
    """Keeps a text cell from running as a formula, in a way that reading undoes."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _blocks(rows: Rows) -> Iterator[tuple[int, list[Sequence[Any]]]]:
    """A few rows of one width at a time, with that width."""
    for width, alike in groupby(rows, len):
        while block := list(islice(alike, _CELLS_AT_ONCE // (width + 1) + 1)):
            yield width, block


def write_csv(file: TextIO, rows: Rows) -> None:
    plain, quoted = csv.writer(file), csv.writer(file, quoting=csv.QUOTE_ALL)
    for width, block in _blocks(rows):
        columns = map(_csv_cells, zip(*block, strict=True))
        for cells in zip(*columns, strict=True) if width else [()] * len(block):
            line = ",".join(cells)
            # Where Excel splits at semicolons or tabs, the text after one starts a cell and could be a formula.
            if ";" in line or "\t" in line:
                quoted.writerow(cells)
            elif not line or '"' in line or "\n" in line or "\r" in line or line.count(",") >= width:
                plain.writerow(cells)
            else:
                file.write(line + "\r\n")


def _csv_cells(column: tuple[Any, ...]) -> Sequence[str]:
    """A column of one type is written at one go, which is several times quicker."""
    types = set(map(type, column))
    if types == {float}:
        return ("%.9g," * len(column) % column).replace("nan", "").split(",")[:-1]
    if types == {str} and not any(map(_FORMULA.match, set(column))):
        return column
    return [
        guarded(cell) if isinstance(cell, str)
        else "" if cell is None or cell != cell
        else f"{cell:.9g}" if isinstance(cell, float)
        else str(cell)
        for cell in column
    ]  # fmt: skip


class _Styles(NamedTuple):
    text: str
    day: str
    time: str


def write_workbook(file: BinaryIO, sheets: Mapping[str, Rows], ruled: Mapping[str, int] | None = None) -> None:
    """`ruled` gives, by sheet, the last row of a table that has a journal's three lines."""
    rows = {name: iter(own) for name, own in sheets.items()}
    frame = _frame({name: next(own, ()) for name, own in rows.items()}, ruled or {})
    bodies = {f"xl/worksheets/sheet{number}.xml": own for number, own in enumerate(rows.values(), 1)}
    with ZipFile(frame) as parts, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name in parts.namelist():
            text = parts.read(name).decode()
            with book.open(name, "w") as part:
                for piece in _filled(text, bodies[name]) if name in bodies else [text]:
                    part.write(piece.encode())


def _frame(headers: Mapping[str, Sequence[Any]], ruled: Mapping[str, int]) -> io.BytesIO:
    """Each sheet has its header, and below it a sample of each of `_Styles`."""
    from xlsxwriter import Workbook

    frame = io.BytesIO()
    with Workbook(frame, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "num_format": "@"})
        samples = [book.add_format({"num_format": one}) for one in ("@", "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss")]
        for name, header in headers.items():
            sheet, last = book.add_worksheet(name), max(len(header) - 1, 0)
            sheet.freeze_panes(1, 1)
            sheet.set_column(0, last, 19)
            for column, title in enumerate(header):
                sheet.write_string(0, column, _fitting(str(title)), bold)
            for column, sample in enumerate(samples):
                sheet.write_blank(1, column, None, sample)
            if name in ruled:
                sheet.hide_gridlines(2)
                for at, sides in ((0, {"top": 1, "bottom": 1}), (ruled[name], {"bottom": 1})):
                    sheet.conditional_format(at, 0, at, last, {"type": "no_errors", "format": book.add_format(sides)})
    return frame


def _filled(sheet: str, rows: Rows) -> Iterator[str]:
    """The sheet's XML with the rows in place of the samples. Its stated size would be wrong, and may be left out."""
    samples = _SAMPLE_ROW.search(sheet)
    assert samples
    styles, last = _Styles(*re.findall(r' s="(\d+)"', samples[0])), 1
    yield re.sub("<dimension [^>]*>", "", sheet[: samples.start()])
    for width, block in _blocks(rows):
        first, last = last + 1, last + len(block)
        if last > MAX_SHEET_ROWS:
            raise UserError(tr("There are more rows than an Excel sheet holds. Export as .csv."))
        cells = zip(*(_xml_cells(column, styles) for column in zip(*block, strict=True)), strict=True) if width else ()
        yield "".join(f'<row r="{row}">{"".join(own)}</row>' for row, own in enumerate(cells, first))
    yield sheet[samples.end() :]


def _xml_cells(cells: tuple[Any, ...], styles: _Styles) -> Sequence[str]:
    types = set(map(type, cells))
    if types == {float} and "inf" not in (numbers := "<c><v>%.16g</v></c> " * len(cells) % cells):
        return numbers.replace("<c><v>nan</v></c>", _EMPTY).split()
    if types == {str}:
        return list(map({text: _xml_cell(text, styles) for text in set(cells)}.__getitem__, cells))
    return [_xml_cell(cell, styles) for cell in cells]


def _xml_cell(value: Any, styles: _Styles) -> str:
    if value is None or value == "" or value != value:
        return _EMPTY
    if isinstance(value, datetime) and value.year >= _FIRST_EXCEL_YEAR:
        return f'<c s="{styles.time}"><v>{(value.replace(tzinfo=None) - _EXCEL_EPOCH) / timedelta(1)}</v></c>'
    if isinstance(value, date) and value.year >= _FIRST_EXCEL_YEAR:
        return f'<c s="{styles.day}"><v>{value.toordinal() - _EXCEL_EPOCH.toordinal()}</v></c>'
    if isinstance(value, str | date) or not isfinite(value):
        text = escape(_UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", _fitting(str(value))))
        return f'<c t="inlineStr" s="{styles.text}"><is><t xml:space="preserve">{text}</t></is></c>'
    return f"<c><v>{value:.16g}</v></c>"


def _fitting(text: str) -> str:
    if len(text) > MAX_CELL_CHARACTERS:
        message = tr("The text that begins {text} is too long for an Excel cell. Shorten it, or export as .csv.")
        raise UserError(message.format(text=repr(text[:30])))
    return text
