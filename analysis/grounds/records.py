"""From a catch table to classed rows, split by year."""

from dataclasses import dataclass, field

import numpy as np

from analysis.datasets.source import Floats, Ints, Mask, Source
from analysis.grounds.cells import measured, positions, unbroken_longitudes, years_and_months
from analysis.grounds.columns import Columns, find_columns, hooks_in_unit
from analysis.grounds.factors import choose_environment
from resources.messages import UserError, tr

CLASSES = ("low", "middle", "high")
LEAST_TRAINING_ROWS = 30
_SHOWN_LINES = 5


@dataclass(frozen=True)
class Request:
    columns: Columns = field(default_factory=Columns)
    factors: tuple[str, ...] = ()  # none for every environmental column
    test_year: int | None = None  # None for the last


@dataclass(frozen=True)
class Records:
    columns: Columns
    factors: list[str]  # latitude, longitude, then the environment
    values: Floats  # (row, factor)
    rates: Floats  # catch per effort: per 1,000 hooks where `per_1000_hooks`
    per_1000_hooks: bool
    classes: Ints  # places in CLASSES
    years: Ints
    months: Ints
    lines: Ints
    test_year: int
    columns_left_out: dict[str, str]  # why, by header
    rows_left_out: dict[str, list[int]]  # lines, by reason
    notes: list[str]

    @property
    def tested(self) -> Mask:
        return self.years == self.test_year


class _Sieve:
    """The rows still kept, and the lines of the rest, each under the first reason that caught it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.kept = np.ones(len(source), bool)
        self.left_out: dict[str, list[int]] = {}

    def drop(self, rows: Mask, reason: str) -> None:
        if (caught := rows & self.kept).any():
            self.left_out[reason] = self._source.places[caught].tolist()
            self.kept &= ~caught

    def drop_unread(self, values: Floats, header: str) -> None:
        self.drop(np.isnan(values), tr("{name} is empty, unreadable or impossible").format(name=header))

    def require(self, enough: object, message: str) -> None:
        if not enough:
            raise UserError(" ".join([f"{self._source.name}: {message}", *rows_left_out(self.left_out)]))


def read_records(source: Source, request: Request) -> Records:
    columns, sieve = find_columns(source, request.columns), _Sieve(source)
    (years, months), (north, east) = years_and_months(source, columns), positions(source, columns)
    sieve.drop_unread(years + months if columns.date else years, columns.date or columns.year)
    sieve.drop_unread(months, columns.month)
    sieve.require(sieve.kept.any(), tr("no row has a year and month. Write 2015 and 3, or a date as 2015-03-31."))
    sieve.drop_unread(north, columns.latitude)
    sieve.drop_unread(east, columns.longitude)
    hooks = None if columns.cpue else hooks_in_unit(columns.effort)
    rates = _rates(source, columns, sieve) * (1000 / hooks if hooks else 1)
    classes = monthly_thirds(np.where(sieve.kept, rates, np.nan), 12 * years + months)
    sieve.drop(classes < 0, tr("the month has under three rows, or one catch rate only"))
    sieve.require(sieve.kept.any(), tr("no row can be used. Check the columns, and write numbers plainly, as -7.5."))

    test_year = request.test_year or int(years[sieve.kept].max())
    sieve.drop(years > test_year, tr("after the test year"))
    _require_split(sieve, years, test_year)
    training = sieve.kept & (years < test_year)
    environment, columns_left_out = choose_environment(source, columns, request.factors, rates, training)
    readings = [measured(source, header) for header in environment]
    for header, reading in zip(environment, readings, strict=True):
        sieve.drop_unread(reading, header)
    _require_split(sieve, years, test_year)

    training &= sieve.kept
    values = np.column_stack([north, unbroken_longitudes(east, east[training]), *readings])
    sieve.require(
        np.ptp(values[training], axis=0).any() and np.ptp(classes[training]),
        tr("the training rows do not differ in their factors or classes. Add other places."),
    )
    # In an order of their own, so that sorting the table changes no result.
    rows = np.lexsort([rates, *values.T, months, years])
    rows = rows[sieve.kept[rows]]
    return Records(
        columns=columns,
        factors=[columns.latitude, columns.longitude, *environment],
        values=values[rows],
        rates=rates[rows],
        per_1000_hooks=bool(hooks),
        classes=classes[rows],
        years=years[rows].astype(np.intp),
        months=months[rows].astype(np.intp),
        lines=source.places[rows],
        test_year=test_year,
        columns_left_out=columns_left_out,
        rows_left_out=sieve.left_out,
        notes=source.notes,
    )


def monthly_thirds(rates: Floats, periods: Floats) -> Ints:
    """Each rate's third among those of its period, or -1 where it has none. Equal rates share the lower third."""
    classes = np.full(len(rates), -1, np.intp)
    known = np.flatnonzero(np.isfinite(rates))
    known = known[np.argsort(periods[known])]
    for rows in np.split(known, np.flatnonzero(np.diff(periods[known])) + 1):
        if len(rows) >= len(CLASSES) and np.ptp(rates[rows]) > 0:
            cuts = np.sort(rates[rows])[[(len(rows) - 1) // 3, 2 * (len(rows) - 1) // 3]]
            classes[rows] = np.searchsorted(cuts, rates[rows])
    return classes


def rows_left_out(lines_by_reason: dict[str, list[int]]) -> list[str]:
    return [
        tr("Rows left out, {reason}: {count} (line {lines}).").format(
            reason=reason,
            count=len(lines),
            lines=", ".join(map(str, lines[:_SHOWN_LINES])) + (", …" if len(lines) > _SHOWN_LINES else ""),
        )
        for reason, lines in lines_by_reason.items()
    ]


def _rates(source: Source, columns: Columns, sieve: _Sieve) -> Floats:
    def amounts(header: str) -> Floats:
        values = measured(source, header)
        values[values < 0] = np.nan
        sieve.drop_unread(values, header)
        return values

    effort = amounts(columns.effort) if columns.effort else np.ones(len(source))
    withheld = effort < 1e-12
    sieve.drop(withheld, tr("zero effort, which marks withheld data"))
    return amounts(columns.cpue) if columns.cpue else amounts(columns.catch) / np.where(withheld, np.nan, effort)


def _require_split(sieve: _Sieve, years: Floats, test_year: int) -> None:
    sieve.require(
        (years[sieve.kept] == test_year).any(),
        tr("no row of {year} can be tested. Choose another --test-year, or other --factors.").format(year=test_year),
    )
    sieve.require(
        (years[sieve.kept] < test_year).sum() >= LEAST_TRAINING_ROWS,
        tr("training needs {count} rows from before {year}. Add earlier years, or choose a later --test-year.").format(
            count=LEAST_TRAINING_ROWS, year=test_year
        ),
    )
