"""Weights from a ranking, by the analytic hierarchy process (AHP)."""

import numpy as np
from numpy.typing import ArrayLike

_FIRST_OVER_LAST = 9


def ahp_weights(ranks: ArrayLike) -> np.ndarray:
    """Weights that add up to 1. The lowest rank matters most, and equal ranks share a weight.

    The judgement matrix holds 9 ** ((r[i] - r[j]) / range of r), where r counts 2 for a win and 1 for a tie. Such a
    matrix is consistent, so each of its columns is in proportion to the geometric row means that AHP asks for.
    """
    ranks = np.asarray(ranks, float)
    points = (1 + np.sign(ranks - ranks[:, None])).sum(axis=1)
    column = _FIRST_OVER_LAST ** ((points - points.max()) / max(np.ptp(points), 1))
    return column / column.sum()
