"""How much memory a workbook would take, told from its XML before it is loaded.

A sheet is loaded as a full rectangle, each cell with its own copy of its text. So a file of a few kilobytes could take
all memory, through one stray cell in a far corner or one long text filled down a column. The size that a sheet states
is no guide: some programs leave it out, and Excel counts cells that are only formatted.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_letters, digits
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

_BLOCK_BYTES = 1 << 20
_LONGEST_ROW_BYTES = 20_000_000
_PREFIX = re.compile(rb"<\w+:")
_PLACE = rb"""(?: r="|[^<>]*?\sr\s*=\s*["'])"""  # the usual spelling first, for speed
_FILLED_CELL = re.compile(rb"<c(?>%b)([A-Za-z]++\d++)[^<>]*+(?<!/)>" % _PLACE)
_ROW_NUMBER = re.compile(rb"<row%b(\d+)" % _PLACE)
# A cell or row that gives no place follows the one before it.
_UNPLACED_CELL = re.compile(rb"<c(?!%b)[\s/>]" % _PLACE)
_PLACED_CELL = re.compile(rb"<c(?=\s)%b" % _PLACE)
_UNPLACED_ROW = re.compile(rb"<row(?!%b)[\s/>]" % _PLACE)
_TEXT_USED = re.compile(rb"""t=["']s["'][^<>]*+>\s*<v>(\d{1,9})<""")
_TEXT_START = re.compile(rb"<(?:\w+:)?si[\s/>]")


@dataclass(frozen=True)
class SheetSize:
    rows: int
    columns: int
    text_bytes: int
    has_merged_cells: bool


def sheet_sizes(archive: ZipFile) -> Iterator[SheetSize]:
    """Of each sheet as far as it has been read, so that a caller can stop early."""
    text_sizes = np.array([*_text_sizes(archive), 0])  # the last is for a text that is not there
    for name in archive.namelist():
        if "worksheets/" in name.lower():
            yield from _growing_size(_whole_rows(archive, name), text_sizes)


def _text_sizes(archive: ZipFile) -> list[int]:
    for name in archive.namelist():
        if name.lower().endswith("sharedstrings.xml"):
            texts = archive.read(name)
            starts = [found.start() for found in _TEXT_START.finditer(texts)]
            return [end - start for start, end in zip(starts, [*starts[1:], len(texts)], strict=False)]
    return []


def _whole_rows(archive: ZipFile, name: str) -> Iterator[bytes]:
    rest = b""
    with archive.open(name) as sheet:
        while block := sheet.read(_BLOCK_BYTES):
            rows, end, rest = (rest + block).rpartition(b"row>")
            if len(rest) > _LONGEST_ROW_BYTES:
                raise BadZipFile(name)
            yield rows + end
    yield rest


def _growing_size(blocks: Iterator[bytes], text_sizes: NDArray[np.int64]) -> Iterator[SheetSize]:
    rows = columns = text_bytes = numbered_rows = unplaced_rows = unplaced_columns = 0
    for block in blocks:
        if any(tag in block for tag in (b":row", b":c ", b":c>", b":v>")):
            block = _PREFIX.sub(b"<", block)
        places = b" ".join(_FILLED_CELL.findall(block))
        rows = max([rows, *map(int, set(places.translate(None, ascii_letters.encode()).split()))])
        columns = max([columns, *map(_column_number, set(places.translate(None, digits.encode()).split()))])
        numbered_rows = max([numbered_rows, *map(int, _ROW_NUMBER.findall(block))])
        unplaced_rows += len(_UNPLACED_ROW.findall(block))
        if _UNPLACED_CELL.search(block):
            for row in block.split(b"row>"):
                # Beside placed cells, they may all follow the last of those.
                unplaced_columns = max(
                    unplaced_columns, len(_UNPLACED_CELL.findall(row)) + (columns if _PLACED_CELL.search(row) else 0)
                )
            rows = max(rows, numbered_rows + unplaced_rows)
        text_bytes += int(text_sizes.take(np.array(_TEXT_USED.findall(block), np.int64), mode="clip").sum())
        yield SheetSize(rows, max(columns, unplaced_columns), text_bytes, b"mergeCell" in block)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:8].upper())))
