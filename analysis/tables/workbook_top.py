"""A copy of a workbook with only the first rows of each sheet. The library loads whole sheets, which takes seconds."""

import io
import re
from itertools import islice
from typing import IO
from zipfile import ZipFile

_BLOCK_BYTES = 1 << 20
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_ROWS_END = re.compile(rb"</(?:\w+:)?sheetData>")
_LONGEST_TAG = 100


def workbook_top(archive: ZipFile, rows: int) -> bytes:
    copy = io.BytesIO()
    with ZipFile(copy, "w") as top:
        for name in dict.fromkeys(archive.namelist()):
            if name.lower().endswith((".xml", ".rels")) and "calcchain" not in name.lower():
                with archive.open(name) as part:
                    top.writestr(name, _sheet_top(part, rows) if "worksheets/" in name.lower() else part.read())
    return copy.getvalue()


def _sheet_top(sheet: IO[bytes], rows: int) -> bytes:
    """With what follows the rows, since merged cells are listed there."""
    head, size = b"", _BLOCK_BYTES
    while not (last := next(islice(_ROW_END.finditer(head), rows - 1, None), None)):
        if not (block := sheet.read(size)):
            return head
        head, size = head + block, 2 * size
    rest = head[last.end() :]
    while not (end := b"sheetData>" in rest and _ROWS_END.search(rest)):
        if not (block := sheet.read(_BLOCK_BYTES)):
            raise EOFError
        rest = rest[-_LONGEST_TAG:] + block
    return head[: last.end()] + rest[end.start() :] + sheet.read()
