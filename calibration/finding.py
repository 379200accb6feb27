"""Finding the board: a search in a small copy of the picture, then each corner refined at full size."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.board import MAX_CORNERS, MIN_CORNERS, Board, BoardView
from calibration.lens import MIN_VIEWS
from calibration.optics import Floats
from resources.messages import UserError, tr

_SEARCH_PIXELS = 200_000
_RETRY_PIXELS = (450_000, 90_000, 1_200_000)  # no one size finds every board
_OTHER_GRID_PIXELS = (200_000, 800_000)
_PIXELS_A_CORNER = 1500
_LEAST_SIDE_PX = 32
_ANY_GRID = (MIN_CORNERS + 1, MIN_CORNERS)  # the sturdy search grows a grid as far as it goes
_QUICK_TURNS = 4
# The window must stay clear of the next edge, even where a board's outer squares are trimmed.
_WINDOW_SHARE = 0.27
_MAX_HALF_WINDOW_PX = 32
_EDGE_SHARE = 0.01  # nearer the edge, too little of a corner shows to place it
_LEAST_CONTRAST = 0.4  # of a corner, against that of its neighbour
_SMOOTHING_PX = 1.0
_REFINED = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 30, 0.002)


Picture = NDArray[np.uint8]
Search = Callable[[Picture, tuple[int, int]], Floats | None]


def quick_search(grey: Picture, counts: tuple[int, int]) -> Floats | None:
    """One threshold for the whole picture: ten times faster than the sturdy search, but it needs even light."""
    found, corners = cv2.findChessboardCorners(grey, counts, flags=cv2.CALIB_CB_FAST_CHECK)
    if not found:
        return None
    grid_px = corners.reshape(counts[1], counts[0], 2).astype(np.float64)
    return grid_px if _is_whole_board(grey, grid_px) else None


def sturdy_search(grey: Picture, counts: tuple[int, int]) -> Floats | None:
    """It may give more corners than `counts`."""
    cv2.setRNGSeed(0)
    found, corners, layout = cv2.findChessboardCornersSBWithMeta(grey, counts, cv2.CALIB_CB_LARGER)
    if not found:
        return None
    grid_px = corners.reshape(*layout.shape, 2).astype(np.float64)
    return grid_px if grid_px.shape[0] <= grid_px.shape[1] else grid_px.swapaxes(0, 1)[::-1]


def _is_whole_board(grey: Picture, grid_px: Floats) -> bool:
    """Dark and light alternate inside the grid, and stop doing so beyond the board's outer squares."""
    wider_px = np.pad(grid_px, ((2, 2), (2, 2), (0, 0)), mode="reflect", reflect_type="odd")
    centres_px = ((wider_px[:-1, :-1] + wider_px[1:, 1:]) / 2).astype(np.float32)
    shades = cv2.remap(grey, centres_px[..., 0], centres_px[..., 1], cv2.INTER_LINEAR).astype(float)
    signs: np.ndarray = (-1) ** np.indices(shades.shape).sum(axis=0)
    along, across = np.diff(shades, axis=1) * signs[:, 1:], np.diff(shades, axis=0) * signs[1:]
    inside = np.concatenate([along[2:-2, 2:-2].ravel(), across[2:-2, 2:-2].ravel()])
    beyond = np.concatenate([along[[0, -1], 1:-1].mean(axis=1), across[1:-1, [0, -1]].mean(axis=0)])
    contrast = inside.mean()
    return bool((inside * contrast > 0).all() and (beyond / contrast < 0.5).all())


