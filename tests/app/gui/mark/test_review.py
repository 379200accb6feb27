from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from app.gui.mark import canvas, progress_panel
from app.study.storage.markings import Mark, State
from app.study.storage.records import ROUGH
from app.study.suggestions.examples import Examples
from app.study.suggestions.reviewing import set_tolerance
from resources.messages import UserError

EDITION = 5


@pytest.fixture
def suggest(study, add_photo, fish, monkeypatch):
    """Adds a fish with fresh suggestions and these bounds."""
    monkeypatch.setattr(Examples, "edition", lambda self: EDITION)
    monkeypatch.setattr(Examples, "suggester", lambda self, progress, **_: (EDITION, SimpleNamespace(tracer=None)))
    monkeypatch.setattr(canvas, "LEAST_LOOK_MS", 0)

    def add(**bounds):
        marks = {name: Mark(*place, State.SUGGESTED, 0.9) for name, place in fish.items()}
        key = add_photo(study, units_per_px=0.5, scale_unit="mm")
        study.markings.suggest(key, marks, EDITION, bounds, max(bounds.values()))

    return add


@pytest.fixture
def hand(study, suggest, hand_on):
    """Three fish over the tolerance. The second has the widest bound, then the third."""
    for bounds in ({"BL": 1.2}, {"BL": 3, "BH": 0.5}, {"TL": 2}):
        suggest(**bounds)
    return hand_on(study)


def enter(hand):
    hand.qtbot.wait(canvas.REPEAT_GAP_MS + 10)
    hand.press("Return")


def states(hand):
    return [{mark.state for mark in hand.stored(key).values()} for key in (1, 2, 3)]


def test_tab_visits_doubtful_points_and_enter_confirms_least_certain_first(hand):
    assert hand.page.shown_key == 2
    assert hand.canvas.trait_texts["BL"] == "250.0 mm?"
    assert hand.page.panel.prompt.text().endswith("Check BL")
    hand.canvas.grab()
    hand.click((20, 20))
    assert hand.page.editor.history.count() == 0
    hand.press("Tab")
    assert hand.page.marker.wanted == "snout_tip"
    hand.press("Tab")
    hand.click((590, 300))
    hand.canvas.grab()
    assert hand.page.pictures.get(hand.study.records.get(3))
    enter(hand)
    assert hand.page.shown_key == 3
    assert states(hand) == [{"suggested"}, {"confirmed", "moved"}, {"suggested"}]
    hand.press("Space")
    enter(hand)
    assert hand.page.shown_key == 3
    hand.press("Ctrl+Z")
    assert (hand.page.shown_key, states(hand)[0]) == (1, {"suggested"})


def test_a_held_or_hasty_enter_confirms_no_unseen_fish(hand, monkeypatch):
    def send(kind, repeat=False):
        QApplication.sendEvent(hand.canvas, QKeyEvent(kind, Qt.Key.Key_Return, Qt.KeyboardModifier(0), "", repeat))

    enter(hand)
    for flagged_as_repeat in (True, False):
        hand.qtbot.wait(canvas.REPEAT_GAP_MS + 10)
        send(QEvent.Type.KeyRelease, flagged_as_repeat)
        send(QEvent.Type.KeyPress, flagged_as_repeat)
    monkeypatch.setattr(canvas, "LEAST_LOOK_MS", 60_000)
    enter(hand)
    assert states(hand) == [{"suggested"}, {"confirmed"}, {"suggested"}]


def test_clicking_by_hand_hides_the_suggestions_and_goes_on_with_space(hand, fish):
    hand.press("C")
    enter(hand)
    assert (hand.page.marker.marking.placed, states(hand)[1]) == ({}, {"suggested"})
    hand.click(*((x_px + 1, y_px) for x_px, y_px in fish.values()))
    hand.press("Space")
    assert (hand.page.shown_key, hand.page.marker.wanted, states(hand)[1]) == (3, "snout_tip", {"moved"})


