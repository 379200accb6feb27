import shutil
from contextlib import ExitStack

import numpy as np
import pytest

from analysis.morphometry.protocol import numbered_protocol_text
from app.station.simulation import simulate
from app.study.backup.check import check_study
from app.study.backup.writing import back_up
from app.study.exporting.columns import study_table
from app.study.exporting.files import export_study
from app.study.importing.files import import_files
from app.study.importing.options import ImportOptions
from app.study.merging.measurements import LOCAL_COLUMNS, PHOTO_COLUMNS
from app.study.merging.studies import merge_studies
from app.study.notes import Keep
from app.study.storage.edit_counts import FISH_PARTS, MEASUREMENT_PARTS
from app.study.storage.fields import Field, Kind, Level
from app.study.storage.fish import Status
from app.study.storage.imports import attach_photo
from app.study.storage.markings import Mark, State
from app.study.storage.records import Mass
from app.study.storage.rows import read_rows
from app.study.storage.schema import tables
from app.study.store import Study
from resources.messages import Cancelled, UserError

# A new table or column fails the first test. Teach app/study/merging about it, then name it here.
STAYS_WITH_ITS_STUDY = {"setting", "log", "borrowed", "checksum"}
NEVER_EDITED = {"calibration", "outline", "tag_read"}  # whole rows are copied, whatever their columns
MERGED = {
    "fish": {"key", "uuid", *(name for names in FISH_PARTS.values() for name in names)},
    "measurement": {"key", "uuid", "suggested_with", "outlined", *PHOTO_COLUMNS, *LOCAL_COLUMNS}.union(
        *MEASUREMENT_PARTS.values()
    ),
    "marking": {"key", "uuid", "measurement_key", "marked_by", "marked_at", "is_primary", "blind", "tps_extras"}
    | {"bounds", "largest_bound", "audited"},
    "field": set(Field._fields),
    "fish_value": {"field_key", "fish_key", "value"},
    "measurement_value": {"field_key", "measurement_key", "value"},
    "landmark": {"marking_key", "name", *Mark._fields},
    "caliper": {"measurement_key", "trait", "length_mm"},
    "edit_count": {"key", "part", "writer", "count"},
}


@pytest.fixture
def new(tmp_path):
    with ExitStack() as stack:

        def make(name, fish=0, points=2, copy_of=None):
            if copy_of:
                return stack.enter_context(Study(shutil.copytree(copy_of.folder, tmp_path / name)))
            protocol = numbered_protocol_text(points) if points else None
            study = stack.enter_context(Study.create(tmp_path / name, protocol))
            for number in range(fish):
                photo = study.photos.add(f"{name}{number}".encode(), "鱼", ".jpg", (40, 30))
                study.records.add(study.fish.add_next(group=name), photo, Mass(300 + number, "typed"))
            return study

        yield make


def merge(study, *others, keep=None):
    return merge_studies(study, [other.folder for other in others], keep)


