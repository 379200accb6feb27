"""What stands among a table's rows and is no part of it: summaries, remarks, titles and other tables."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from analysis.tables.dates import date_within
from analysis.tables.layout import LEVELS, MISSING, NUMBER, Texts, as_texts, is_filled
from resources.messages import tr

PLACE = re.compile(
    r"(tank|pond|cage|pen|raceway|family|group|line|strain|site|(es)?tanque|jaula|viveiro|bassin|kar|merd)(\b|(?=\d)).*"
    r"|.*(池|塘|网箱|家系|组|群体).*",
    re.IGNORECASE | re.DOTALL,
)
_SUMMARY = re.compile(
    r"(\w+ ){0,2}((grand |sub-?)?totals?|sum|mean|average|avg?\.?|ave\.?|st\.? ?dev|std\.? ?(dev|error)"
    r"|standard (deviation|error))( ?(±|\+/-|\(|of |for ).*)?|promedio|média|moyenne|mittelwert|(gjennom)?snitt"
    r"|desv(\.|io|iación) ?(padrão|est\S*|típica)|[ée]cart[- ]type|standardavvik|suma|soma|somme|totalt"
    r"|x̄.*|共 ?\d+ ?[尾条]"
    r"|.{0,8}(合计|总计|小计|平均[值数]?|均值|标准[差误]|变异系数)( ?[±(（/].*)?",
    re.IGNORECASE,
)
# These could also be a group's name, so they count only beside another summary or at the foot.
_STATISTIC = re.compile(
    r"(n|count|number|s\.?[de]\.?m?|std|cv|m[ií]n(imum|imo)?|m[aá]x(imum|imo)?|maks|mediana?|range|var(iance)?|media"
    r"|sample size|antall|d[ep]|最[大小]值?|中位数|方差|极差|样本[数量]|[尾个总]数|数量|计数)"
    r"\.? ?([(（/]?%[)）]?|=.*)?",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"[*#`].*|(notes?|source|备?注|说明)\b.*|\D{1,30}[:：].*|(\D\S* ){4,}\S+", re.IGNORECASE)
_PROSE = re.compile(r"(\S+ ){3,}\S+|[^\x00-\x7f]{8,}.*|.*[=，。].*")
_LEGEND = re.compile(r"legend|key|colou?r (key|codes?)|图例|\D+ ?= ?\D+", re.IGNORECASE)
_PIVOT = re.compile(
    r"(row|column) labels|(average|sum|count) of .+|[行列]标签|(平均值|求和|计数)项[:：].+", re.IGNORECASE
)
_LABEL_COLUMNS = 4
_MOST_TITLE_ROWS = 5
_MOST_GAPS = 500
_NEAR_ROWS = 50


class Body:
    """The rows below a header. `reasons` says by row why it is no fish, as a sentence with {line}."""

    def __init__(self, cells: list[Texts], lines: NDArray[np.int64], header_rows: list[list[str]]) -> None:
        self._cells, self._lines, self._count = [as_texts(cells[0]), *cells[1:]], lines, len(lines)
        self._summary = tr("Line {line} sums up the others and was left out.")
        self.reasons: dict[int, str] = {}
        self.remarks: list[str] = []
        self._titles: dict[int, str] = {}
        self.title_rows = 1  # how many lines a part's title takes
        headers = sorted(self._repeated(header_rows))
        self.reasons |= dict.fromkeys(headers, tr("Line {line} repeats the header and was left out."))
        self._find_summaries()
        self._find_titles(headers)
        self.end = self._count = self._other_table()
        self._find_foot()

    def sections(self, first: str) -> list[str]:
        """Each row's title, if the table has parts. `first` stands above the header. Tabs part a title's cells."""
        titles = (self._titles.get(row, "") for row in range(len(self._lines)))
        return list(accumulate(titles, lambda old, new: new or old, initial=first))[1:] if self._titles else []

    def _row(self, place: int) -> list[str]:
        return [" ".join(as_texts(column[place : place + 1])[0].split()) for column in self._cells]

    def _filled(self, place: int) -> list[str]:
        return [cell for cell in self._row(place) if cell]

    def _label(self, place: int) -> str:
        """The row's last word, if only numbers follow it."""
        words = [cell for cell in self._row(place) if cell.casefold() not in MISSING and not _is_figure(cell)]
        return words[-1].rstrip(":：") if 0 < len(words) <= 2 else ""

    def _is_statistic(self, place: int) -> bool:
        neighbours = [self._label(other) for other in (place - 1, place + 1) if 0 <= other < self._count]
        return place > 0 and bool(_STATISTIC.fullmatch(self._label(place))) and self._label(place) not in neighbours

    def _repeated(self, header_rows: list[list[str]]) -> Iterator[int]:
        for names in header_rows:
            named = next(place for place, name in enumerate(names) if name)
            for place in np.flatnonzero(as_texts(self._cells[named]) == names[named]).tolist():
                if self._row(place)[: len(names)] == names[: len(self._cells)]:
                    yield place

    def _find_summaries(self) -> None:
        found: list[int] = []
        for column in (one for one in self._cells[:_LABEL_COLUMNS] if one.dtype.kind != "f"):
            # Looking at every cell of a large table would be slow, and a label has no digit at its end.
            ends = np.strings.rstrip(column, np.array("0123456789").astype(column.dtype.char)) == column
            for word in filter(is_summary, set(as_texts(column[ends]).tolist())):
                places = np.flatnonzero(column == (word.encode() if column.dtype.kind == "S" else word)).tolist()
                if places[0] > 0 and len(places) <= self._count / 2:
                    first = column is self._cells[0]
                    found += [one for one in places if first or self._label(one) == word.rstrip(":：")]
        self.reasons |= dict.fromkeys(found, self._summary)
        for start in found:
            for step in (-1, 1):
                place = start + step
                while 0 <= place < self._count and (self._is_statistic(place) or self._ends_summary(place, start)):
                    self.reasons[place], place = self._summary, place + step

    def _ends_summary(self, place: int, summary: int) -> bool:
        """Below a mean, a word among running numbers names one more statistic."""
        return place > summary and place not in self.reasons and len(self._filled(place)) > 1 and self._is_no_id(place)

    def _is_no_id(self, place: int) -> bool:
        """Whether a row begins with words, where the fish have a number or a short code."""
        text = self._cells[0][place]
        usual = [cell for cell in self._ids if cell != text]
        if not (text and usual) or text.casefold() in MISSING:
            return False
        if _PROSE.fullmatch(text):
            return len(text) > 1.5 * max(map(len, usual))
        return not re.search(r"\d", text) and sum(bool(re.search(r"\d", cell)) for cell in usual) > 0.9 * len(usual)

    @cached_property
    def _ids(self) -> list[str]:
        """The first cells of the first rows that hold values."""
        rows = (self._row(place) for place in range(min(self._count, _NEAR_ROWS)) if place not in self.reasons)
        return [row[0] for row in rows if row[0] and any(row[1:])]

    def _leave_remark(self, place: int) -> None:
        self.reasons[place] = tr("Line {line} was taken for a remark and left out.")
        self.remarks.append("\t".join(self._filled(place)))

    def _find_titles(self, headers: list[int]) -> None:
        title, first = tr("Line {line} was taken for a title."), self._cells[0]
        for header in headers if len(self._cells) > 1 else ():
            start = self._start_of_titles(header)
            self.reasons |= dict.fromkeys(range(start, header), title)
            if start < header:
                self.title_rows = max(self.title_rows, header - start)
                self._titles[start] = "\t".join(cell for row in range(start, header) for cell in self._filled(row))
        lonely = first != ""
        for column in self._cells[1:]:
            if not lonely.any():
                break
            lonely &= ~is_filled(column)
        for place in np.flatnonzero(lonely).tolist() if len(self._cells) > 1 else ():
            if place in self.reasons:
                continue
            text, has_rows = first[place], place + 1 < self._count and not lonely[place + 1]
            dates_them = has_rows and date_within(text) and not any(map(date_within, self._ids))
            # A lone word names a group only where the groups are named from the top.
            names_them = has_rows and (self._titles or not place) and not _PROSE.fullmatch(text)
            if is_section_title(text, first[place + 1 :][:1]) or dates_them or (names_them and self._is_no_id(place)):
                self._titles[place], self.reasons[place] = text, title
            elif self._is_no_id(place):
                self._leave_remark(place)

    def _start_of_titles(self, header: int) -> int:
        """Above a header, a title is a lone word, or begins as in "Date: 1 May". An empty line ends it."""
        start = header
        while start > max(header - _MOST_TITLE_ROWS, 0) and start - 1 not in self.reasons:
            first, *others = self._filled(start - 1) or ["0"]
            if (start < header and self._after_gap(start)) or _is_figure(first):
                break
            if others and not re.match(r"\D+[:：]", first):
                break
            start -= 1
        return start

    def _after_gap(self, place: int) -> bool:
        return bool(self._lines[place] > self._lines[place - 1] + 1)

    def _other_table(self) -> int:
        """Where, below an empty line, other names stand over the columns of numbers. Else the number of rows."""
        gaps = (np.flatnonzero(np.diff(self._lines) > 1)[:_MOST_GAPS] + 1).tolist()
        above = [self._row(row) for row in range(min(self._count, _NEAR_ROWS) if gaps else 0)]
        for gap in gaps:
            columns = enumerate(zip(*above[:gap], strict=True))
            numeric = [place for place, cells in columns if sum(map(_is_figure, cells)) > len(cells) / 2]
            for place in range(gap, min(gap + _MOST_TITLE_ROWS, self._count - 1)):
                names, below = self._row(place), self._row(place + 1)
                if place in self.reasons or any(map(_is_figure, names)):
                    break
                words = {names[one] for one in numeric if names[one].casefold() not in MISSING}
                if len(words) >= min(2, max(len(numeric), 1)) and len(self._filled(place)) > 1:
                    if any(map(_is_figure, below)):
                        return gap
                    break
        return self._count

    def _find_foot(self) -> None:
        for place in reversed(range(1, self._count)):
            filled = self._filled(place)
            if place in self.reasons:
                continue
            if len(self._cells) > 1 and len(filled) == 1 and _FOOTNOTE.fullmatch(filled[0]):
                self._leave_remark(place)
            elif self._is_unused(place):
                self.reasons[place] = tr("The last rows hold only their running number, and were left out.")
            elif self._is_labelled(place) or self._is_calculated(place):
                self.reasons[place] = self._summary
            else:
                break

    def _is_unused(self, place: int) -> bool:
        """A form is numbered before the fish are counted."""
        return self._filled(place) == [self._cells[0][place]] == [str(place + 1)] and bool(self._ids)

    def _is_labelled(self, place: int) -> bool:
        first = (self._filled(place) or [""])[0]
        named = self._is_statistic(place) and first.rstrip(":：") == self._label(place)
        return named and (self._cells[0] == first).sum() <= 1

    def _is_calculated(self, place: int) -> bool:
        """Whether a row with no label holds only means, sums or deviations of the rows above it."""
        row = {column: cell for column, cell in enumerate(self._row(place)) if cell}
        if place < 3 or not all(map(NUMBER.fullmatch, row.values())):
            return False
        with suppress(ValueError):
            for end in range(place, max(place - 3, 2), -1):  # a mean may stand between the fish and their deviation
                if self._stands_out(row, end) and all(self._sums_up(*cell, end) for cell in row.items()):
                    return True
        return False

    def _stands_out(self, row: dict[int, str], end: int) -> bool:
        """A fish may happen to be average, but it follows the others and is written like them."""
        for column, cell in row.items():
            near = [text for text in as_texts(self._cells[column][max(end - _NEAR_ROWS, 0) : end]).tolist() if text]
            sizes = _figures(near)
            if len(sizes) and (_decimals(cell) > max(map(_decimals, near)) or _figures([cell])[0] > 2 * sizes.max()):
                return True
        return self._after_gap(end)

    def _sums_up(self, column: int, cell: str, end: int) -> bool:
        values = _figures(as_texts(self._cells[column][:end]).tolist())
        if len(values) < 3:
            return False
        statistics = np.array([values.mean(), values.sum(), values.std(), values.std(ddof=1)])
        return bool((abs(statistics - _figures([cell])[0]) <= 0.51 * 10.0 ** -min(_decimals(cell), 6)).any())


