import csv
import json
import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from analysis.morphometry.protocol import numbered_protocol_text
from analysis.vision.landmarks.suggester import Suggester, Suggestion, make_example
from app.study.exporting.columns import study_table
from app.study.importing.files import ImportOptions, import_files
from app.study.measurements.listing import read_rows
from app.study.storage.markings import Mark, State
from app.study.store import Study
from app.study.suggestions import background, examples, reviewing, suggest_all
from app.study.suggestions.examining import Examiner, PhotoFile
from app.study.suggestions.suggesting import Suggestions
from calibration.model import Calibration, Lens, Plate
from drivers.clock import ManualClock
from drivers.photos import encode_jpeg
from drivers.simulated.rig import SimulatedRig
from resources.messages import UserError

SIZE_PX = (1024, 768)


@pytest.fixture(scope="module")
def photos():
    """Three simulated fish and the empty plate, at half size."""
    rig, shots = SimulatedRig(ManualClock(), seed=3), []
    for fish in [*(rig.new_fish("F2") for _ in range(3)), None]:
        rig.show(*[fish] if fish else [])
        points = rig.landmarks_px(fish) if fish else {}
        data = encode_jpeg(cv2.resize(rig.photograph(), SIZE_PX, interpolation=cv2.INTER_AREA))
        shots.append((data, {name: Mark(x / 2 - 0.25, y / 2 - 0.25) for name, (x, y) in points.items()}))
    return shots


def filled(folder, photos, marked=0):
    study = Study.create(folder)
    study.database.query("PRAGMA synchronous=OFF")
    for number, (data, marks) in enumerate(photos):
        photo = study.photos.add(data, "fish", ".jpg", SIZE_PX)
        key = study.records.add(study.fish.add_next(), photo, units_per_px=0.5, scale_unit="mm")
        if number < marked:
            study.markings.add(key, marks, "Li")
    return study


@pytest.fixture
def study(tmp_path, photos):
    with filled(tmp_path / "study", photos) as study:
        yield study


@pytest.fixture
def echo(monkeypatch):
    """In place of the vision: an example is its points, and a suggestion is the first example."""
    seen = SimpleNamespace(examples=[], meanwhile=lambda: None)

    def suggester(given, protocol, progress, helper):
        def suggest(pixels):
            seen.meanwhile()
            return Suggestion(given[0], np.full(len(given[0]), 0.9), {"BL": 2}, 2, None)

        seen.examples = given
        return SimpleNamespace(suggest=suggest, share_of_photo=0.5, tracer=None)

    monkeypatch.setattr(examples, "make_example", lambda pixels, points_px, by_hand: points_px)
    monkeypatch.setattr(examples, "Suggester", suggester)
    return seen


def states(study, key):
    return {mark.state for mark in study.markings.get(key).values()}


def test_the_command_accepts_no_rough_guess_and_learns_from_one_borrowed_fish(tmp_path, photos, fishstation):
    filled(tmp_path / "lender", photos[:1], marked=1).close()
    filled(tmp_path / "own", photos[2:]).close()
    lent = {path: path.read_bytes() for path in (tmp_path / "lender").rglob("*.*")}

    rough = fishstation("suggest", tmp_path / "own", "--accept")
    assert (rough.code, "never accepted" in rough.err, "0 fish accepted" in rough.out) == (0, True, True)
    learned = fishstation("suggest", tmp_path / "own", "--examples-from", tmp_path / "lender")
    assert "1 of them need review" in learned.out
    assert "no fish found" in learned.err and "fish-0002" in learned.err
    assert lent == {path: path.read_bytes() for path in (tmp_path / "lender").rglob("*.*")}
    listed = json.loads(fishstation("suggest", tmp_path / "own", "--json").out)["fish"]
    assert [(one["needs_review"], one["bounds"]["BL"]) for one in listed.values()] == [(True, 25)] * 2
    assert fishstation("suggest", tmp_path / "own", "--tolerance", "0").code == 2
    assert "0 photos examined. 1 fish accepted" in fishstation("suggest", tmp_path / "own", "--accept").out

    fishstation("export", tmp_path / "own", tmp_path / "out.csv")
    fish, empty = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    truth = photos[2][1]
    length_mm = 0.5 * np.hypot(*np.subtract(truth["snout_tip"][:2], truth["tail_base"][:2]))
    assert float(fish["BL_mm"]) == pytest.approx(length_mm, rel=0.03)
    assert (fish["accepted_points"], empty["BL_mm"]) == ("yes", "")


