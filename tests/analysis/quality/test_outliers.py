import numpy as np
import pytest

from analysis.datasets.source import table_source
from analysis.morphometry.protocol import parse_protocol, shipped_protocol_text
from analysis.quality.shapes import far_shapes
from analysis.quality.sizes import far_masses, far_sizes
from analysis.quality.tables import check_table
from analysis.tables.table import read_table
from resources.messages import UserError

LANDMARKS = parse_protocol(shipped_protocol_text(), "").landmarks
NAMES = [one.name for one in LANDMARKS]


def shoal(count, seed=0):
    """Simulated fish of many sizes, lying every way and on either side."""
    rng = np.random.default_rng(seed)
    places = (np.array([one.diagram for one in LANDMARKS]) + rng.normal(0, 0.7, (count, 14, 2))) @ [1, 1j]
    places[::2] = places[::2].conj()
    places *= rng.uniform(1, 4, (count, 1)) * np.exp(1j * rng.uniform(0, 7, (count, 1)))
    return np.stack([places.real, places.imag], -1)


def measurements(count, columns=6, seed=0):
    rng = np.random.default_rng(seed)
    return rng.lognormal(3, 0.2, (count, 1)) * rng.lognormal(0, 0.03, (count, columns)) * np.arange(1, columns + 1)


@pytest.fixture
def checked(tmp_path):
    def check(values, header=None):
        header = header or ",".join(f"c{place}" for place in range(values.shape[1]))
        np.savetxt(tmp_path / "t.csv", values, "%.3f", ",", header=header, comments="")
        return check_table(table_source(read_table(tmp_path / "t.csv")))

    return check


def blamed(findings):
    return {(one.row, one.column) for one in findings}


@pytest.mark.parametrize("count", [10, 15, 40, 1000])
def test_clean_data_raises_no_alarm(checked, count):
    for seed in range(3):
        assert far_shapes(shoal(count, seed), NAMES) == []
        assert checked(measurements(count, seed=seed)).findings == []


def test_a_misplaced_point_is_named_however_far_off_and_among_gaps():
    points = shoal(60)
    points[3, 9] += 0.15 * (points[3, 12] - points[3, 0])
    points[4, 5] += 5 * (points[4, 8] - points[4, 7])
    points[5, [7, 5]] = points[5, [5, 7]]
    points[3:20, 1] = points[30] = points[:55, 2] = np.nan
    points[31] = 0
    found = {one.row: one for one in far_shapes(points, NAMES)}
    assert found.keys() == {3, 4, 5}
    assert (found[3].column, found[4].column) == ("anal_base_rear", "body_top")
    assert "fin_top" in found[5].text
    assert "body_top" in found[5].text


def test_a_wrong_value_is_named_with_what_it_should_be(checked):
    values = measurements(80)
    right = values[7, 2]
    values[7, 2] *= 10
    values[9, 4] *= 0.6
    values[11, 0] = 0
    values[13] *= 10
    values[5:40, 1] = np.nan
    found = checked(values).findings
    assert blamed(found) == {(7, "c2"), (9, "c4"), (11, "c0"), (13, "c0")}
    text = next(one.text for one in found if one.row == 7)
    assert float(text.split()[-1][:-1]) == pytest.approx(right, rel=0.1)


def test_a_copy_of_a_wrong_value_does_not_vouch_for_it(checked):
    values = measurements(200)
    values[7, 2] *= 1.6
    assert [one.row for one in checked(np.column_stack([values, 2.54 * values[:, 2]])).findings] == [7]


def test_coordinate_columns_are_judged_as_a_shape(checked):
    points = shoal(30)
    points[2, 4] = points[2, 12]
    header = ",".join(f"X{number},Y{number}" for number in range(1, 15))
    assert blamed(checked(points.reshape(30, -1), header).findings) == {(2, "5")}


def test_too_few_rows_are_refused_and_not_called_clean(checked):
    with pytest.raises(UserError, match="10 or more"):
        checked(measurements(5))


def test_mass_is_judged_by_length_and_an_age_class_is_no_error():
    rng = np.random.default_rng(0)
    length_mm = np.concatenate([rng.normal(100, 6, 90), rng.normal(330, 20, 10)])
    mass_g = 1.7e-5 * length_mm**3 * rng.lognormal(0, 0.07, 100)
    mass_g[4] *= 2
    assert [one.row for one in far_masses(mass_g, length_mm, "mass_g")] == [4]
    assert far_sizes(length_mm, "BL") == []
    assert [one.row for one in far_sizes(length_mm[:91], "BL")] == [90]


@pytest.mark.parametrize(("name", "column"), [("mullet.csv", "7-9"), ("crabs.csv", "RW")])
def test_errors_planted_in_real_tables_come_first(shared_data, name, column):
    source = table_source(read_table(shared_data / "tables" / name))
    source.numbers[column].values[[20, 120]] *= [10, 0.2]
    assert blamed(check_table(source).findings[:2]) == {(20, column), (120, column)}
