"""Dates as people and spreadsheets write them. One that can be read two ways is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

ORDERS = ("dmy", "mdy", "ymd")
# How each month's name begins in English, Spanish, Portuguese, French, Norwegian and German.
_MONTHS = (
    *("jan|ene", "feb|f[eé]v", "m[aä]r", "a[pbv]r", "ma[yi]", "jui?n"),
    *("jui?l", "aug|ago|ao[uû]", "se[pt]", "o[cku]t", "nov", "d[eé][csz]|dic"),
)
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-zç]*"
_TIME = re.compile(r"[ t]+(\d{1,2}):(\d\d)(?::(\d\d))?(?:\.\d+)? ?(am|pm)? ?(z|[-+]\d\d:?\d\d)?$")
_PARTS = re.compile(rf"(\d{{1,4}}(?!\d)|{_MONTH})[-/. _年]*(\d{{1,2}}(?!\d)|{_MONTH})[-/., _月]*(\d{{1,4}})[日号]?")
_WITHIN = re.compile(
    rf"(?<!\d)(\d{{4}}[-/._年]\d{{1,2}}[-/._月]\d{{1,2}}日?|\d{{1,2}}[-/.]\d{{1,2}}[-/.](?:\d{{4}}|\d\d)|(?:19|20)\d{{6}}"
    rf"|\d{{1,2}}[- ]?{_MONTH}[- ]?\d{{4}}|{_MONTH} \d{{1,2}},? \d{{4}})(?!\d)",
    re.IGNORECASE,
)
_EXCEL_EPOCH = date(1899, 12, 30)
_EXCEL_DAYS = range(20_000, 60_000)  # 1954 to 2064
_YEARS = range(1800, 2100)


class AmbiguousDate(Exception):
    """Its argument is the text."""


def read_dates(texts: Iterable[str], order: str = "", numbers: bool = True) -> dict[str, str]:
    """ISO text for each text that is a date. One order of day, month and year holds for all of them.

    `numbers` also takes Excel's count of days and six digits, which only a column known to hold dates may.
    """
    readings = {text: found for text in set(texts) if (found := _readings(text, numbers))}
    open_ones = [found for found in readings.values() if "" not in found]
    fits = {one: sum(one in found for found in open_ones) for one in ORDERS}
    orders = [order] if order else [one for one in ORDERS if fits[one] == max(fits.values())]
    # Read from the wrong end, 18/03/18 to 30/03/18 are scattered over many years.
    years = {one: len({found[one][:4] for found in open_ones if one in found}) for one in orders}
    orders = [one for one in orders if years[one] < min(years.values()) + 2]
    dates: dict[str, str] = {}
    for text, found in sorted(readings.items()):
        possible = {found[one] for one in ("", *orders) if one in found}
        if len(possible) > 1:
            raise AmbiguousDate(text)
        dates |= dict.fromkeys([text], possible.pop()) if possible else {}
    return dates


def shown_order(texts: Iterable[str]) -> str:
    """The order of day and month that some of these dates show, such as 13/05/2026, if none shows the other."""
    readings = [_readings(text, numbers=False).keys() - {"ymd", ""} for text in set(texts) if not text[:4].isdigit()]
    shown = {one for text_orders in readings if len(text_orders) == 1 for one in text_orders}
    return shown.pop() if len(shown) == 1 else ""


def is_date(text: str) -> bool:
    return bool(_readings(text, numbers=False))


def date_within(text: str) -> str:
    """The part of a header or a sheet's name that is a date, or empty."""
    found = _WITHIN.search(text)
    return found[0] if found and is_date(found[0]) else ""


def _readings(text: str, numbers: bool) -> dict[str, str]:
    """By order; under "" where the text has just one reading by its form."""
    plain, time = unicodedata.normalize("NFKC", text).strip().lower(), ""
    if clock := _TIME.search(plain):
        hour = int(clock[1]) % 12 + 12 * (clock[4] == "pm") if clock[4] else int(clock[1])
        zone = (clock[5] or "").upper()
        plain, time = plain[: clock.start()], f"T{hour:02}:{clock[2]}:{clock[3] or '00'}{zone}"
    if packed := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\.0)?", plain):
        plain = "-".join(packed.groups())
    elif numbers and re.fullmatch(r"[0-9]{5}([.,]\d+)?", plain) and int(plain[:5]) in _EXCEL_DAYS:
        return {"": (_EXCEL_EPOCH + timedelta(int(plain[:5]))).isoformat()}
    elif numbers and re.fullmatch(r"(?!20\d\d(0[1-9]|1[0-2]))[0-9]{6}", plain):  # 240512, but not the month 202405
        plain = f"{plain[:2]}-{plain[2:4]}-{plain[4:]}"
    if not (parts := _PARTS.fullmatch(re.sub(r"(?<=\d)(st|nd|rd|th)\b| de(?= )", "", plain))):
        return {}
    first, second, _ = words = parts.groups()
    if (len(first) == 4 and first.isdigit()) or "年" in plain:
        orders = {"": "ymd"}
    elif first.isalpha() or second.isalpha():
        orders = {"": "mdy" if first.isalpha() else "dmy"}
    else:
        orders = {one: one for one in ORDERS if one != "ymd" or len(words[2]) <= 2}
    return {name: day for name, order in orders.items() if (day := _iso(dict(zip(order, words, strict=True)), time))}


def _iso(parts: dict[str, str], time: str) -> str:
    with suppress(ValueError):
        year, month = int(parts["y"]), parts["m"]
        if len(parts["y"]) == 2:
            year += 2000 if 2000 + year <= date.today().year + 1 else 1900
        named = [number for number, start in enumerate(_MONTHS, 1) if month.isalpha() and re.match(start, month)]
        day = date(year, named[0] if named else int(month), int(parts["d"])).isoformat()
        if year in _YEARS:
            return day if time in ("", "T00:00:00") else datetime.fromisoformat(day + time).isoformat()
    return ""
