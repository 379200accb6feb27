import cv2
import numpy as np
import pytest

from calibration.model import Calibration, Lens, Plate
from resources.messages import UserError

LENS = Lens(focal_px=(2100, 2104), centre_px=(1030, 760), distortion=(-0.25, 0.09, 0.001, -0.0006, -0.01))
CALIBRATION = Calibration(
    size_px=(2048, 1536), lens=LENS, plate=Plate(normal=(0.04, -0.03), distance_mm=480), rms_px=0.05, views_used=12
)


def project(points):
    matrix = np.array([[2100, 0, 1030], [0, 2104, 760], [0, 0, 1.0]])
    return cv2.projectPoints(points, np.zeros(3), np.zeros(3), matrix, np.array(LENS.distortion))[0].reshape(-1, 2)


def test_rays_cut_at_their_height_keep_true_distances():
    points = np.random.default_rng(0).uniform((-240, -180, 480), (240, 180, 540), (200, 3))
    normal = np.array([0.04, -0.03, 1]) / np.linalg.norm([0.04, -0.03, 1])
    heights = (points @ normal - 480)[:, None]
    on_glass, slope = CALIBRATION.rays(project(points))
    found = np.hstack([on_glass + heights * slope, heights])
    assert np.linalg.norm(found - found[0], axis=1) == pytest.approx(np.linalg.norm(points - points[0], axis=1))


def test_the_lens_axis_is_the_origin_and_axes_run_as_in_the_photo():
    on_glass, slope = CALIBRATION.rays(np.array([[0, 0], [100, 0], [0, 100]]) + CALIBRATION.lens_axis_px)
    assert slope[0] == pytest.approx([0, 0], abs=1e-9)
    assert on_glass[1:] == pytest.approx(np.eye(2) * 23, abs=0.3)


def test_absent_and_impossible_points_give_nan_and_shapes_are_kept():
    on_glass, slope = CALIBRATION.rays([[[np.nan, np.nan], [5, 5], [1e5, 1e5]]])
    assert np.isnan(on_glass).all(axis=-1).tolist() == np.isnan(slope).all(axis=-1).tolist() == [[True, False, True]]
    assert CALIBRATION.rays(np.empty((0, 14, 2)))[0].shape == (0, 14, 2)


def test_a_lens_alone_measures_nothing():
    lens_only = CALIBRATION.model_copy(update={"plate": None})
    assert not lens_only.measures
    with pytest.raises(UserError, match="plate step"):
        lens_only.rays([1, 1])


def test_a_photo_of_another_size_is_refused():
    CALIBRATION.require_size((2048, 1536), "a.jpg")
    with pytest.raises(UserError, match=r"a\.jpg is 1536 x 2048 .* 2048 x 1536"):
        CALIBRATION.require_size((1536, 2048), "a.jpg")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_file_loads_equal(tmp_path, encoding):
    (tmp_path / "标定.json").write_text(CALIBRATION.to_json(), encoding=encoding, newline="\r\n")
    assert Calibration.load(tmp_path / "标定.json") == CALIBRATION


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1"),
        (b"\xff\xd8\xff\xe0", "no calibration"),
        ("[" * 50_000, "no calibration"),
        (" " * 200_000, "over 100 kB"),
        (CALIBRATION.to_json().replace("480.0", "NaN"), "plate.distance_mm"),
        (CALIBRATION.to_json().replace("2100.0", "0"), "lens.focal_px"),
        (CALIBRATION.to_json().replace('"version": 1', '"version": 2'), "Update"),
    ],
    ids=range(7),
)
def test_bad_files_are_named(text, cause):
    with pytest.raises(UserError, match=f"rig.json .*{cause}"):
        Calibration.from_json(text, "rig.json")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"gone\.json"):
        Calibration.load(tmp_path / "gone.json")
