"""What the examples look like around each point, at one size, and where a photo looks the same."""

import numpy as np
from scipy import fft

from analysis.vision.landmarks.examples import Aligned
from analysis.vision.landmarks.geometry import Floats, Points, square_grid
from analysis.vision.landmarks.pictures import describe
from analysis.vision.landmarks.shapes import ShapeModel


class Patches:
    def __init__(
        self, examples: list[Aligned], model: ShapeModel, points, span_px: int, side: int, reach: int, radius: float
    ) -> None:
        self.points, self.span_px, self.side, self.reach = points, span_px, side, reach
        self._grid = square_grid(side) / span_px
        window = np.exp(-0.5 * np.abs(square_grid(side) / radius) ** 2)
        looks = np.array(
            [
                self._describe(self.cut(one.picture, one.pose, shape[points], model.turns(shape)[points]))
                for one, shape in zip(examples, model.shapes, strict=True)
            ]
        )
        mean = looks.mean(0)
        mean -= (mean * window).sum((-1, -2), keepdims=True) / window.sum()
        mean /= np.sqrt((mean * mean * window).sum((0, 2, 3), keepdims=True)) + 1e-6
        self._filters = fft.rfft2(mean * window).conj()
        self._window = fft.rfft2(window).conj()
        self._floor = 0.05 * window.sum()

    def cut(self, picture, pose, centres: Points, turns: Points):
        grid = centres.astype(np.complex64)[:, None, None] + turns.astype(np.complex64)[:, None, None] * self._grid
        return picture.sample(pose, grid, self.span_px)

    def _describe(self, patches) -> Floats:
        return describe(patches.reshape(-1, self.side, 3)).reshape(-1, *patches.shape[:-1])

    def likeness(self, patches) -> Floats:
        """(point, 2 reach + 1, 2 reach + 1), from -1 to 1."""
        looks = self._describe(patches)
        both = np.stack([(fft.rfft2(looks) * self._filters).sum(0), fft.rfft2((looks * looks).sum(0)) * self._window])
        shifts = np.arange(-self.reach, self.reach + 1)
        match, energy = fft.irfft2(both)[..., shifts[:, None], shifts]
        return match / np.sqrt(energy + self._floor)
