from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from analysis.morphometry.protocol import numbered_protocol_text, parse_protocol
from analysis.morphometry.tps import read_tps
from analysis.vision.landmarks.suggester import DOUBTFUL, Suggester, make_example
from drivers.clock import ManualClock
from drivers.photos import read_photo
from drivers.simulated.anatomy import LANDMARKS
from drivers.simulated.rig import SimulatedRig

SNOUT, TAIL_BASE, TAIL_TIP = (list(LANDMARKS).index(name) for name in ("snout_tip", "tail_base", "tail_tip"))


@pytest.fixture(scope="module")
def rig():
    return SimulatedRig(ManualClock(), seed=3)


def marked(rig, **lying):
    rig.place(fish := rig.new_fish("F2", **lying))
    marks = rig.landmarks_px(fish)
    return rig.photograph(), np.array([marks[name] for name in LANDMARKS])


@pytest.fixture(scope="module")
def shoal(rig):
    return [marked(rig, mirrored=mirrored) for mirrored in (False, True, False)]


@pytest.fixture(scope="module")
def level_fish(rig):
    return marked(rig, centre_mm=(0, 0), heading_deg=180, mirrored=False)


@pytest.fixture(scope="module")
def suggester(shoal):
    return taught_by(shoal)


def taught_by(shoal, protocol=lambda points: points):
    return Suggester([make_example(pixels, protocol(points)) for pixels, points in shoal])


def errors_percent(suggestion, true_px):
    span_px = np.linalg.norm(true_px - true_px[:, None], axis=2).max()
    return 100 * np.linalg.norm(suggestion.points_px - true_px, axis=1) / span_px


def without(points, absent):
    points = points.copy()
    points[absent] = np.nan
    return points


@pytest.mark.parametrize(("heading_deg", "mirrored", "bend_deg"), [(5, True, 0), (97, False, 25), (218, True, -25)])
def test_finds_a_fish_however_it_lies(rig, suggester, heading_deg, mirrored, bend_deg):
    pixels, true_px = marked(rig, heading_deg=heading_deg, mirrored=mirrored, bend_deg=bend_deg)
    suggestion = suggester.suggest(pixels)
    errors = errors_percent(suggestion, true_px)
    assert errors.mean() < 0.25 and errors.max() < 1
    assert (suggestion.confidence > DOUBTFUL).all()


def test_learns_from_one_fish(shoal, level_fish):
    assert np.median(errors_percent(taught_by(shoal[:1]).suggest(level_fish[0]), level_fish[1])) < 0.3


def test_gives_an_example_its_own_points_back(shoal):
    pixels, true_px = shoal[0]
    assert errors_percent(taught_by(shoal[:1]).suggest(pixels), true_px).max() < 0.2


def test_finds_a_fish_that_fills_the_photo(suggester, level_fish):
    pixels, true_px = level_fish
    (left, top), (right, bottom) = true_px.min(0).astype(int) - 3, true_px.max(0).astype(int) + 3
    suggestion = suggester.suggest(pixels[top:bottom, left:right])
    assert np.median(errors_percent(suggestion, true_px - (left, top))) < 0.3


@pytest.mark.parametrize("scale", [0.4, 0.2])
def test_finds_a_small_fish_in_a_corner(suggester, level_fish, scale):
    pixels, true_px = level_fish
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    top, left = np.subtract(pixels.shape, small.shape)[:2].tolist()
    suggestion = suggester.suggest(cv2.copyMakeBorder(small, top, 0, left, 0, cv2.BORDER_CONSTANT))
    assert np.median(errors_percent(suggestion, (true_px + 0.5) * scale - 0.5 + (left, top))) < 0.5


def test_two_points_do_although_they_do_not_tell_the_sides_apart(shoal, level_fish):
    suggestion = taught_by(shoal, lambda points: points[[SNOUT, TAIL_BASE]]).suggest(level_fish[0])
    assert errors_percent(suggestion, level_fish[1][[SNOUT, TAIL_BASE]]).max() < 0.5


def test_hundreds_of_points_do(shoal, level_fish):
    def along_lines(points):
        return np.linspace(points[:-1], points[1:], 16).reshape(-1, 2)

    suggestion = taught_by(shoal[:2], along_lines).suggest(level_fish[0])
    assert np.median(errors_percent(suggestion, along_lines(level_fish[1]))) < 0.6


