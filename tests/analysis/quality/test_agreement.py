import numpy as np
import pytest
from scipy.stats import ttest_rel

from analysis.quality.agreement import bias, repeatability
from analysis.quality.confounding import confounding_warnings


def test_icc_of_shrout_and_fleiss():
    ratings = np.array([[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]], float)
    found = repeatability(np.append(ratings, [50, np.nan]), np.append(np.repeat(np.arange(6), 4), [6, 6]))
    assert (found.fish, round(found.icc, 2)) == (6, 0.17)
    assert found.error**2 == pytest.approx(ratings.var(axis=1, ddof=1).mean())


def test_bias_has_the_interval_of_a_paired_t_test():
    first, second = np.array([11, 21.5, 30.7, 41.2, np.nan]), np.array([10, 20, 30, 40, 50.0])
    found = bias(first, second)
    interval = ttest_rel(first[:4], second[:4]).confidence_interval()
    assert (found.mean - found.margin, found.mean + found.margin) == pytest.approx(tuple(interval))
    assert found.clear
    assert not bias(first[:1], second[:1]).clear


def test_groups_that_coincide_with_operator_or_day():
    groups = ["A"] * 50 + ["B"] * 50
    [by_operator] = confounding_warnings(groups, ["Li"] * 49 + ["Wu"] * 51, ["1", "2"] * 50)
    assert "A and B were marked by different people" in by_operator
    [by_day] = confounding_warnings(groups, ["Li"] * 100, [str(place // 25) for place in range(100)])
    assert "different days" in by_day
    assert confounding_warnings(groups, ["Li", "Wu"] * 50, [str(place) for place in range(100)]) == []
    assert confounding_warnings(groups, ["Li"] * 50 + [""] * 50) == []
