import numpy as np
import pytest

from analysis.vision.outline.shape import BENT_DEG, area, bend_deg


def spindle(turn_deg, heading=0.7):
    """One unit long, around an arc. Also gives the arc's chord."""
    along = np.linspace(0, 1, 200)
    directions = np.exp(1j * (heading + np.radians(turn_deg) * along))
    spine = np.cumsum(directions) / 199
    side = 0.1j * directions * np.sin(np.pi * along)
    points = np.concatenate([spine + side, (spine - side)[::-1]])
    return np.column_stack([points.real, points.imag]), abs(spine[-1] - spine[0])


def test_area_is_in_the_polygons_units_whichever_way_it_runs():
    corner = np.array([[0, 0], [4, 0], [4, 1], [1, 1], [1, 3], [0, 3]]) + 1e7
    assert area(corner) == area(corner[::-1]) == pytest.approx(6)
    assert area(corner / 2) == pytest.approx(1.5)


@pytest.mark.parametrize("turn_deg", [0, 10, -20, 45])
@pytest.mark.parametrize("heading", [0, 1.6, 4])
def test_bend_is_the_turn_of_the_midline(turn_deg, heading):
    assert bend_deg(300 * spindle(turn_deg, heading)[0]) == pytest.approx(abs(turn_deg), abs=2)


def test_a_fish_is_flagged_when_it_reads_half_a_percent_short():
    assert 1 - spindle(BENT_DEG)[1] == pytest.approx(0.005, abs=0.0005)
