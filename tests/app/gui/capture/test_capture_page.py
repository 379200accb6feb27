import time

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from app.gui.capture import sounds
from app.settings import load_settings
from app.station import saving
from app.station.capture.effects import Word
from app.station.events import Work
from app.study.store import Study
from drivers.clock import Clock
from drivers.simulated.rig import SimulatedRig
from drivers.tags.spelling import read_in


@pytest.fixture
def page(open_window, tmp_path, qtbot):
    """With a fish ready on the plate."""
    page = open_window(Study.create(tmp_path / "study"), SimulatedRig(Clock())).show_page("capture")
    page.switches.hands_free.setChecked(False)
    qtbot.waitUntil(lambda: page.station.view.state is Word.READY, timeout=30_000)
    return page


def test_typing_and_key_repeat_save_nothing_and_the_key_saves_once(page, qtbot):
    qtbot.mouseClick(page.details.group, Qt.MouseButton.LeftButton)
    qtbot.keyClicks(page.details.group, "<b>pond 2</b>")
    qtbot.keyClick(page.details.group, Qt.Key.Key_Return)
    qtbot.waitUntil(page.hasFocus)
    repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ", True)
    QApplication.sendEvent(page, repeat)
    qtbot.wait(200)
    assert page.study.records.keys() == []
    assert not page.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    for _ in range(3):
        qtbot.keyClick(page, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: "<b>pond 2</b>" in page.recent.cards[0][1].text())
    assert [record.group for record in page.study.records.last(9)] == ["<b>pond 2</b>"]
    assert page.details.next_id.text() == "fish-0002"


def test_the_live_picture_goes_on_during_a_slow_save_of_a_typed_weight(page, qtbot, monkeypatch):
    shown_while_saving = set()
    encode = saving.encode_jpeg

    def encode_after_three_frames(pixels):
        give_up_s = time.monotonic() + 10
        while len(shown_while_saving) < 3 and time.monotonic() < give_up_s:
            shown_while_saving.add(page.live.frame.arrived_s)
            time.sleep(0.02)
        return encode(pixels)

    monkeypatch.setattr(saving, "encode_jpeg", encode_after_three_frames)
    qtbot.mouseClick(page.typed, Qt.MouseButton.LeftButton)
    grams = round(page.station.view.mass_g)
    qtbot.keyClicks(page.typed, f"{grams},5")
    qtbot.keyClick(page.typed, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: f"{grams}.5 g, typed" in page.recent.cards[0][1].text(), timeout=20_000)
    assert len(shown_while_saving) == 3


def test_hands_free_waits_for_typing_then_saves_with_a_tone_and_suggestions(page, qtbot, monkeypatch):
    played, suggested = [], []
    monkeypatch.setattr(sounds, "play", played.append)
    monkeypatch.setattr(page.workspace, "suggest_in_background", lambda *given: suggested.append(given))
    qtbot.waitUntil(lambda: not load_settings().hands_free)
    qtbot.mouseClick(page.details.group, Qt.MouseButton.LeftButton)
    page.switches.hands_free.setChecked(True)
    qtbot.wait(300)
    qtbot.keyClicks(page.details.group, "F3")
    qtbot.keyClick(page.details.group, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: bool(played and suggested), timeout=20_000)
    (record,), (key, pixels, empty_plate) = page.study.records.last(9), suggested[0]
    assert (record.group, key, played) == ("F3", record.key, [sounds.Sound.SAVED])
    assert pixels.std(axis=(0, 1)).max() > empty_plate.std(axis=(0, 1)).max()


def test_other_pages_hear_of_what_a_round_of_tags_has_stored(page, qtbot):
    page.station.use_work(Work.TAGS)
    page.station.read_tag(read_in("999000000000001"))
    qtbot.waitUntil(lambda: page.study.fish.count() == 1)
    with qtbot.waitSignal(page.workspace.records_changed, timeout=1000):
        page.window().show_page("data")
