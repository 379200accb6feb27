"""Whether groups differ at equal size.

Where groups differ in size, an error in a fitted slope shifts them apart, held-out fish included. So a size-corrected
score can beat chance with no difference in shape. An analysis of covariance allows for that error.
"""

import numpy as np
from scipy.stats import f

from analysis.datasets.source import Floats, Ints

_ROUNDING = 1e-6


def p_value_beyond_size(corrected: Floats, sizes: Floats, groups: Ints, fish: Ints) -> float:
    """Pillai's test of the groups, given log size. A fish counts once in each group that it is in."""
    logs = np.log(corrected, out=corrected.copy(), where=(corrected > 0).all(axis=0))
    rows = np.column_stack([np.log(sizes), logs[:, np.ptp(logs, axis=0) > 0]])
    _, first, cell = np.unique(fish * (groups.max() + 1) + groups, return_index=True, return_inverse=True)
    means = np.zeros((len(first), rows.shape[1]))
    np.add.at(means, cell, rows / np.bincount(cell)[cell, None])
    covariates = np.column_stack([np.ones(len(means)), means[:, 0]])

    def axes_beyond_size(columns: Floats) -> Floats:
        rest = columns - covariates @ np.linalg.lstsq(covariates, columns)[0]
        axes, lengths, _ = np.linalg.svd(rest / np.maximum(columns.std(axis=0), 1e-30), full_matrices=False)
        return axes[:, lengths > _ROUNDING]

    of_groups = axes_beyond_size(np.eye(groups.max() + 1)[groups[first]])
    free = len(means) - 2 - of_groups.shape[1]
    of_traits = axes_beyond_size(means[:, 1:])[:, : max(free // 2, 0)]
    fewer, more = sorted([of_groups.shape[1], of_traits.shape[1]])
    if not fewer:
        return 1.0
    trace, degrees = np.sum((of_groups.T @ of_traits) ** 2), fewer * (free - of_traits.shape[1] + fewer)
    return float(f.sf(trace / max(fewer - trace, 1e-12) * degrees / (fewer * more), fewer * more, degrees))