def test_accepting_many_can_be_undone_and_reviewed_later(hand):
    set_tolerance(hand.study, 1.5)
    hand.page.suggestions.named["accept_sure"].trigger()
    assert states(hand) == [{"accepted"}, {"suggested"}, {"suggested"}]
    hand.page.suggestions.named["accept_all"].trigger()
    assert states(hand) == [{"accepted"}] * 3
    hand.press("Ctrl+Z")
    assert states(hand) == [{"accepted"}, {"suggested"}, {"suggested"}]
    hand.press("Ctrl+Y")
    enter(hand)
    assert states(hand) == [{"accepted"}, {"confirmed"}, {"accepted"}]
    assert hand.window.problems == []


def test_whoever_clicks_a_rough_fish_and_presses_space_goes_on_clicking(study, add_photo, hand_on, fish):
    for _ in range(2):
        marks = {name: Mark(*place, State.SUGGESTED, 0.9) for name, place in fish.items()}
        study.markings.suggest(add_photo(study), marks, ROUGH)
    hand = hand_on(study)
    assert (hand.page.shown_key, hand.page.marker.wanted) == (1, "snout_tip")
    hand.click(*fish.values())
    hand.press("Space")
    assert (hand.page.shown_key, hand.page.marker.wanted) == (2, "snout_tip")
    assert hand.page.switches["by_hand"].isChecked()


def test_enter_confirms_no_rough_guess(study, add_photo, hand_on, fish, monkeypatch):
    monkeypatch.setattr(canvas, "LEAST_LOOK_MS", 0)
    study.markings.suggest(add_photo(study), {name: Mark(*at, State.SUGGESTED) for name, at in fish.items()}, ROUGH)
    hand = hand_on(study)
    assert hand.page.marker.marking.rough
    hand.click(fish["snout_tip"])
    enter(hand)
    assert sorted(mark.state for mark in hand.stored().values()) == ["moved"] + ["suggested"] * 13
    assert Examples(study).count(9) == 0


def test_passed_fish_come_up_only_for_a_blind_audit_and_a_slip_tightens_review(study, suggest, hand_on, fish):
    for bound in (2, 0.8, 0.8, 0.8):
        suggest(BL=bound)
    hand = hand_on(study)
    hand.press("Space")
    audited = hand.page.shown_key
    assert audited != 1 and hand.page.marker.marking.placed == {}
    hand.press("F")
    hand.click(*(fish | {"tail_base": (590, 300)}).values())
    enter(hand)
    # The suggested body length was 10 px of 510 short, against a bound of 0.8%.
    assert "largest 1.96%; 0% within" in hand.page.progress.summary.text()
    assert [one["BL"] for one in study.markings.bounds([2, 3, 4]).values()] == [1.96, 1.96]
    assert hand.page.progress.bar.text() == "3 fish left to review"


def test_a_doubtful_outline_gives_an_area_once_a_person_has_corrected_it(study, add_photo, hand_on, marks):
    study.markings.add(add_photo(study), marks, "Li")
    turn = np.linspace(0, 2 * np.pi, 129, endpoint=False)
    study.outlines.store(1, np.column_stack([330 - 250 * np.cos(turn), 300 + 60 * np.sin(turn)]), False, doubtful=True)
    hand = hand_on(study)
    assert hand.page.header.outline_in_doubt.isVisible() and not study.outlines.get_many([1])
    hand.press("O")
    hand.drag((330, 240), (330, 220))
    enter(hand)
    assert study.outlines.get_many([1])[1].polygon_px[:, 1].min() == pytest.approx(220, abs=0.5)
    assert hand.stored() == marks
    hand.press("Ctrl+Z")
    assert not study.outlines.get_many([1])


def test_a_fish_with_sure_suggestions_fills_the_view(hand):
    enter(hand)
    close_up = hand.canvas.zoom
    hand.press("F")
    assert close_up > 1.1 * hand.canvas.zoom


def test_the_progress_is_counted_again_after_one_failure(hand, monkeypatch, qtbot):
    panel = hand.page.progress
    qtbot.waitUntil(lambda: hand.page.workspace.tasks.idle)
    with monkeypatch.context() as patch:
        patch.setattr(progress_panel, "run_audit", Mock(side_effect=UserError("The drive is gone.")))
        panel.refresh()
        qtbot.waitUntil(lambda: "The drive is gone." in hand.window.problems)
    set_tolerance(hand.study, 5)
    panel.refresh()
    qtbot.waitUntil(lambda: "3 within 5%" in panel.summary.text())
