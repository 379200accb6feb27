"""An XLSX workbook in which all text is typed as text.

The sheets are streamed a row at a time from templates: libraries that take a cell at a time are many times slower.
"""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import BinaryIO
from xml.sax.saxutils import escape

from app.study.exporting.columns import NUMBER_FORMAT, Rows
from resources.messages import UserError, tr

MAX_SHEET_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767

_SHEETS = ("fish", "definitions")
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# Characters that XML cannot hold, and text that looks like Excel's way of writing them.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_TEXT_STYLE, _HEADER_STYLE = 1, 2
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3">'
    '<xf xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


def write_workbook(
    file: BinaryIO, headers: Sequence[str], blocks: Iterable[Rows], definitions: Sequence[Sequence[str]]
) -> None:
    """`definitions` are the rows of the second sheet, its header first."""
    sheets = (
        _sheet(headers, [14] * len(headers), _fish_rows(blocks)),
        _sheet(definitions[0], [22, 10, 110], (f"<row>{_cells(row)}</row>" for row in definitions[1:])),
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in _package().items():
            archive.writestr(name, _PROLOGUE + text)
        for number, pieces in enumerate(sheets, 1):
            with archive.open(f"xl/worksheets/sheet{number}.xml", "w") as part:
                for piece in pieces:
                    part.write(piece.encode())


def _sheet(headers: Sequence[str], widths: Sequence[int], rows: Iterable[str]) -> Iterator[str]:
    columns = "".join(
        f'<col min="{place}" max="{place}" width="{width}" customWidth="1"/>' for place, width in enumerate(widths, 1)
    )
    yield (
        f'{_PROLOGUE}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>'
        f"</sheetView></sheetViews><cols>{columns}</cols><sheetData>"
        f"<row>{''.join(_cell(header, _HEADER_STYLE) for header in headers)}</row>"
    )
    yield from rows
    yield "</sheetData></worksheet>"


def _fish_rows(blocks: Iterable[Rows]) -> Iterator[str]:
    for rows in blocks:
        template = f"<c><v>{NUMBER_FORMAT}</v></c>" * rows.numbers.shape[1]
        yield "".join(
            f"<row>{_cells(leading)}{(template % tuple(numbers)).replace('<v>nan</v>', '')}{_cells(trailing)}</row>"
            for leading, numbers, trailing in zip(rows.leading, rows.numbers.tolist(), rows.trailing, strict=True)
        )


def _cells(texts: Sequence[str]) -> str:
    return "".join(map(_cell, texts))


@lru_cache(1024)
def _cell(text: str, style: int = _TEXT_STYLE) -> str:
    if not text:
        return "<c/>"
    if len(text) > MAX_CELL_CHARACTERS:
        raise UserError(
            tr("The text that begins {text} is too long for an Excel cell. Shorten it, or export as .csv.").format(
                text=repr(text[:30])
            )
        )
    text = escape(_UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text))
    return f'<c t="inlineStr" s="{style}"><is><t xml:space="preserve">{text}</t></is></c>'


def _package() -> dict[str, str]:
    parts = [(f"worksheets/sheet{number}.xml", "worksheet") for number in range(1, len(_SHEETS) + 1)]
    parts.append(("styles.xml", "styles"))
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{_TYPE}.{kind}+xml"/>'
        for name, kind in [("workbook.xml", "sheet.main"), *parts]
    )
    sheets = "".join(
        f'<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>' for number, name in enumerate(_SHEETS, 1)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": _relationships([("xl/workbook.xml", "officeDocument")]),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/styles.xml": _STYLES,
    }


def _relationships(parts: Sequence[tuple[str, str]]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{name}"/>'
        for number, (name, kind) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
