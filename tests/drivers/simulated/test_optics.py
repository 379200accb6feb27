import cv2
import numpy as np
import pytest

from drivers.simulated.board import BoardPose
from drivers.simulated.optics import Optics


def test_a_ray_passes_through_the_point_that_projects_to_its_pixel(rig):
    points_mm = np.random.default_rng(0).uniform((-220, -160, 0), (220, 160, 40), (500, 3))
    start_mm, direction = rig.optics.rays(rig.optics.project(points_mm))
    assert np.abs(start_mm + direction * points_mm[:, 2:] - points_mm).max() < 0.002


def test_glass_makes_the_plate_look_nearer():
    left, right = Optics(0).project(np.array([(-1.0, 0, 0), (1.0, 0, 0)]))
    assert 2000 * 2 / np.linalg.norm(right - left) == pytest.approx(480 - 8 * (1 - 1 / 1.52), abs=0.01)


def test_the_whole_plate_and_every_board_are_in_view(rig):
    edge = np.array([(x, y, 0) for x in (-0.5, 0, 0.5) for y in (-0.5, 0, 0.5)]) * (*rig.plate_size_mm, 0)
    corners_mm = np.vstack([pose.corners_mm for pose in rig.board_poses])
    pixels = rig.optics.project(np.vstack([edge, corners_mm]))
    assert (pixels > 20).all() and (pixels < (2028, 1516)).all()
    assert corners_mm[:, 2].min() > 0


def test_opencv_calibrated_from_the_drawn_boards_measures_the_whole_plate(rig):
    found = []
    for pose in [*rig.board_poses, rig.plate_board_pose]:
        rig.show_board(pose)
        true_px = rig.optics.project(pose.corners_mm)
        grey = cv2.cvtColor(rig.photograph(), cv2.COLOR_BGR2GRAY)
        guess = np.ascontiguousarray(np.rint(true_px), np.float32).reshape(-1, 1, 2)
        found.append(cv2.cornerSubPix(grey, guess, (15, 15), (-1, -1), (3, 40, 1e-3)).reshape(-1, 2))
        assert np.abs(found[-1] - true_px).max() < 0.08
    grid_mm = np.float32(BoardPose().corners_mm)
    _, matrix, distortion, *_ = cv2.calibrateCamera([grid_mm] * len(found), found, (2048, 1536), None, None)

    def ideal(pixels):
        return cv2.undistortPoints(np.float64(pixels)[:, None], matrix, distortion)

    to_plate, _ = cv2.findHomography(ideal(found[-1]), rig.plate_board_pose.corners_mm[:, :2].copy())
    points_mm = np.random.default_rng(0).uniform((-220, -160, 0), (220, 160, 0), (500, 3))
    measured_mm = cv2.perspectiveTransform(ideal(rig.optics.project(points_mm)), to_plate)[:, 0]
    assert np.linalg.norm(measured_mm - points_mm[:, :2], axis=1).max() < 0.05
