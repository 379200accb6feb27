"""Simulated groups whose best possible score is known."""

import numpy as np

# Means this many standard deviations apart let the best rule score 85.3%.
_SEPARATION = 2.1
COVARIANCES = ("round", "correlated", "difference on the narrowest axis", "difference on the widest axis")


def two_groups(
    seed: int, count: int, feature_count: int = 10, covariance: str = "round"
) -> tuple[np.ndarray, np.ndarray]:
    """Samples centred on the origin, and their groups, which alternate."""
    rng = np.random.default_rng(seed)
    groups = np.arange(count) % 2
    samples = rng.normal(size=(count, feature_count))
    samples[:, 0] += _SEPARATION * (groups - 0.5)
    mixing = rng.normal(size=(feature_count, feature_count))
    rotation = np.linalg.qr(mixing)[0]
    widths = np.geomspace(0.1, 1, feature_count)[:, None]
    maps = dict(zip(COVARIANCES, (rotation, mixing, widths * rotation, widths[::-1] * rotation), strict=True))
    return samples @ maps[covariance], groups
