"""Whether landmarks lie in the order that the protocol says a fish has them."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from analysis.morphometry.protocol import Protocol
from analysis.morphometry.traits import Floats, axis_direction, cross


def misplaced_pairs(protocol: Protocol, points: Floats) -> dict[tuple[str, str], NDArray[np.bool_]]:
    """For each pair of landmarks that has a rule, which fish break it. A missing point breaks none."""
    if not (protocol.order or protocol.above):
        return {}
    direction = axis_direction(protocol, points)

    def step(pair: tuple[str, str]) -> Floats:
        return points[:, protocol.index[pair[1]]] - points[:, protocol.index[pair[0]]]

    broken = {pair: np.sum(step(pair) * direction, axis=-1) < 0 for row in protocol.order for pair in pairwise(row)}
    # The fish may lie on either side, so the pairs themselves vote on where its belly is.
    sides = {pair: np.sign(np.nan_to_num(cross(direction, step(pair)))) for pair in protocol.above}
    belly = np.sum(list(sides.values()), axis=0)
    return broken | {pair: (side != 0) & (side * belly <= 0) for pair, side in sides.items()}


def out_of_order(protocol: Protocol, points: Floats) -> NDArray[np.bool_]:
    return np.any([np.zeros(len(points), bool), *misplaced_pairs(protocol, points).values()], axis=0)
