"""Finding the table in a sheet that was laid out for people: titles, two header rows, units, blocks side by side."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.tables.rows import Row
from analysis.tables.writing import unguarded

UNITS = ("mm", "cm", "m", "mg", "g", "kg", "%", "毫米", "厘米", "毫克", "克", "千克", "公斤", "斤", "lb", "oz")
_OTHER_UNITS = ("px", "pixel", "pixels", "µm", "°c", "℃", "days")  # in a row of units; no role depends on them
LEVELS = ": "  # stands between the upper and the lower name of a column that has two
MISSING = frozenset({"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "-", "--", "–", "—", "——", ".", "?", "/", "缺失"})
NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?")

Texts = NDArray[Any]
"""Of NumPy's StringDType. Inside the reader, ASCII may still be bytes, and numbers floats with NaN for empty."""
TEXT = np.dtypes.StringDType()


class Header(NamedTuple):
    names: list[str]
    first: int  # the places, among the top rows, of its first row and of the first row of data
    end: int


def as_texts(cells: Texts) -> Texts:
    if cells.dtype.kind == "f":
        return np.array([f"{cell:.15g}" if cell == cell else "" for cell in cells.tolist()], TEXT)
    return cells.astype(TEXT) if cells.dtype.kind == "S" else cells


def is_filled(cells: Texts) -> NDArray[np.bool_]:
    return ~np.isnan(cells) if cells.dtype.kind == "f" else np.strings.str_len(cells) > 0


def trimmed(cells: Sequence[str]) -> Texts:
    """Most columns hold no space and no apostrophe, which one look at all their text shows."""
    text = "".join(cells)
    texts = np.array(cells, TEXT)
    if "\0" in text or text.split(maxsplit=1) != [text]:
        texts = np.strings.strip(texts)
    return np.array([unguarded(cell) for cell in texts.tolist()], TEXT) if "'" in text else texts


def without_blank_rows(columns: list[Texts], first_line: int) -> tuple[NDArray[np.int64], list[Texts]]:
    """Also the lines of the rows that stay."""
    blank = np.arange(len(columns[0]))
    for cells in columns:
        blank = blank[~is_filled(cells[blank])]
    lines = np.arange(len(columns[0]), dtype=np.int64) + first_line
    return (np.delete(lines, blank), [np.delete(cells, blank) for cells in columns]) if len(blank) else (lines, columns)


def find_header(top: Sequence[Row], at_top: bool = False) -> Header:
    rows = [[" ".join(cell.split()) for cell in cells] for _, cells in top]
    first = 0 if at_top else _header_place(rows)
    while not at_top and first + 2 < len(rows) and top[first + 1][0] > top[first][0] + 1:
        # Above an empty line and a fuller row of names, it was a title.
        fuller = sum(map(bool, rows[first + 1])) >= sum(map(bool, rows[first]))
        if not (fuller and _continues([], rows[first + 1], rows[first + 2 :]) and not are_units(rows[first + 1])):
            break
        first += 1
    names, end = rows[first], first + 1
    if end + 1 < len(rows) and are_units(rows[end]) and _continues(names, rows[end + 1], rows[end + 2 :]):
        # The units stand between two rows of names.
        return Header(with_units(_two_levels(names, rows[end + 1]), rows[end]), first, end + 2)
    if end < len(rows) and not are_units(rows[end]) and _continues(names, rows[end], rows[end + 1 :]):
        names, end = _two_levels(names, rows[end]), end + 1
    elif first and top[first - 1][0] == top[first][0] - 1 and _spans(rows[first - 1], names):
        names, first = _two_levels(rows[first - 1], names), first - 1
    if end < len(rows) and are_units(rows[end]):
        names, end = with_units(names, rows[end]), end + 1
    return Header(names, first, end)


def with_units(names: list[str], row: list[str]) -> list[str]:
    units = [_bare(cell) for cell in row] + [""] * len(names)
    return [
        name if unit.lower() not in UNITS or re.search(rf"[\W_]{unit}\W?$", name) else f"{name} ({unit})"
        for name, unit in zip(names, units, strict=False)
    ]


