"""Which way each point lies from a spot near it, by a ridge regression on the look of that spot.

A comparison with the examples may find several good places along an edge. This always gives one, less exactly, and so
chooses among them.
"""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from analysis.vision.landmarks.geometry import Floats, Points, as_pairs, square_grid
from analysis.vision.landmarks.patches import Patch

PATCH = Patch(span_px=256, side_px=41)
_BLUR_PX, _BORDER_PX = 1.8, 2
_STEP_PX = 2  # from one spot to the next; a spot's look is sampled at every second step
_SPOTS = square_grid(11).ravel() * _STEP_PX / PATCH.span_px
_LOOK_WEIGHTS = np.exp(-0.5 * np.abs(square_grid(5) / 2) ** 2)
_RIDGE = 2.2  # of the mean variance of a feature, with one example
_VOTING_RADIUS = 0.02  # in spans


class OffsetRegression:
    def __init__(self, looks: Iterable[Floats], present: Floats) -> None:
        """Each example's look is (channel, point, side, side); `present` is (example, point)."""
        sums: list[Floats] = [np.zeros(1)] * 3
        for look, counted in zip(looks, present, strict=False):
            features = _features(look) * counted[:, None, None]
            across = features.swapaxes(1, 2)
            terms = (features.mean(1, keepdims=True), across @ features, across @ as_pairs(_SPOTS))
            sums = [total + term for total, term in zip(sums, terms, strict=True)]
        counts = np.maximum(present.sum(0), 1)[:, None, None]
        self._mean = sums[0] / counts
        scatter = sums[1] - counts * len(_SPOTS) * self._mean.swapaxes(1, 2) * self._mean
        ridge = _RIDGE / np.sqrt(counts) * np.einsum("pii->pi", scatter).mean(1)[:, None, None] + 1e-6
        self._weights = np.linalg.solve(scatter + ridge * np.eye(scatter.shape[1]), sums[2])

    def offsets(self, look: Floats) -> Points:
        """From each patch's centre to its point, in spans. The spots nearest to the answer count most."""
        votes = _SPOTS - ((_features(look) - self._mean) @ self._weights) @ np.array([1, 1j])
        found = np.zeros(len(votes), complex)
        for _ in range(3):
            weights = np.exp(-0.5 * np.abs((_SPOTS - found[:, None]) / _VOTING_RADIUS) ** 2)
            found = (votes * weights).sum(1) / weights.sum(1)
        return found


def _features(look: Floats) -> Floats:
    """(point, spot, feature)."""
    blurred = np.array([cv2.GaussianBlur(channel.reshape(-1, PATCH.side_px), (0, 0), _BLUR_PX) for channel in look])
    inner = np.s_[_BORDER_PX:-_BORDER_PX:_STEP_PX]
    reach = 2 * len(_LOOK_WEIGHTS) - 1
    windows = sliding_window_view(blurred.reshape(look.shape)[..., inner, inner], (reach, reach), (2, 3))
    return (windows[..., ::2, ::2] * _LOOK_WEIGHTS).transpose(1, 2, 3, 0, 4, 5).reshape(look.shape[1], len(_SPOTS), -1)
