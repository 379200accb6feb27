import numpy as np
import pytest
from sklearn.datasets import make_circles, make_classification
from sklearn.utils.estimator_checks import check_estimator

from analysis.classifiers.nmf_svm import NmfSvmClassifier


def test_is_a_scikit_learn_classifier():
    check_estimator(NmfSvmClassifier(4, C=10, gamma=0.2), on_skip=None)


def test_tuning_finds_a_curved_boundary_whatever_the_units_and_signs():
    values, groups = make_circles(240, noise=0.08, factor=0.4, random_state=0)
    values = values * [1e4, 1e-3] - [5e4, 0]
    assert NmfSvmClassifier().fit(values[:120], groups[:120]).score(values[120:], groups[120:]) > 0.95


def test_tuning_takes_more_parts_where_four_are_too_few():
    values, groups = make_classification(300, 16, n_informative=14, n_redundant=0, random_state=0)
    assert NmfSvmClassifier().fit(values, groups).n_components_ > 4


def test_queries_outside_the_training_range():
    values = np.linspace([-1, -2], [1, 2], 20)
    fitted = NmfSvmClassifier().fit(values, np.where(values[:, 0] > 0, "high", "low"))
    assert fitted.predict([[-1.5, -3], [1.3, 2.6]]).tolist() == ["low", "high"]
    assert np.isfinite(fitted.decision_function([[1e300, -1e300]])).all()


@pytest.mark.parametrize("values", [np.ones((3, 4)), np.eye(3), [[0, 1], [0, 1], [0, 2]]])
def test_degenerate_tables(values):
    assert np.isfinite(NmfSvmClassifier().fit(values, [0, 0, 1]).decision_function(values)).all()
