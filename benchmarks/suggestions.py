"""Suggested landmarks against people's marks and dlib's shape predictor, and against the simulated rig's truth.

Name parts to run only those: `python -m benchmarks.suggestions seabream simulated speed`. Needs `pip install dlib-bin`.
"""

import sys
from collections.abc import Iterator
from functools import partial

import cv2
import dlib
import numpy as np

from analysis.morphometry.traits import trait_values
from analysis.vision.landmarks.suggester import DOUBTFUL, Suggester, make_example
from app.station.rig.calibrating import calibrate_simulated_rig
from benchmarks.bounds import Marked, misses_percent, read_set
from benchmarks.calibration import LENGTHS, PROTOCOL, at_their_heights
from benchmarks.timing import SHARED_DATA, side_by_side
from calibration.optics import Floats
from drivers.clock import ManualClock
from drivers.photos import decode_photo, encode_jpeg, read_photo
from drivers.simulated.rig import SimulatedRig

TARGETS_PERCENT = {"seabream": 0.35, "horse-mackerel": 0.65, "angelfish": 1.1}
LARGE_ERROR_PERCENT = 2
LOST_PERCENT = 5  # a fish whose median error is larger, or that gets no suggestion, is lost
TURNS_A_FISH = 6
MANY = 15


def simulated_set(rig: SimulatedRig, count: int) -> Iterator[tuple[Marked, dict[str, float]]]:
    for index in range(count):
        rig.place(fish := rig.new_fish(("F2", "F3")[index % 2]))
        marks = rig.landmarks_px(fish)
        yield (rig.photograph(), np.array([marks[landmark.name] for landmark in PROTOCOL.landmarks])), fish.traits


def following(shoal: list[Marked], index: int, count: int) -> list[Marked]:
    return [shoal[(index + step) % len(shoal)] for step in range(1, count + 1)]


def taught_by(shoal: list[Marked]) -> Suggester:
    return Suggester([example for marked in shoal if (example := make_example(*marked))])


def judge(suggester: Suggester, marked: Marked) -> Floats:
    """Each point's error and confidence, (2, landmark)."""
    pixels, true_px = marked
    if suggestion := suggester.suggest(pixels):
        return np.array([misses_percent(suggestion.points_px, true_px), suggestion.confidence])
    return np.array([np.full(len(true_px), np.inf), np.zeros(len(true_px))])


def turned(marked: Marked, angle_deg: float, mirrored: bool) -> Marked:
    """On a larger, black canvas, as a photo editor leaves it."""
    pixels, points_px = marked
    height, width = pixels.shape[:2]
    linear = cv2.getRotationMatrix2D((0, 0), angle_deg, 1)[:, :2] * (-1 if mirrored else 1, 1)
    corners = np.array([(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)]) @ linear.T
    size = (np.ptp(corners, axis=0).round().astype(int) + 1).tolist()
    shift = -corners.min(0)
    return cv2.warpAffine(pixels, np.column_stack([linear, shift]), size), points_px @ linear.T + shift


def by_dlib(examples: list[Marked], marked: Marked) -> Floats:
    """Handed the box around the true landmarks."""

    def box(points_px: Floats) -> dlib.rectangle:
        return dlib.rectangle(*np.concatenate([points_px.min(0), points_px.max(0)]).round().astype(int).tolist())

    options = dlib.shape_predictor_training_options()
    options.tree_depth, options.cascade_depth, options.num_trees_per_cascade_level = 3, 10, 100
    shapes = [
        [dlib.full_object_detection(box(points_px), [dlib.point(*xy) for xy in points_px.round().astype(int).tolist()])]
        for _, points_px in examples
    ]
    predictor = dlib.train_shape_predictor([pixels for pixels, _ in examples], shapes, options)
    return np.array([(point.x, point.y) for point in predictor(marked[0], box(marked[1])).parts()], float)


def describe_errors(title: str, errors: Floats) -> None:
    lost = (np.median(errors, axis=1) > LOST_PERCENT).sum()
    large = (errors > LARGE_ERROR_PERCENT).mean()
    print(f"  {title}: median {np.median(errors):.2f}%, {large:.0%} over 2%, {lost} of {len(errors)} lost")


def describe_confidence(errors: Floats, confidence: Floats) -> None:
    large, doubtful = errors.ravel() > LARGE_ERROR_PERCENT, confidence.ravel() < DOUBTFUL
    tenth = np.argsort(confidence.ravel())[: round(len(large) / 10)]
    print(f"  the {len(tenth)} least confident points hold {large[tenth].sum()} of the {large.sum()} errors over 2%")
    print(f"  the {doubtful.mean():.0%} of points that are doubtful hold {large[doubtful].sum()}")


