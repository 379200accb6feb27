import json

import cv2
import numpy as np
import pytest

from calibration.model import Calibration
from drivers.clock import Clock
from drivers.photos import encode_jpeg
from drivers.simulated.rig import SimulatedRig


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """Seven simulated views in `标定`, and `plate.jpg` beside it, at a quarter of the rig's resolution."""
    folder, rig = tmp_path_factory.mktemp("photos") / "标定", SimulatedRig(Clock())
    folder.mkdir()
    poses = {folder / f"视图{number}.JPG": pose for number, pose in enumerate(rig.board_poses[1:8])}
    for path, pose in {**poses, folder.parent / "plate.jpg": rig.plate_board_pose}.items():
        rig.show_board(pose)
        path.write_bytes(encode_jpeg(cv2.resize(rig.photograph(), (512, 384), interpolation=cv2.INTER_AREA)))
    return folder


@pytest.fixture
def calibrate(fishstation, tmp_path):
    def run(*arguments, corners="9x6", out=tmp_path / "rig.json"):
        result = fishstation("calibrate", *arguments, "--corners", corners, "--square-mm", 25, "--out", out)
        assert out.exists() == (result.code == 0)
        return result

    return run


def test_bad_photos_are_named_and_the_rest_calibrate(calibrate, photos, tmp_path):
    (tmp_path / "corrupt.jpg").write_bytes(b"\xff\xd8\xff")
    (tmp_path / "blank.jpg").write_bytes(encode_jpeg(np.zeros((384, 512, 3), np.uint8)))
    result = calibrate(photos, tmp_path / "*.jpg", "--plate", photos.parent / "plate.jpg", "--json")
    report = json.loads(result.out)
    assert (report["views_used"], report["measures"]) == (7, True)
    assert [photo["name"] for photo in report["left_out"]] == ["blank.jpg", "corrupt.jpg"]
    assert "blank.jpg: No chessboard" in result.err and "is damaged" in result.err
    assert Calibration.load(tmp_path / "rig.json").plate.distance_mm == pytest.approx(477.3, abs=2)


def test_without_the_plate_it_is_a_lens_only(calibrate, photos, tmp_path):
    assert "measures nothing" in calibrate(photos).out
    assert not Calibration.load(tmp_path / "rig.json").measures


@pytest.mark.parametrize("corners", ["7x5", "10x7"])
def test_a_wrong_board_size_is_named(calibrate, photos, corners):
    result = calibrate(photos, corners=corners)
    assert result.code == 2 and "Wrong board size" in result.err and "show 9 x 6" in result.err


def test_refusals_name_the_cause(calibrate, photos, tmp_path):
    (tmp_path / "blank.jpg").write_bytes(encode_jpeg(np.zeros((384, 512, 3), np.uint8)))
    assert "Too few" in calibrate(photos / "视图1.JPG").err
    assert "gone.jpg" in calibrate(photos, tmp_path / "gone.jpg").err
    assert "blank.jpg: No chessboard" in calibrate(photos, "--plate", tmp_path / "blank.jpg").err
    assert "names a photo" in calibrate(photos, out=tmp_path / "first.jpg").err
    assert "too many" in calibrate(*[photos] * 50).err


@pytest.mark.parametrize(
    ("name", "corners", "views", "rms_px", "left_out"),
    [
        ("opencv-left", "9x6", 12, 0.19, []),
        ("boofcv-sony", "4x6", 13, 0.155, []),
        ("udacity", "9x6", 15, 0.88, [f"calibration{number}.jpg" for number in (1, 15, 5, 7)]),
    ],
)
def test_real_boards(calibrate, shared_data, name, corners, views, rms_px, left_out):
    report = json.loads(calibrate(shared_data / "chessboards" / name, "--json", corners=corners).out)
    assert report["views_used"] >= views and report["rms_px"] <= rms_px
    assert sorted(photo["name"] for photo in report["left_out"]) == left_out


def test_one_column_too_few_is_named_on_a_board_with_trimmed_squares(calibrate, shared_data):
    result = calibrate(shared_data / "chessboards" / "opencv-left", corners="8x6")
    assert result.code == 2 and "show 9 x 6" in result.err
