import shutil
import subprocess

import numpy as np
import pytest

from calibration.board import Board
from calibration.finding import find_board
from drivers.photos import read_photo


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm to draw the PDF")
def test_the_board_and_its_ruler_print_at_true_size(fishstation, tmp_path):
    assert "A4" in fishstation("board", tmp_path / "board.pdf").out
    drawn = subprocess.run(
        ["pdftoppm", "-r", "254", "-gray", "-jpeg", "board.pdf", "page"], cwd=tmp_path, capture_output=True
    )
    assert b"Error" not in drawn.stderr
    page = read_photo(tmp_path / "page-1.jpg")
    assert page.shape[:2] == pytest.approx((2100, 2970), abs=1)
    grid_mm = find_board(page, Board()).grid_px / 10
    assert grid_mm.shape == (6, 9, 2)
    assert np.ptp(grid_mm, axis=(0, 1)) == pytest.approx((200, 125), abs=0.11)
    assert np.ptp(np.flatnonzero(page[2100 - 140, :, 0] < 128)) / 10 == pytest.approx(200.1, abs=0.21)


def test_viewers_are_asked_not_to_fit_the_board_to_the_paper(fishstation, tmp_path):
    fishstation("board", tmp_path / "board.pdf")
    pdf = (tmp_path / "board.pdf").read_bytes()
    index = pdf[int(pdf.split()[-2]) :].split()
    assert index[0] == b"xref" and b"/PrintScaling /None" in pdf[int(index[8]) :].partition(b"endobj")[0]


def test_a_larger_board_gets_larger_paper(fishstation, tmp_path):
    assert "A3" in fishstation("board", tmp_path / "board.pdf", "--corners", "11x8", "--square-mm", "28").out


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("board.pdf", ["--corners", "8x6"], "one odd and one even"),
        ("board.pdf", ["--square-mm", "300"], "does not fit"),
        ("board.png", [], ".pdf"),
        ("missing/board.pdf", [], "Cannot write"),
    ],
)
def test_bad_requests_write_nothing(fishstation, tmp_path, name, options, cause):
    result = fishstation("board", tmp_path / name, *options)
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.err
