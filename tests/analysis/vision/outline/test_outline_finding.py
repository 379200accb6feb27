import json
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from analysis.morphometry.protocol import numbered_protocol_text, parse_protocol, shipped_protocol_text
from analysis.vision.outline.finding import MAX_POINTS, find_outline
from analysis.vision.outline.first_guess import first_guess
from analysis.vision.outline.regions import filled, reduced
from analysis.vision.outline.shape import BENT_DEG, area, bend_deg
from drivers.clock import ManualClock
from drivers.photos import read_photo
from drivers.simulated.rig import SimulatedRig
from drivers.simulated.room import Room

PROTOCOL = parse_protocol(shipped_protocol_text(), "default")


def iou(polygon, truth):
    found = filled(np.rint(polygon), truth.shape) > 0
    return np.count_nonzero(found & truth) / np.count_nonzero(found | truth)


def shoot(room=None, **pose):
    clock = ManualClock()
    rig = SimulatedRig(clock)
    rig.room = room
    plate = rig.photograph()
    rig.place(fish := rig.new_fish("F2", centre_mm=(0, 0), **pose))
    clock.sleep(4)
    marks = np.array([rig.landmarks_px(fish)[name] for name in PROTOCOL.index])
    return SimpleNamespace(plate=plate, photo=rig.photograph(), truth=rig.silhouette(fish), marks=marks)


@pytest.fixture(scope="module")
def shot():
    return shoot(heading_deg=180, bend_deg=0)


@pytest.mark.parametrize("plate_px", [2048, 96, None])
def test_outline_matches_the_silhouette(shot, plate_px):
    polygon = find_outline(shot.photo, plate_px and reduced(shot.plate, plate_px))
    assert len(polygon) <= MAX_POINTS
    assert iou(polygon, shot.truth) > 0.975
    assert area(polygon) == pytest.approx(shot.truth.sum(), rel=0.01)
    assert bend_deg(polygon) < BENT_DEG / 2


def test_lamps_and_a_moving_operator_stay_outside_a_bent_fish():
    shot = shoot(Room(), heading_deg=50, bend_deg=-40)
    polygon = find_outline(shot.photo, reduced(shot.plate, 320))
    assert iou(polygon, shot.truth) > 0.96
    assert bend_deg(polygon) > BENT_DEG


def test_ruler_label_and_shadow_stay_outside(shot):
    shadow = cv2.blur(np.roll(shot.truth, 70, axis=0).astype(np.float32), (41, 41)) * ~shot.truth
    photo = (shot.photo * (1 - 0.3 * shadow[..., None])).astype(np.uint8)
    cv2.rectangle(photo, (100, 1200), (1950, 1400), (40, 40, 40), -1)
    cv2.rectangle(photo, (200, 100), (700, 400), (250, 250, 250), -1)
    cv2.putText(photo, "F2 17", (230, 300), cv2.FONT_HERSHEY_SIMPLEX, 4, (0, 0, 0), 8)
    assert iou(find_outline(photo), shot.truth) > 0.96


def test_no_fish_no_outline(shot):
    rig = SimulatedRig(ManualClock())
    rig.show_board(rig.board_poses[1])
    noise = np.random.default_rng(0).integers(0, 256, (300, 400, 3), dtype=np.uint8)
    puddle = cv2.ellipse(shot.plate.copy(), (900, 700), (400, 150), 20, 0, 360, (90, 80, 70), -1)
    for photo in (shot.plate, rig.photograph(), puddle, noise, noise[:1], noise[:1, :1], 0 * noise):
        assert find_outline(photo) is None
        assert find_outline(photo, shot.plate) is None


@pytest.mark.parametrize(("heading_deg", "mirrored"), [(10, False), (100, True), (215, True), (290, False)])
def test_first_guesses_are_near_for_any_heading_and_side(heading_deg, mirrored):
    shot = shoot(heading_deg=heading_deg, mirrored=mirrored)
    points, confidence = first_guess(shot.photo, find_outline(shot.photo, shot.plate), PROTOCOL)
    misses = np.linalg.norm(points - shot.marks, axis=1) / np.linalg.norm(shot.marks[0] - shot.marks[-1])
    assert misses.max() < 0.03
    assert misses[PROTOCOL.index["eye_front"]] < 0.006
    assert ((confidence > 0) & (confidence <= 0.3)).all()


def test_no_first_guess_without_a_diagram(shot):
    polygon = find_outline(shot.photo, shot.plate)
    assert first_guess(shot.photo, polygon, parse_protocol(numbered_protocol_text(5), "numbered")) is None
    only_a_line = PROTOCOL.model_copy(update={"outline": (((0, 0), (50, 0), (100, 0)),)})
    assert first_guess(shot.photo, polygon, only_a_line) is None


def test_real_outlines(shared_data):
    folder = shared_data / "fish" / "outlines"
    ious = []
    for name, polygons in sorted(json.loads((folder / "outlines.json").read_bytes()).items())[9::10]:
        photo = read_photo(folder / name)
        ious.append(iou(find_outline(photo), filled(np.array(polygons[0]), photo.shape) > 0))
    assert np.mean(ious) >= 0.95
