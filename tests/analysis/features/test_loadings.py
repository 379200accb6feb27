import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import check_estimator

from analysis import LoadingSelector

pytestmark = pytest.mark.filterwarnings("error")
FACTOR_OF_COLUMN = np.repeat([0, 1, 2, 3], [14, 5, 3, 2])


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    return rng.normal(size=(500, 4))[:, FACTOR_OF_COLUMN] + rng.normal(size=(500, 24)) * rng.uniform(0.05, 0.3, 24)


def test_follows_scikit_learn():
    check_estimator(LoadingSelector(), on_skip=None)


def test_components_up_to_85_percent_share_the_picks(table):
    selector = LoadingSelector().fit(table)
    correlations = np.corrcoef(PCA(0.85).fit_transform(scale(table)).T, table.T)[:3, 3:]
    assert np.abs(selector.loadings_) == pytest.approx(np.abs(correlations))
    assert np.bincount(FACTOR_OF_COLUMN[selector.selected_]).tolist() == [4, 2, 2]
    from_first = [column for column in selector.selected_ if FACTOR_OF_COLUMN[column] == 0]
    assert from_first == list(np.argsort(-np.abs(correlations[0]))[:4])


def test_units_change_nothing(table):
    rescaled = table * np.geomspace(1e-9, 1e9, 24)
    assert list(LoadingSelector().fit(rescaled).selected_) == list(LoadingSelector().fit(table).selected_)


def test_constant_columns_are_picked_only_if_nothing_varies(table):
    assert sorted(LoadingSelector().fit(np.column_stack([np.full(500, 0.1), table[:, :2]])).selected_) == [1, 2]
    assert list(LoadingSelector().fit(np.ones((5, 3))).selected_) == [0]
