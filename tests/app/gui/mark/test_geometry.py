import numpy as np
import pytest

from analysis.morphometry.protocol import parse_protocol, shipped_protocol_text
from app.gui.mark.geometry import body_axis, trait_line

PROTOCOL = parse_protocol(shipped_protocol_text(), "")


@pytest.mark.parametrize("side", [1, -1])
def test_the_axis_is_rough_from_three_points_and_exact_from_its_ends(fish, side):
    turn = np.exp(2j)
    turned = {name: complex(x, side * y) * turn * 3 for name, (x, y) in fish.items()}
    places = [(name, (place.real, place.imag)) for name, place in turned.items()]
    assert body_axis(PROTOCOL, dict(places[:2]), fish) is None
    for count in (3, 12, 13):
        axis = body_axis(PROTOCOL, dict(places[:count]), fish)
        assert (axis.direction, axis.rough) == (pytest.approx(turn), count < 13)


def test_a_trait_is_drawn_as_it_is_measured(fish):
    axis = body_axis(PROTOCOL, fish, {})
    for name, step in (("TH", 205j), ("HL", 140)):
        line = trait_line(PROTOCOL.trait[name], fish, axis)
        assert line[2] - line[1] == pytest.approx(step)


@pytest.mark.parametrize("angles", [(0.2, 0.5, 1.9), (3, 2.8, 1), (0, 2, 4.5)])
def test_a_curvature_is_drawn_as_the_arc_through_its_points(angles):
    trait = PROTOCOL.trait["HC"]
    placed = {name: (9 * np.cos(angle), 9 * np.sin(angle)) for name, angle in zip(trait.points, angles, strict=True)}
    arc = np.array(trait_line(trait, placed, None))
    assert np.abs(arc) == pytest.approx(9)
    assert np.unwrap(np.angle(arc))[[0, -1]] == pytest.approx(angles[::2])
