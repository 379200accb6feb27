"""A catch table's cells as numbers. NaN stands for any that is missing or impossible."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

import numpy as np

from analysis.datasets.source import Floats, Source
from analysis.grounds.columns import Columns
from analysis.tables.numbers import read_numbers
from analysis.tables.table import Table
from resources.messages import UserError, tr

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEARS = np.arange(1800, 2200)
_EXCEL_EPOCH = date(1899, 12, 30)
_BEARING = re.compile(r"(\d+(?:\.\d+)?)[°o]?(?:(\d+(?:\.\d+)?)['′])?([nsew])")
# How oceanographic files mark a gap, besides huge numbers.
_FILL_VALUES = (-99.9, -99.99, -999, -999.9, -9999, -99999, -32767, -32768)
_HUGE = 1e19


def measured(source: Source, header: str) -> Floats:
    values = _numbers(source, header)
    return np.where(np.isin(values, _FILL_VALUES) | (np.abs(values) > _HUGE), np.nan, values)


def years_and_months(source: Source, columns: Columns) -> tuple[Floats, Floats]:
    if columns.date:
        years, months = np.divmod(_dates(source, columns.date), 100)
    else:
        years = _number_or_text(source, columns.year, _counted)
        months = _number_or_text(source, columns.month, _month)
    return np.where(np.isin(years, _YEARS), years, np.nan), np.where(np.isin(months, range(1, 13)), months, np.nan)


def positions(source: Source, columns: Columns) -> tuple[Floats, Floats]:
    """Degrees north and east, from signed numbers or from such as 10S and 140°30'W."""
    north = _number_or_text(source, columns.latitude, lambda text: _degrees(text, "ns"))
    east = _number_or_text(source, columns.longitude, lambda text: _degrees(text, "ew"))
    return np.where(np.abs(north) <= 90, north, np.nan), np.where(np.abs(east) <= 360, east, np.nan)


def unbroken_longitudes(east: Floats, training: Floats) -> Floats:
    """Cut the circle in the widest gap between the training longitudes, so that 175°W follows 175°E as 185."""
    ring = np.unique(training % 360)
    gaps = np.diff(ring, append=ring[0] + 360)
    widest = len(gaps) - 1 - gaps[::-1].argmax()
    west = (ring[widest] + gaps[widest] + 180) % 360 - 180
    cut = west - gaps[widest] / 2
    return np.round((east - cut) % 360 + cut, 8)


def _numbers(source: Source, header: str) -> Floats:
    read = source.numbers.get(header) or read_numbers(Table(source.name, source.texts, source.places, []), header)
    return read.values


def _number_or_text(source: Source, header: str, read: Callable[[str], float]) -> Floats:
    values = _numbers(source, header)
    return np.where(np.isnan(values), _from_text(source, header, read), values) if np.isnan(values).any() else values


def _from_text(source: Source, header: str, read: Callable[[str], float]) -> Floats:
    texts = source.texts[header].tolist()
    values = {text: read(unicodedata.normalize("NFKC", text).casefold()) for text in set(texts)}
    return np.array([values[text] for text in texts], float)


def _dates(source: Source, header: str) -> Floats:
    """As 201503. Whether the day or the month comes first is told by the dates that can be read one way only."""
    day_first, month_first = (_from_text(source, header, partial(_year_month, month_place=place)) for place in (1, 0))
    lead = np.isfinite(day_first).sum() - np.isfinite(month_first).sum()
    both = np.isfinite(day_first + month_first)
    mixed = (np.isfinite(day_first) & ~both).any() and (np.isfinite(month_first) & ~both).any()
    doubtful = np.flatnonzero(both & (day_first != month_first))
    if len(doubtful) and (mixed or not lead):
        raise UserError(
            tr(
                "{source}, line {line}: {text} could start with the day or the month. Write dates as 2015-03-31."
            ).format(source=source.name, line=source.places[doubtful[0]], text=source.texts[header][doubtful[0]])
        )
    return np.fmin(day_first, month_first) if mixed else day_first if lead > 0 else month_first


def _year_month(text: str, month_place: int) -> float:
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        day = _EXCEL_EPOCH + timedelta(int(text[:5]))
        return 100 * day.year + day.month
    compact = re.fullmatch(r"(\d{4})(\d\d)(?:\d\d)?", text)
    parts = list(compact.groups()) if compact else re.findall(r"\d+|[a-z]+", text)[:3]
    year = next((part for part in parts if re.fullmatch(r"\d{4}", part)), "")
    if not year or len(parts) < 2:
        return np.nan
    before = parts[: parts.index(year)]
    named = [part for part in before if part[:3] in _MONTHS]
    month = _month(named[0] if named else before[month_place % len(before)] if before else parts[1])
    return 100 * int(year) + month if 1 <= month <= 12 else np.nan


def _counted(text: str) -> float:
    found = re.fullmatch(r"(\d{1,4}) ?[年月]?份?", text)
    return int(found[1]) if found else np.nan


def _month(text: str) -> float:
    return _MONTHS.index(text[:3]) + 1 if text[:3] in _MONTHS else _counted(text)


def _degrees(text: str, sides: str) -> float:
    found = _BEARING.fullmatch(text.replace(",", ".").replace(" ", ""))
    if not found or found[3] not in sides:
        return np.nan
    return (float(found[1]) + float(found[2] or 0) / 60) * (1 if found[3] == sides[0] else -1)
