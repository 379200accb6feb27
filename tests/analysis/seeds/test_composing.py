import cv2
import numpy as np
import pytest

from analysis.seeds.composing import Kind, composed_features
from analysis.seeds.shapes import RADIUS_PX, find_blobs

NOTCHES, AREA = 0, 1


@pytest.mark.parametrize(
    ("kind", "seeds", "notches"),
    [(Kind.SINGLE, 1, 0), (Kind.PAIR, 2, 2), (Kind.LINE, 3, 4), (Kind.RING, 3, 3)],
)
def test_clumps_of_discs_have_the_geometry_of_their_kind(kind, seeds, notches):
    discs = find_blobs(cv2.circle(np.zeros((50, 50), np.uint8), (25, 25), RADIUS_PX, 1, cv2.FILLED))
    features, kinds = composed_features(discs, {kind: 15}, np.random.default_rng(0))
    assert features.shape == (15, 12) and (features >= 0).all() and (kinds == kind).all()
    typical = np.median(features, axis=0) ** 2
    assert typical[NOTCHES] == pytest.approx(notches)
    assert typical[AREA] == pytest.approx(seeds * discs[0].area_px, rel=0.1)
