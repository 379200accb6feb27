"""Finding the board: a search in a small copy of the picture, then each corner refined at full size."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.board import MIN_CORNERS, Board, View
from calibration.optics import Floats
from resources.messages import tr

Picture = NDArray[np.uint8]

_SEARCH_PIXELS = 200_000
_RETRY_PIXELS = (450_000, 90_000, 1_200_000)  # no one size finds every board
_PIXELS_A_CORNER = 1500
# The window must stay clear of the next edge, even where a board's outer squares are trimmed.
_WINDOW_SHARE = 0.27
_MAX_HALF_WINDOW_PX = 32
_EDGE_SHARE = 0.01  # nearer the edge, too little of a corner shows to place it
_SMOOTHING_PX = 1.0
_REFINED = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 30, 0.002)


def glance(pixels: Picture, board: Board, name: str = "") -> View | None:
    """One quick search, for the live picture. A board with more corners than `board` comes back whole."""
    grey = _grey(pixels)
    grid_px = _search(grey, board.counts, max(_SEARCH_PIXELS, _PIXELS_A_CORNER * board.columns * board.rows))
    return None if grid_px is None else _view(name, grey, grid_px)


def find_any_board(pixels: Picture, name: str = "") -> View | None:
    """A grid of any size, so that a wrong board size can be told from no board."""
    grey = _grey(pixels)
    grid_px = _search(grey, (MIN_CORNERS + 1, MIN_CORNERS), _SEARCH_PIXELS)
    return None if grid_px is None else _view(name, grey, grid_px)


def find_board(pixels: Picture, board: Board, name: str = "") -> View | None:
    """A thorough search, for a photo. Compare the view's `counts` with the board's: it may be another grid."""
    grey = _grey(pixels)
    first = glance(grey, board, name)
    if first and first.counts == board.counts:
        return first
    for search_pixels in _RETRY_PIXELS:
        grid_px = _search(grey, board.counts, search_pixels)
        if grid_px is not None and grid_px.shape[1::-1] == board.counts:
            return _view(name, grey, grid_px)
    return first or find_any_board(grey, name)


def why_not_the_board(view: View | None, board: Board) -> str:
    """Empty if the view shows the whole of this board."""
    if view is None:
        return tr("No chessboard was found.")
    if view.counts != board.counts:
        return tr(
            "It shows {seen[0]} x {seen[1]} inner corners, not {wanted[0]} x {wanted[1]}: "
            "part of the board is out of sight, or the board size is wrong."
        ).format(seen=view.counts, wanted=board.counts)
    if _room_px(view.grid_px, view.size_px).min() < _EDGE_SHARE * min(view.size_px):
        return tr("The board runs off the edge of the picture.")
    return ""


def _room_px(grid_px: Floats, size_px: tuple[int, int]) -> Floats:
    """From each corner to the nearest edge of the picture."""
    return np.minimum(grid_px, np.subtract(size_px, 1) - grid_px).min(axis=-1)


def _grey(pixels: Picture) -> Picture:
    return pixels if pixels.ndim == 2 else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8)


def _search(grey: Picture, counts: tuple[int, int], search_pixels: int) -> Floats | None:
    if min(grey.shape) < 32:
        return None
    reduction = max(1.0, math.sqrt(grey.size / search_pixels))
    # A whole factor takes OpenCV's fast path.
    reduction = min(round(reduction), min(grey.shape) // 16) if reduction > 2.5 else reduction
    small = cv2.resize(grey, None, fx=1 / reduction, fy=1 / reduction, interpolation=cv2.INTER_AREA)
    cv2.setRNGSeed(0)
    found, corners, layout = cv2.findChessboardCornersSBWithMeta(small, counts, cv2.CALIB_CB_LARGER)
    if not found:
        return None
    grid_px = (corners.reshape(*layout.shape, 2).astype(np.float64) + 0.5) * reduction - 0.5
    return grid_px if grid_px.shape[0] <= grid_px.shape[1] else grid_px.swapaxes(0, 1)[::-1]


def _view(name: str, grey: Picture, grid_px: Floats) -> View:
    steps_px = np.minimum(*(np.linalg.norm(np.gradient(grid_px, axis=axis), axis=-1) for axis in (0, 1)))
    size_px = grey.shape[1], grey.shape[0]
    half_windows_px = np.clip(
        np.minimum(steps_px * _WINDOW_SHARE, _room_px(grid_px, size_px) - 2), 2, _MAX_HALF_WINDOW_PX
    ).astype(int)
    corners_px = [
        _refine(grey, corner_px, int(half_px))
        for corner_px, half_px in zip(grid_px.reshape(-1, 2), half_windows_px.ravel(), strict=True)
    ]
    return View(name, size_px, np.reshape(corners_px, grid_px.shape))


def _refine(grey: Picture, corner_px: Floats, half_px: int) -> Floats:
    """Smoothing only the patch round each corner spares blurring the whole picture."""
    reach_px = half_px + 8
    centre_px = np.round(corner_px)
    patch = cv2.getRectSubPix(grey, (2 * reach_px + 1,) * 2, tuple(centre_px), patchType=cv2.CV_32F)
    start = (corner_px - centre_px + reach_px).astype(np.float32).reshape(1, 1, 2)
    smooth = cv2.GaussianBlur(patch, (7, 7), _SMOOTHING_PX)
    return cv2.cornerSubPix(smooth, start, (half_px, half_px), (-1, -1), _REFINED).ravel() + centre_px - reach_px