def files(study):
    return {path: path.read_bytes() for path in study.folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


def mark(study, key, x_px, names=("point_1", "point_2")):
    study.markings.edit(key, dict.fromkeys(names, Mark(x_px, 1)), study.folder.name)


def all_x(study):
    sql = "SELECT x_px FROM marking JOIN landmark ON key = marking_key WHERE name = 'point_1' ORDER BY is_primary DESC"
    return [x_px for (x_px,) in study.database.query(sql)]


def test_every_table_and_column_is_merged_or_knowingly_left():
    stored = {
        (table, one.name) for table in tables().keys() - STAYS_WITH_ITS_STUDY - NEVER_EDITED for one in tables()[table]
    }
    assert stored == {(table, name) for table, names in MERGED.items() for name in names}


def test_all_that_hangs_on_a_fish_arrives(new):
    here, there = new("a"), new("b", 1)
    there.fish.edit("tag", {1: "999"})
    mark(there, 1, 5)
    there.markings.add(1, {"point_1": Mark(6, 1)}, "乙", blind=True)
    there.outlines.store(1, np.array([[0, 0], [9, 0], [9, 9.0]]), bent=True)
    there.fish.edit("sire", {1: "not measured"})
    there.fish.set_status([1], Status.CULLED, "2026-10-01")
    there.records.edit({1: {"measurement_note": "thin"}})
    there.fields.set(there.fields.add("colour", Kind.CHOICE, Level.FISH, choices=["金"]).name, {1: "金"})
    there.fields.set(there.fields.add("girth", Kind.NUMBER, Level.MEASUREMENT, "mm").name, {1: 120})
    there.database.query("UPDATE marking SET bounds = '{}', largest_bound = 0.5, audited = 1")
    there.database.query("INSERT INTO caliper VALUES (1, 'BL', 200)")
    there.database.query("INSERT INTO tag_read VALUES (1, '999', 'raw', 'today')")
    merge(here, there)
    merge(here, there)
    for table in (*MERGED, *NEVER_EDITED):
        expected = [row | {"merged_in": 1} if "merged_in" in row else row for row in read_rows(there.database, table)]
        assert read_rows(here.database, table) == expected


def test_tps_curves_arrive_even_where_there_are_no_landmarks(new, tmp_path):
    here, there = new("a"), new("b")
    curve = "CURVES=1\nPOINTS=3\n1 2\n3 4\n5 7\n"
    (tmp_path / "in.tps").write_text(f"LM=2\n1 1\n9 9\n{curve}ID=both\nLM=0\n{curve}ID=curve\n")
    import_files(there, [tmp_path / "in.tps"], ImportOptions())
    merge(here, there)
    merge(here, there)
    export_study(here, tmp_path / "out.tps")
    assert (tmp_path / "out.tps").read_text().count("POINTS=3") == 2


def test_both_fish_of_one_id_are_kept_and_a_second_merge_changes_nothing(new):
    here, there = new("甲", 1), new("乙", 2)
    theirs = files(there)
    assert "fish-0001 → fish-0001-2" in merge(here, there).notes[0]
    assert [(one.id, one.group) for one in here.records.get_many([1, 2, 3])] == [
        ("fish-0001", "甲"),
        ("fish-0001-2", "乙"),
        ("fish-0002", "乙"),
    ]
    ours = files(here)
    assert merge(here, there)[1:] == ([], [], False)
    assert (files(here), files(there), check_study(here).problems) == (ours, theirs, [])
    assert not merge(there, here).conflicts
    assert [one.id for one in there.records.get_many([1, 2, 3])] == ["fish-0001", "fish-0002", "fish-0001-2"]


def test_later_edits_arrive_and_an_old_backup_takes_none_back(new, tmp_path):
    here, there = new("a"), new("b", 2)
    mark(there, 1, 5)
    there.records.set_binned([2], True)
    back_up(there, tmp_path / "old.zip")
    merge(here, there)
    here.fish.edit("tank", {1: "T1"})
    here.markings.suggest(2, {"point_1": Mark(9, 9, State.SUGGESTED, 0.5)}, 1)
    mark(there, 1, 6)
    mark(there, 2, 7)
    there.records.edit({1: Mass(400, "typed").columns(), 2: {"binned": False}})
    for ids in ({1: "swap"}, {2: "fish-0001"}, {1: "fish-0002"}):
        there.fish.edit("id", ids)
    for path in (there.folder, tmp_path / "old.zip"):
        assert not merge_studies(here, [path]).conflicts
        first, second = here.records.get_many([1, 2])
        assert (first.id, first.mass_g, first.tank, second.binned, second.marked) == ("fish-0002", 400, "T1", 0, 1)
        assert here.markings.points([1, 2]).points_px[:, 0, 0].tolist() == [6, 7]


def test_copies_of_one_folder_share_the_marking(new):
    here = new("a", 2)
    one, two = new("b", copy_of=here), new("c", copy_of=here)
    mark(one, 1, 5)
    mark(one, 2, 6, ["point_1"])
    mark(two, 2, 7, ["point_2"])
    one.fish.edit("sex", {1: "F"})
    assert not merge(here, one, two).conflicts
    assert here.markings.points([1, 2]).points_px[..., 0].tolist() == [[5, 5], [6, 7]]
    assert here.records.get(1).sex == "F"


@pytest.mark.parametrize(("keep", "winner"), [(Keep.THIS, 0), (Keep.OTHER, 1)])
def test_conflicts_are_shown_until_they_are_settled(new, keep, winner):
    here = new("a", 1)
    there = new("b", copy_of=here)
    for number, study in enumerate((here, there)):
        study.fish.edit("family", {1: f"family {number}"})
        study.records.edit({1: Mass(400 + number, "typed").columns()})
        study.records.set_binned([1], True)
        study.records.set_binned([1], not number)
        mark(study, 1, number)
    report, after = merge(here, there), files(here)
    assert len(report.conflicts) == 4 and "400 g here, 401 g in" in "".join(report.conflicts)
    assert (here.records.get(1).family, all_x(here)) == ("family 0", [0, 1])
    assert (merge(here, there).conflicts, files(here)) == (report.conflicts, after)
    merge(here, there, keep=keep)
    for study, other in ((here, there), (there, here)):
        assert not merge(study, other).conflicts
        record = study.records.get(1)
        assert (record.family, record.mass_g, record.binned) == (f"family {winner}", 400 + winner, 1 - winner)
        assert all_x(study) == [winner, 1 - winner]


def test_one_tag_on_two_fish_and_differing_protocols_are_shown(new):
    here, there = new("a", 1), new("b", 1, points=3)
    for study in (here, there):
        study.fish.edit("tag", {1: "999"})
    protocol, tag = merge(here, there).conflicts
    assert "differs in: name, landmarks" in protocol and "999 is on more than one fish: fish-0001, fish-0001-2" in tag
    mark(there, 1, 5, ["point_3"])
    with pytest.raises(UserError, match="lacks: point_3"):
        merge(here, there)


def test_their_calibration_measures_their_fish_and_no_others(new):
    here, there = new("a", points=None), new("b", points=None)
    record = next(simulate(there, 1))
    size_px = record.width_px, record.height_px
    there.records.add(1, there.photos.add(b"uncalibrated", "x", ".jpg", size_px), simulated=True)
    merge(here, there)
    assert study_table(here, [1]).equals(study_table(there, [1]))
    assert here.calibrations.newest_key(simulated=True) is None
    assert here.calibrations.waiting_for(here.calibrations.add(there.calibrations.get(1))) == []


def test_a_merge_cancelled_at_any_step_leaves_nothing(new):
    here, others = new("a", 1), [new("b", 2).folder, new("c", 1).folder]
    before = files(here)
    for allowed in range(99):
        steps = iter(range(allowed))

        def progress(*_, steps=steps):
            if next(steps, None) is None:
                raise Cancelled

        try:
            merge_studies(here, others, progress=progress)
            break
        except Cancelled:
            assert files(here) == before
    assert allowed > 6 and len(here.records.keys()) == 4


def test_a_missing_photo_costs_no_fish_and_a_later_merge_brings_it(new, tmp_path):
    here, there = new("a"), new("b", 1)
    back_up(there, tmp_path / "b.zip")
    there.photos.path(there.records.get(1).photo).write_bytes(b"damaged")
    assert "missing or damaged" in merge(here, there).notes[0] and here.records.get(1).mass_g == 300
    assert "are back" in merge_studies(here, [tmp_path / "b.zip"]).notes[0]
    assert not check_study(here).problems


def test_bad_others_are_refused_and_change_nothing(new, tmp_path, fishstation):
    here, sound, stray = new("a", 1), new("b", 1), new("c", 1)
    here.close()
    stray.database.query("UPDATE measurement SET photo = 'photos/../../x.jpg'")
    (tmp_path / "x.zip").write_text("no zip")
    before = files(here)
    for other, cause in ((stray.folder, "outside"), ("x.zip", "damaged"), ("none", "Cannot read"), ("a", "itself")):
        result = fishstation("merge", here.folder, sound.folder, tmp_path / other)
        assert (result.code, cause in result.err, files(here)) == (2, True, before)
    assert "Fish added: 1." in fishstation("merge", here.folder, sound.folder / "study.sqlite").out


def test_numbered_landmarks_of_another_count_are_not_mixed(new):
    here, there = new("a", points=3), new("b", 1)
    mark(there, 1, 5)
    with pytest.raises(UserError, match="2 numbered landmarks and this study has 3"):
        merge(here, there)


def test_fields_are_matched_by_name_and_unit_and_their_edits_by_value(new):
    here = new("a", 2)
    here.fields.set(here.fields.add("score", Kind.NUMBER, Level.FISH).name, {1: 1, 2: 2})
    there = new("b", copy_of=here)
    for study, unit, girth in ((here, "mm", 120), (there, "cm", 12.5)):
        study.fields.set(study.fields.add("girth", Kind.NUMBER, Level.MEASUREMENT, unit).name, {1: girth})
    there.fields.set("score", {1: None, 2: 0})
    here.fields.set("score", {2: 5})
    for _ in range(2):
        [conflict] = merge(here, there).conflicts
        assert 'score: "5.0" here, "0.0" in' in conflict
        values = {name: here.fields.values(name) for name in here.fields.all()}
        assert values == {"score": {2: 5}, "girth": {1: 120}, "girth-2": {1: 12.5}}
    here.require_intact()


def test_offspring_follow_a_parent_that_gets_a_suffix_or_a_new_id(new):
    here, there = new("a", 1), new("b", 1)
    there.fish.add("young", sire="fish-0001", dam="wild")
    for _ in range(2):
        assert not merge(here, there).conflicts
        assert [(one.sire, one.dam) for one in here.fish.all()][2] == ("fish-0001-2", "wild")
    here.fish.add("half sib", sire="fish-0001-2")
    there.fish.edit("id", {1: "S1"})
    assert not merge(here, there).conflicts
    assert [one.sire for one in here.fish.all()] == ["", "", "S1", "S1"]


def test_a_corrected_outline_wins(new):
    here = new("a", 1)
    here.database.insert("outline", {"measurement_key": 1, "area_px": 1, "polygon": b""})
    there = new("b", copy_of=here)
    there.database.query("UPDATE outline SET area_px = 2, corrected = 1")
    for study, other in ((there, here), (here, there)):
        merge(study, other)
        assert study.database.value("SELECT area_px FROM outline") == 2


def test_a_backup_from_before_the_landmarks_were_named_is_merged(new, tmp_path):
    here = new("a", 2)
    mark(here, 1, 5)
    there = new("b", copy_of=here)
    mark(there, 2, 7)
    back_up(there, tmp_path / "numbered.zip")
    here.set_protocol('landmarks = [{ name = "snout" }, { name = "tail" }]')
    assert not merge_studies(here, [tmp_path / "numbered.zip"]).conflicts
    assert [here.markings.get(key)["tail"].x_px for key in (1, 2)] == [5, 7]
    mark(here, 1, 6, ["tail"])
    assert not merge(there, here).conflicts and there.markings.get(1)["point_2"].x_px == 6


def test_a_copy_that_a_sync_program_set_aside_is_named_and_merged(new):
    here = new("a", 1)
    there = new("b", copy_of=here)
    there.records.add(there.fish.add_next(), None, Mass(9, "typed"))
    aside = shutil.copy(there.database.path, here.folder / "study-LAPTOP.sqlite")
    assert "study-LAPTOP.sqlite may hold work" in check_study(here).recoverable[0]
    assert "Fish added: 1." in merge_studies(here, [aside]).summary


@pytest.mark.parametrize("y_px", [10, -20])
@pytest.mark.parametrize("photo_is_ours", [False, True])
def test_points_that_came_before_their_photo_land_on_it_whichever_way_y_counted(new, y_px, photo_is_ours):
    bare = new("a")
    key = bare.records.add(bare.fish.add_next(), None)
    bare.markings.add(key, {"point_1": Mark(5, y_px), "point_2": Mark(25, y_px)}, "")
    pictured = new("b", copy_of=bare)
    with pictured.database.transaction():
        attach_photo(pictured.database, key, pictured.photos.add(b"photo", "fish", ".jpg", (40, 30)))
    here, there = (pictured, bare) if photo_is_ours else (bare, pictured)
    assert not merge(here, there).conflicts
    assert [row["y_px"] for row in read_rows(here.database, "landmark")] == [10, 10]