def test_suggests_every_point_that_some_example_has(shoal, level_fish):
    absent = ([1, SNOUT], [1, TAIL_TIP], slice(1, -1))
    examples = [
        make_example(pixels, without(points, gone)) for (pixels, points), gone in zip(shoal, absent, strict=True)
    ]
    suggestion = Suggester(examples).suggest(level_fish[0])
    assert np.isnan(suggestion.points_px[1]).all()
    assert suggestion.confidence[1] == 0
    assert np.delete(errors_percent(suggestion, level_fish[1]), 1).max() < 1


def test_an_example_marked_only_on_the_head_does_no_harm(shoal, level_fish):
    head_only = (shoal[1][0], without(shoal[1][1], slice(3, None)))
    found = [taught_by(examples).suggest(level_fish[0]).points_px for examples in ([head_only, shoal[0]], shoal[:1])]
    assert np.array_equal(*found)


@pytest.mark.parametrize("points", [[(np.nan, np.nan)] * 3, [(5, 5), (np.nan, np.nan)], [(5, 5), (6, 5)]])
def test_too_few_points_make_no_example(level_fish, points):
    assert make_example(level_fish[0], np.array(points, float)) is None


def test_an_example_keeps_no_whole_photo(level_fish):
    assert len(make_example(*level_fish).cutout) < 150_000


def test_a_hidden_point_is_doubtful(suggester, level_fish):
    pixels, true_px = level_fish
    covered = cv2.circle(pixels.copy(), true_px[TAIL_TIP].astype(int).tolist(), 110, pixels[50, 1000].tolist(), -1)
    confidence = suggester.suggest(covered).confidence
    assert confidence.argmin() == TAIL_TIP
    assert confidence[TAIL_TIP] < DOUBTFUL < confidence[SNOUT]


def test_a_point_past_the_edge_stays_in_the_photo_with_no_confidence(suggester, level_fish):
    pixels, true_px = level_fish
    width = int(true_px[TAIL_TIP, 0]) - 100
    suggestion = suggester.suggest(pixels[:, :width])
    assert suggestion.points_px[TAIL_TIP, 0] == width - 1
    assert suggestion.confidence[TAIL_TIP] == 0


def test_the_empty_plate_and_the_chessboard_get_no_landmarks(rig, suggester):
    rig.clear()
    assert suggester.suggest(rig.photograph()) is None
    rig.show_board(rig.plate_board_pose)
    assert suggester.suggest(rig.photograph()) is None


def test_a_ruler_gets_no_landmarks(suggester):
    pixels = np.full((600, 800, 3), 220, np.uint8)
    pixels[260:350, 100:700] = (120, 190, 200)
    pixels[260:285, 110:700:10] = 0
    assert suggester.suggest(pixels) is None


@pytest.mark.parametrize(("height", "width", "levels"), [(480, 640, 256), (480, 640, 1), (1, 1, 1), (2, 3000, 256)])
def test_noise_and_blanks_get_no_landmarks(suggester, height, width, levels):
    assert suggester.suggest(np.random.default_rng(0).integers(0, levels, (height, width, 3), np.uint8)) is None


def test_threads_get_the_same_answer(suggester, level_fish):
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(suggester.suggest, [level_fish[0]] * 3)
    assert all(np.array_equal(first.points_px, other.points_px) for other in others)


def test_real_seabream_from_five_others(shared_data):
    folder = shared_data / "fish" / "seabream"
    photos = [(read_photo(folder / record.image), record.points) for record in read_tps(folder / "landmarks.tps")]
    shoal = [(pixels, points * (1, -1) + (0, len(pixels))) for pixels, points in photos]
    errors = [
        errors_percent(taught_by(shoal[index + 1 :] + shoal[:index]).suggest(pixels), true_px)
        for index, (pixels, true_px) in enumerate(shoal)
    ]
    assert np.median(errors) < 0.35


def test_a_helper_that_takes_over_some_checks_changes_no_bound(shoal, level_fish):
    examples = [make_example(*one) for one in shoal]
    protocol = parse_protocol(numbered_protocol_text(len(LANDMARKS)), "")
    with ThreadPoolExecutor(1) as helper:
        alone, helped = (Suggester(examples, protocol, helper=one).suggest(level_fish[0]) for one in (None, helper))
    assert alone.largest_bound == helped.largest_bound < 25