def is_data(names: list[str], below: list[str]) -> bool:
    """Whether the first row is a fish like the next, such as A001, 100.5, 20.1."""
    pairs = [(name, cell.strip()) for name, cell in zip(names, [*below, *[""] * len(names)], strict=False) if name]
    words = [(name, cell) for name, cell in pairs if not NUMBER.fullmatch(name)]
    return len(words) < len(pairs) and all(
        re.sub(r"\d+", "0", name) == re.sub(r"\d+", "0", cell) for name, cell in words
    )


def _header_place(rows: list[list[str]]) -> int:
    """The first row that is about as full as the table's rows are; a title is shorter."""
    filled = [[place for place, cell in enumerate(cells) if cell] for cells in rows]
    body = [places for places in filled if len(places) > 1] or filled
    if len(filled) > 1 and len(filled[0]) + 1 == len(filled[1]) > 1 + bool(rows[0][0]) and rows[1][0] == "1":
        return 0  # R gives its row numbers no header
    usual_count, usual_end = median_high(map(len, body)), median_high(places[-1] for places in body)
    full = [
        row
        for row, places in enumerate(filled)
        if len(places) >= 0.75 * usual_count or (len(places) > usual_count / 2 and places[-1] >= usual_end)
    ]
    # Such lines as "Date:, 1 May, Recorder:, Li" can be as full as the table.
    remark = re.compile(r"#[^,\t]{3}|[^\t]*[:：](\t|$)|[^:\t]+(: |：)[^\t]|.*[:：]\t[^\t]*\d")
    first = next((row for row in full[:12] if not remark.match("\t".join(filter(None, rows[row])))), full[0])
    return full[0] if any(map(NUMBER.fullmatch, rows[first])) else first


def _bare(cell: str) -> str:
    return cell.strip(" ()[]（）-/")


def are_units(cells: list[str]) -> bool:
    words = [word for word in map(_bare, cells) if word]
    # Alone, M is more likely a male and G a group.
    known = [word for word in words if word in UNITS or (len(word) > 1 and word.lower() in UNITS + _OTHER_UNITS)]
    return len({*words} - {*known}) < len(known) and not any(map(NUMBER.fullmatch, words))


def _continues(upper: list[str], lower: list[str], body: list[list[str]]) -> bool:
    """Whether `lower` has words where the rows below have numbers, and completes a header with gaps or repeats."""
    numeric = [
        place
        for place in range(len(lower))
        if (cells := [row[place] for row in body if place < len(row) and row[place]])
        and sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > 0.7 * len(cells)
    ]
    words = [place for place in numeric if lower[place].casefold() not in MISSING]
    if not words or any(NUMBER.fullmatch(lower[place]) for place in words):
        return False
    fills_gaps = any(place >= len(upper) or not upper[place] or upper.count(upper[place]) > 1 for place in words)
    translates = len(words) > 1 and not any(map(str.isdigit, "".join(lower))) and len({*lower}) == len(lower)
    return fills_gaps or translates


def _spans(upper: list[str], lower: list[str]) -> bool:
    """Whether the short row above the header names groups of columns, and is no title."""
    labels = [place for place, cell in enumerate(upper[: len(lower)]) if cell]
    if not labels or any(upper[place].endswith((":", "：")) for place in labels):
        return False
    named = [name for name in lower if name]
    completes = any(not lower[place] or lower[place] == upper[place] for place in labels)
    return completes or (len(labels) > 1 and len({*named}) < len(named)) or (labels[0] > 0 and lower[0] != "")


def _two_levels(upper: list[str], lower: list[str]) -> list[str]:
    width = max(len(upper), len(lower))
    upper, lower = ([*row, *[""] * (width - len(row))] for row in (upper, lower))
    names, above = [], ""
    for high, low in zip(upper, lower, strict=True):
        above = high or (above if low else "")
        names.append(f"{above}{LEVELS}{low}" if above and low and above != low else low or high)
        above = "" if low in ("", high) else above
    return names


def side_by_side(names: list[str]) -> list[list[int]]:
    """The columns of each block, where a long table was cut up to fit the page: id, mass, id, mass. Else one block."""
    places = [place for place, name in enumerate(names) if name]
    lower = [names[place].rpartition(LEVELS)[2] for place in places]
    width = len(set(lower))
    if 1 < width < len(lower) and lower == lower[:width] * (len(lower) // width):
        return [places[start : start + width] for start in range(0, len(places), width)]
    return [places]
