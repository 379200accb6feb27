"""The one table reader. Every cell stays text, so that an id such as 007 survives; see `numbers` for the rest."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from analysis.tables import layout
from analysis.tables.layout import LEVELS, TEXT, Texts, as_texts, is_filled, trimmed
from analysis.tables.plain import plain_columns
from analysis.tables.rows import MAX_CELLS, TEXT_SUFFIXES, Row, rows_of, text_file, too_many_cells
from analysis.tables.summaries import Body, is_pivot_table, summary_at_the_side
from analysis.tables.workbook_remarks import NO_REMARKS, Remarks
from analysis.tables.workbooks import WORKBOOK_SUFFIXES, read_worksheets
from resources.messages import Progress, UserError, no_progress, tr

TABLE_SUFFIXES = (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)
MAX_COLUMNS = 20_000
SECTION = "section"  # the column that holds the title of each row's part of the sheet

_CELLS_AT_ONCE = 20_000  # few enough to stay in the processor's cache
_LEAST_ROWS_AT_ONCE = 100
_SAMPLE_CELLS = 5000
_TOP_ROWS = 60
_KEY_ROWS = 200
_KEY_SHEET = re.compile(
    r"read ?me|key|legend|meta ?data|definitions|code ?book|units?|单位|.*(dictionary|说明)", re.IGNORECASE
)
_WORDS_SHEET = re.compile(r"info(rmation)?|about|notes?|methods?|备注", re.IGNORECASE)

_WholeColumns = Callable[[int, int, Progress], tuple[NDArray[np.int64], list[Texts]] | None]
"""A quicker way than by rows, if there is one: the lines and the columns from a first line on, given their number."""


class NoTable(UserError):
    """A sheet holds no header with rows below it."""


class Columns(Mapping[str, Texts]):
    """A column of bytes or floats becomes text when it is first asked for. Most are only wanted as numbers."""

    def __init__(self, stored: dict[str, Texts]) -> None:
        self.stored = stored
        self._texts: dict[str, Texts] = {}

    def __getitem__(self, header: str) -> Texts:
        if header not in self._texts:
            self._texts[header] = as_texts(self.stored[header])
        return self._texts[header]

    def __iter__(self) -> Iterator[str]:
        return iter(self.stored)

    def __len__(self) -> int:
        return len(self.stored)


@dataclass(frozen=True)
class Table:
    source: str
    columns: Mapping[str, Texts]  # trimmed cells by header; a repeated header gets " (2)", a blank one "column 7"
    lines: NDArray[np.int64]  # each row's line in the file, or row in the sheet, from 1
    notes: list[str]  # which lines were left out, and why
    sheet: str = ""
    header_line: int = 1
    titles: tuple[str, ...] = ()  # the lines above the header, with tabs between their cells
    remarks: tuple[str, ...] = ()  # likewise: footnotes, comments on headers, and the sheets that explain
    comments: Mapping[tuple[int, str], str] = field(default_factory=dict)  # on cells, by line and header

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def stored(self) -> Mapping[str, Texts]:
        """The columns, of which some may still be bytes or floats."""
        return self.columns.stored if isinstance(self.columns, Columns) else self.columns

    def with_columns(self, stored: dict[str, Texts]) -> "Table":
        return replace(self, columns=Columns(stored))

    def part(self, rows: slice) -> "Table":
        columns = Columns({header: cells[rows] for header, cells in self.stored.items()})
        return replace(self, columns=columns, lines=self.lines[rows])

    @cached_property
    def headers(self) -> frozenset[str]:
        return frozenset(self.columns)

    @cached_property
    def sample(self) -> frozenset[str]:
        """The cells of the first rows, which show how the table writes its numbers."""
        rows = max(5, _SAMPLE_CELLS // len(self.columns))
        return frozenset(text for cells in self.stored.values() for text in as_texts(cells[:rows]).tolist())


def read_table(path: Path, progress: Progress = no_progress, sheet: str = "") -> Table:
    """CSV, TSV or a workbook's first sheet of data. `progress` is told the rows so far, and no total."""
    (table, *others), left_out = read_tables(path, progress, [sheet] if sheet else [])
    if unread := [*(other.sheet for other in others), *left_out]:
        text = tr("The sheet {name} was read, and not {names}.").format(name=table.sheet, names=", ".join(unread))
        return replace(table, notes=[text, *table.notes])
    return table


