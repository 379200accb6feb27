"""The board as a one-page PDF at true size."""

import io
import re

from calibration.board import Board
from resources.messages import UserError, tr

PAPERS_MM = {"A4": (297, 210), "A3": (420, 297), "A2": (594, 420), "A1": (841, 594), "A0": (1189, 841)}
_SIDE_MM, _TOP_MM, _FOOT_MM = 10, 10, 25  # the foot holds the ruler and a white border for the board


def paper_for(board: Board) -> str:
    """The smallest sheet that holds the board, lying on its long side."""
    width_mm, height_mm = _extent_mm(board)
    for paper, (sheet_width_mm, sheet_height_mm) in PAPERS_MM.items():
        if width_mm + 2 * _SIDE_MM <= sheet_width_mm and height_mm + _TOP_MM + _FOOT_MM <= sheet_height_mm:
            return paper
    raise UserError(
        tr("A board of {width:g} x {height:g} mm does not fit on A0 paper. Choose fewer or smaller squares.").format(
            width=width_mm, height=height_mm
        )
    )


def board_pdf(board: Board) -> bytes:
    from matplotlib.figure import Figure

    if (board.columns + board.rows) % 2 == 0:
        raise UserError(
            tr(
                "A board of {columns} x {rows} inner corners looks the same turned round. "
                "Choose one odd and one even count, such as 9 x 6."
            ).format(columns=board.columns, rows=board.rows)
        )
    paper = paper_for(board)
    sheet_width_mm, sheet_height_mm = PAPERS_MM[paper]
    width_mm, height_mm = _extent_mm(board)
    left_mm = (sheet_width_mm - width_mm) / 2
    bottom_mm = (sheet_height_mm - _TOP_MM + _FOOT_MM - height_mm) / 2
    side_mm, (columns, rows) = board.square_mm, board.counts
    figure = Figure((sheet_width_mm / 25.4, sheet_height_mm / 25.4))
    page = figure.add_axes((0, 0, 1, 1), xlim=(0, sheet_width_mm), ylim=(0, sheet_height_mm))
    page.set_axis_off()
    for row in range(rows + 1):
        squares = [(left_mm + column * side_mm, side_mm) for column in range(row % 2, columns + 1, 2)]
        page.broken_barh(squares, (bottom_mm + row * side_mm, side_mm), color="black", linewidth=0)
    ruler_mm = sheet_width_mm / 2 - 100
    for step_mm, tick_mm in ((1, 1.8), (5, 2.8), (10, 4)):
        ticks = [(ruler_mm + mm - 0.1, 0.2) for mm in range(0, 201, step_mm)]
        page.broken_barh(ticks, (13, tick_mm), color="black", linewidth=0)
    for mm in range(0, 201, 10):
        page.text(ruler_mm + mm, 10.2, str(mm), size=7, ha="center")
    # Not translated: the default font has no Chinese.
    caption = (
        f"Fishstation: {columns} x {rows} inner corners, {side_mm:g} mm squares. Print on {paper} at 100%, not fitted "
        "to the page. The ruler must measure 200 mm."
    )
    page.text(ruler_mm, 6, caption, size=7)
    figure.savefig(file := io.BytesIO(), format="pdf")
    return _printed_at_true_size(file.getvalue())


def _printed_at_true_size(pdf: bytes) -> bytes:
    """Asks viewers not to fit the page to the paper. matplotlib cannot, so a new catalog is added as an update."""
    catalog = re.search(rb"(\d+) 0 obj\n<< /Type /Catalog ([^<>]*)>>", pdf)
    trailer = re.search(rb"trailer\n<<([^<>]*)>>\nstartxref\n(\d+)\n%%EOF\n$", pdf)
    assert catalog and trailer
    update = (
        b"%b 0 obj\n<< /Type /Catalog %b/ViewerPreferences << /PrintScaling /None >> >>\nendobj\n" % catalog.groups()
    )
    index = b"xref\n0 1\n0000000000 65535 f \n%b 1\n%010d 00000 n \n" % (catalog[1], len(pdf))
    ending = b"trailer\n<<%b/Prev %b >>\nstartxref\n%d\n%%%%EOF\n" % (trailer[1], trailer[2], len(pdf) + len(update))
    return pdf + update + index + ending


def _extent_mm(board: Board) -> tuple[float, float]:
    return (board.counts[0] + 1) * board.square_mm, (board.counts[1] + 1) * board.square_mm
