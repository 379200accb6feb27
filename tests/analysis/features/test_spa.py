import numpy as np
import pytest
from scipy.stats import f
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import check_estimator

from analysis import SuccessiveProjections
from analysis.features import spa

pytestmark = pytest.mark.filterwarnings("error")


def random_table(seed, count=30, width=6, group_count=2):
    rng = np.random.default_rng(seed)
    groups = np.arange(count) % group_count
    table = rng.normal(size=(count, width)) + rng.normal(size=(group_count, width))[groups]
    return table @ (np.eye(width) + 0.4 * rng.normal(size=(width, width))), groups


def regress(columns, targets):
    return np.linalg.lstsq(np.column_stack([np.ones(len(columns)), columns]), targets)[0]


def plain_press(columns, targets):
    total = 0
    for left_out in range(len(columns)):
        weights = regress(np.delete(columns, left_out, axis=0), np.delete(targets, left_out, axis=0))
        total += np.sum((weights[0] + columns[left_out] @ weights[1:] - targets[left_out]) ** 2)
    return total


def plain_prefixes(columns, start):
    chain, rest = [], columns
    while len(chain) < len(columns) - 2 and np.abs(rest).max() > 1e-8:
        chain = [*chain, int(np.linalg.norm(rest, axis=0).round(9).argmax()) if chain else start]
        last = rest[:, chain[-1]]
        rest = rest - np.outer(last, last @ rest) / (last @ last)
        yield chain


def plain_spa(table, groups):
    """Projects one column at a time, and refits the regression without each sample in turn."""
    columns, targets = scale(table), np.eye(groups.max() + 1)[groups]
    subsets = [chain for start in range(table.shape[1]) for chain in plain_prefixes(columns, start)]
    best = np.array(min(subsets, key=lambda subset: round(plain_press(columns[:, subset], targets), 8)))
    relevance = np.linalg.norm(regress(table[:, best], targets)[1:], axis=1) * table[:, best].std(axis=0)
    ranking = best[np.argsort(-relevance)]
    press = np.array([plain_press(table[:, ranking[: index + 1]], targets) for index in range(len(ranking))])
    count = 1 + np.flatnonzero(press < press[-1] * f.ppf(0.75, len(table), len(table)))[0]
    return list(ranking[:count]), np.sqrt(press / targets.size)


def test_follows_scikit_learn():
    check_estimator(SuccessiveProjections(), on_skip=None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", [(30, 6, 2), (32, 5, 4), (8, 10, 2)])
def test_picks_what_the_plain_version_picks(seed, shape):
    table, groups = random_table(seed, *shape)
    selected, rmse = plain_spa(table, groups)
    selector = SuccessiveProjections().fit(table, groups)
    assert list(selector.selected_) == selected
    assert selector.rmse_by_count_ == pytest.approx(rmse)
    assert np.array_equal(selector.transform(table), table[:, sorted(selected)])


def test_units_copies_and_constants_change_nothing():
    table, groups = random_table(0)
    padded = np.column_stack([table * np.geomspace(1e-9, 1e9, 6), 3 * table, np.full(30, 0.1)])
    first, second = (SuccessiveProjections().fit(each, groups).ranking_ for each in (table, padded))
    assert list(first) == list(second)


def test_chains_stop_at_the_rank():
    table, groups = random_table(1, width=3)
    mixed = table @ np.random.default_rng(0).normal(size=(3, 9))
    ranking = SuccessiveProjections().fit(mixed, groups).ranking_
    assert np.linalg.matrix_rank(mixed[:, ranking]) == len(ranking)


def test_a_column_that_varies_in_one_sample_does_not_spoil_the_chains():
    table, groups = random_table(0)
    plain = SuccessiveProjections().fit(table, groups)
    spiked = SuccessiveProjections().fit(np.column_stack([table, np.eye(30)[3]]), groups)
    assert spiked.rmse_by_count_[-1] == pytest.approx(plain.rmse_by_count_[-1], rel=0.05)


def test_a_column_that_names_the_group_is_enough():
    table, groups = random_table(0)
    assert list(SuccessiveProjections().fit(np.column_stack([table, groups]), groups).selected_) == [6]


@pytest.mark.parametrize(
    ("table", "groups"), [(np.ones((4, 3)), [0, 1, 0, 1]), (np.eye(4), [0] * 4), (np.eye(2), [0, 1])]
)
def test_with_nothing_to_learn_it_keeps_the_first_column(table, groups):
    selector = SuccessiveProjections().fit(table, groups)
    assert list(selector.selected_) == [0]
    assert np.isfinite(selector.rmse_by_count_).all()


def test_max_features_limits_the_chains():
    assert len(SuccessiveProjections(max_features=2).fit(*random_table(0, 200)).ranking_) == 2


def test_batches_do_not_change_the_answer(monkeypatch):
    table, groups = random_table(5, 100, 12, 3)
    whole = SuccessiveProjections().fit(table, groups).ranking_
    monkeypatch.setattr(spa, "_BATCH_NUMBERS", 15_000)
    assert list(SuccessiveProjections().fit(table, groups).ranking_) == list(whole)