def read_tables(
    path: Path,
    progress: Progress = no_progress,
    sheets: Iterable[str] = (),
    most_rows: int | None = None,
    header_lines: Mapping[str, int] | None = None,
) -> tuple[list[Table], list[str]]:
    """The named sheets, or else all that hold data; and the names of those that are hidden or only explain.

    `header_lines` gives the header's line by sheet, in place of the one that is found. The name "" stands for any.
    """
    lines = header_lines or {}
    if path.suffix.lower() not in WORKBOOK_SUFFIXES:
        file = text_file(path)
        whole: _WholeColumns | None = partial(plain_columns, file) if most_rows is None else None
        return [_table(path, "", islice(rows_of(file), most_rows), lines.get(""), progress, whole)], []
    book = read_worksheets(path, most_rows)
    spelled = {name.strip().casefold(): name for name, sheet in book.items() if sheet}
    wanted = [spelled.get(name.strip().casefold(), name) for name in sheets]
    if unknown := [name for name in wanted if book.get(name) is None]:
        text = tr("{path} has no visible sheet {name}. Its sheets are: {names}.")
        raise UserError(text.format(path=path, name=unknown[0], names=", ".join(spelled.values())))
    tables, faults, tops = [], [], {}
    for name in dict.fromkeys([*wanted, *book]):
        if not (sheet := book[name]):
            continue
        tops[name] = list(islice((row for row in sheet.rows() if any(map(str.strip, row[1]))), _KEY_ROWS))
        if not tops[name]:
            del book[name]
        elif name in (wanted or book):
            rows, whole = islice(sheet.rows(), most_rows), None if most_rows else sheet.columns
            try:
                tables.append(_table(path, name, rows, lines.get(name, lines.get("")), progress, whole, sheet.remarks))
            except NoTable as fault:
                if wanted:
                    raise
                faults.append(fault)
    if not tables:
        raise faults[0] if faults else _empty(path)
    headers = {table.sheet: {header.casefold() for header in table.columns} for table in tables}
    keys = [name for name, top in tops.items() if _explains(name, top, headers)]
    said = tuple(_as_line(cells) for name in keys for _, cells in tops[name])
    if not wanted:
        tables = [one for one in tables if one.sheet not in keys and not is_pivot_table(one.columns)] or tables
    tables = [table if table.sheet in keys else _with_remarks(table, said, book) for table in tables]
    return tables, [] if wanted else [name for name in book if name not in {table.sheet for table in tables}]


def _with_remarks(table: Table, lines: tuple[str, ...], sheets: Iterable[str]) -> Table:
    """Without the lines of a key that begin with another sheet's name."""
    others = tuple(f"{name.casefold()}\t" for name in sheets if name != table.sheet)
    return replace(table, remarks=(*table.remarks, *(one for one in lines if not one.casefold().startswith(others))))


def _explains(sheet: str, top: list[Row], headers: dict[str, set[str]]) -> bool:
    """Whether a sheet is remarks, or a key to another sheet's columns. `headers` are by sheet."""
    others = {header for name, own in headers.items() if name != sheet for header in own}
    rows = [[cell.strip().casefold() for cell in cells if cell.strip()] for _, cells in top]
    is_key = len({cell for row in rows[1:] for cell in row[:3]} & others) > len(rows[1:]) / 2
    # Notes and Info may also be about single fish, which have ids.
    in_words = _WORDS_SHEET.fullmatch(sheet.strip()) and not any(
        row[0] in others or re.search(r"\d", row[0]) for row in rows
    )
    return is_key or all(len(row) == 1 for row in rows) or bool(in_words or _KEY_SHEET.fullmatch(sheet.strip()))


def _as_line(cells: list[str]) -> str:
    return "\t".join(filter(None, map(str.strip, cells)))


def _empty(path: Path) -> NoTable:
    return NoTable(tr("{path} is empty. Choose a table with a header row and data.").format(path=path))


