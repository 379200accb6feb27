"""`fishstation board`"""

from pathlib import Path
from typing import Annotated

import typer

from app.files import write_file
from resources.messages import UserError, tr


def run(
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf")],
    corners: Annotated[str, typer.Option(help="Inner corners along each side: one odd count, one even.")] = "9x6",
    square_mm: Annotated[float, typer.Option(help="The side of a square.")] = 25.0,
) -> None:
    """Write a chessboard to print at true size, with a ruler to check the print."""
    from calibration.board import Board
    from calibration.printing import board_pdf, paper_for

    if out.suffix.lower() != ".pdf":
        raise UserError(tr("{path} does not end in .pdf. Give a name such as board.pdf.").format(path=out))
    board = Board.parse(corners, square_mm)
    write_file(out, board_pdf(board))
    print(
        tr("Wrote {path}. Print it on {paper} at 100%, fix it to a flat, rigid sheet and measure its squares.").format(
            path=out, paper=paper_for(board)
        )
    )
