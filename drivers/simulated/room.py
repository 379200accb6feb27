"""What a camera with no backdrop sees above the plate: a ceiling, lamps and someone at work."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from drivers.photos import Pixels
from drivers.simulated.optics import HEIGHT_PX, WIDTH_PX

Colour = tuple[int, int, int]  # blue, green, red
_SHRINK = 8  # all of it is out of focus, so it is drawn small
_SIZE_PX = (WIDTH_PX // _SHRINK, HEIGHT_PX // _SHRINK)


@dataclass(frozen=True)
class Room:
    ceiling: Colour = (186, 176, 164)
    coat: Colour = (92, 66, 48)
    operator_blur_px: float = 20.0  # the SD of a Gaussian
    exposure_swing: float = 0.08  # automatic exposure hunts by this share

    def gain(self, at_s: float) -> float:
        return float(1 + self.exposure_swing * np.sin(0.9 * at_s) * np.cos(0.23 * at_s))

    def picture(self, at_s: float) -> Pixels:
        """The operator sways along the bench and leans in, as far as the middle of the picture."""
        x = round(128 + 80 * np.sin(0.55 * at_s) + 8 * np.sin(2.3 * at_s))
        y = round(150 + 45 * np.sin(0.37 * at_s + 1))
        figure = np.zeros((*_SIZE_PX[::-1], 4), np.uint8)
        cv2.ellipse(figure, (x, y + 75), (62, 66), 0, 0, 360, (*self.coat, 255), -1, cv2.LINE_AA)
        cv2.ellipse(figure, (x, y - 10), (23, 28), 0, 0, 360, (40, 38, 42, 255), -1, cv2.LINE_AA)
        cv2.ellipse(figure, (x, y - 4), (18, 21), 0, 0, 360, (104, 128, 168, 255), -1, cv2.LINE_AA)
        soft = cv2.GaussianBlur(figure, (0, 0), self.operator_blur_px / _SHRINK)
        clear = cv2.cvtColor(255 - soft[..., 3], cv2.COLOR_GRAY2BGR)
        behind = cv2.multiply(_ceiling(self.ceiling), clear, scale=1 / 255)
        small = cv2.add(behind, cv2.cvtColor(soft, cv2.COLOR_BGRA2BGR))
        return np.asarray(cv2.resize(small, (WIDTH_PX, HEIGHT_PX)), np.uint8)


@cache
def _ceiling(colour: Colour) -> Pixels:
    lamps = np.zeros(_SIZE_PX[::-1], np.float32)
    cv2.line(lamps, (30, 44), (150, 34), (1,), 7)
    cv2.circle(lamps, (196, 104), 11, (1,), -1)
    light = 400 * cv2.GaussianBlur(lamps, (0, 0), 1.5) + 70 * cv2.GaussianBlur(lamps, (0, 0), 12)
    tiles = np.ones_like(lamps)
    tiles[20::64], tiles[:, 40::64] = 0.7, 0.7
    return np.clip(cv2.GaussianBlur(tiles, (0, 0), 1.2)[..., None] * colour + light[..., None], 0, 255).astype(np.uint8)
