"""Two ways to find a grid of corners in a small grey picture. Grids are (short side, long side, 2)."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.optics import Floats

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
    """A board with more corners than `counts` comes back whole."""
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
    signs = (-1) ** np.indices(shades.shape).sum(axis=0)
    along, across = np.diff(shades, axis=1) * signs[:, 1:], np.diff(shades, axis=0) * signs[1:]
    inside = np.concatenate([along[2:-2, 2:-2].ravel(), across[2:-2, 2:-2].ravel()])
    beyond = np.concatenate([along[[0, -1], 1:-1].mean(axis=1), across[1:-1, [0, -1]].mean(axis=0)])
    contrast = inside.mean()
    return bool((inside * contrast > 0).all() and (beyond / contrast < 0.5).all())
