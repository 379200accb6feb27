import pytest

from app.gui.mark.ruler_panel import parse_length_mm
from resources.messages import UserError


@pytest.mark.parametrize("text", ["125", " 125.0 MM", "12.5cm", "12,5 cm", "１２。５ｃｍ"])
def test_a_length_as_people_type_it(text):
    assert parse_length_mm(text) == 125


@pytest.mark.parametrize("text", ["", "0", "-5", "nan", "1,000", "4 in", "99999"])
def test_a_doubtful_length_is_refused(text):
    with pytest.raises(UserError, match="such as"):
        parse_length_mm(text)


@pytest.mark.parametrize("others_too", [False, True])
def test_two_clicks_and_a_length_scale_photos_in_one_undoable_step(study, add_photo, hand_on, others_too):
    for columns in ({}, {}, {"size_px": (600, 800)}, {"units_per_px": 2.0, "scale_unit": "mm"}):
        add_photo(study, source_name="a.jpg", **columns)
    add_photo(study)
    hand = hand_on(study)

    def scales():
        return [record.mm_per_px for record in study.records.get_many(range(1, 6))]

    before = scales()
    hand.press("R")
    hand.click((100, 100), (105, 100))
    hand.qtbot.keyClicks(hand.page.ruler.length, "10 cm")
    hand.press("Return")
    assert "20 pixels apart" in hand.page.ruler.fault.text()
    hand.click((400, 500), (99, 90), (100, 100))
    hand.canvas.grab()
    hand.page.ruler.others_too.setChecked(others_too)
    hand.press("Return")
    after = pytest.approx([0.2, 0.2 if others_too else None, None, 2, None])
    assert scales() == after
    assert "0.2 mm" in hand.page.header.scale.text() and hand.stored() == {}
    hand.press("Ctrl+Z")
    assert scales() == before and "No scale" in hand.page.header.scale.text()
    hand.press("Ctrl+Y")
    assert scales() == after
