"""The last step of a fit: every point is compared with the mean look of all examples, at four zooms together.

The wide zooms say where along an edge a point lies, and the close ones where the edge is. Only sums of the examples
are kept, so a suggestion costs the same from five fish as from a thousand.
"""

import numpy as np
from scipy import fft

from analysis.vision.landmarks.beliefs import settle
from analysis.vision.landmarks.examples import Aligned
from analysis.vision.landmarks.geometry import Floats, Points, Pose, as_pairs, coordinate_rows, square_grid
from analysis.vision.landmarks.offsets import PATCH, OffsetRegression
from analysis.vision.landmarks.patches import FLAT, Patch, looks_of
from analysis.vision.landmarks.pictures import Pyramid
from analysis.vision.landmarks.shapes import ShapeModel
from resources.messages import Progress

# Each patch with the log-likelihood of a perfect likeness in it.
_PATCHES = {Patch(64, 32): 5.0, Patch(128, 32): 8.0, Patch(256, 40): 12.0, Patch(512, 56): 21.0}
_MAP_SIDE, _MAP_SPAN_PX = 45, 576  # the one grid on which all zooms are added
_NEAR_PX, _WIDE_PX, _PEAK_PX = 3.5, 7.0, 1.2
_RIDGE = 0.15
_OFFSET_SD = 0.015  # in spans
_MOST_REGRESSED = 200  # examples; more cost time and change nothing
_DRAWS = 200


class Refiner:
    def __init__(self, examples: list[Aligned], model: ShapeModel, progress: Progress) -> None:
        self._model = model
        self._points = points = np.setdiff1d(model.fitted, model.anchors)
        sums = [np.zeros(1, np.float32)] * len(_PATCHES)
        for one, shape, present in zip(examples, model.shapes, model.present, strict=True):
            progress(0, 0)
            looks = self._looks(one.picture, one.pose, shape)
            if one is examples[0]:
                samples = looks
            elif len(samples[0][0]) < 100:
                samples = [np.concatenate(pair, axis=1) for pair in zip(samples, looks, strict=True)]
            sums = [total + look * present[points, None, None] for total, look in zip(sums, looks, strict=True)]
        counts = model.present[:, points].sum(0, dtype=np.float32)[:, None, None]
        self._filters = [
            _Filters(patch, total / counts, sample)
            for patch, total, sample in zip(_PATCHES, sums, samples, strict=True)
        ]
        regressed = zip(examples[:_MOST_REGRESSED], model.shapes, strict=False)
        self._regression = OffsetRegression(
            (self._look(PATCH, one.picture, one.pose, shape) for one, shape in regressed),
            model.present[:_MOST_REGRESSED, points],
        )
        rows = coordinate_rows(points)
        self._precision = np.linalg.inv(model.close_covariance[np.ix_(rows, rows)])
        self._to_all_points = self._precision @ model.close_covariance[rows]

    def refine(self, photo: Pyramid, pose: Pose, shape: Points) -> Points:
        """(draw, point): the best shape, followed by random ones that would fit about as well."""
        mean, points = self._model.mean, self._points
        turns = self._model.turns(shape)[points]
        looks = zip(_PATCHES.values(), self._filters, self._looks(photo, pose, shape), strict=True)
        evidence = np.sum([weight * filters.likeness(look) for weight, filters, look in looks], axis=0)
        grid = square_grid(_MAP_SIDE) / _MAP_SPAN_PX
        offsets = self._regression.offsets(self._look(PATCH, photo, pose, shape))
        evidence -= 0.5 * np.abs((grid - offsets[:, None, None]) / _OFFSET_SD) ** 2
        expected_px = (mean - shape)[points] * _MAP_SPAN_PX
        belief = settle(expected_px[None], self._precision / _MAP_SPAN_PX**2, turns[None], evidence[None])[0]
        steps = _mean_and_draws(belief.reshape(len(points), -1), grid.ravel())
        moves = as_pairs((shape - mean)[points] + steps * turns).reshape(len(steps), -1)
        return mean + (moves @ self._to_all_points).view(complex)

    def _looks(self, picture: Pyramid, pose: Pose, shape: Points) -> list[Floats]:
        return [self._look(patch, picture, pose, shape) for patch in _PATCHES]

    def _look(self, patch: Patch, picture: Pyramid, pose: Pose, shape: Points) -> Floats:
        return looks_of(patch.cut(picture, pose, shape[self._points], self._model.turns(shape)[self._points]))


