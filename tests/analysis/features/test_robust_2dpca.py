import numpy as np
import pytest
from sklearn.exceptions import NotFittedError

from analysis.features.robust_2dpca import METHOD_TITLES, Robust2DPCA

RANDOM = np.random.default_rng(0)
AXES = np.linalg.qr(RANDOM.normal(size=(10, 2)))[0].T
LABELS = np.arange(60) % 3
IMAGES = (3 * RANDOM.normal(size=(3, 6, 2))[LABELS] + RANDOM.normal(size=(60, 6, 2))) @ AXES
IMAGES += RANDOM.normal(scale=0.05, size=IMAGES.shape)
SPOILED = np.concatenate([IMAGES, RANDOM.normal(scale=20, size=(2, 6, 10))])


def tilt(fitted):
    return np.linalg.norm(AXES - AXES @ fitted.components_.T @ fitted.components_)


@pytest.mark.parametrize("method", METHOD_TITLES)
def test_every_method_classifies_and_rebuilds(method):
    fitted = Robust2DPCA(2, method=method).fit(IMAGES[:30], np.array(["a", "b", "c"])[LABELS[:30]])
    assert fitted.components_ @ fitted.components_.T == pytest.approx(np.eye(2))
    assert fitted.transform(IMAGES).shape == (60, 6, 2)
    assert "".join(fitted.predict(IMAGES[30:])) == "abc" * 10
    whole = Robust2DPCA(10, method=method).fit(IMAGES)
    assert whole.inverse_transform(whole.transform(IMAGES)) == pytest.approx(IMAGES)


@pytest.mark.parametrize(
    ("method", "p"), [(method, 1) for method in ("l1", "f", "angle", "gc", "cos", "dfmaw")] + [("2-lp", 2)]
)
def test_robust_methods_shrug_off_wild_images(method, p):
    assert tilt(Robust2DPCA(2, method=method, p=p).fit(SPOILED)) < tilt(Robust2DPCA(2, method="2dpca").fit(SPOILED)) / 2


@pytest.mark.parametrize("p", [0.5, 1, 1.5])
def test_dfmaw_ends_where_its_objective_is_level(p):
    axes = Robust2DPCA(2, p=p, tol=1e-12, max_iter=500).fit(SPOILED).components_.T
    rows = (SPOILED - SPOILED.mean(axis=0)).reshape(-1, 10)

    def objective(axes):
        axes = np.linalg.qr(axes)[0]
        lost, kept = (np.linalg.norm(part, axis=1) for part in (rows - rows @ axes @ axes.T, rows @ axes))
        return np.sum((lost / kept) ** (p / 2))

    assert all(objective(axes + step) > objective(axes) for step in RANDOM.normal(scale=1e-4, size=(20, 10, 2)))


@pytest.mark.parametrize("method", METHOD_TITLES)
def test_blank_rows_and_the_unit_of_brightness_change_nothing(method):
    framed = np.pad(IMAGES, [(0, 0), (1, 1), (0, 0)], constant_values=7)
    one, other = (Robust2DPCA(2, method=method).fit(framed * unit).components_ for unit in (1, 1e-6))
    assert one.T @ one == pytest.approx(other.T @ other, abs=1e-5)
    assert not Robust2DPCA(2, method=method).fit_transform(np.zeros((3, 4, 5))).any()


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="n, height, width"):
        Robust2DPCA().fit(IMAGES[0])
    with pytest.raises(ValueError, match="n_components"):
        Robust2DPCA(11).fit(IMAGES)
    with pytest.raises(ValueError, match="one of 2dpca"):
        Robust2DPCA(method="pca").fit(IMAGES)
    with pytest.raises(ValueError, match="n, 6, 10"):
        Robust2DPCA().fit(IMAGES).transform(IMAGES[:, :5])
    with pytest.raises(NotFittedError, match="labels"):
        Robust2DPCA().fit(IMAGES, LABELS).fit(IMAGES).predict(IMAGES)
