"""Procrustes alignment: shapes without their place, size and turn.

Points are (fish, landmark, 2). Inside, a point is a complex number, so the best turn is one dot product a fish.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.morphometry.traits import Floats

Complex = NDArray[np.complex128]

_MAX_ROUNDS = 100
_SETTLED = 1e-12


class Alignment(NamedTuple):
    """A fish with a missing point, or with all its points in one place, is NaN throughout."""

    shapes: Floats  # (fish, landmark, 2), centred and of centroid size 1
    mean: Floats  # (landmark, 2), likewise
    sizes: Floats  # centroid sizes, in the unit of the points
    mirrored: NDArray[np.bool_]

    @property
    def tangent(self) -> Floats:
        """The coordinates for statistics."""
        return tangent_projection(self.shapes, self.mean)


def centroid_sizes(points: Floats) -> Floats:
    return _norms(_centred(points))


def align(points: Floats, mirror: bool = True) -> Alignment:
    """Generalised Procrustes analysis. The mean lies as the first whole fish does, or as most do if it is mirrored."""
    shapes, sizes = _unit_shapes(points)
    whole = shapes[np.isfinite(sizes)]
    mean = whole[0] if len(whole) else np.full(points.shape[1], complex(np.nan, np.nan))
    for _ in range(_MAX_ROUNDS if len(whole) else 0):
        turns, mirrored = _turns(whole, mean, mirror)
        total = np.where(mirrored, 0, turns) @ whole + (np.where(mirrored, turns, 0).conj() @ whole).conj()
        before, mean = mean, total / _norms(total)
        if 2 * mirrored.sum() > len(whole):
            mean = mean.conj()
        if _norms(mean - before) < _SETTLED:
            break
    return _fitted(shapes, sizes, mean, mirror)


def align_to(points: Floats, mean: Floats, mirror: bool = True) -> Alignment:
    """Fit each fish to a given mean, which stays as it lies."""
    return _fitted(*_unit_shapes(points), _unit_shapes(mean[None])[0][0], mirror)


def tangent_projection(shapes: Floats, mean: Floats) -> Floats:
    """Drop aligned shapes at right angles onto the plane that touches shape space at their mean."""
    unit = mean / np.linalg.norm(mean)
    return shapes + (1 - np.tensordot(shapes, unit, 2))[:, None, None] * unit


def _fitted(shapes: Complex, sizes: Floats, mean: Complex, mirror: bool) -> Alignment:
    turns, mirrored = _turns(shapes, mean, mirror)
    np.conjugate(shapes, out=shapes, where=mirrored[:, None])
    shapes *= turns[:, None]
    return Alignment(_as_points(shapes), _as_points(mean), sizes, mirrored)


def _turns(shapes: Complex, mean: Complex, mirror: bool) -> tuple[Complex, NDArray[np.bool_]]:
    """What to multiply each shape by, once it is mirrored where that fits better."""
    direct, reflected = (shapes @ mean.conj()).conj(), shapes @ mean
    # The margin keeps rounding from mirroring points that lie in one line.
    mirrored = mirror & (np.abs(reflected) > np.abs(direct) + _SETTLED)
    return np.exp(1j * np.angle(np.where(mirrored, reflected, direct))), mirrored


def _unit_shapes(points: Floats) -> tuple[Complex, Floats]:
    shapes = _centred(points)
    sizes = _norms(shapes)
    sizes[sizes == 0] = np.nan
    shapes *= (1 / sizes)[:, None]
    return shapes, sizes


def _centred(points: Floats) -> Complex:
    places = np.ascontiguousarray(points, float).view(complex)[..., 0]
    places = places - places[..., :1]  # so that points in one place give exactly zero
    places -= places.mean(axis=-1, keepdims=True)
    return places


def _norms(shapes: Complex) -> Floats:
    parts = shapes.view(float)
    return np.sqrt(np.einsum("...i,...i", parts, parts))


def _as_points(shapes: Complex) -> Floats:
    return shapes[..., None].view(float)
