"""The picture by which a count is checked."""

import cv2
import numpy as np

from analysis.seeds.counting import Count, Piece
from analysis.seeds.segmenting import LONGEST_SIDE_PX, shrunk

# Blue, green, red.
SINGLE = (60, 220, 60)
SEVERAL = (255, 200, 0)
FRAGMENT = (255, 60, 255)
AT_EDGE = (0, 230, 255)
ESTIMATED = (40, 40, 255)
FOREIGN = (150, 150, 150)


def draw_overlay(pixels: np.ndarray, count: Count) -> np.ndarray:
    """The photo with each piece outlined, and the total in a strip below it."""
    picture = shrunk(pixels, LONGEST_SIDE_PX).copy()
    zoom = picture.shape[1] / pixels.shape[1]
    width_px = count.seed_width_px * zoom
    for piece in count.pieces:
        outline = (piece.outline_px * zoom).round().astype(np.int32)
        cv2.polylines(picture, [outline], True, _colour(piece), max(1, round(width_px / 25)), cv2.LINE_AA)
        if piece.seeds > 1:
            _write(picture, str(piece.seeds), outline.mean(axis=0), max(12, 0.6 * width_px))
    strip = np.zeros((max(32, len(picture) // 20), picture.shape[1], 3), np.uint8)
    _write(strip, str(count.seeds), np.array(strip.shape[1::-1]) / 2, 0.6 * len(strip))
    return np.vstack([picture, strip])


def _colour(piece: Piece) -> tuple[int, int, int]:
    if not piece.seeds:
        return FOREIGN
    if piece.by_area:
        return ESTIMATED
    if piece.seeds > 1:
        return SEVERAL
    if piece.at_edge:
        return AT_EDGE
    return FRAGMENT if piece.fragment else SINGLE


def _write(picture: np.ndarray, text: str, centre: np.ndarray, height_px: float) -> None:
    font = cv2.FONT_HERSHEY_SIMPLEX
    scale = cv2.getFontScaleFromHeight(font, round(height_px))
    half = np.array(cv2.getTextSize(text, font, scale, 2)[0]) / 2
    cv2.rectangle(picture, (centre - half - 2).astype(int), (centre + half + 2).astype(int), (0, 0, 0), cv2.FILLED)
    cv2.putText(picture, text, (centre + half * [-1, 0.8]).astype(int), font, scale, (255, 255, 255), 2, cv2.LINE_AA)
