"""The board as a one-page PDF at true size. Rectangles and a standard font need no PDF library."""

from calibration.board import Board
from resources.messages import UserError, tr

PAPERS_MM = {"A4": (297, 210), "A3": (420, 297), "A2": (594, 420), "A1": (841, 594), "A0": (1189, 841)}
_SIDE_MM, _TOP_MM, _FOOT_MM = 10, 10, 25  # the foot holds the ruler and a white border for the board
_POINTS_A_MM = 72 / 25.4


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
    squares = [
        _box(left_mm + column * side_mm, bottom_mm + row * side_mm, side_mm, side_mm)
        for column in range(columns + 1)
        for row in range(rows + 1)
        if (column + row) % 2 == 0
    ]
    # Not translated: the standard fonts have no Chinese.
    caption = (
        f"Fishstation: {columns} x {rows} inner corners, {side_mm:g} mm squares. Print on {paper} at 100%, not fitted "
        "to the page. The ruler must measure 200 mm."
    )
    ruler_left_mm = sheet_width_mm / 2 - 100
    drawing = [f"{_POINTS_A_MM:.8f} 0 0 {_POINTS_A_MM:.8f} 0 0 cm", *squares, *_ruler(ruler_left_mm)]
    return _document("\n".join([*drawing, _text(ruler_left_mm, 6, caption)]), sheet_width_mm, sheet_height_mm)


def _extent_mm(board: Board) -> tuple[float, float]:
    return (board.counts[0] + 1) * board.square_mm, (board.counts[1] + 1) * board.square_mm


def _ruler(left_mm: float) -> list[str]:
    ticks = [_box(left_mm + mm - 0.1, 13, 0.2, 4 if mm % 10 == 0 else 2.8 if mm % 5 == 0 else 1.8) for mm in range(201)]
    return ticks + [_text(left_mm + mm - 0.78 * len(str(mm)), 10.2, str(mm)) for mm in range(0, 201, 10)]


def _box(x_mm: float, y_mm: float, width_mm: float, height_mm: float) -> str:
    return f"{x_mm:.4f} {y_mm:.4f} {width_mm:.4f} {height_mm:.4f} re f"


def _text(x_mm: float, y_mm: float, words: str) -> str:
    return f"BT /F 2.8 Tf {x_mm:.2f} {y_mm:.2f} Td ({words}) Tj ET"


def _document(drawing: str, width_mm: float, height_mm: float) -> bytes:
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width_mm * _POINTS_A_MM:.3f} {height_mm * _POINTS_A_MM:.3f}] "
        "/Contents 4 0 R /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>",
        f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream",
    ]
    body, index = "%PDF-1.6\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        index += f"{len(body):010d} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + index + trailer).encode("ascii")
