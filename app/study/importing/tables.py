"""A file of tables as entries: its sheets, the roles of their columns, and the choices made for such a file before."""

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.breeding.growth import CONDITION
from analysis.morphometry.coordinate_tables import coordinate_columns, point_records, table_records
from analysis.morphometry.tps import TpsRecord
from analysis.tables.dates import date_within
from analysis.tables.headers import FAMILY, TANK, names_occasion, plain, read_header
from analysis.tables.table import Table, read_tables
from app.study.importing.days import sheet_day
from app.study.importing.details import Entry, OwnColumns, TableReader
from app.study.importing.identities import identify
from app.study.importing.options import ImportOptions
from app.study.importing.reshaping import reshaped
from app.study.importing.roles import COORDINATE, FIELD, SKIP, Question, Role, assign_roles
from app.study.measurements.columns import bound_columns, columns
from app.study.notes import Notes, some
from app.study.storage.fields import Kind
from app.study.storage.imports import has_fish
from app.study.store import Study
from resources.messages import Progress, UserError, tr

SHEET = "sheet"


@dataclass(frozen=True)
class Reading:
    """A sheet, and what its columns are taken for."""

    table: Table
    roles: dict[str, Role]
    chosen: dict[str, Role]  # by the user, now or for an earlier file with these headers
    question: Question | None = None  # what the user must say before it can be imported
    sums_up: bool = False  # other sheets name their fish, so this one's masses are more likely means

    @property
    def title(self) -> str:
        return ", ".join(filter(None, (Path(self.table.source).name, self.table.sheet)))

    def has_dates(self, header: str) -> bool:
        return any(map(date_within, (header, *self.table.columns[header][:5].tolist())))

    def description(self) -> str:
        """In the words that --column takes."""
        roles = [f"{role}={header}" for header, role in self.roles.items() if role.name != COORDINATE]
        if count := len(self.roles) - len(roles):
            roles.append(tr("{count} coordinates").format(count=count))
        text = tr("{name}: header on line {line}; {roles}")
        return text.format(name=self.title, line=self.table.header_line, roles=", ".join(roles))

    @property
    def ids_chosen(self) -> bool:
        return any(role.name == "id" for role in self.chosen.values())

    @property
    def names_fish(self) -> bool:
        return any(role.name in ("id", "tag", "photo", COORDINATE) for role in self.roles.values())

    @property
    def is_of_fish(self) -> bool:
        """A sheet of water temperatures or of means is not."""
        names = {role.name for role in self.roles.values()}
        lengths = any(read_header(header).length for header, role in self.roles.items() if role.name == FIELD)
        return self.names_fish or (not self.sums_up and (lengths or bool(names & {"mass", "sex"})))


@dataclass(frozen=True)
class TableFile:
    path: Path
    readings: list[Reading]
    entries: list[Entry]
    own: OwnColumns
    markings: list[TpsRecord]


def read_sheets(
    study: Study, path: Path, options: ImportOptions, notes: Notes, progress: Progress, most_rows: int | None = None
) -> tuple[list[Reading], list[str]]:
    """Also the names of the sheets that hold no table."""
    tables, others = read_tables(path, progress, options.sheets, most_rows, options.header_lines)
    readings = []
    for table in map(reshaped, tables):
        spelled = {plain(header): header for header in reversed(list(table.columns))}
        stored = json.loads(study.database.setting(_setting(table)) or "{}")
        given = {
            header: Role.parse(role)
            for name, role in options.columns.items()
            if (header := name if name in table.columns else spelled.get(plain(name)))
        }
        # A new choice for a role replaces the remembered one.
        replaced = {role.name for role in given.values()} - {FIELD, SKIP}
        chosen = {one: role for one, text in stored.items() if (role := Role.parse(text)).name not in replaced} | given
        if chosen != given:
            notes.add(tr("Columns are read as you chose for an earlier file with these headers."))
        roles, question = assign_roles(table, _derived(study, table) | chosen, notes)
        readings.append(Reading(table, roles, chosen, question))
    named = [reading.roles.keys() for reading in readings if reading.names_fish]
    if named:
        readings = [replace(one, sums_up=not (one.names_fish or one.roles.keys() in named)) for one in readings]
    return readings, others


def remember(study: Study, readings: list[Reading]) -> None:
    for reading in readings:
        text = json.dumps({header: str(role) for header, role in reading.chosen.items()}, ensure_ascii=False)
        if reading.chosen and text != study.database.setting(_setting(reading.table)):
            study.database.set_setting(_setting(reading.table), text)


def _setting(table: Table) -> str:
    return "columns " + hashlib.sha256("\n".join(sorted(table.columns)).encode()).hexdigest()[:16]


