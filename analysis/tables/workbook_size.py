"""How much memory a workbook would take, told from its XML before it is loaded.

A sheet is loaded as a full rectangle, each cell with its own copy of its text. So a file of a few kilobytes could take
all memory, through one stray cell in a far corner or one long text filled down a column. The size that a sheet states
is no guide: some programs leave it out, and Excel counts cells that are only formatted.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

_BLOCK_BYTES = 1 << 20
_LONGEST_ROW_BYTES = 20_000_000
_PREFIX = re.compile(rb"<\w+:")
_SPACED_PLACE = re.compile(rb"\sr\s*=\s*")
_PLACE_BYTES = 12  # one more than XFD1048576 and its quotation mark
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
    rows = columns = text_bytes = numbered_rows = unplaced_rows = 0
    for block in blocks:
        if b":" in block and _PREFIX.search(block):
            block = _PREFIX.sub(b"<", block)
        tags = _Tags(block)
        cells, row_tags = tags.named(b"c"), tags.named(b"row")
        cell_columns, cell_rows = tags.places(cells[tags.placed[cells] & tags.are_filled(cells)])
        rows, columns = max(rows, cell_rows), max(columns, cell_columns)
        numbered_rows = max(numbered_rows, tags.places(row_tags[tags.placed[row_tags]])[1])
        unplaced_rows += int(np.count_nonzero(~tags.placed[row_tags]))
        # A cell or row that gives no place follows the one before it, which may be the last that does.
        if len(unplaced := cells[~tags.placed[cells]]):
            in_a_row = np.diff(np.searchsorted(unplaced, row_tags), prepend=0, append=len(unplaced))
            columns = max(columns, tags.places(cells[tags.placed[cells]])[0] + int(in_a_row.max()))
            rows = max(rows, numbered_rows + unplaced_rows)
        if len(text_sizes) > 1:
            text_bytes += int(text_sizes.take(np.array(_TEXT_USED.findall(block), np.int64), mode="clip").sum())
        yield SheetSize(rows, columns, text_bytes, len(tags.named(b"mergeCell")) > 0)


class _Tags:
    """The tags in a block of XML, by their number. Regular expressions would take longer than loading the sheet."""

    def __init__(self, block: bytes) -> None:
        self._codes = codes = np.frombuffer(block + bytes(_PLACE_BYTES + 2), np.uint8)
        equals = np.flatnonzero(codes == ord("="))
        if (np.minimum(codes[equals - 1], codes[equals + 1]) <= ord(" ")).any():
            self._codes = codes = np.frombuffer(_SPACED_PLACE.sub(b" r=", block) + bytes(_PLACE_BYTES + 2), np.uint8)
            equals = np.flatnonzero(codes == ord("="))
        self._starts = np.flatnonzero(codes == ord("<"))
        self._initials = codes[self._starts + 1]
        equals = equals[codes[equals - 1] == ord("r")]
        equals = equals[codes[equals - 2] <= ord(" ")][::-1]  # so that a tag's first one is kept
        self._place_at = np.zeros(len(self._starts) + 1, np.intp)  # the last is for what precedes all tags
        self._place_at[np.searchsorted(self._starts, equals) - 1] = equals + 2
        self.placed = self._place_at > 0

    def named(self, name: bytes) -> NDArray[np.intp]:
        tags = np.flatnonzero(self._initials == name[0])
        for offset, code in enumerate(name[1:], 2):
            tags = tags[self._codes[self._starts[tags] + offset] == code]
        return tags[self._codes[self._starts[tags] + len(name) + 1] < ord("A")]

    def are_filled(self, tags: NDArray[np.intp]) -> NDArray[np.bool_]:
        """A cell that is only formatted is followed by another cell, or by the end of its row."""
        return ~np.isin(self._initials.take(tags + 1, mode="clip"), [*b"c/"])

    def places(self, tags: NDArray[np.intp]) -> tuple[int, int]:
        """The last column and the last row that they name, as in r="B12"."""
        at = self._place_at[tags]
        columns, rows = np.zeros((2, len(at)), np.int64)
        going = np.ones(len(at), bool)
        for offset in range(_PLACE_BYTES):
            codes = self._codes[at + offset]
            digits, letters = codes - np.uint8(ord("0")), (codes | np.uint8(32)) - np.uint8(ord("a"))
            is_digit, is_letter = going & (digits < 10), going & (letters < 26)
            if not (going := is_digit | is_letter).any():
                break
            rows = np.where(is_digit, 10 * rows + digits, rows)
            columns = np.where(is_letter, 26 * columns + letters + 1, columns) if is_letter.any() else columns
        return int(columns.max(initial=0)), int(rows.max(initial=0))


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:8].upper())))