class LiveFinder:
    """One search a frame. The quick one has most turns, and whichever finds the board keeps the turn."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._turn = 0
        self._other_grid: BoardView | None = None
        # A board of another size may have much smaller squares, so the search for it tries several sizes in turn.
        self._other_sizes = deque(_OTHER_GRID_PIXELS)

    def look(self, pixels: Picture) -> BoardView | None:
        """The board, or failing that a grid of another size that was lately seen."""
        counts, grey = self._board.counts, _grey(pixels)
        searches = [(quick_search, counts)] * _QUICK_TURNS + [(sturdy_search, counts), (sturdy_search, _ANY_GRID)]
        search, wanted = searches[self._turn]
        # The sturdy search gets half the pixels, so that a frame with no board is not much the slower.
        size = _first_size(self._board) // (1 if search is quick_search else 2)
        grid_px = _search_small(grey, search, wanted, self._other_sizes[0] if wanted == _ANY_GRID else size)
        view = None if grid_px is None else _view("", grey, grid_px)
        if view and view.counts == counts:
            self._other_grid = None
            return view
        if wanted == _ANY_GRID:
            self._other_grid = view
            self._other_sizes.rotate(0 if view else -1)
        self._turn = (self._turn + 1) % len(searches)
        return self._other_grid


def find_board(pixels: Picture, board: Board, name: str = "") -> BoardView | None:
    """A thorough search, for a photo. It may give a grid of another size: ask `why_not_the_board`."""
    grey, first_size = _grey(pixels), _first_size(board)
    other_px = None
    for search, size in [(quick_search, first_size), *((sturdy_search, size) for size in (first_size, *_RETRY_PIXELS))]:
        grid_px = _search_small(grey, search, board.counts, size)
        if grid_px is not None and grid_px.shape[1::-1] == board.counts:
            return _view(name, grey, grid_px)
        if grid_px is not None and (other_px is None or grid_px.size > other_px.size):
            other_px = grid_px
    for size in (first_size, _RETRY_PIXELS[-1]):
        other_px = _search_small(grey, sturdy_search, _ANY_GRID, size) if other_px is None else other_px
    return None if other_px is None else _view(name, grey, other_px)


def why_not_the_board(view: BoardView | None, board: Board) -> str:
    """Empty if the view shows the whole of this board."""
    if view is None:
        return tr("No chessboard was found. Show all of it, free of glare, and check its number of corners.")
    if view.counts != board.counts:
        return tr(
            "It shows {seen[0]} x {seen[1]} inner corners, not {wanted[0]} x {wanted[1]}: "
            "part of the board is out of sight, or the board size is wrong."
        ).format(seen=view.counts, wanted=board.counts)
    if _room_px(view.grid_px, view.size_px).min() < _EDGE_SHARE * min(view.size_px):
        return tr("The board runs off the edge of the picture.")
    return ""


def require_board(view: BoardView | None, board: Board, name: str) -> BoardView:
    reason = why_not_the_board(view, board)
    if view is None or reason:
        raise UserError(
            tr("{name}: {reason} Take it again, with the board on the plate, facing the camera.").format(
                name=name, reason=reason
            )
        )
    return view


def require_right_size(seen: Sequence[BoardView], board: Board) -> None:
    """A few photos may show part of the board. When most agree on another grid, the size is what is wrong."""
    tally = Counter(view.counts for view in seen)
    usual = max(tally, key=tally.__getitem__, default=board.counts)
    cut_off = usual[0] <= board.counts[0] and usual[1] <= board.counts[1] and tally[board.counts] >= MIN_VIEWS
    if tally[usual] > tally[board.counts] and not cut_off:
        raise UserError(
            tr(
                "Wrong board size: {count} of the photos, such as {name}, show {seen[0]} x {seen[1]} inner corners, "
                "not {wanted[0]} x {wanted[1]}. Count the corners where four squares meet, not the squares."
            ).format(
                count=tally[usual],
                name=next(view.name for view in seen if view.counts == usual),
                seen=usual,
                wanted=board.counts,
            )
        )


def _room_px(grid_px: Floats, size_px: tuple[int, int]) -> Floats:
    """From each corner to the nearest edge of the picture."""
    return np.minimum(grid_px, np.subtract(size_px, 1) - grid_px).min(axis=-1)


def _grey(pixels: Picture) -> Picture:
    return pixels if pixels.ndim == 2 else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8)


def _first_size(board: Board) -> int:
    return max(_SEARCH_PIXELS, _PIXELS_A_CORNER * board.columns * board.rows)


def _search_small(grey: Picture, search: Search, counts: tuple[int, int], search_pixels: int) -> Floats | None:
    reduction = max(1.0, math.sqrt(grey.size / search_pixels))
    # A whole factor takes OpenCV's fast path.
    reduction = round(reduction) if reduction > 2.5 else reduction
    if min(grey.shape) < _LEAST_SIDE_PX * reduction:
        return None
    small = cv2.resize(grey, None, fx=1 / reduction, fy=1 / reduction, interpolation=cv2.INTER_AREA)
    grid_px = search(np.asarray(small, np.uint8), counts)
    if grid_px is None:
        return None
    grid_px = (grid_px + 0.5) * reduction - 0.5
    if counts != _ANY_GRID and (whole_px := _grown(grey, grid_px)).shape[1::-1] == counts:
        return whole_px
    # Among small squares a search misplaces corners. So trust only what grows again from one square.
    grown = (_grown(grey, _view("", grey, square_px).grid_px) for square_px in _squares(grid_px))
    boards = (one for one in grown if len(one) >= MIN_CORNERS and _has_plain_cells(grey, one))
    return max(boards, key=np.size, default=None)


def _has_plain_cells(grey: Picture, grid_px: Floats) -> bool:
    """Every third corner of a board makes a grid too, but each of its cells holds several squares."""
    signs: np.ndarray = (-1) ** np.indices(grid_px[1:, 1:].shape[:2]).sum(axis=0)
    contrasts = []
    for down, along in product((0.25, 0.5, 0.75), repeat=2):
        rows_px = grid_px[:-1] + down * np.diff(grid_px, axis=0)
        places_px = (rows_px[:, :-1] + along * np.diff(rows_px, axis=1)).astype(np.float32)
        shades = cv2.remap(grey, places_px, None, cv2.INTER_LINEAR).astype(float)
        contrasts.append(((shades - shades.mean()) * signs).mean())
    return bool(np.multiply(contrasts, np.mean(contrasts)).min() > _LEAST_CONTRAST * np.mean(contrasts) ** 2)


def _squares(grid_px: Floats) -> Iterator[Floats]:
    """(2, 2, 2) each. A search may skip rows, so squares are also guessed from its shortest step and parts of that."""
    for y, x in (0, 0), np.array(grid_px.shape[:2]) // 2:
        yield grid_px[y : y + 2, x : x + 2]
    corners_px = grid_px.reshape(-1, 2)
    steps_px = np.concatenate([np.diff(grid_px, axis=axis).reshape(-1, 2) for axis in (0, 1)])
    along_px = steps_px[np.linalg.norm(steps_px, axis=1).argmin()]
    corner_px = corners_px[np.linalg.norm(corners_px - corners_px.mean(axis=0), axis=1).argmin()]
    square_px = np.indices((2, 2)).T @ np.array([along_px, along_px[::-1] * (-1, 1)])
    for parts in (1, 2, 3):
        yield corner_px + square_px / parts


def _grown(grey: Picture, grid_px: Floats) -> Floats:
    """Both searches can stop at part of a larger board. Add rows on each side for as long as there are corners."""
    for _ in range(4):
        while len(grid_px) <= MAX_CORNERS and (row_px := _next_row(grey, grid_px)) is not None:
            grid_px = np.concatenate([grid_px, row_px[None]])
        grid_px = np.rot90(grid_px)
    return grid_px if grid_px.shape[0] <= grid_px.shape[1] else np.rot90(grid_px)


def _next_row(grey: Picture, grid_px: Floats) -> Floats | None:
    """A corner has its dark and light squares the other way round from its neighbour's. The board's edge has not."""
    down_px, along_px = grid_px[-1] - grid_px[-2], np.gradient(grid_px[-1], axis=0)
    rows_px = np.array([grid_px[-1], grid_px[-1] + down_px])
    around_px = [
        rows_px + _WINDOW_SHARE * (x * along_px + y * down_px) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    places = np.array(around_px, np.float32).reshape(4, -1, 2)
    shades = cv2.remap(grey, places, None, cv2.INTER_LINEAR).astype(float).reshape(4, 2, -1)
    last, beyond = (shades - np.roll(shades, 1, axis=0)).swapaxes(0, 1)
    if not (last * -beyond > _LEAST_CONTRAST * last**2).all():
        return None
    half_px = int(np.clip(np.linalg.norm([down_px, along_px], axis=-1).min() * _WINDOW_SHARE, 2, _MAX_HALF_WINDOW_PX))
    return np.array([_refine(grey, corner_px, half_px) for corner_px in rows_px[1]])


def _view(name: str, grey: Picture, grid_px: Floats) -> BoardView:
    steps_px = np.minimum(*(np.linalg.norm(np.gradient(grid_px, axis=axis), axis=-1) for axis in (0, 1)))
    size_px = grey.shape[1], grey.shape[0]
    half_windows_px = np.clip(
        np.minimum(steps_px * _WINDOW_SHARE, _room_px(grid_px, size_px) - 2), 2, _MAX_HALF_WINDOW_PX
    ).astype(int)
    corners_px = [
        _refine(grey, corner_px, int(half_px))
        for corner_px, half_px in zip(grid_px.reshape(-1, 2), half_windows_px.ravel(), strict=True)
    ]
    return BoardView(name, size_px, np.reshape(corners_px, grid_px.shape))


def _refine(grey: Picture, corner_px: Floats, half_px: int) -> Floats:
    """Smoothing only the patch round each corner spares blurring the whole picture."""
    reach_px = half_px + 8
    centre_px = np.round(corner_px)
    patch = cv2.getRectSubPix(grey, (2 * reach_px + 1,) * 2, tuple(centre_px), patchType=cv2.CV_32F)
    start = (corner_px - centre_px + reach_px).astype(np.float32).reshape(1, 1, 2)
    smooth = cv2.GaussianBlur(patch, (7, 7), _SMOOTHING_PX)
    found_px = cv2.cornerSubPix(smooth, start, (half_px, half_px), (-1, -1), _REFINED).ravel().astype(float)
    return found_px + centre_px - reach_px
