"""The day of measuring of a table that has no column of whole dates."""

import re
from itertools import pairwise

import numpy as np

from analysis.tables.dates import date_within, is_date, read_dates
from analysis.tables.headers import read_header
from analysis.tables.layout import TEXT
from analysis.tables.table import Table

_DAY_IN_TITLE = re.compile(
    r"(?<!hatch )(?<!birth )(?<!ing )\bdate\b|\b(fecha|data|dato|datum)\b|measur|weigh|sampl|biometr"
    r"|(?<![化生养印表])日期|测|称重|[采取]样",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<![\d.])20\d\d(?!\d|\.\d|年?级| ?(?:year)? ?class)")
_MONTH_AND_DAY = re.compile(r"(?<!\d)(\d{1,2})月(\d{1,2})[日号]?|^(\d{1,2})\.(\d{1,2})$")


def sheet_day(table: Table) -> str:
    """The date in a sheet's name. One such as 5月12日 gets its year from the sheet's title."""
    if whole := date_within(table.sheet):
        return whole
    years = _years(table)
    found = _MONTH_AND_DAY.search(table.sheet)
    # 5.12 is the twelfth of May only in Chinese.
    if len(years) != 1 or not found or (found[3] and "年" not in "".join(table.titles)):
        return ""
    text = "-".join([*years, *filter(None, found.groups())])
    return text if is_date(text) else ""


def with_years(table: Table) -> Table:
    """Days such as 5月12日 get the title's year. Rows that run from December into January do not."""
    years, columns = _years(table), dict(table.stored)
    for header in (one for one in columns if len(years) == 1 and "date" in read_header(one).ranks):
        texts = table.columns[header].tolist()
        months = {text: int(day[1]) for text in set(texts) if (day := _MONTH_AND_DAY.fullmatch(text)) and day[1]}
        in_order = [months[text] for text in texts if text in months]
        if months and all(later > month - 6 for month, later in pairwise(in_order)):
            columns[header] = np.array([f"{min(years)}年{text}" if text in months else text for text in texts], TEXT)
    return table.with_columns(columns)


def _years(table: Table) -> set[str]:
    return {year for title in table.titles for year in _YEAR.findall(title)}


def titled_day(table: Table) -> str:
    """As it is written in the sheet's name or a title. Or empty."""
    titles = [date_within(" ".join(title.split())) for title in table.titles if _DAY_IN_TITLE.search(title)]
    return next(filter(None, (sheet_day(table), *titles)), "")


def days_from_parts(years: list[str], months: list[str], days: list[str]) -> list[str]:
    texts = ["-".join(part.removesuffix(".0") for part in row) for row in zip(years, months, days, strict=True)]
    read = read_dates(texts, "ymd")
    return [read.get(text, "") for text in texts]