def is_summary(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(text.rstrip(":：")))


def is_pivot_table(headers: Iterable[str]) -> bool:
    """Such a table has few columns that are no aggregate. A sheet of fish may have a "Count of lice"."""
    found = [any(map(_PIVOT.fullmatch, (header, *header.split(LEVELS)))) for header in headers]
    return found[0] or all(found[1:] or [False])


def is_section_title(text: str, below: Texts) -> bool:
    """Tank 2 above A1 is one; Tank2-01 above Tank2-02 is a fish with no values."""
    return bool(PLACE.fullmatch(text)) and len(below) > 0 and not PLACE.fullmatch(below[0])


def summary_at_the_side(names: list[str], cells: list[Texts]) -> int:
    """The first column of a few means or a legend, right of an empty column. Else the number of columns."""
    for place in range(1, len(names) - 1):
        if names[place] or is_filled(cells[place]).any():
            continue
        side = cells[place + 1 :]
        filled = np.any([is_filled(column) for column in side], axis=0)
        words = [*names[place + 1 :], *(text for column in side for text in as_texts(column[:_NEAR_ROWS]).tolist())]
        other_names = not {*names[place + 1 :]} - {""} <= {*names[:place]} or not any(names[place + 1 :])
        sums_up = any(is_summary(part) for word in words for part in (word, word.partition(" ")[0], word[:2]))
        if other_names and filled.sum() <= len(filled) / 2 and (sums_up or any(map(_LEGEND.fullmatch, words))):
            return place
    return len(names)


def _is_figure(cell: str) -> bool:
    return all(NUMBER.fullmatch(part.strip(" %")) for part in cell.split("±")) or cell.startswith("#")


def _figures(texts: list[str]) -> NDArray[np.float64]:
    return np.array([text.replace(",", ".") for text in texts if NUMBER.fullmatch(text)], float)


def _decimals(cell: str) -> int:
    return len(cell.replace(",", ".").partition(".")[2])
