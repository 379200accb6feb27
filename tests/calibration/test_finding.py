import cv2
import numpy as np
import pytest

from calibration.board import Board
from calibration.finding import LiveFinder, find_board, why_not_the_board
from resources.messages import UserError

BOARD = Board()


def drawn_board(left_px=300, side_px=100, size_px=(2048, 1536)):
    pixels = np.full(size_px[::-1], 220, np.uint8)
    for row, column in np.argwhere(np.indices((7, 10)).sum(axis=0) % 2 == 0):
        x, y = left_px + column * side_px, 200 + row * side_px
        pixels[y : y + side_px, max(x, 0) : max(x + side_px, 0)] = 30
    return cv2.GaussianBlur(pixels, (0, 0), 1)


@pytest.mark.parametrize("board", [Board(9, 6), Board(6, 9)])
@pytest.mark.parametrize("turned", [False, True])
def test_corners_count_from_the_centre_of_the_first_pixel(board, turned):
    view = find_board(np.ascontiguousarray(drawn_board().T) if turned else drawn_board(), board)
    assert why_not_the_board(view, board) == ""
    assert (view.corners_px + 0.5) / 100 == pytest.approx(np.round(view.corners_px / 100), abs=1e-4)


def test_a_small_board_is_found_by_the_thorough_search():
    assert find_board(drawn_board(side_px=14), BOARD).counts == (9, 6)


@pytest.mark.parametrize("board", [Board(7, 5), Board(10, 7)])
def test_a_board_of_another_size_is_counted(board):
    assert "shows 9 x 6 inner corners" in why_not_the_board(find_board(drawn_board(), board), board)


def test_the_live_search_keeps_a_board_in_uneven_light_once_found():
    finder, pixels = LiveFinder(BOARD), (drawn_board() * np.linspace(0.1, 1, 2048) ** 2).astype(np.uint8)
    found = [finder.look(pixels) is not None for _ in range(7)]
    assert found[0] is False and found[-2:] == [True, True]


@pytest.mark.parametrize("board", [Board(8, 6), Board(9, 5), Board(10, 7)])
def test_the_live_search_tells_a_wrong_size_and_never_takes_part_of_the_board(board):
    finder, pixels = LiveFinder(board), drawn_board()
    views = [finder.look(pixels) for _ in range(7)]
    assert {view.counts for view in views if view} == {(9, 6)}


@pytest.mark.parametrize("shape", [(1, 1), (20, 900), (480, 640, 3)])
def test_a_picture_with_no_board_gives_no_view(shape):
    assert find_board(np.zeros(shape, np.uint8), BOARD) is None


def test_a_board_at_the_very_edge_is_not_used():
    assert why_not_the_board(find_board(drawn_board(left_px=-88), BOARD), BOARD)


@pytest.mark.parametrize("text", ["9x6", " 9 X 6", "9×6", "9*6", "９ｘ６", "6,9"])
def test_board_sizes_as_people_type_them(text):
    assert Board.parse(text, 25).counts == (9, 6)


@pytest.mark.parametrize(("text", "square_mm"), [("96", 25), ("2x6", 25), ("9x6", 0.025), ("9x6", float("nan"))])
def test_impossible_boards_are_refused(text, square_mm):
    with pytest.raises(UserError):
        Board.parse(text, square_mm)


def fine_board(size_px):
    squares = np.kron(np.indices((12, 18)).sum(axis=0) % 2 * 200 + 25, np.ones((40, 40)))
    tilt = np.array([[0.9, 0.1, 60], [-0.05, 0.8, 90], [1e-4, -1e-4, 1]])
    grey = cv2.warpPerspective(np.pad(squares, 30, constant_values=225).astype(np.uint8), tilt, size_px)
    return cv2.GaussianBlur(grey, (0, 0), 1)


@pytest.mark.parametrize("stated", [(9, 6), (18, 12), (17, 11)])
def test_a_board_of_another_size_is_seen_whole(stated):
    assert find_board(fine_board((900, 640)), Board(*stated)).counts == (17, 11)


@pytest.mark.parametrize("size_px", [(900, 640), (1600, 1200), (2400, 1800)])
def test_the_live_search_names_a_board_of_small_squares(size_px):
    finder, pixels = LiveFinder(BOARD), fine_board(size_px)
    assert {view.counts for view in (finder.look(pixels) for _ in range(12)) if view} == {(17, 11)}
