import numpy as np
import pytest
from scipy.linalg import eigh, null_space
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.utils.estimator_checks import check_estimator

from analysis.features import manifolds
from analysis.features.manifolds import LocalityPreservingProjection, SupervisedIsomap
from analysis.features.olda import FisherLDA, OrthogonalLDA
from analysis.features.subspace import PrincipalSubspace, _folds

ESTIMATORS = [OrthogonalLDA, FisherLDA, PrincipalSubspace, LocalityPreservingProjection, SupervisedIsomap]


def gaussians(classes, each, columns, spread=1.0):
    random = np.random.default_rng(0)
    labels = np.tile(np.arange(classes), each)
    means = spread * random.normal(size=(classes, columns))
    return (means[labels] + random.normal(size=(len(labels), columns))) @ random.normal(size=(columns, columns)), labels


def test_it_is_a_scikit_learn_estimator():
    check_estimator(OrthogonalLDA(), on_skip=None)


def test_each_direction_is_the_best_at_right_angles_to_those_before():
    table, labels = gaussians(4, 30, 8)
    directions = OrthogonalLDA(6, pca_components=8).fit(table, labels).components_
    centred = table - table.mean(axis=0)
    means = np.array([centred[labels == label].mean(axis=0) for label in labels])
    between, total = means.T @ means, centred.T @ centred
    assert directions @ directions.T == pytest.approx(np.eye(6), abs=1e-10)
    for place, direction in enumerate(directions):
        free = null_space(directions[:place]) if place else np.eye(8)
        best = eigh(free.T @ between @ free, free.T @ total @ free)[0][-1]
        assert direction @ between @ direction / (direction @ total @ direction) == pytest.approx(best, rel=1e-5)


def test_plain_lda_has_the_directions_of_scikit_learn():
    table, labels = gaussians(4, 30, 8)
    ours = FisherLDA(3, pca_components=8).fit_transform(table, labels)
    theirs = LinearDiscriminantAnalysis().fit_transform(table, labels)
    assert np.abs(ours / ours.std()) == pytest.approx(np.abs(theirs / theirs.std()), abs=1e-4)


def test_two_groups_of_a_table_score_near_lda():
    table, labels = gaussians(2, 1000, 21, spread=0.4)
    ours, lda = (
        method.fit(table[:1000], labels[:1000]).score(table[1000:], labels[1000:])
        for method in (OrthogonalLDA(), LinearDiscriminantAnalysis())
    )
    assert ours > lda - 0.08 > 0.7


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_plain_classes_are_learned_and_shuffled_ones_are_not(estimator):
    table, labels = gaussians(4, 60, 12, spread=3)
    assert estimator().fit(table[:80], labels[:80]).score(table[80:], labels[80:]) > 0.9
    labels = np.random.default_rng(1).permutation(labels)
    assert estimator().fit(table[:80], labels[:80]).score(table[80:], labels[80:]) < 0.38


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize("table", [np.ones((4, 5)), np.eye(4, 9), np.tile(np.eye(2), (2, 1))])
@pytest.mark.parametrize("labels", [[0, 0, 1, 1], [0, 1, 2, 3]])
def test_degenerate_tables_give_finite_scores(estimator, table, labels):
    assert np.isfinite(estimator().fit(table, labels).decision_function(table)).all()


def test_tuning_keeps_related_samples_in_one_fold():
    related = np.repeat(np.arange(9), 3)
    folds = _folds(related // 4, related).reshape(9, 3)
    assert (folds == folds[:, :1]).all()
    assert folds[:, 0].tolist() == [0, 1, 2, 3, 0, 1, 2, 3, -1]


@pytest.mark.parametrize("each", [1, 2, 3])
def test_directions_stay_orthonormal_with_few_samples_a_class(each):
    directions = OrthogonalLDA().fit(*gaussians(20, each, 100)).components_
    assert directions @ directions.T == pytest.approx(np.eye(len(directions)), abs=1e-10)


def test_lpp_joins_each_sample_to_its_five_nearest(monkeypatch):
    counts, graph = set(), manifolds.kneighbors_graph
    monkeypatch.setattr(
        manifolds, "kneighbors_graph", lambda rows, count, mode: counts.add(count) or graph(rows, count, mode=mode)
    )
    LocalityPreservingProjection().fit(*gaussians(3, 20, 6))
    assert counts == {5}
