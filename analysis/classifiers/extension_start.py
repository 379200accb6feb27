"""Where the swarm starts. A swarm alone gets lost among the hundreds of interval ends that a table of traits has."""

import numpy as np
from scipy.special import softmax

from analysis.classifiers.extension_degrees import edge_distances

_BATCH_ROWS = 256
_FIRST_SHARPNESS = 50.0
_END_STEP, _WEIGHT_STEP = 0.02, 0.02
_ANCHOR = 3.0
_LEAST_WIDTH = 0.02


def typical_intervals(samples: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """(end, class, feature): the middle 90% of each class."""
    ends = [np.quantile(samples[classes == one], [0.05, 0.95], axis=0) for one in range(classes.max() + 1)]
    return _kept_apart(np.stack(ends, axis=1).astype(samples.dtype))


def descend(
    samples: np.ndarray,
    classes: np.ndarray,
    weights: np.ndarray | None,
    steps: int,
    random: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Intervals (end, class, feature) and weights, by Adam on the softmax loss of the degrees. Given weights stay.

    The intervals are tied to the typical ones by a spring that weakens as rows grow in number, so that a small sample
    is not overfitted and an interval that does not help to classify still describes its class.
    """
    ends = typical = typical_intervals(samples, classes)
    features = samples.shape[1]
    # The weights' sum is the softmax's sharpness, which is learned even where their proportions are given.
    gains = _FIRST_SHARPNESS * (np.full(features, 1 / features) if weights is None else weights).astype(np.float32)
    end_steps, gain_steps = _Adam(), _Adam()
    for pace in np.linspace(1, 0, steps, endpoint=False).tolist():
        rows = random.integers(len(samples), size=_BATCH_ROWS) if len(samples) > _BATCH_ROWS else slice(None)
        by_ends, by_gains = loss_slopes(samples[rows], classes[rows], ends, gains)
        by_ends += _ANCHOR / len(samples) * (ends - typical)
        ends = _kept_apart(ends - pace * _END_STEP * end_steps(by_ends))
        by_logs = by_gains * gains if weights is None else by_gains @ gains
        gains = gains * np.exp(-pace * _WEIGHT_STEP * gain_steps(by_logs))
    return ends, gains / gains.sum()


def loss_slopes(
    samples: np.ndarray, classes: np.ndarray, ends: np.ndarray, gains: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of the mean softmax loss, by `ends` and by `gains`."""
    low, high = ends[:, :, None]
    edges = edge_distances(samples)
    below, above = low - samples, samples - high  # (class, row, feature)
    rho = np.maximum(below, above)
    inside = rho < 0
    scale = 1 / np.where(inside, high - low, rho + edges)
    degree = -rho * scale
    errors = softmax(degree @ gains, axis=0)
    errors[classes, np.arange(len(samples))] -= 1
    errors = errors[:, None] / len(samples)
    by_depth = np.where(inside, scale, edges * scale * scale)
    by_low_side, by_narrowing = errors @ (by_depth * (below > above)), errors @ (degree * scale * inside)
    by_ends = np.stack([by_narrowing - by_low_side, errors @ by_depth - by_low_side - by_narrowing])
    return by_ends[:, :, 0] * gains, (errors @ degree).sum(axis=(0, 1))


def _kept_apart(ends: np.ndarray) -> np.ndarray:
    middle = ends.mean(axis=0)
    return np.clip(
        [np.minimum(ends[0], middle - _LEAST_WIDTH / 2), np.maximum(ends[1], middle + _LEAST_WIDTH / 2)], 0, 1
    )


class _Adam:
    """Turns gradients into steps of about unit size (Kingma and Ba, 2015)."""

    def __init__(self) -> None:
        self._mean = self._square = np.zeros((), np.float32)
        self._count = 0

    def __call__(self, slopes: np.ndarray) -> np.ndarray:
        self._count += 1
        self._mean = 0.9 * self._mean + 0.1 * slopes
        self._square = 0.99 * self._square + 0.01 * slopes**2
        return self._mean / (1 - 0.9**self._count) / (np.sqrt(self._square / (1 - 0.99**self._count)) + 1e-8)
