import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.utils.estimator_checks import check_estimator

import analysis
from analysis import SparseRepresentationClassifier as SRC
from benchmarks.gaussians import COVARIANCES, two_groups

pytestmark = pytest.mark.filterwarnings("error")
FORMS = [{}, {"learn_metric": False}, {"non_negative": False}]


def gaussian_score(model, covariance):
    draws = (two_groups(seed, 1200, covariance=covariance) for seed in range(5))
    return np.mean([model.fit(x[:600], y[:600]).score(x[600:], y[600:]) for x, y in draws])


def test_follows_scikit_learn():
    check_estimator(SRC(), on_skip=None)


def test_estimators_load_only_when_asked_for():
    code = "import sys, analysis.morphometry.traits; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
    assert all(getattr(analysis, name).__name__ == name for name in analysis.__all__)
    assert not hasattr(analysis, "Nothing")


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_default_comes_close_to_lda_on_centred_groups(covariance):
    assert gaussian_score(LinearDiscriminantAnalysis(), covariance) == pytest.approx(0.85, abs=0.02)
    assert gaussian_score(SRC(), covariance) >= 0.79


def test_textbook_form_is_at_chance_on_centred_groups():
    assert gaussian_score(SRC(non_negative=False), "round") == pytest.approx(0.5, abs=0.04)


def test_mullet_sites(shared_data):
    table = pd.read_csv(shared_data / "tables" / "mullet.csv")
    ratios = table.loc[:, "1-4":"11-12"].to_numpy() / table[["LE"]].to_numpy()
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0)
    pipeline = make_pipeline(StandardScaler(), PCA(10), SRC())
    assert cross_val_score(pipeline, ratios, table["Lugar"], cv=folds).mean() >= 0.87


@pytest.mark.parametrize("feature_count", [1, 12])
def test_finds_a_group_that_lies_between_two_others(feature_count):
    samples = np.random.default_rng(0).normal(size=(450, feature_count))
    groups = np.arange(450) % 3
    samples[:, 0] += 6 * groups
    predicted = SRC().fit(samples[:300], groups[:300]).predict(samples[300:])
    assert np.mean(predicted[groups[300:] == 1] == 1) > 0.9


def test_default_ignores_units_origins_and_constant_columns():
    samples, groups = two_groups(0, 200)
    changed = np.column_stack([(samples + 50) * np.geomspace(1e-9, 1e9, 10), np.full(200, 0.1)])
    first, second = (SRC().fit(x[:150], groups[:150]).residuals(x[150:]) for x in (samples, changed))
    assert second == pytest.approx(first, abs=1e-6)


@pytest.mark.parametrize("form", FORMS)
def test_many_classes_of_images_with_more_pixels_than_samples(form):
    rng = np.random.default_rng(0)
    labels = np.arange(75) % 25
    images = rng.uniform(0, 255, (25, 400))[labels] + rng.normal(0, 40, (75, 400))
    assert SRC(**form).fit(images[:50], labels[:50]).score(images[50:], labels[50:]) == 1


@pytest.mark.parametrize("form", FORMS)
def test_residuals_are_those_of_each_class_s_own_terms(form):
    samples = np.random.default_rng(0).normal(size=(80, 6))
    labels = np.array(list("cabd") * 15)
    model = SRC(**form).fit(samples[:60], labels)
    queries, codes = model.directions(samples[60:]), model.coefficients(samples[60:]).toarray()
    expected = np.transpose([np.linalg.norm(queries - codes * (labels == k) @ model.atoms_, axis=1) for k in "abcd"])
    assert model.residuals(samples[60:]) == pytest.approx(expected)
    assert model.decision_function(samples[60:]) == pytest.approx(-expected)
    assert list(model.predict(samples[60:])) == ["abcd"[index] for index in expected.argmin(axis=1)]


def test_without_the_metric_samples_are_only_scaled():
    samples, groups = two_groups(0, 20)
    assert SRC(learn_metric=False).fit(samples * 1e-200, groups).atoms_ == pytest.approx(normalize(samples))


def test_a_sample_that_no_class_helps_to_rebuild_ties_at_one():
    model = SRC(learn_metric=False).fit([[1, 0], [0, 1], [0, 0]], ["b", "a", "b"])
    assert model.residuals([[0, 0], [-1, -1]]).tolist() == [[1, 1], [1, 1]]
    assert list(model.predict([[0, 0], [1, -1]])) == ["a", "b"]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("samples", [np.zeros((4, 3)), np.ones((4, 3)), np.ones((1, 3)), np.eye(2, 3)])
def test_degenerate_training_sets_give_finite_residuals(form, samples):
    model = SRC(**form).fit(samples, np.arange(len(samples)) % 2)
    assert np.isfinite(model.residuals([[0, 0, 0], [1, 2, 3]])).all()


@pytest.mark.parametrize("setting", [{"tolerance": -1}, {"max_steps": 0}, {"non_negative": "no"}, {"learn_metric": 3}])
def test_refuses_a_bad_setting_by_name(setting):
    with pytest.raises((TypeError, ValueError), match=next(iter(setting))):
        SRC(**setting).fit(*two_groups(0, 10))


def test_memory_does_not_grow_with_training_size_times_queries():
    samples, groups = two_groups(0, 60_000)
    tracemalloc.start()
    SRC().fit(samples, groups).predict(samples[:400] + 0.001)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 80e6
