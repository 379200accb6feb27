"""A table's rows as entries: one for each fish and day, with every cell given a place."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from analysis.morphometry.tps import TpsRecord
from analysis.tables.dates import AmbiguousDate, is_date, read_dates, shown_order
from analysis.tables.headers import GRAMS, UNIT_OF
from analysis.tables.numbers import read_numbers
from analysis.tables.table import Table
from app.study.importing import cells
from app.study.importing.days import days_from_parts, titled_day
from app.study.importing.explanations import explained_header
from app.study.importing.roles import COORDINATE, FIELD, SKIP, Question, Role, occasion_of
from app.study.importing.units import length_unit
from app.study.notes import Notes
from app.study.storage.fields import Kind, Value
from app.study.storage.records import MAX_MASS_G
from resources.messages import UserError, tr

MAX_DETAIL_ROWS = 250_000
_MOST_CHOICES = 6
_NINES = (999, 9999, 99999, 999.9, 9999.9)  # far above all other masses, they stand for none
_OF_MANY_ROWS = ("group", "family", "tank", "date")
_CODE = re.compile(r"0\d+|\d{12,}")  # digits that are no quantity


@dataclass(slots=True)
class Entry:
    line: int
    sheet: str
    id: str = ""
    named: bool = True  # or else its tag stands for its id
    running_number: bool = False  # the table's own id is a small bare number
    day: str = ""  # ISO, perhaps with a time
    visit: str = ""  # tells apart a fish's measurements that have no day, or the same one
    details: dict[str, str] = field(default_factory=dict)  # the filled columns of `Fish`
    mass_g: float | None = None
    own: dict[str, Value] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()
    operator: str = ""
    photo: str = ""
    marking: TpsRecord | None = None

    @property
    def place(self) -> str:
        return f"{self.sheet}:{self.line}" if self.sheet else str(self.line)


OwnColumns = dict[str, tuple[Kind, str]]
"""The kind and the unit, by name."""


class TableReader:
    def __init__(self, table: Table, roles: Mapping[str, Role], own: OwnColumns, notes: Notes) -> None:
        """`own` has the columns that are known so far, and gains this table's."""
        if len(table) > MAX_DETAIL_ROWS:
            raise UserError(
                tr("{path} has over {limit} rows. Split it.").format(path=table.source, limit=MAX_DETAIL_ROWS)
            )
        self._table, self._own, self._notes = table, own, notes
        self._roles = {header: role for header, role in roles.items() if role.name not in (SKIP, COORDINATE)}
        self._headers = {header: explained_header(table, header) for header in self._roles}
        self._odd: dict[int, list[str]] = defaultdict(list)

    def entries(self, markings: list[TpsRecord]) -> list[Entry]:
        table, dated = self._table, {self._headers[one].occasion for one in self._with("date")}
        entries = [Entry(line, table.sheet) for line in table.lines.tolist()]
        by_occasion = defaultdict(list)
        for header, role in self._roles.items():
            per_day = role.name in ("mass", "date", FIELD)
            occasion = occasion_of(self._headers[header], dated) if per_day else ""
            first_of_several = per_day and "" in dated and len(dated) > 1 and self._is_repeated(header)
            by_occasion[occasion or ("first" if first_of_several else "")].append(header)
        for header in by_occasion.pop("", ()):
            self._fill(entries, header, header)
        self._keep_comments()
        for entry, marking in zip(entries, markings, strict=False):
            entry.marking = marking
        if not by_occasion:
            self._date_all(entries)
        self._add_remarks(entries)
        days = self._dates_in(by_occasion, tr("the headers"), self._any_order)
        visits = []
        for occasion, headers in by_occasion.items():
            own = [Entry(one.line, one.sheet, one.id, day=days.get(occasion, ""), visit=occasion) for one in entries]
            for header in headers:
                self._fill(own, header, self._headers[header].name or tr("value"))
            self._add_remarks(own)
            visits += [
                replace(visit, details={"tag": one.details["tag"]} if "tag" in one.details else {}, photo=one.photo)
                for one, visit in zip(entries, own, strict=True)
                if visit.mass_g or visit.own or visit.remarks
            ]
        return sorted(entries + visits, key=lambda entry: entry.line) if visits else entries

    def _keep_comments(self) -> None:
        table, rows_at = self._table, defaultdict(list)
        for row, line in enumerate(table.lines.tolist() if table.comments else ()):
            rows_at[line].append(row)
        for (line, header), text in table.comments.items():
            if header in table.columns and len(rows_at[line]) == 1:
                self._odd[rows_at[line][0]].append(f"{header}: {text}")
            else:
                self._notes.add(tr("Comments that belong to no one fish were left out: {names}."), repr(text[:60]))

    def _with(self, role: str) -> list[str]:
        return [header for header, one in self._roles.items() if one.name == role]

    def _is_repeated(self, header: str) -> bool:
        return any(other != header and one.name == self._headers[header].name for other, one in self._headers.items())

    @cached_property
    def _any_order(self) -> str:
        """A table writes all its dates one way."""
        chosen = [role.unit for role in self._roles.values() if role.name != "mass" and role.unit]
        dated = [one for one, role in self._roles.items() if role.name.endswith("date") or "date" in one.lower()]
        texts = {text for one in dated for text in self._table.columns[one].tolist()}
        shown = chosen[0] if chosen else shown_order(texts)
        # In Chinese the year comes first. A date that ends in its year shows another habit.
        year_first = any("日" in one for one in dated) and not any(re.search(r"\D\d{4}\b", text) for text in texts)
        return shown or ("ymd" if year_first else "")

    def _fill(self, entries: list[Entry], header: str, name: str) -> None:
        role, texts = self._roles[header], self._table.columns[header].tolist()
        if role.name in _OF_MANY_ROWS or (role.name == "id" and self._with("date")):
            texts = self._filled_down(header, texts)
        if role.name in (FIELD, "year", "month", "day"):
            name, values = self._own_values(header, name, texts)
        elif role.name == "mass":
            values = self._masses_g(header, texts)
        elif role.name.endswith("date"):
            values = self._mapped(header, texts, self._dates_in(texts, header, role.unit or self._any_order))
        elif role.name == "status":
            values = self._mapped(header, texts, {text: word for text in set(texts) if (word := cells.status(text))})
        else:
            whole = cells.without_decimals(set(texts))
            stored = {text: cells.detail(role.name, whole.get(text, text)) for text in set(texts)}
            if role.name == "tag" or (role.name == "id" and any(map(cells.is_pit_tag, texts[:20]))):
                words = cells.words_among_tags(set(texts))
                self._report(header, texts, [row for row, text in enumerate(texts) if text in words and stored[text]])
                stored |= dict.fromkeys(words, "")
            if role.name == "sex":
                stored |= cells.sex_codes(header)
            if role.name == "sex" and {"H", "male"} <= {*stored.values()} and "female" not in stored.values():
                stored["H"] = "female"  # hembra, beside macho
            values = [stored[text] for text in texts]
        for entry, value in zip(entries, values, strict=True):
            if value is None or value == "":
                continue
            if role.name in (FIELD, "year", "month", "day"):
                entry.own[name] = value
            elif role.name == "mass":
                entry.mass_g = round(value + (entry.mass_g or 0), 9) if role.unit == "oz" else value
            elif role.name == "id":
                entry.id = f"{entry.id}-{value}" if entry.id else value
                entry.running_number = entry.id.isdecimal() and len(entry.id) <= 3
            elif role.name in ("date", "operator", "photo"):
                setattr(entry, "day" if role.name == "date" else role.name, value)
            elif role.name in ("note", "measurement_note"):
                entry.remarks += (value,)
            else:
                entry.details[role.name] = value[:10] if role.name.endswith("_date") else value

    def _filled_down(self, header: str, texts: list[str]) -> list[str]:
        """A value that many rows share is often written on the first of them only, as merged cells are saved in CSV."""
        filled = [text for text in texts if text]
        least = 1 if self._roles[header].name in ("date", "tank") and len(texts) > 2 else 2
        apart = len(set(filled)) == len(filled) or not any(map(all, pairwise(texts)))
        heads_runs = least <= len(filled) <= len(texts) / 2 and apart and not any(map(cells.is_missing, filled))
        if not (heads_runs and texts[0] and not texts[-1]):
            return texts
        self._notes.add(tr("Empty cells took the value above them, as if merged, under: {names}."), header)
        above = ""
        return [above := text or above for text in texts]

    def _mapped(self, header: str, texts: list[str], known: Mapping[str, str]) -> list[Any]:
        self._report(header, texts, [row for row, text in enumerate(texts) if text not in known])
        return [known.get(text) for text in texts]

    def _masses_g(self, header: str, texts: list[str]) -> list[Any]:
        numbers = read_numbers(self._table, header)
        masses_g = numbers.values * GRAMS[self._roles[header].unit or "g"]
        for row in numbers.stray.tolist():
            # Among bare numbers, a cell may name its own unit.
            found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(\D+)", texts[row].lower())
            masses_g[row] = float(found[1]) * GRAMS.get(UNIT_OF.get(found[2], ""), np.nan) if found else np.nan
        good = (masses_g > 0) & (masses_g <= MAX_MASS_G)
        nines = np.isin(numbers.values, _NINES)
        if (others := good & ~nines).any():
            good &= ~(nines & (masses_g > 3 * masses_g[others].max()))
        for count in self._counts():
            good &= ~(read_numbers(self._table, count).values > 1)  # the mass of a batch is no fish's
        # With pounds and ounces, either may be none.
        blanks = (*cells.PLACEHOLDERS, *([0] if self._roles[header].unit in ("lb", "oz") else []))
        self._report(header, texts, np.flatnonzero(~good & ~np.isin(numbers.values, blanks)).tolist())
        return [round(mass_g, 9) if fine else None for mass_g, fine in zip(masses_g.tolist(), good, strict=True)]

    def _counts(self) -> list[str]:
        """Columns that say how many fish a row is. One that never repeats is a running number."""
        named = [one for one in self._with(FIELD) if "count" in self._headers[one].ranks]
        return [one for one in named if not (np.diff(read_numbers(self._table, one).values) == 1).all()]

    def _unit_of(self, header: str, written: str) -> str:
        about = self._headers[header]
        if written or not about.length:
            return UNIT_OF.get(written, written) or about.unit
        own_day = [one for one in self._with("mass") if self._headers[one].date_text == about.date_text]
        own_day = [one for one in own_day if self._headers[one].occasion == about.occasion or not about.is_timed]
        masses_g = [read_numbers(self._table, one).values * GRAMS[self._roles[one].unit] for one in own_day[:1]]
        return length_unit(self._table, header, next(iter(masses_g), None))

    def _own_values(self, header: str, name: str, texts: list[str]) -> tuple[str, list[Any]]:
        filled = [text for text in texts if not cells.is_missing(text)]
        if not filled:
            return name, [None] * len(texts)
        numbers, first = read_numbers(self._table, header), filled[:200]
        written = self._unit_of(header, numbers.unit)
        if name not in self._own:
            count = int(np.isfinite(numbers.values).sum())
            # Under a header that names a date, 45013 is Excel's count of days and 20240512 a day.
            named = any(role.endswith("date") for role in self._headers[header].ranks)
            numbered = read_dates((text for text in first if text[:5].isdigit()), "ymd") if named else {}
            is_number = count >= 0.6 * len(filled) and not any(map(_CODE.fullmatch, first))
            is_number &= sum(text in numbered for text in first) <= 0.8 * len(first)
            dated = sum(text in numbered or is_date(text) for text in first)
            dates = dated > 0.8 * len(first) and not is_number and self._is_clear(texts, header)
            words = Kind.CHOICE if 1 < len(set(filled)) <= min(_MOST_CHOICES, len(filled) / 2) else Kind.TEXT
            self._own[name] = (Kind.NUMBER, written) if is_number else (Kind.DATE if dates else words, "")
        kind, unit = self._own[name]
        if kind is Kind.NUMBER and written not in ("", unit) and (unit or numbers.unit):
            self._own.setdefault(name := f"{name} ({written})", (Kind.NUMBER, written))
        if kind is Kind.NUMBER:
            self._report(header, texts, np.flatnonzero(np.isnan(numbers.values)).tolist())
            absent = np.isnan(numbers.values) | np.isin(numbers.values, cells.PLACEHOLDERS[1:])
            return name, np.where(absent, None, numbers.values).tolist()  # type: ignore[call-overload]
        if kind is Kind.DATE:
            dates_of = self._dates_in(texts, header, self._roles[header].unit or self._any_order)
            return name, [day and day[:10] for day in self._mapped(header, texts, dates_of)]
        return name, ["" if cells.is_missing(text) else text for text in texts]

    def _is_clear(self, texts: list[str], header: str) -> bool:
        """A column of the user's own whose dates can be read two ways stays as it is written."""
        try:
            return bool(self._dates_in(texts, header, self._roles[header].unit or self._any_order))
        except Question:
            return False

    def _dates_in(self, texts: Any, header: str, order: str) -> dict[str, str]:
        try:
            return read_dates(texts, order)
        except AmbiguousDate as doubt:
            text = tr(
                "{path}: the date {text} under {header} can be read in two ways. Choose the order of day and month "
                '(--column "{role}_dmy={column}", or {role}_mdy or {role}_ymd).'
            )
            column = header if header in self._roles else next(iter(self._with("id") or self._roles))
            column = next((one for one in self._roles if str(doubt) in one), column)
            role = self._roles[column].name if column == header else FIELD
            raise Question(
                text.format(path=self._table.source, text=doubt, header=header, role=role, column=column)
            ) from None

    def _date_all(self, entries: list[Entry]) -> None:
        """With no column of dates: from year, month and day, from the sheet's name, or from a title."""
        if self._with("date"):
            return
        parts = [self._table.columns[one].tolist() for role in ("year", "month", "day") for one in self._with(role)[:1]]
        if len(parts) == 3:
            for entry, day in zip(entries, days_from_parts(*parts), strict=True):
                entry.day = day
        elif text := titled_day(self._table):
            day = self._dates_in([text], self._table.sheet or tr("the title"), self._any_order).get(text, "")
            self._notes.add(tr("The day of measuring was taken from a title or a sheet's name: {names}."), day or text)
            for entry in entries:
                entry.day = day

    def _report(self, header: str, texts: list[str], rows: list[int]) -> None:
        sheet = f"{self._table.sheet}:" if self._table.sheet else ""
        for row in rows:
            if not cells.is_missing(texts[row]):
                self._odd[row].append(f"{header}: {texts[row]}")
                where = tr("{text} under {header}, line {line}")
                self._notes.add(
                    f"{Path(self._table.source).name}: ".replace("{", "{{").replace("}", "}}")
                    + tr("Cells that could not be read are kept as notes ({count}): {names}."),
                    where.format(text=repr(texts[row][:40]), header=header, line=f"{sheet}{self._table.lines[row]}"),
                )

    def _add_remarks(self, entries: list[Entry]) -> None:
        for row, remarks in self._odd.items():
            entries[row].remarks += tuple(remarks)
        self._odd.clear()
