"""The Brown-Conrady lens, on coordinates divided by the focal length."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Distortion = tuple[float, float, float, float, float]
"""k1, k2, p1, p2, k3, in OpenCV's order."""

_CONVERGED = 1e-11
_MAX_STEPS = 30
_POINTS_IN_CACHE = 8192


def distort(x: Floats, y: Floats, distortion: Distortion) -> tuple[Floats, Floats]:
    k1, k2, p1, p2, k3 = distortion
    r2 = x * x + y * y
    common = 1 + r2 * (k1 + r2 * (k2 + r2 * k3)) + 2 * (p1 * y + p2 * x)
    return x * common + p2 * r2, y * common + p1 * r2


def undistort(points: Floats, distortion: Distortion) -> Floats:
    """Invert `distort` for (N, 2) points. NaN where no ray lands, as far outside the picture."""
    ideal = np.empty_like(points)
    with np.errstate(all="ignore"):
        for start in range(0, len(points), _POINTS_IN_CACHE):
            part = slice(start, start + _POINTS_IN_CACHE)
            ideal[part, 0], ideal[part, 1] = _newton(points[part, 0].copy(), points[part, 1].copy(), distortion)
    return ideal


def _newton(seen_x: Floats, seen_y: Floats, distortion: Distortion) -> tuple[Floats, Floats]:
    k1, k2, p1, p2, k3 = distortion
    x, y = seen_x, seen_y
    for _ in range(_MAX_STEPS):
        miss_x, miss_y = distort(x, y, distortion)
        miss_x -= seen_x
        miss_y -= seen_y
        r2 = x * x + y * y
        radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3))
        growth = 2 * k1 + r2 * (4 * k2 + r2 * (6 * k3))
        xx = radial + growth * x * x + 2 * p1 * y + 6 * p2 * x
        yy = radial + growth * y * y + 6 * p1 * y + 2 * p2 * x
        xy = growth * x * y + 2 * (p1 * x + p2 * y)
        determinant = xx * yy - xy * xy
        unsettled = np.abs(miss_x) + np.abs(miss_y) > _CONVERGED
        if not unsettled.any():
            break
        x = x - (yy * miss_x - xy * miss_y) / determinant
        y = y - (xx * miss_y - xy * miss_x) / determinant
    # Past the radius at which the polynomial folds back, a root is no real ray.
    real = ~unsettled & (determinant > 0) & (radial > 0)
    return np.where(real, x, np.nan), np.where(real, y, np.nan)
