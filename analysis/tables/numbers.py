"""A column of text as numbers, with the cells that were not."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from analysis.tables.layout import MISSING, UNITS, Texts, as_texts
from analysis.tables.table import Table

_MISSING = MISSING | {"none", "无"}
_SHAPES = {
    decimal: re.compile(
        rf"[-+]?(\d+|[1-9]\d{{0,2}}([{grouping} '’]\d{{3}})+|(?=[{decimal}]\d))([{decimal}]\d*)?([eE][-+]?\d+)?"
    )
    for decimal, grouping in (".,", ",.")
}
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_EXACT_DIGITS = 15
_POWERS_OF_TEN = np.array([10**power for power in range(_EXACT_DIGITS + 1)], float)
_UNIT_AFTER = re.compile(rf"(?<=\d) ?({'|'.join(UNITS)})$")


@dataclass(frozen=True)
class Numbers:
    values: NDArray[np.float64]  # NaN where a cell is empty, says that it is missing, or is stray
    stray: NDArray[np.intp]  # rows that hold other text, or a number such as 1,234 that could be read two ways
    unit: str = ""  # the one that follows every number, as in "12 g"


def read_numbers(table: Table, header: str) -> Numbers:
    cells = table.stored[header]
    if cells.dtype.kind == "f":
        return Numbers(cells.copy(), np.empty(0, np.intp))
    values, left = _short_decimals(cells) if cells.dtype.kind == "S" else (np.full(len(cells), np.nan), cells != "")
    others = as_texts(cells if left.all() else cells[left])
    with suppress(ValueError), np.errstate(over="ignore"):
        values[left] = others.astype(float)
        # Python also reads "inf" and "1_2"; and among decimal commas, 1.234 is over a thousand.
        plain = np.isfinite(values[left]).all() and not (np.strings.find(others, "_") >= 0).any()
        if plain and (_decimal_marks(as_texts(cells[:50]).tolist()) or _sample_marks(table.sample) != ","):
            return Numbers(values, np.empty(0, np.intp))
    texts = table.columns[header].tolist()
    tidy = {text: unicodedata.normalize("NFKC", text).replace("−", "-").replace("。", ".") for text in set(texts)}
    unit = _common_unit(tidy.values())
    tidy = {text: tidied.removesuffix(unit).rstrip() for text, tidied in tidy.items()}
    marks = _decimal_marks(tidy.values()) or _sample_marks(table.sample) or _mark_by_size(tidy.values())
    read = {text: _number(tidied, marks) for text, tidied in tidy.items()}
    values = np.array([read[text] for text in texts], float)
    empty_rows = np.flatnonzero(np.isnan(values))
    stray = [row for row in empty_rows if texts[row].casefold() not in _MISSING]
    return Numbers(values, np.array(stray, np.intp), unit)


def _short_decimals(cells: Texts) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Bytes such as -12.5 as numbers, and which other cells are filled.

    The digits and the power of ten are both exact, so their quotient is just what `float` gives.
    """
    places = np.ascontiguousarray(cells).view(np.uint8).reshape(len(cells), cells.itemsize).T.copy()
    negative, whole = places[0] == ord("-"), np.zeros(len(cells))
    digits, decimals, points, length = np.zeros((4, len(cells)), np.uint8)
    for codes in places:
        digit = codes - np.uint8(ord("0"))
        is_digit = (digit < 10).view(np.uint8)
        whole *= is_digit * np.uint8(9) + np.uint8(1)
        whole += digit * is_digit
        digits += is_digit
        decimals += is_digit & points
        points += (codes == ord(".")).view(np.uint8)
        length += (codes != 0).view(np.uint8)
    read = (digits > 0) & (digits <= _EXACT_DIGITS) & (points <= 1) & (digits + points + negative == length)
    values = whole / _POWERS_OF_TEN.take(decimals, mode="clip")
    values[negative] *= -1
    values[~read] = np.nan
    return values, ~read & (length > 0)


def _common_unit(texts: Iterable[str]) -> str:
    units = set()
    for text in texts:
        if text[-1:].isdigit():
            return ""
        if named := _UNIT_AFTER.search(text):
            units.add(named[1])
    return units.pop() if len(units) == 1 else ""


@lru_cache(maxsize=1)
def _sample_marks(sample: frozenset[str]) -> str:
    """Every column of a table asks."""
    return _decimal_marks(sample)


def _decimal_marks(texts: Iterable[str]) -> str:
    """The marks that some number shows to be decimal: 12,5 shows it of the comma, and 1,250 shows nothing."""
    marks: set[str] = set()
    for text in texts:
        if "," in text or ("." in text and "." not in marks):
            fitting = [mark for mark, shape in _SHAPES.items() if shape.fullmatch(text)]
            marks.update(fitting if len(fitting) == 1 else ())
            if len(marks) == 2:
                break
    return "".join(sorted(marks))


def _mark_by_size(texts: Collection[str]) -> str:
    """Beside 980, the comma of 1,250 groups thousands."""
    sure = [value for text in texts if (value := _number(text, "")) > 0]
    grouped = [value for text in texts if "," in text and (value := _number(text, ".")) > 0]
    return "." if sure and grouped and min(grouped) < 5 * max(sure) else ""


def _number(text: str, marks: str) -> float:
    fitting = [mark for mark, shape in _SHAPES.items() if shape.fullmatch(text)]
    if len(fitting) == 2 and len(marks) == 1:
        fitting = [marks]
    elif len(fitting) == 2 and "," in text:
        return math.nan
    value = float(text.translate(_PLAIN[fitting[0]])) if fitting else math.nan
    return value if math.isfinite(value) else math.nan