def _table(
    path: Path,
    sheet: str,
    all_rows: Iterable[Row],
    header_line: int | None,
    progress: Progress,
    whole: _WholeColumns | None,
    remarks: Remarks = NO_REMARKS,
) -> Table:
    rows = ((line, cells) for line, cells in all_rows if line >= (header_line or 0) and any(map(str.strip, cells)))
    top = list(islice(rows, _TOP_ROWS))
    if not top:
        raise _empty(path)
    names, first, end = layout.find_header(top, at_top=bool(header_line))
    header_line, body = top[first][0], top[end:]
    if len(names) > MAX_COLUMNS:
        raise UserError(tr("{path} has over {limit} columns. Delete some.").format(path=path, limit=MAX_COLUMNS))
    if layout.is_data(names, body[0][1] if body else []):
        text = tr("{path}, line {line}: numbers stand where the column names should. Add a header row.")
        raise NoTable(text.format(path=path, line=header_line))
    if body and all(cells[0] == str(row) and len(cells) == len(names) + 1 for row, (_, cells) in enumerate(body, 1)):
        names = ["", *names]  # R gives its row numbers no header
    plain = whole(body[0][0], len(names), progress) if whole and body else None
    lines, cells = plain or _gather(path, chain(body, rows), len(names), progress)
    notes = [tr("Line {line} was taken for a title.").format(line=line) for line, _ in top[:first]]
    if remarks.not_calculated:
        notes.append(tr("Some formulas have no saved result. Open the file in Excel, save it, and import it again."))
    if (side := summary_at_the_side(names, cells)) < len(names):
        notes.append(tr("The summary to the right of column {number} was left out.").format(number=side))
    used = [place for place, name in enumerate(names[:side]) if name or is_filled(cells[place]).any()]
    names, cells = [names[place] for place in used], [cells[place] for place in used]
    header_rows = [
        [" ".join(row[place].split()) if place < len(row) else "" for place in used] for _, row in top[first:end]
    ]
    titles = tuple(_as_line(row) for _, row in top[:first])
    found = Body(cells, lines, [row for row in header_rows if any(row)])
    notes += dict.fromkeys(
        found.reasons[row].format(line=lines[row]) for row in sorted(found.reasons) if row < found.end
    )
    if found.end < len(lines):
        text = tr("Another table begins on line {line} and was left out. To import it, choose its header's line.")
        notes.append(text.format(line=lines[found.end]))
    if sections := found.sections("\t".join(titles[-found.title_rows :])):
        names, cells = [*names, SECTION], [*cells, np.array(sections, TEXT)]
    if others := [*found.reasons, *range(found.end, len(lines))]:
        lines, cells = np.delete(lines, others), [np.delete(column, others) for column in cells]
    if not len(lines):
        raise NoTable(tr("{path} has a header and no rows. Choose a table with data.").format(path=path))
    headers = list(_distinct_names([name or f"column {used[place] + 1}" for place, name in enumerate(names)]))
    said, comments = remarks.by_header(dict(zip(used, headers, strict=False)), body[0][0])
    if all(names) and len(blocks := layout.side_by_side(names)) > 1:
        headers, lines, cells = _stacked(names, lines, [*map(as_texts, cells)], blocks)
        notes.append(tr("{count} blocks that stand side by side were read as one table.").format(count=len(blocks)))
    columns = Columns(dict(zip(_distinct_names(headers), cells, strict=True)))
    return Table(str(path), columns, lines, notes, sheet, header_line, titles, (*found.remarks, *said), comments)


def _stacked(
    names: list[str], lines: NDArray[np.int64], cells: list[Texts], blocks: list[list[int]]
) -> tuple[list[str], NDArray[np.int64], list[Texts]]:
    columns = [np.concatenate([cells[place] for place in places]) for places in zip(*blocks, strict=True)]
    filled = np.any([column != "" for column in columns], axis=0)
    titles = [names[block[0]].rpartition(LEVELS)[0] for block in blocks]
    names = [names[place].rpartition(LEVELS)[2] for place in blocks[0]]
    if any(titles):
        names, columns = [*names, SECTION], [*columns, np.repeat(np.array(titles, TEXT), len(lines))]
    return names, np.tile(lines, len(blocks))[filled], [column[filled] for column in columns]


def _gather(path: Path, rows: Iterator[Row], width: int, progress: Progress) -> tuple[NDArray[np.int64], list[Texts]]:
    """A block at a time, since a Python string takes four times the room of NumPy's."""
    lines: list[int] = []
    columns: list[list[Texts]] = [[np.empty(0, TEXT)] for _ in range(width)]
    even = ((line, cells if len(cells) == width else _evened(path, line, cells, width)) for line, cells in rows)
    while block := list(islice(even, max(_CELLS_AT_ONCE // width, _LEAST_ROWS_AT_ONCE))):
        progress(len(lines), 0)
        block_lines, block_rows = zip(*block, strict=True)
        lines += block_lines
        if len(lines) * width > MAX_CELLS:
            raise too_many_cells(path)
        for parts, cells in zip(columns, zip(*block_rows, strict=True), strict=True):
            parts.append(trimmed(cells))
    # Each column's parts are let go as it is joined, so the table is never held twice.
    return np.array(lines, np.int64), [np.concatenate(columns.pop()) for _ in range(width)][::-1]


def _evened(path: Path, line: int, cells: list[str], width: int) -> list[str]:
    if any(map(str.strip, cells[width:])):
        raise UserError(
            tr(
                "{path}, line {line}: there are {count} cells under {width} column names. "
                "Name every column, and put quotation marks round a cell that holds the separator."
            ).format(path=path, line=line, count=len(cells), width=width)
        )
    return cells[:width] + [""] * (width - len(cells))


def _distinct_names(header: list[str]) -> Iterable[str]:
    given, used = set(header), set()
    numbers: dict[str, Iterator[int]] = {}
    for name in header:
        distinct = name
        while distinct in used or (distinct != name and distinct in given):
            distinct = f"{name} ({next(numbers.setdefault(name, count(2)))})"
        used.add(distinct)
        yield distinct
