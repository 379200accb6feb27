"""How well repeated measurements agree."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.morphometry.traits import Floats

Ints = NDArray[np.intp]


class Repeatability(NamedTuple):
    fish: int
    icc: float  # NaN for one fish
    error: float  # the standard deviation of one measurement, in the unit of the values
    mean: float


class Bias(NamedTuple):
    fish: int
    mean: float
    margin: float  # half of the 95% interval; NaN for one fish
    percent: float

    @property
    def clear(self) -> bool:
        return abs(self.mean) > self.margin


def fish_means(values: Floats, fish: Ints, count: int) -> tuple[Floats, Ints]:
    """The mean of each fish's known values, and how many those are."""
    known = np.isfinite(values)
    counts = np.bincount(fish[known], minlength=count)
    return np.bincount(fish[known], values[known], count) / np.where(counts, counts, np.nan), counts


def repeatability(values: Floats, fish: Ints) -> Repeatability | None:
    """One-way intraclass correlation, ICC(1,1), over the fish that have two or more values."""
    means, counts = fish_means(values, fish, 0)
    kept = np.isfinite(values)
    kept[kept] = counts[fish[kept]] > 1
    if not kept.any():
        return None
    within = np.sum((values[kept] - means[fish[kept]]) ** 2)
    means, counts, mean = means[counts > 1], counts[counts > 1], float(values[kept].mean())
    total, icc = counts.sum(), np.nan
    within /= total - len(counts)
    if len(counts) > 1 and np.ptp(values[kept]) > 0:
        between = np.sum(counts * (means - mean) ** 2) / (len(counts) - 1)
        repeats = (total - np.sum(counts**2) / total) / (len(counts) - 1)
        icc = (between - within) / (between + (repeats - 1) * within)
    return Repeatability(len(counts), float(icc), float(np.sqrt(within)), mean)


def bias(values: Floats, reference: Floats) -> Bias | None:
    """Paired by fish."""
    from scipy.special import stdtrit

    both = np.isfinite(values - reference)
    differences, count = (values - reference)[both], int(both.sum())
    if not count:
        return None
    margin = stdtrit(count - 1, 0.975) * differences.std(ddof=1) / np.sqrt(count) if count > 1 else np.nan
    mean, usual = float(differences.mean()), float(reference[both].mean())
    return Bias(count, mean, float(margin), 100 * mean / usual if usual else np.nan)


def scatter_shares(points: Floats, fish: Ints) -> Floats:
    """(fish, landmark): the standard deviation of a point's place over its repeats, over the fish's greatest extent."""
    count = int(fish.max()) + 1
    means, variances = np.zeros((2, points.shape[1], count, 2))
    for landmark, axis in np.ndindex(points.shape[1:]):
        values = points[:, landmark, axis]
        mean, repeats = fish_means(values, fish, count)
        squares = fish_means((values - mean[fish]) ** 2, fish, count)[0]
        means[landmark, :, axis] = mean
        variances[landmark, :, axis] = squares * repeats / np.where(repeats > 1, repeats - 1, np.nan)
    places, lengths = means @ [1, 1j], np.zeros(count)
    for place in places:
        lengths = np.fmax(lengths, np.fmax.reduce(np.abs(places - place)))
    return (np.sqrt(variances.sum(axis=2)) / np.where(lengths > 0, lengths, np.nan)).T
