"""What a file says about a column outside its header: in a title, a footnote, a comment or a sheet such as README."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

from analysis.tables.headers import GRAMS, UNIT_OF, Header, is_of_another_thing, plain, read_header
from analysis.tables.layout import LEVELS
from analysis.tables.table import Table

_ABOUT_UNITS = re.compile("unit|单位")
_ABOUT_MASS = re.compile("weigh|mass|peso|poids|vekt|gewicht|重|质量")
_ABOUT_LENGTH = re.compile("length|longitud|talla|comprimento|longueur|lengde|长")
# Away from the table, "tank weight" may be anything. So a remark counts only if no other word qualifies the size.
_OF_THE_FISH = re.compile(
    r"(?:^|[^\w ]|\b(?:all|the|and|fish|body|live|wet|whole|round|individual|fork|standard|were|was|el|os?|les?) ) *"
    r"(?:weigh|mass|length|unit|peso|poids|vekt|gewicht|单位|重量|长度)|[体鱼]重|体质量|[体全叉]长"
)
_PRECISION = re.compile(r"nearest (?:0[.,]0*)?1 ?")
_UNIT_WORD = re.compile(r"(?<![a-z\d/])(?<!\d )(?<!per )([a-z]+|[毫厘]米|[毫千]?克|[公市]?斤)(?!/(?!尾|fish|ind))")
_ENTRY = re.compile(r"[#*\s-]*(.+?)(?:\s*[\t:=]| - )\s*(.+)")
_MOST_KEY_CELLS = 3  # a sheet's name or a running number may stand before the column's name


def stated_unit(table: Table, header: str, units: Collection[str]) -> str:
    """From what is said of this column, or else of masses or lengths in general. Empty unless it is one unit."""
    entries, clauses = _statements(table.sheet, table.titles, table.remarks, table.headers)
    name, about = _folded(header.rpartition(LEVELS)[2]), _ABOUT_MASS if units is GRAMS else _ABOUT_LENGTH
    names_it = re.compile(rf"(?<![a-z\d]){re.escape(name)}(?![a-z\d])")
    of_fish = [one for one in clauses if not is_of_another_thing(one)]
    for texts in (
        entries.get(header, []),
        filter(names_it.search, of_fish if len(name) > 1 else ()),
        filter(about.search, of_fish),
        filter(_ABOUT_UNITS.search, of_fish),
    ):
        words = {word for text in texts for word in _UNIT_WORD.findall(text)} - {"in", "m"}
        if found := {UNIT_OF.get(word, "") for word in words} & {*units}:
            return found.pop() if len(found) == 1 else ""
    return ""


def explained_header(table: Table, header: str) -> Header:
    """A header such as HW means what the file's key says, such as "Harvest weight"."""
    own = read_header(header)
    entries, _ = _statements(table.sheet, table.titles, table.remarks, table.headers)
    cells = () if own.ranks else (cell for text in entries.get(header, ()) for cell in text.split("\t")[:1])
    return next((meant._replace(date_text=own.date_text) for meant in map(read_header, cells) if meant.ranks), own)


@lru_cache(1)
def _statements(
    sheet: str, titles: tuple[str, ...], remarks: tuple[str, ...], headers: frozenset[str]
) -> tuple[dict[str, list[str]], list[str]]:
    """A key's entries by their column's header, and the clauses of all other text. Every column asks."""
    spelled = {plain(header): header for header in sorted(headers) if plain(header)}
    entries: dict[str, list[str]] = {}
    clauses: list[str] = []
    for place, line in enumerate(map(_folded, (sheet, *titles, *remarks))):
        if entry := next(((spelled[name], text) for name, text in _as_entry(line) if name in spelled), None):
            entries.setdefault(entry[0], []).append(entry[1])
        if not (entry and "\t" in line):  # "weight: kg; length: cm" is about two columns
            # In "weight, kg" the comma parts nothing.
            parts = re.split(r"[;。]|\. |,(?! ?(?:in |单位[为:]?)?\w{1,6}\W*(?:[,;。]|$))", line)
            clauses += parts if place <= len(titles) else filter(_OF_THE_FISH.search, parts)
    return entries, clauses


def _as_entry(line: str) -> Iterator[tuple[str, str]]:
    """Each way to read a line as a name and what it means."""
    cells = line.split("\t")
    for place in range(min(len(cells) - 1, _MOST_KEY_CELLS)):
        yield plain(cells[place]), "\t".join(cells[place + 1 :])
    if entry := _ENTRY.fullmatch(line):
        yield plain(entry[1]), entry[2]


def _folded(text: str) -> str:
    """In small letters. G. is a person's initial, and "to the nearest 0.1 g" names the unit."""
    return _PRECISION.sub("", re.sub(r"\bG(?=[.:])", "", unicodedata.normalize("NFKC", text)).lower())
