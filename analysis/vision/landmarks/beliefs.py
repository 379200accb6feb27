"""Weighing each point's own evidence against the places of all the others, by expectation propagation.

Unlike taking each map's peak, this lets a point on a plain edge pin the shape across the edge and slide along it, and
lets a point with several peaks follow its neighbours. Gaussians are kept as a precision and a pull (precision x mean).
"""

import numpy as np

from analysis.vision.landmarks.geometry import Floats, Points, as_pairs, square_grid

_ROUNDS = 3
_DAMPING = 0.7
_PIXEL_VARIANCE = 0.1


def settle(expected: Points, precision: Floats, turns: Points, evidence: Floats) -> Floats:
    """Each point's probability over its map, in the shape of `evidence`: log-likelihoods (fit, point, side, side).

    `expected`, (fit, point), and `precision`, (2 point, 2 point), are the shape's Gaussian, in pixels from each map's
    centre. The maps are turned against those axes by `turns`, (fit, point).
    """
    fits, points, side, _ = evidence.shape
    x, y = as_pairs(square_grid(side).ravel()).T
    powers = np.stack([x, y, x * x, x * y, x * y, y * y])
    rotation = _block_diagonal(np.stack([as_pairs(turns), as_pairs(1j * turns)], axis=-2))
    prior = rotation @ precision @ rotation.swapaxes(1, 2)
    prior_pull = prior @ as_pairs(expected / turns).reshape(fits, -1, 1)
    # Each map's stand-in Gaussian starts as no more than "somewhere on this map".
    own, own_pull = np.tile(np.eye(2) / (side / 3) ** 2, (fits, points, 1, 1)), np.zeros((fits, points, 2, 1))
    for _ in range(_ROUNDS):
        covariance = np.linalg.inv(prior + _block_diagonal(own))
        mean = (covariance @ (prior_pull + own_pull.reshape(prior_pull.shape))).reshape(own_pull.shape)
        marginal = np.linalg.inv(np.einsum("fpipj->fpij", covariance.reshape(fits, points, 2, points, 2)))
        others, others_pull = marginal - own, marginal @ mean - own_pull

        terms = np.concatenate([others_pull[..., 0], -0.5 * others.reshape(fits, points, 4)], axis=-1)
        belief = terms.astype(np.float32) @ powers + evidence.reshape(fits, points, -1)
        belief = np.exp(np.maximum(belief - belief.max(-1, keepdims=True), -40))  # no slow subnormal numbers
        belief /= belief.sum(-1, keepdims=True)

        moments = (belief @ powers.T).astype(float)
        centre = moments[..., :2, None]
        scatter = moments[..., 2:].reshape(own.shape) - centre * centre.swapaxes(-1, -2) + _PIXEL_VARIANCE * np.eye(2)
        wanted = _positive(np.linalg.inv(scatter) - others)
        own_pull += _DAMPING * ((wanted + others) @ centre - others_pull - own_pull)
        own += _DAMPING * (wanted - own)
    return belief.reshape(evidence.shape)


def _block_diagonal(blocks: Floats) -> Floats:
    fits, points = blocks.shape[:2]
    matrix = np.zeros((fits, points, 2, points, 2))
    np.einsum("fpipj->fpij", matrix)[:] = blocks
    return matrix.reshape(fits, 2 * points, 2 * points)


def _positive(matrices: Floats) -> Floats:
    values, vectors = np.linalg.eigh(matrices)
    return (vectors * np.maximum(values, 1e-3)[..., None, :]) @ vectors.swapaxes(-1, -2)
