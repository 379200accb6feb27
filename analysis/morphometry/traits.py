"""Traits and ratios from landmarks. Points are (fish, landmark, 2) in protocol order, NaN where missing."""

import numpy as np
from numpy.typing import NDArray

from analysis.morphometry.protocol import MASS, Protocol, Trait

Floats = NDArray[np.float64]

# Each round shrinks the error by about the fish's thickness over the camera's distance.
_THICKNESS_ROUNDS = 5


def axis_direction(protocol: Protocol, points: Floats) -> Floats:
    """Unit vectors from head to tail, (fish, 2)."""
    assert protocol.axis
    head, tail = (points[:, protocol.index[name]] for name in protocol.axis)
    return _divide(tail - head, _length(tail - head)[:, None])


def trait_values(protocol: Protocol, trait: Trait, points: Floats) -> Floats:
    first, second, *rest = (points[:, protocol.index[name]] for name in trait.points)
    step = second - first
    if trait.kind == "straight":
        return _length(step)
    if trait.kind == "along":
        return np.abs(np.sum(step * axis_direction(protocol, points), axis=-1))
    if trait.kind == "across":
        return np.abs(cross(axis_direction(protocol, points), step))
    sides = _length(step) * _length(rest[0] - second) * _length(rest[0] - first)
    four_areas = 2 * np.abs(cross(step, rest[0] - first))
    return _divide(sides, four_areas) if trait.kind == "radius" else _divide(four_areas, sides)


def at_true_heights(protocol: Protocol, on_glass_mm: Floats, slope: Floats) -> Floats:
    """Cut each landmark's ray where the landmark stands above the glass. `slope` is mm sideways for each mm up."""
    thickness = protocol.thickness
    if thickness is None:
        return on_glass_mm
    shift = slope * np.array([landmark.height for landmark in protocol.landmarks])[:, None]
    points_mm = on_glass_mm
    for _ in range(_THICKNESS_ROUNDS):
        depth_mm = trait_values(protocol, protocol.trait[thickness.of], points_mm)
        for name, share in thickness.stand_ins.items():
            stand_in_mm = share * trait_values(protocol, protocol.trait[name], points_mm)
            depth_mm = np.where(np.isnan(depth_mm), stand_in_mm, depth_mm)
        # With no thickness at all, only a point on the glass has a known place.
        lifted_mm = on_glass_mm + shift * (thickness.ratio * depth_mm)[:, None, None]
        points_mm = np.where(shift * thickness.ratio == 0, on_glass_mm, lifted_mm)
    return points_mm


def measure(protocol: Protocol, points: Floats, mass_g: Floats, in_mm: NDArray[np.bool_]) -> dict[str, Floats]:
    """The protocol's columns. A fish whose points are not `in_mm` gets only the ratios in which the unit cancels."""
    values = {MASS: mass_g} | {trait.name: trait_values(protocol, trait, points) for trait in protocol.traits}
    powers = {MASS: 0} | {trait.name: trait.length_power for trait in protocol.traits}
    columns = {"mass_g": mass_g}
    for trait in protocol.traits:
        if trait.exported:
            columns[trait.column] = np.where(in_mm, values[trait.name], np.nan)
    for ratio in protocol.ratios:
        top, bottom = ratio.split("/")
        columns[ratio] = np.where(in_mm | (powers[top] == powers[bottom]), _divide(values[top], values[bottom]), np.nan)
    return columns


def cross(first: Floats, second: Floats) -> Floats:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def _length(step: Floats) -> Floats:
    return np.hypot(step[..., 0], step[..., 1])


def _divide(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom == 0, np.nan, bottom)
