"""What an .xlsx sheet shows beside its values, and calamine does not read: comments, and units in number formats."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZipFile

from analysis.tables.workbook_size import column_number

_LARGEST_PART_BYTES = 20_000_000
_TOP_BYTES = 100_000
_STYLED_NUMBER = re.compile(rb'<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="n")?>')
_NOT_CALCULATED = re.compile(rb'<c (?:(?!t="str")[^<>])*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>')


class Remarks(NamedTuple):
    comments: dict[tuple[int, int], str]  # by line, from 1, and column, from 0
    suffixes: dict[int, str]  # by column: what a format such as 0.00" kg" shows after each number
    not_calculated: bool = False  # a script wrote formulas, and no spreadsheet has saved their results

    def by_header(self, headers: dict[int, str], first_line: int) -> tuple[list[str], dict[tuple[int, str], str]]:
        """What is said of whole columns, each as its header, a tab and the text; and the comments on their cells."""
        comments = {(line, headers.get(column, "")): text for (line, column), text in self.comments.items()}
        said = [f"{header}\t{comments.pop((line, header))}" for line, header in [*comments] if line < first_line]
        said += [f"{headers[column]}\t{text}" for column, text in self.suffixes.items() if column in headers]
        return said, comments


NO_REMARKS = Remarks({}, {})


def read_remarks(archive: ZipFile) -> dict[str, Remarks]:
    """By the sheet's name. Formats and formulas are those of the first rows."""
    parts, suffixes = {key: part for key, _, part in _links(archive, "xl/workbook.xml")}, _suffixes(archive)
    found = {}
    for sheet in _xml(archive, "xl/workbook.xml").iterfind(".//{*}sheet"):
        part = next((parts.get(value) for name, value in sheet.items() if name.endswith("}id")), None)
        if part and part in archive.namelist():
            with archive.open(part) as file:
                top = file.read(_TOP_BYTES)
            shown: dict[int, set[str]] = {}
            for letters, style in _STYLED_NUMBER.findall(top) if suffixes else ():
                shown.setdefault(column_number(letters) - 1, set()).add(suffixes.get(int(style[:9] or 0), ""))
            agreed = {column: texts.pop() for column, texts in shown.items() if len(texts) == 1 and any(texts)}
            comments = dict(_comments(archive, part))
            found[sheet.get("name", "")] = Remarks(comments, agreed, bool(_NOT_CALCULATED.search(top)))
    return found


def _xml(archive: ZipFile, part: str) -> Element:
    """Empty if it cannot be had, since the values can be read without it."""
    try:
        return fromstring(archive.read(part) if archive.getinfo(part).file_size < _LARGEST_PART_BYTES else b"")
    except (KeyError, ParseError):
        return Element("")


def _links(archive: ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The key, the kind and the name of each part that this one refers to."""
    folder, name = posixpath.split(part)
    for link in _xml(archive, f"{folder}/_rels/{name}.rels"):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        yield link.get("Id", ""), posixpath.basename(link.get("Type", "")), target


def _comments(archive: ZipFile, sheet: str) -> Iterator[tuple[tuple[int, int], str]]:
    for _, kind, part in _links(archive, sheet):
        for comment in _xml(archive, part).iterfind(".//{*}comment") if kind == "comments" else ():
            text = "".join(run.text or "" for run in comment.iterfind(".//{*}t"))
            if text.startswith("[Threaded comment]"):  # Excel puts a paragraph about its versions first
                text = text.partition("Comment:")[2] or text
            if (cell := re.match(r"([A-Z]+)(\d+)", comment.get("ref", ""))) and text.strip():
                yield (int(cell[2]), column_number(cell[1].encode()) - 1), " ".join(text.split())


def _suffixes(archive: ZipFile) -> dict[int, str]:
    """By the number of a cell's style."""
    styles = _xml(archive, "xl/styles.xml")
    codes = {one.get("numFmtId"): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    endings = {key: re.fullmatch(r'[#0,.]*[#0]([\\" ]+\D+)', code) for key, code in codes.items()}
    return {
        number: re.sub(r'[\\"]', "", ending[1]).strip()
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (ending := endings.get(style.get("numFmtId")))
    }
