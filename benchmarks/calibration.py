"""Board finding against OpenCV's accurate detector, real boards, and lengths on the simulated rig."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from analysis.morphometry.protocol import parse_protocol, shipped_protocol_text
from analysis.morphometry.traits import at_true_heights, trait_values
from app.station.calibrating import calibrate_photos, calibrate_simulated_rig
from benchmarks.timing import SHARED_DATA, seconds, side_by_side
from calibration.board import Board
from calibration.finding import find_board, glance
from calibration.model import Calibration
from calibration.optics import Floats
from drivers.clock import Clock
from drivers.simulated.board import BoardPose
from drivers.simulated.rig import SimulatedRig

PROTOCOL = parse_protocol(shipped_protocol_text(), "the default protocol")
LENGTHS = [trait for trait in PROTOCOL.traits if trait.exported and trait.length_power == 1]
REAL_BOARDS = {"opencv-left": Board(9, 6, 25), "boofcv-sony": Board(4, 6, 30), "udacity": Board(9, 6, 25)}


def worst_length_error_mm(to_mm: Callable[[Floats], Floats], thickness_ratio: float, count: int) -> float:
    """Over every length of `count` simulated fish laid at random all over the plate, from their true pixels."""
    rig = SimulatedRig(Clock(), seed=1)
    shoal = [rig.new_fish(("F2", "F3")[index % 2], thickness_ratio=thickness_ratio) for index in range(count)]
    marks = [rig.landmarks_px(fish) for fish in shoal]
    points_mm = to_mm(np.array([[mark[landmark.name] for landmark in PROTOCOL.landmarks] for mark in marks]))
    errors_mm = [
        trait_values(PROTOCOL, trait, points_mm) - [fish.traits[trait.name] for fish in shoal] for trait in LENGTHS
    ]
    return float(np.abs(errors_mm).max())


def at_their_heights(calibration: Calibration, points_px: Floats) -> Floats:
    return at_true_heights(PROTOCOL, *calibration.rays(points_px))


def by_one_figure(calibration: Calibration, points_px: Floats) -> Floats:
    """The flat model: undistort, then one mm-per-pixel figure, which is exact over the lens."""
    assert calibration.plate
    directions = calibration.lens.directions(points_px.reshape(-1, 2))
    return directions.reshape(points_px.shape) * calibration.plate.distance_mm


def report_lengths(rig: SimulatedRig) -> None:
    calibration = calibrate_simulated_rig(rig)
    print(f"Simulated rig: {calibration.views_used} views, RMS {calibration.rms_px:.3f} px")
    print(f"  rendered and calibrated in {seconds(lambda: calibrate_simulated_rig(rig)):.2f} s")
    for title, model, ratio in (
        ("as thick as the protocol says", at_their_heights, 0.45),
        ("a fifth thicker", at_their_heights, 0.54),
        ("a fifth thinner", at_their_heights, 0.36),
        ("flat model, one figure", by_one_figure, 0.45),
    ):
        print(
            f"  worst of 2,000 fish, {title}: {worst_length_error_mm(partial(model, calibration), ratio, 2000):.3f} mm"
        )
    points_px = np.random.default_rng(0).uniform(0, calibration.size_px, (1_000_000, 2))
    print(f"  a million points to rays: {seconds(lambda: calibration.rays(points_px)):.2f} s")


def report_finding(rig: SimulatedRig) -> None:
    def picture(arrange: Callable[[], None]) -> np.ndarray:
        arrange()
        return rig.photograph()

    def accurate(pixels: np.ndarray) -> object:
        return cv2.findChessboardCornersSB(pixels, board.counts, cv2.CALIB_CB_ACCURACY)

    board = Board(*rig.board_corners, rig.board_square_mm)
    tilted = picture(lambda: rig.show_board(rig.board_poses[1]))
    without = {
        "empty plate": picture(rig.clear),
        "fish": picture(lambda: rig.place(rig.new_fish("F2"))),
        "board half out of sight": picture(lambda: rig.show_board(BoardPose((220, 0, 0)))),
    }
    works = {"SB with ACCURACY": partial(accurate, tilted), "find_board": partial(find_board, tilted, board)}
    times_s = side_by_side(works)
    print("Finding the board in a simulated 3 MP frame")
    for name, time_s in times_s.items():
        print(f"  {name}: {time_s * 1000:.1f} ms, {times_s['SB with ACCURACY'] / time_s:.0f}x")
    frames = {"board": tilted, **without}
    times_s = side_by_side({name: partial(glance, pixels, board) for name, pixels in frames.items()}, 21)
    for name, time_s in times_s.items():
        print(f"  live, {name}: {time_s * 1000:.1f} ms, {time_s / times_s['board']:.2f} of a frame with the board")


def report_real_boards() -> None:
    for name, board in REAL_BOARDS.items():
        work = partial(calibrate_photos, [SHARED_DATA / "chessboards" / name], board)
        fit = work().fit
        print(f"{name}: {len(fit.views)} views, RMS {fit.rms_px:.3f} px, fx {fit.terms[0]:.1f}, {seconds(work):.2f} s")
        for photo in fit.left_out:
            print(f"  {photo}")


if __name__ == "__main__":
    report_finding(SimulatedRig(Clock()))
    report_lengths(SimulatedRig(Clock()))
    if SHARED_DATA.is_dir():
        report_real_boards()
