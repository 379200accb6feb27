import threading

import numpy as np
import pytest

from analysis.morphometry.protocol import numbered_protocol_text
from drivers.photos import encode_jpeg


def test_next_unmarked_skips_marked_fish_and_goes_round(study, add_photo, hand_on, marks):
    keys = [add_photo(study) for _ in range(4)]
    for key in keys[::2]:
        study.markings.add(key, marks, "")
    hand = hand_on(study)
    visited = [hand.page.shown_key]
    for key in ("Space", "Space", "PgUp", "PgUp", "PgDown"):
        hand.press(key)
        visited.append(hand.page.shown_key)
    assert visited == [2, 4, 2, 1, 1, 2]
    hand.window.workspace.record_requested.emit(3)
    hand.settle()
    assert hand.page.shown_key == 3


def test_the_next_photo_is_loaded_ahead_and_the_ui_thread_reads_nothing(hand, monkeypatch):
    assert hand.page.pictures.get(hand.study.records.get(2))
    threads, query = set(), hand.study.database.query
    monkeypatch.setattr(hand.study.database, "query", lambda *a: threads.add(threading.current_thread()) or query(*a))
    hand.click((5, 5))
    hand.press("PgDown", "PgDown")
    assert hand.page.shown_key == 3
    assert threads and threading.main_thread() not in threads


def test_a_click_while_the_fish_changes_marks_neither(hand):
    slow_disk = threading.Event()
    hand.window.workspace.tasks.run_in_order(slow_disk.wait)
    hand.page.buttons["next"].click()
    hand.click((100, 100))
    hand.page.buttons["absent"].click()
    slow_disk.set()
    assert hand.stored(1) == hand.stored(2) == {}


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "Cannot read"), (b"junk", "damaged"), (encode_jpeg(np.zeros((9, 9, 3), np.uint8)), "changed size")],
    ids=["missing", "corrupt", "replaced"],
)
def test_a_bad_photo_is_explained_and_the_page_goes_on(study, add_photo, hand_on, data, cause):
    path = study.photos.path(study.records.get(add_photo(study)).photo)
    path.write_bytes(data) if data else path.unlink()
    add_photo(study)
    hand = hand_on(study)
    assert cause in hand.canvas.message and path.name in hand.canvas.message
    hand.click((100, 100))
    hand.press("A", "Space")
    assert (hand.page.shown_key, hand.stored(1)) == (2, {})


def test_an_empty_page_says_what_to_do_and_notices_a_first_photo(study, add_photo, hand_on):
    hand = hand_on(study)
    assert "import" in hand.canvas.message
    hand.press("Space", "Tab", "A", "Del", "R", "Esc", "Left", "+", "F")
    add_photo(study)
    hand.window.workspace.records_changed.emit()
    hand.settle()
    assert hand.page.shown_key == 1


def test_a_fish_binned_on_another_page_is_left(hand):
    hand.window.show_page("setup")
    hand.study.records.set_binned([1], True)
    hand.window.show_page("mark")
    hand.settle()
    assert hand.page.shown_key == 2


def test_without_a_drawing_the_first_marked_fish_is_the_diagram(study, add_photo, hand_on):
    study.set_protocol(numbered_protocol_text(2))
    add_photo(study), add_photo(study)
    hand = hand_on(study)
    diagram = hand.page.panel.diagram
    assert not diagram.isVisible() and "point 1" in hand.page.panel.prompt.text()
    hand.click((100, 100), (500, 200))
    hand.press("Space")
    assert diagram.isVisible() and diagram.model.picture
    assert diagram.model.places["point_2"] == pytest.approx((500, 200))