def test_only_reviewed_fish_with_a_readable_photo_teach_and_stale_suggestions_are_renewed(study, photos, echo):
    suggestions = Suggestions(study)
    study.markings.add(1, photos[0][1], "Li")
    assert suggestions.suggest_for(2) and suggestions.suggest_for(3) and not suggestions.suggest_for(3)
    reviewing.accept(study, [2])
    assert not suggestions.suggest_for(3)
    assert len(echo.examples) == 1

    study.markings.edit(2, photos[1][1], "Li")
    assert list(suggestions.waiting(suggestions.outdated_below()))[:2] == [4, 3]
    assert suggestions.suggest_for(3)
    assert study.markings.get(3)["snout_tip"] == photos[1][1]["snout_tip"]._replace(state="suggested", confidence=0.9)

    study.photos.path(study.records.get(2).photo).write_bytes(b"damaged")
    Suggestions(study).suggest_for(4)
    assert len(echo.examples) == 1


def test_a_suggestion_that_arrives_late_changes_no_mark_and_no_fish_in_hand(study, photos, echo):
    study.markings.add(1, photos[0][1], "Li")
    echo.meanwhile = lambda: study.markings.edit(2, {"tail_tip": Mark(5, 6)}, "Wu")
    Suggestions(study).suggest_for(2)
    assert study.markings.get(2)["tail_tip"] == Mark(5, 6)
    assert len(study.markings.get(2)) == 14
    echo.meanwhile = lambda: setattr(study.markings, "in_hand", 3)
    Suggestions(study).suggest_for(3)
    assert study.markings.get(3) == {}


def test_the_background_holds_few_pictures_and_closes_without_finishing(study):
    started, jobs = threading.Event(), []

    def suggest_for(key, pixels, empty_plate, progress):
        jobs.append((pixels, empty_plate))
        started.wait()
        while key == 20:
            progress(0, 0)
            time.sleep(0.001)

    worker = background.Background(SimpleNamespace(suggest_for=suggest_for), print, pytest.fail)
    for key in range(30):
        worker.add(key, "pixels", "plate")
    started.set()
    while len(jobs) < 21:
        time.sleep(0.001)
    worker.close()
    assert jobs[background.MAX_PICTURES_HELD + 1 :] == [(None, "plate")] * (20 - background.MAX_PICTURES_HELD)


def test_a_persons_file_replaces_unreviewed_points(study, photos, echo, tmp_path):
    study.markings.add(1, photos[0][1], "Li")
    study.markings.suggest(2, {name: mark._replace(state=State.SUGGESTED) for name, mark in photos[1][1].items()}, 1)
    reviewing.accept(study, [2])
    (tmp_path / "b.jpg").write_bytes(photos[1][0])
    lines = [f"{x_px + 1} {SIZE_PX[1] - y_px}" for x_px, y_px, *_ in photos[1][1].values()]
    (tmp_path / "b.tps").write_text("\n".join(["LM=14", *lines, "IMAGE=b.jpg"]))
    import_files(study, [tmp_path / "b.tps"], ImportOptions())
    assert states(study, 2) == {State.CONFIRMED}


def test_suggestions_do_not_tie_a_study_to_its_protocol_and_another_scheme_is_not_borrowed(study, tmp_path):
    study.markings.suggest(1, {"snout_tip": Mark(1, 2, State.SUGGESTED)}, 1)
    study.set_protocol(numbered_protocol_text(5))
    assert study.markings.get(1) == {}
    Study.create(tmp_path / "other", numbered_protocol_text(6)).close()
    with pytest.raises(UserError, match="another scheme"):
        examples.borrow_examples(study, tmp_path / "other")


