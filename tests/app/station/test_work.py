from collections import deque
from types import SimpleNamespace

from app.station.capture.effects import Word
from app.station.events import Work
from app.study.breeding.decisions import Decision, save_selection
from app.study.day import summary, summary_pdf, today
from app.study.storage.records import Mass
from app.study.tagged_fish import add_choice_field
from drivers.tags.spelling import read_in

KEPT, CULLED, NEW = "999000000000001", "999000000000002", "999000000000003"


def stock(study):
    keys = [study.fish.add(name, tag=tag) for name, tag in (("A", KEPT), ("B", CULLED))]
    for key in keys:
        for day, mass_g in (("2020-05-01", 100), ("2020-05-11", 110)):
            study.records.add(key, None, Mass(mass_g, "typed"), taken_at=day)
    save_selection(study, keys[:1], keys[1:])


def weigh(desk, mass_g):
    desk.weigh(mass_g)
    desk.weigh(0)


def test_weight_only_saves_hands_free_with_no_photo_and_sums_up_the_day(desk):
    desk.station.use_work(Work.WEIGHT)
    desk.station.hands_free, desk.station.group = True, "$一$"
    desk.weigh(0)
    for mass_g in (100, 120, 140):
        weigh(desk, mass_g)
    assert [(record.mass_g, record.photo, record.flags) for record, _ in desk.saved] == [
        (g, "", "") for g in (100, 120, 140)
    ]
    day = today(desk.study)
    assert [summary(*group) for group in day.masses_g().items()] == ["$一$: 3 fish, mean 120 g, CV 16.7%"]
    assert b"/Count 1 " in summary_pdf(day, "study")


def test_tags_only_shows_each_fishs_own_word_and_notes_it(desk):
    stock(desk.study)
    add_choice_field(desk.study, "maturity", ["ripe"])
    desk.station.use_work(Work.TAGS)
    shown = []
    for tag in (KEPT, KEPT, NEW, CULLED):
        desk.station.read_tag(read_in(tag))
        desk.run(0.15)
        shown.append(desk.station.view.fish.decision)
    assert shown == [Decision.KEEP, Decision.KEEP, None, Decision.CULL]
    assert desk.station.view.fish.last_growth.gain_g == 10
    desk.station.note("maturity", "ripe")
    desk.run(11)
    (key,) = desk.study.fields.values("maturity")
    assert (desk.study.records.get(key).id, desk.study.fish.count()) == ("B", 3)
    assert (desk.state, desk.station.view.fish) == (Word.TAGS_ONLY, None)


def test_a_key_gives_its_value_to_the_fish_in_hand_and_to_no_other(desk):
    add_choice_field(desk.study, "deformity", ["jaw", "spine"])
    desk.station.use_work(Work.WEIGHT)
    desk.weigh(0)
    desk.weigh(100)
    desk.station.note("deformity", "jaw")  # this one is lifted unsaved
    desk.weigh(0)
    desk.station.hands_free = True
    weigh(desk, 200)
    desk.station.note("sex", "male")  # after the lift
    desk.weigh(300, 0.3)
    desk.station.note("deformity", "spine")  # before the save
    weigh(desk, 300)
    desk.station.details = {"sex": "female"}
    weigh(desk, 400)
    records, deformity = desk.study.records.last(9)[::-1], desk.study.fields.values("deformity")
    assert [(one.mass_g, one.sex, deformity.get(one.key)) for one in records] == [
        (200, "male", None),
        (300, "", "spine"),
        (400, "female", None),
    ]


def test_a_discard_takes_back_what_was_noted_of_a_known_fish(desk):
    stock(desk.study)
    desk.station.read_tag(read_in(KEPT))
    desk.station.note("sex", "male")
    desk.capture(120)
    assert (desk.saved[0][0].sex, desk.station.view.fish.decision) == ("male", Decision.KEEP)
    desk.station.discard_last()
    desk.weigh(0)
    assert (desk.study.fish.all()[0].sex, desk.station.view.fish) == ("", None)


def test_a_tag_from_the_reader_goes_with_a_fish_that_is_saved_in_the_same_moment(desk):
    desk.weigh(100)
    desk.shoot()
    desk.station.reader = SimpleNamespace(reads=deque([read_in(NEW)]))
    desk.press()
    desk.shoot()
    assert [record.tag for record in desk.study.records.last(9)] == [NEW]
