"""A space in which the training samples nearest to a sample are more often of its own group."""

from typing import NamedTuple

import numpy as np

from analysis.features.selector import unit_columns

_FEW_AXES = 8
# An axis with less than this share of the greatest variance is rounding error between collinear columns.
_EMPTY_AXIS = 1e-12


class GroupMetric(NamedTuple):
    centre: np.ndarray
    projection: np.ndarray
    lifted: bool

    def apply(self, samples: np.ndarray) -> np.ndarray:
        """The lift, once scaled to unit length, is the inverse of stereographic projection.

        The centre goes to a pole and a sample at the typical distance to the equator, so distance is not lost.
        """
        mapped = (samples - self.centre) @ self.projection
        return np.column_stack([2 * mapped, 1 - (mapped**2).sum(axis=1)]) if self.lifted else mapped


def group_metric(samples: np.ndarray, members: np.ndarray) -> GroupMetric:
    """Makes the scatter within groups round, then stretches each axis by sqrt(total / within variance).

    `members` numbers each sample's group from 0. The result does not depend on the columns' units or origins.
    """
    centre = samples.mean(axis=0)
    columns = unit_columns(samples)
    _, spreads, axes = np.linalg.svd(np.linalg.qr(columns, mode="r"), full_matrices=False)
    axes = axes[spreads**2 > _EMPTY_AXIS * spreads[0] ** 2].T
    scores = columns @ axes

    sizes = np.bincount(members)
    means = np.array([scores[members == group].mean(axis=0) for group in range(len(sizes))])
    deviations = scores - means[members]
    # Next to nothing with many samples a column; with few, it stops chance correlations from being whitened.
    ridge = (columns.any(axis=0).sum() / len(samples)) ** 2
    within, within_axes = np.linalg.eigh(deviations.T @ deviations)
    whitening = within_axes / np.sqrt(np.abs(within) + ridge)
    weighted_means = np.sqrt(sizes)[:, None] * means @ whitening
    between, between_axes = np.linalg.eigh(weighted_means.T @ weighted_means)
    mapping = whitening @ between_axes * np.sqrt(1 + between)

    mapping /= np.linalg.norm(scores @ mapping) / np.sqrt(len(samples))
    lengths = np.einsum("sf,sf->f", samples - centre, columns)
    # Direction alone cannot place a group that lies between two others, and says little on a few axes. Elsewhere
    # the lift adds little accuracy and costs the solver steps.
    lifted = len(sizes) > 2 or len(mapping) <= _FEW_AXES
    return GroupMetric(centre, axes @ mapping / np.where(lengths > 0, lengths, np.inf)[:, None], lifted)
