"""A sheet that was laid out for people, as a row for each fish and a column for each of its values."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from analysis.tables.dates import date_within
from analysis.tables.headers import TANK, read_header
from analysis.tables.layout import LEVELS, NUMBER, TEXT
from analysis.tables.summaries import PLACE
from analysis.tables.table import SECTION, Table
from app.study.importing.days import with_years
from resources.messages import tr

_TITLE_ROLES = {"tank", "family", "group", "operator", "hatch_date"}
_FACT = re.compile(r"([^\s:：,，;；][^\t:：,，;；]*)[:：][ \t]*([^\t:：,，;；]+?)(?=[\t,，;；]|  | +\S+[:：]|$)")
_WEIGHTS = re.compile(r"weigh|\bmass|peso|poids|vekt|[体称]重|质量|重量", re.IGNORECASE)
_VALUE = re.compile(r"(measurement|trait)?[ _.]?(value|result)|valor|valeur|verdi|数?值|测量值", re.IGNORECASE)
_MOST_TRAITS = 100
_LONGEST_NAME = 12
_DITTO = ("同上", "〃", "″", '"', "ditto", "Ditto", "idem")
_PAGE = re.compile(r"\b(page|p\.) ?\d+( ?(of|/) ?\d+)?|\bcont(inued|'d|\.)|第.{1,3}页|续表\d*", re.IGNORECASE)
_OF_THE_DAY = re.compile(r"\b((sampl|measur|weigh)(ed|ing)|on|date)\b|测量|[采取]样|称重|日期", re.IGNORECASE)


def reshaped(table: Table) -> Table:
    table = with_years(_without_dittos(table))
    if not any("mass" in read_header(header).ranks and not _place(header) for header in table.columns):
        table = _by_place(table) or _turned(table) or _by_trait(table) or table
    return _with_titles(table)


def _without_dittos(table: Table) -> Table:
    columns = dict(table.stored)
    for header, cells in table.stored.items():
        if cells.dtype.kind == "f":
            continue
        marks = [mark.encode() for mark in _DITTO if mark.isascii()] if cells.dtype.kind == "S" else _DITTO
        if (dittos := np.any([cells == mark for mark in marks], axis=0)).any():
            columns[header] = cells[np.maximum.accumulate(np.where(dittos, 0, np.arange(len(cells))))]
    return table.with_columns(columns)


def _rebuilt(table: Table, columns: Mapping[str, Any], lines: Sequence[int], note: str) -> Table:
    texts = {header: np.array(cells, TEXT) for header, cells in columns.items()}
    return replace(table, columns=texts, lines=np.array(lines, np.int64), notes=[*table.notes, note])


def _place(header: str) -> str:
    """The tank or group that a header such as "Tank 2" or "Weight (g): Tank 2" names."""
    names = [name for name in header.split(LEVELS) if PLACE.fullmatch(name)]
    return next((name for name in names if not read_header(name).ranks), "")


def _by_place(table: Table) -> Table | None:
    """A list of masses under the name of each tank."""
    places = {header: place for header in table.columns if (place := _place(header))}
    numbering = all("row_number" in read_header(header).ranks for header in table.columns.keys() - places.keys())
    names = {header.replace(place, "").strip(LEVELS) for header, place in places.items()}
    if len(places) < 2 or not numbering or len(names) > 1:
        return None
    name = names.pop() or ("weight" if _WEIGHTS.search(" ".join((table.sheet, *table.titles))) else tr("value"))
    rows = [
        (line, place, cell)
        for header, place in places.items()
        for line, cell in zip(table.lines.tolist(), table.columns[header].tolist(), strict=True)
        if cell
    ]
    if not rows:
        return None
    lines, sections, cells = zip(*rows, strict=True)
    note = tr("{count} blocks that stand side by side were read as one table.").format(count=len(places))
    return _rebuilt(table, {SECTION: sections, name: cells}, lines, note)


def _turned(table: Table) -> Table | None:
    """A column for each fish."""
    corner, *fish = table.columns
    names = table.columns[corner][: _MOST_TRAITS + 1].tolist()
    if len(names) > _MOST_TRAITS or len({corner, *names} - {""}) <= len(names) or not fish:
        return None
    sizes = [row for row, name in enumerate(names) if len(name) > 1 and _is_size(name)]
    if not any(NUMBER.fullmatch(table.columns[one][row]) for row in sizes for one in fish):
        return None
    columns = {corner if read_header(corner).ranks else "id": fish}
    columns |= {name: [table.columns[one][row] for one in fish] for row, name in enumerate(names)}
    note = tr("Each column was read as a fish, and is counted as a line.")
    return _rebuilt(table, columns, range(2, len(fish) + 2), note)


def _is_size(name: str) -> bool:
    """Letters such as BW or TL may also be ids."""
    return not re.fullmatch("[A-Za-z]{1,2}[-_ ]?\\d*", name) and bool(
        "mass" in read_header(name).ranks or read_header(name).length
    )


def _by_trait(table: Table) -> Table | None:
    """A row for each value, as databases give them: id, trait, value."""
    value = next(filter(_VALUE.fullmatch, table.columns), None)
    for trait in table.columns if value else ():
        traits = table.columns[trait].tolist()
        if value and len(set(traits)) <= _MOST_TRAITS and any(map(_is_size, set(traits))):
            break
    else:
        return None
    unit = next((one for one in table.columns if re.fullmatch("units?|单位", one.lower())), "")
    if unit:
        traits = [f"{name} ({own})" if own else name for name, own in zip(traits, table.columns[unit], strict=True)]
    others = [header for header in table.columns if header not in (trait, value, unit)]
    keys = list(zip(*(table.columns[one].tolist() for one in others), strict=True))
    cells = dict(zip(zip(keys, traits, strict=False), table.columns[value].tolist(), strict=False))
    if len(cells) < len(table) or {*traits} & {"", *others}:
        return None
    lines = dict(zip(keys, table.lines.tolist(), strict=True))
    columns: dict[str, Any] = dict(zip(others, zip(*lines, strict=True), strict=True))
    columns |= {name: [cells.get((key, name), "") for key in lines] for name in dict.fromkeys(traits)}
    note = tr("Each kind of value under {header} was read as a column.").format(header=trait)
    return _rebuilt(table, columns, list(lines.values()), note)


def _facts(title: str) -> dict[str, str]:
    """Such as "Tank: 3", by name."""
    pairs = ((name.strip(), value.strip()) for name, value in _FACT.findall(title))
    return {name: value for name, value in pairs if read_header(name).ranks.keys() & _TITLE_ROLES}


def _with_titles(table: Table) -> Table:
    """What a title says of the fish below it becomes a column, unless the table has such a column."""
    sections = table.columns[SECTION].tolist() if SECTION in table.columns else [""]
    above, said = _facts("\t".join(table.titles)), {}
    for section in dict.fromkeys(sections):
        rest = _FACT.sub(lambda fact: "" if _facts(fact[0]) or date_within(fact[2]) else fact[0], section)
        day = date_within(_FACT.sub(lambda fact: "" if _facts(fact[0]) else fact[0], section))
        rest = _OF_THE_DAY.sub("", rest.replace(day, "")) if day else rest
        rest = " ".join(_PAGE.sub("", rest).split()).strip(" ,，:：-()（）")
        said[section] = above | _facts(section) | {"date": day, SECTION: rest}
        if TANK.search(rest) and len(rest) <= _LONGEST_NAME and not _facts(section):
            said[section]["tank"] = rest
    taken = {role for header in table.columns for role in read_header(header).ranks}
    columns = {header: cells for header, cells in table.stored.items() if header != SECTION}
    for name in dict.fromkeys(name for facts in said.values() for name, value in facts.items() if value):
        if name not in columns and not read_header(name).ranks.keys() & taken:
            columns[name] = np.resize(np.array([said[one].get(name, "") for one in sections], TEXT), len(table))
    return table.with_columns(columns)