def _mean_and_draws(belief: Floats, places: Points) -> Points:
    """(draw, point), from Gaussians with the mean and covariance of each point's belief, (point, place)."""
    mean = belief @ places
    apart = as_pairs(places - mean[:, None])
    spread = np.linalg.cholesky((apart * belief[..., None]).swapaxes(1, 2) @ apart + 1e-9 * np.eye(2))
    draws = np.random.default_rng(0).standard_normal((len(mean), _DRAWS, 2)) @ spread.swapaxes(1, 2)
    return np.vstack([mean, mean + (draws @ np.array([1, 1j])).T])


class _Filters:
    """Three opinions at one zoom: correlations with the near and the wide look, and a correlation filter."""

    def __init__(self, patch: Patch, mean_look: Floats, samples: Floats) -> None:
        """Looks are (channel, point, side, side)."""
        side = patch.side_px
        self._templates = []
        for radius_px in (_NEAR_PX, _WIDE_PX):
            weight = _bell(side, radius_px)
            look = _centred(mean_look, weight)
            look /= np.sqrt((look * look * weight).sum((0, 2, 3), keepdims=True) + 1e-6)
            self._templates.append((fft.rfft2(look * weight).conj(), fft.rfft2(weight).conj(), FLAT * weight.sum()))
        self._filter = fft.rfft2(_correlation_filter(mean_look, samples)).conj()
        # An inverse transform that lands on the common grid, in place of this zoom's pixels.
        shifts_px = (np.arange(_MAP_SIDE) - _MAP_SIDE // 2) * patch.span_px / _MAP_SPAN_PX
        self._down = (np.exp(2j * np.pi * shifts_px[:, None] * fft.fftfreq(side)) / side).astype(np.complex64)
        self._right = self._down[:, : side // 2 + 1].T.copy()
        self._right[1:-1] *= 2

    def likeness(self, look: Floats) -> Floats:
        """(point, shift down, shift right), up to about 1."""
        spectrum, energy = fft.rfft2(look), fft.rfft2((look * look).sum(0))
        maps = [self._on_grid((spectrum * self._filter).sum(0))]
        for template, weight, flat in self._templates:
            contrast = np.sqrt(np.maximum(self._on_grid(energy * weight), 0) + flat)
            maps.append(self._on_grid((spectrum * template).sum(0)) / contrast)
        return np.mean(maps, axis=0)

    def _on_grid(self, spectra: Points) -> Floats:
        return (self._down @ spectra @ self._right).real


def _correlation_filter(mean_look: Floats, samples: Floats) -> Floats:
    """The ridge regression of a sharp peak on the look. It discounts what all patches share, such as a long edge."""
    channels, _, side, _ = mean_look.shape
    weight = _bell(side, _WIDE_PX)
    spectra = fft.rfft2(_centred(samples, weight) * weight).transpose(2, 3, 0, 1)
    power = spectra @ spectra.conj().swapaxes(2, 3)
    power += (_RIDGE * np.einsum("yxcc->yxc", power).real.mean() + 1e-6) * np.eye(channels, dtype=np.float32)
    look = _centred(mean_look, weight)
    whitened = (np.linalg.inv(power) @ fft.rfft2(look * weight).transpose(2, 3, 0, 1)).transpose(2, 3, 0, 1)
    taps = fft.irfft2(whitened * fft.rfft2(fft.ifftshift(_bell(side, _PEAK_PX))).real) * _bell(side, 1.3 * _WIDE_PX)
    taps -= weight * taps.sum((2, 3), keepdims=True) / weight.sum()
    return taps / ((taps * look).sum((0, 2, 3), keepdims=True) + 1e-12)


def _bell(side: int, radius_px: float) -> Floats:
    return np.exp(-0.5 * np.abs(square_grid(side) / radius_px) ** 2)


def _centred(look: Floats, weight: Floats) -> Floats:
    return look - (look * weight).sum((2, 3), keepdims=True) / weight.sum()
