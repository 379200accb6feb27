import numpy as np
import pandas as pd
import pytest
from scipy.linalg import eigh

from analysis.morphometry.procrustes import align, align_to, centroid_sizes, tangent_projection

KITE = np.array([[0, 0], [3, 2], [10, 0], [4, -1], [1, -1.5]])


def moved(shapes, seed=0):
    rng = np.random.default_rng(seed)
    factors = rng.uniform(0.5, 9, len(shapes)) * np.exp(1j * rng.uniform(0, 7, len(shapes)))
    places = (shapes @ [1, 1j]) * factors[:, None] + rng.normal(0, 500, (len(shapes), 1))
    return np.stack([places.real, places.imag], -1)


def test_place_size_turn_and_side_are_removed():
    points = moved(np.array([KITE * [1, -1], KITE, KITE, KITE]))
    found = align(points)
    assert found.mirrored.tolist() == [True, False, False, False]
    assert np.allclose(found.shapes, found.mean)
    assert np.allclose(found.sizes, np.linalg.norm(points - points.mean(axis=1, keepdims=True), axis=(1, 2)))
    assert np.allclose(centroid_sizes(found.shapes), 1)
    assert not np.allclose(*align(points, mirror=False).shapes[:2], atol=0.05)


def test_new_fish_fit_a_given_mean_as_they_did_in_its_making():
    shapes = KITE + np.random.default_rng(1).normal(0, 0.2, (30, 5, 2))
    found = align(moved(shapes))
    assert np.allclose(align_to(moved(shapes * [-1, 1], 2), found.mean).tangent, found.tangent)
    assert np.allclose(np.tensordot(found.tangent - found.mean, found.mean, 2), 0)


def test_a_fish_with_no_shape_is_empty_and_changes_no_other():
    points = np.array([KITE, KITE * 0 + 0.1, KITE, KITE + 1])
    points[0, 2] = np.nan
    found = align(points)
    assert np.isnan(found.shapes[:2]).all()
    assert np.allclose(found.shapes[2:], found.mean)
    assert np.isnan(align(points[:2]).mean).all()
    assert align(points[:0]).tangent.shape == (0, 5, 2)


def test_published_tropheus_eigenvalues(shared_data):
    table = pd.read_csv(shared_data / "landmarks/tropheus.csv").drop(index=[17, 55, 154, 350, 623])
    table = table[table["POP.ID"].isin(["IKA1", "IKA2", "IKA3", "IKS3", "IKS4", "IKS5"])]
    flat = align(table.loc[:, "X1":"Y19"].to_numpy().reshape(-1, 19, 2)).tangent.reshape(-1, 38)
    flat -= flat.mean(axis=0)
    scores = flat @ np.linalg.svd(flat, full_matrices=False)[2][:5].T

    def covariance(population):
        return sum(np.cov(scores[(table["POP.ID"] == population) & (table.Sex == sex)].T) for sex in "MF") / 2

    found = eigh(covariance("IKA1"), covariance("IKS5"), eigvals_only=True)[::-1]
    assert found == pytest.approx([2.2960882, 1.2136309, 0.9969975, 0.6280469, 0.4872470], abs=5e-7)


def test_published_pupfish_sums_of_squares(shared_data):
    table = pd.read_csv(shared_data / "landmarks/pupfish.csv")
    published = table.loc[:, "x1":].to_numpy().reshape(-1, 56, 2)
    # The file holds tangent coordinates. Lift them back to size 1, and scatter them as photos would.
    mean = published.mean(axis=0) / np.linalg.norm(published.mean(axis=0))
    offsets = tangent_projection(published, mean) - mean
    shapes = offsets + np.sqrt(1 - np.sum(offsets**2, axis=(1, 2)))[:, None, None] * mean
    flat = align(moved(shapes)).tangent.reshape(54, -1)
    sex, population = (table.Sex == "F").to_numpy(), (table.Pop == "Marsh").to_numpy()
    design = np.column_stack([np.ones(54), sex, population, sex & population])
    left = [np.linalg.lstsq(design[:, :terms], flat)[1].sum() for terms in (1, 2, 3, 4)]
    assert [*-np.diff(left), left[-1]] == pytest.approx([0.015780, 0.009129, 0.003453, 0.027970], abs=5e-7)