def test_side_area_is_cut_at_half_the_thickness_and_needs_a_checked_outline(study):
    lens = Lens(focal_px=(1000, 1000), centre_px=(512, 384), distortion=(0, 0, 0, 0, 0))
    plate = Plate(normal=(0, 0), distance_mm=500)
    key = study.calibrations.add(Calibration(size_px=SIZE_PX, lens=lens, plate=plate, rms_px=0, views_used=9))
    study.calibrations.assign(key, [1])
    marks = {one.name: Mark(80 + 5 * one.diagram[0], 300 + 5 * one.diagram[1]) for one in study.protocol.landmarks}
    box = np.array([(80, 180), (690, 180), (690, 420), (80, 420)], float)
    for key, polygon in enumerate([box] * 4, 1):
        study.outlines.store(key, polygon, bent=key in (2, 3), doubtful=key == 3)
        study.markings.add(key, marks if key < 4 else {}, "")
    assert study.records.get(3).flags == ""
    study.records.edit({3: {"flags": "odd_word"}})
    table = study_table(study)
    mm_per_px = (500 + 0.5 * 0.5 * table["BH_mm"][1]) / 1000
    expected = [610 * 240 * mm_per_px**2, 610 * 240 * 0.25, np.nan, np.nan]
    assert table["side_area_mm2"].tolist() == pytest.approx(expected, nan_ok=True)
    assert table["flags"][2] == "bent"
    cells = [(row.cells["flags"], row.cells["side_area_mm2"]) for row in read_rows(study, [2, 3])]
    assert cells == [("bent", "36600"), ("odd_word", "")]


def test_an_outline_follows_moved_points_unless_a_person_has_corrected_it(study, photos):
    suggestions = Suggestions(study)
    study.markings.add(1, photos[0][1], "Li")
    assert suggestions.suggest_for(1) and 1 in study.outlines.get_many([1])
    study.markings.edit(1, {"snout_tip": photos[0][1]["eye_front"]}, "Li")
    assert not study.outlines.get_many([1])
    study.outlines.store(1, np.array([(0, 0), (10, 0), (0, 10.0)]), bent=False, corrected=True)
    study.markings.edit(1, photos[0][1], "Li")
    suggestions.suggest_for(1)
    assert study.outlines.get_many([1])[1].area_px == pytest.approx(50)


def test_confirmed_suggestions_check_no_bounds_and_confirmed_rough_guesses_teach_nothing(study, photos):
    for key, edition in ((1, 0), (2, 3)):
        marks = {name: mark._replace(state=State.SUGGESTED) for name, mark in photos[key - 1][1].items()}
        study.markings.suggest(key, marks, edition)
        assert (reviewing.suggested_length_mm(study, key) is None) == (edition == 0)
        study.markings.edit(key, {name: mark.confirmed() for name, mark in marks.items()}, "Li")
    study.markings.add(3, photos[2][1], "Li")
    assert (examples.Examples(study).count(9), examples.count_by_hand(study)) == (2, 1)


def test_a_fish_that_is_confirmed_while_examples_are_counted_is_no_error(study, photos, monkeypatch):
    teaching = examples.review.teaching

    def confirm_another_first(database, most, last_first):
        key = 1 if last_first else 2
        study.markings.add(key, photos[key - 1][1], "Li")
        return teaching(database, most, last_first)

    monkeypatch.setattr(examples.review, "teaching", confirm_another_first)
    assert examples.count_by_hand(study) == 1


def test_a_worker_process_and_a_reduced_photo_give_the_same_points(study, photos, tmp_path):
    pixels, marks = study.photos.read_record(study.records.get(1)), photos[0][1]
    points_px = np.array([marks[name][:2] for name in study.protocol.index])
    examiner = Examiner(study.protocol, Suggester([make_example(pixels, points_px)]))
    (tmp_path / "large.jpg").write_bytes(encode_jpeg(cv2.resize(pixels, None, fx=4, fy=4)))
    worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with worker, suggest_all._shared_out(examiner, [worker]) as (_, run):
        file = PhotoFile(tmp_path / "large.jpg", (4096, 3072))
        here, there = (run(Examiner.suggest, file).points_px for _ in range(2))
    assert file.read(2000)[1] == 2
    assert here == pytest.approx(there, abs=0.01)
    assert np.abs(here - (4 * points_px + 1.5)).mean() < 1
