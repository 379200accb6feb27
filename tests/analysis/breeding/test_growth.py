import numpy as np
import pytest
from scipy.stats import linregress, t

from analysis.breeding.growth import DAYS, GAIN, GROWTH, day_numbers, fit_length_weight, fulton, mass_growth

nan = np.nan


def test_fulton_is_in_grams_and_centimetres():
    assert fulton(np.array([160.0, 5]), np.array([200.0, 0])) == pytest.approx([2, nan], nan_ok=True)


def test_growth_runs_from_the_last_weighing_of_an_earlier_day():
    visits = [(2, "01-21", 50), (1, "01-01", 90), (1, "01-01", 100), (1, "01-06", nan), (1, "01-11", 200), (2, "", 9)]
    fish, days, mass_g = zip(*visits, (1, "01-11", 210), strict=True)
    times = [day and f"2026-{day}T23:59:00+08:00" for day in days]
    rates = mass_growth(np.array(fish), day_numbers(times), np.array(mass_g))
    assert rates[DAYS] == pytest.approx([nan, nan, nan, nan, 10, nan, 10], nan_ok=True)
    assert (rates[GROWTH][4], rates[GAIN][6]) == pytest.approx((10 * np.log(2), 11))


def test_the_fit_agrees_with_scipy_and_needs_a_range_of_sizes():
    random = np.random.default_rng(0)
    length_mm = random.uniform(100, 300, 20)
    mass_g = 0.02 * (length_mm / 10) ** 2.9 * random.lognormal(0, 0.05, 20)
    fit = fit_length_weight(np.append(length_mm, nan), np.append(mass_g, 1))
    peer = linregress(np.log(length_mm / 10), np.log(mass_g))
    margin = t.ppf(0.975, 18) * peer.stderr
    expected = (20, np.exp(peer.intercept), peer.slope, peer.slope - margin, peer.slope + margin, peer.rvalue**2)
    assert fit == pytest.approx(expected)
    assert np.isnan(fit_length_weight(np.full(20, 100.0), mass_g).b)