def _derived(study: Study, table: Table) -> dict[str, Role]:
    """In Fishstation's own export, what the study calculates for itself."""
    if not {"uuid", "mass_origin"} <= table.columns.keys():
        return {}
    topics = {"rate", "origin", *(("trait", "ratio") if has_fish(study.database, table.columns["uuid"][0]) else ())}
    derived = {
        name for name, column in (columns(study) | bound_columns(study.protocol)).items() if column.topic in topics
    }
    derived |= {header for header in table.columns if header.startswith(CONDITION)}
    return dict.fromkeys(derived - {"mass_g", "taken_at", "operator", "simulated"}, Role(SKIP))


def read_table_file(study: Study, path: Path, options: ImportOptions, notes: Notes, progress: Progress) -> TableFile:
    readings, left_out = read_sheets(study, path, options, notes, progress)
    if points := [one for reading in readings for one in point_records(reading.table, path.stem)]:
        return TableFile(path, [], [], {}, points)
    if questions := [one.question for one in readings if one.question and (one.is_of_fish or not readings[1:])]:
        raise questions[0]
    if not any(reading.is_of_fish for reading in readings):
        text = tr(
            "{path}: no column looks like an id, a tag, a mass or a length. Its columns are {names}. "
            "Say which is which (--column id=HEADER)."
        )
        raise Question(text.format(path=path, names=some(list(readings[0].table.columns))))
    kept = [reading for reading in readings if reading.is_of_fish or options.sheets]
    for name in (*left_out, *(one.table.sheet for one in readings if not (one.is_of_fish or options.sheets))):
        notes.add(tr("Sheets that are hidden or hold no fish were left out: {names}."), name)
    own: OwnColumns = {name: (field.kind, field.unit) for name, field in study.fields.all().items()}
    entries = []
    for reading in kept:
        table = reading.table
        for header in (header for header, role in reading.roles.items() if role.name == SKIP):
            notes.add(tr("Columns that were left out: {names}."), header)
        pairs = {
            name: pair for name, pair in coordinate_columns(table).items() if reading.roles[pair[0]].name == COORDINATE
        }
        entries += TableReader(table, reading.roles, own, notes).entries(table_records(table, pairs) if pairs else [])
    sheets = _alike_sheets(kept)
    places = [(entry, entry.sheet) for entry in entries if entry.sheet in sheets]
    entries = identify(path, entries, any(reading.ids_chosen for reading in kept), notes)
    _keep_sheet_names(entries, places, own)
    for table in (reading.table for reading in kept):  # last, since a long list of titles would hide the rest
        for note in table.notes:
            notes.add(": ".join(filter(None, (path.name, table.sheet if kept[1:] else "", note))))
    markings = []
    for entry in entries:
        if entry.marking:
            entry.marking.id, entry.marking.image = entry.id, entry.photo
            markings.append(entry.marking)
    return TableFile(path, kept, entries, own, markings)


def require_headers(files: list[TableFile], options: ImportOptions) -> None:
    headers = [header for file in files for reading in file.readings for header in reading.roles]
    for name in options.columns.keys() - set(headers):
        if plain(name) not in map(plain, headers):
            text = tr("No table has a column {name}. The columns are: {names}.")
            raise UserError(text.format(name=name, names=", ".join(dict.fromkeys(headers))[:600]))


def _contents(reading: Reading) -> set[str]:
    kinds = {plain(one) if role.name == FIELD else role.name for one, role in reading.roles.items()}
    return kinds - {"id", "tag"}


def _alike_sheets(readings: list[Reading]) -> set[str]:
    """Sheets with the same kind of columns hold other fish or other days. Unlike ones add to each other."""
    kinds = {reading.table.sheet: _contents(reading) for reading in readings}
    reading_of = {reading.table.sheet: reading for reading in readings}
    return {
        sheet
        for sheet, own in kinds.items()
        if any(other != sheet and 2 * len(own & theirs) >= len(own | theirs) for other, theirs in kinds.items())
        and not sheet_day(reading_of[sheet].table)
    }


def _keep_sheet_names(entries: list[Entry], places: list[tuple[Entry, str]], own: OwnColumns) -> None:
    """As the group where each fish is on one sheet and has no other; else as a column of its own."""
    sheets_of = defaultdict(set)
    for entry, sheet in places:
        sheets_of[entry.id].add(sheet)
    apart = all(len(sheets) == 1 for sheets in sheets_of.values())
    as_group = (
        apart
        and not any(map(names_occasion, {sheet for _, sheet in places}))
        and not any("group" in entry.details for entry in entries)
    )
    for entry in entries:
        if sheets := sheets_of.get(entry.id):
            sheet = next(iter(sheets)) if apart else entry.sheet
            if as_group:
                entry.details["group"] = sheet
            else:
                own.setdefault(SHEET, (Kind.TEXT, ""))
                entry.own[SHEET] = sheet
            if apart and (TANK.search(sheet) or FAMILY.search(sheet)):
                entry.details.setdefault("tank" if TANK.search(sheet) else "family", sheet)