def report_set(name: str) -> Floats:
    """Returns every point's error and confidence, (2, point)."""
    shoal, rng = read_set(name), np.random.default_rng(0)
    upright, any_way, from_one, peer = [], [], [], []
    for index, marked in enumerate(shoal):
        examples = following(shoal, index, 5)
        suggester = taught_by(examples)
        upright.append(judge(suggester, marked))
        for turn in range(TURNS_A_FISH):
            any_way.append(judge(suggester, turned(marked, rng.uniform(0, 360), turn % 2 == 1))[0])
        from_one.append(judge(taught_by(examples[:1]), marked)[0])
        peer.append(misses_percent(by_dlib(examples, marked), marked[1]))
    errors, confidence = np.stack(upright, axis=1)
    print(f"{name}, each fish from the next five (target {TARGETS_PERCENT[name]}%)")
    describe_errors("ours", errors)
    describe_errors("ours, turned and mirrored", np.array(any_way))
    describe_errors("ours, from one example", np.array(from_one))
    describe_errors("dlib, handed the true box", np.array(peer))
    describe_confidence(errors, confidence)
    return np.array([errors.ravel(), confidence.ravel()])


def report_simulated(count: int = 40) -> None:
    rig = SimulatedRig(ManualClock(), seed=7)
    calibration = calibrate_simulated_rig(rig)
    examples = [marked for marked, _ in simulated_set(rig, MANY)]
    shoal = list(simulated_set(rig, count))
    print(f"{count} simulated fish; for each length the median and the largest error in mm")
    for taught in (1, 5, MANY):
        suggester = taught_by(examples[:taught])
        suggestions = [suggester.suggest(pixels) for (pixels, _), _ in shoal]
        found_px = np.array([one.points_px if one else np.full_like(examples[0][1], np.nan) for one in suggestions])
        errors = [misses_percent(found, true_px) for found, ((_, true_px), _) in zip(found_px, shoal, strict=True)]
        describe_errors(f"from {taught}", np.nan_to_num(errors, nan=np.inf))
        points_mm = at_their_heights(calibration, found_px)
        for trait in LENGTHS:
            errors_mm = np.abs(trait_values(PROTOCOL, trait, points_mm) - [traits[trait.name] for _, traits in shoal])
            print(f"    {trait.name} {np.nanmedian(errors_mm):.2f} {np.nanmax(errors_mm):.2f}", end="")
        print()


def report_no_fish(names: list[str]) -> None:
    paths = sorted([*SHARED_DATA.glob("chessboards/*/*.jpg"), *SHARED_DATA.glob("seeds/*.jpg")])
    shoals = {name: read_set(name)[:5] for name in names}
    shoals["simulated"] = [marked for marked, _ in simulated_set(SimulatedRig(ManualClock()), 5)]
    print(f"Of {len(paths)} real photos of chessboards and seeds, those that get landmarks")
    for name, shoal in shoals.items():
        suggester = taught_by(shoal)
        print(f"  taught by {name}: {[path.name for path in paths if suggester.suggest(read_photo(path))]}")


def report_speed() -> None:
    rig = SimulatedRig(ManualClock())
    empty = rig.photograph()
    (pixels, points_px), *shoal = [marked for marked, _ in simulated_set(rig, MANY + 1)]
    examples = [example for marked in shoal if (example := make_example(*marked))]
    five, most = Suggester(examples[:5], PROTOCOL), Suggester(examples, PROTOCOL)
    large = cv2.resize(pixels, None, fx=2.75, fy=2.75)
    works = {
        "decoding its JPEG": partial(decode_photo, encode_jpeg(pixels), "a simulated photo"),
        "a suggestion from 5": partial(five.suggest, pixels),
        f"a suggestion from {MANY}": partial(most.suggest, pixels),
        "the same at 24 MP": partial(most.suggest, large),
        "finding no fish": partial(most.suggest, empty),
        "making an example": partial(make_example, pixels, points_px),
        f"a suggester from {MANY}": partial(Suggester, examples, PROTOCOL),
    }
    times_s = side_by_side(works, rounds=15)
    print("A simulated 3 MP photo")
    for name, time_s in times_s.items():
        print(f"  {name}: {time_s * 1000:.1f} ms ({time_s / times_s['decoding its JPEG']:.1f}x)")


if __name__ == "__main__":
    real = [*TARGETS_PERCENT, "no-fish"] if SHARED_DATA.is_dir() else []
    parts = sys.argv[1:] or [*real, "simulated", "speed"]
    sets = [name for name in TARGETS_PERCENT if name in parts]
    if results := [report_set(name) for name in sets]:
        print("These sets together")
        describe_confidence(*np.concatenate(results, axis=1))
    if "no-fish" in parts:
        report_no_fish(sets)
    if "simulated" in parts:
        report_simulated()
    if "speed" in parts:
        report_speed()
