"""The columns of a regular text table, cut straight from its bytes: several times quicker than a row at a time."""

import io
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from analysis.tables.layout import Texts, as_texts, without_blank_rows
from analysis.tables.rows import MAX_CELLS, TextFile
from analysis.tables.writing import unguarded
from resources.messages import Progress

_BLOCK_BYTES = 2_000_000  # few enough to stay in the processor's cache
_LEAST_BYTES_A_COLUMN = 2000
_WIDEST_CELL = 255
_WIDEST_AS_BYTES = 40  # every cell takes the room of the longest
_KEPT = np.tri(_WIDEST_CELL + 1, _WIDEST_CELL, -1, np.uint8)  # row n keeps a cell's first n bytes
_LF, _CR, _QUOTE, _APOSTROPHE = b"\n\r\"'"


def plain_columns(
    file: TextFile, first_line: int, width: int, progress: Progress
) -> tuple[NDArray[np.int64], list[Texts]] | None:
    """Line numbers and trimmed columns. None unless each line has `width` short cells, with quotes only round them."""
    data = file.data
    start = sum(map(len, islice(io.BytesIO(data), first_line - 1)))
    if b"\0" in data or file.separator not in "\t;,|" or b"\r" in data[:start].replace(b"\r\n", b""):
        return None
    stop = len(data) - len(data[-100:]) + len(data[-100:].rstrip(b"\r\n"))
    columns: list[list[Texts]] = [[] for _ in range(width)]
    count = 0
    while start < stop:
        progress(count, 0)
        end = data.find(b"\n", start + max(_BLOCK_BYTES, width * _LEAST_BYTES_A_COLUMN), stop) + 1 or stop
        block = _block(data[start:end], file.separator, width)
        if block is None or (count := count + len(block[0])) * width > MAX_CELLS:
            return None
        for parts, cells in zip(columns, block, strict=True):
            parts.append(cells)
        start = end
    # Each column's parts are let go as it is joined, so the table is never held twice.
    return without_blank_rows([_joined(columns.pop()) for _ in range(width)][::-1], first_line)


def _joined(parts: list[Texts]) -> Texts:
    return np.concatenate(parts if all(part.dtype.kind == "S" for part in parts) else [*map(as_texts, parts)])


def _block(data: bytes, separator: str, width: int) -> list[Texts] | None:
    """Of whole lines. A column of short ASCII words is left as bytes."""
    if len(data) > 20 * max(_BLOCK_BYTES, width * _LEAST_BYTES_A_COLUMN):
        return None
    codes = np.frombuffer(data + (b"" if data.endswith(b"\n") else b"\n") + bytes(_WIDEST_CELL), np.uint8)
    breaks = codes == _LF
    ends = np.flatnonzero(breaks | (codes == ord(separator)))
    if len(ends) != np.count_nonzero(breaks) * width or not breaks[ends[width - 1 :: width]].all():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    returns = codes[ends[width - 1 :: width] - 1] == _CR
    ends[width - 1 :: width] -= returns
    if np.count_nonzero(codes == _CR) != returns.sum():
        return None
    if b'"' in data:
        quoted = (codes[starts] == _QUOTE) & (codes[ends - 1] == _QUOTE) & (ends - starts > 1)
        if np.count_nonzero(codes == _QUOTE) != 2 * quoted.sum():
            return None
        starts, ends = starts + quoted, ends - quoted
    lengths = (ends - starts).reshape(-1, width).T.copy()
    widest = lengths.max(axis=1).clip(1).tolist()
    if max(widest) > _WIDEST_CELL:
        return None
    columns = []
    for place, size in enumerate(widest):
        from_each_byte: Texts = np.ndarray(len(codes) - size + 1, f"S{size}", codes, strides=(1,))
        cells = from_each_byte[starts[place::width]]
        cut = cells.view(np.uint8)
        cut *= _KEPT[: size + 1, :size].take(lengths[place], axis=0).ravel()
        # As signed bytes, spaces and all that is not ASCII lie below the apostrophe.
        if size > _WIDEST_AS_BYTES or ((cut.view(np.int8) <= _APOSTROPHE) & (cut != 0)).any():
            cells = np.strings.strip(as_texts(cells))
            if (cut == _APOSTROPHE).any():
                cells = np.array([unguarded(cell) for cell in cells.tolist()], cells.dtype)
        columns.append(cells)
    return columns
