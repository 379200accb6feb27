"""What counts as far from the rest, by statistics that the errors themselves cannot move."""

import numpy as np

from analysis.morphometry.traits import Floats

LEAST_FISH = 10
_SD_PER_MAD = 1.4826
_FAR = 6


def far_limit(count: int | Floats) -> float | Floats:
    """In robust standard deviations. It is wider for few fish, whose spread is itself uncertain."""
    return _FAR * (1 + LEAST_FISH / np.maximum(count, 1))


def spread(deviations: Floats, least: float | Floats) -> Floats:
    """The robust standard deviation of each column about zero."""
    return np.maximum(_SD_PER_MAD * np.nanmedian(np.abs(deviations), axis=0), least)


def widening(size_scores: Floats) -> Floats:
    """Proportions that were learned on the usual sizes hold less well for a much larger or smaller fish."""
    return np.hypot(1, size_scores / 4)


def sample_rows(count: int, most: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(count)[:most])
