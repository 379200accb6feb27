"""A damaged database: it is noticed, it replaces nothing intact, and repair saves what it holds."""

import random
import sqlite3
import threading
from contextlib import closing

import pytest

from app.study.backup import copies
from app.study.backup.restoring import repair_study
from app.study.backup.writing import back_up
from app.study.storage.checksums import row_checksum
from app.study.storage.database import BrokenRule, DamagedDatabase
from app.study.storage.markings import Mark
from app.study.storage.records import Mass
from app.study.store import Study
from benchmarks.damages import FAILURES, KINDS, Trial
from resources.messages import UserError

MASS_180, MASS_244 = b"\x00\xb4raw", b"\x00\xf4raw"


@pytest.fixture
def folder(tmp_path):
    """Eight fish, of which the automatic copy has two. The last weighs 180 g."""
    with Study.create(tmp_path / "study") as study:
        add_fish(study, 101, 102)
    with Study(study.folder) as study:
        add_fish(study, 103, 104, 105, 106, 107, 180)
    copies.copies_of(study.folder)[0].unlink()
    return study.folder


def add_fish(study, *masses_g):
    for mass_g in masses_g:
        key = study.records.add(study.fish.add_next(group="F2"), None, Mass(mass_g, "scale", "raw"))
        study.markings.add(key, {name: Mark(mass_g + 0.25, y) for name, y in study.protocol.index.items()}, "")


def change(folder, old, new):
    data = (folder / "study.sqlite").read_bytes()
    assert data.count(old) == 1
    (folder / "study.sqlite").write_bytes(data.replace(old, new))


def lose_page(folder, name):
    with closing(sqlite3.connect(folder / "study.sqlite")) as connection:
        [page] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    with (folder / "study.sqlite").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def records(folder):
    with Study(folder, read_only=True) as study:
        study.require_intact()
        return study.records.get_many(study.records.keys())


def test_checksums_are_the_same_in_every_python():
    assert row_checksum(1, 2**40, 180.5, "鱼", b"\x00", None) == 2118010320


def test_one_changed_bit_is_never_exported_and_is_put_right(folder, fishstation):
    before = records(folder)
    change(folder, MASS_180, MASS_244)
    commands = ["check"], ["export", folder / "out.csv"], ["backup", folder / "out.zip"], ["rank", "--trait", "mass_g"]
    for command, *rest in commands:
        result = fishstation(command, folder, *rest)
        assert result.code == 2 and "Repair a study" in result.err
    assert len(repair_study(folder).notes) == 1 and records(folder) == before


def test_a_later_edit_does_not_hide_a_changed_value(folder):
    change(folder, MASS_180, MASS_244)
    with Study(folder) as study:
        study.records.edit({8: {"operator": "someone"}})
        with pytest.raises(DamagedDatabase):
            study.require_intact()


def test_a_number_that_cannot_be_put_right_is_left_empty(folder):
    change(folder, MASS_180, b"\x01\xffraw")
    assert "damaged values; check them, or merge a backup (1): fish-0008" in repair_study(folder).notes[0]
    assert records(folder)[-1].mass_g is None and "mass_g 511" in records(folder)[-1].measurement_note


@pytest.mark.parametrize("page", ["measurement_by_fish", "sqlite_autoindex_fish_2", "checksum", "setting", "fish"])
def test_a_lost_page_costs_no_fish(folder, page):
    before = records(folder)
    lose_page(folder, page)
    assert "with 8 fish" in repair_study(folder).summary and records(folder) == before


def test_a_backup_that_holds_more_is_not_replaced(folder, tmp_path):
    path = tmp_path / "backup.zip"
    with Study(folder, read_only=True) as study:
        back_up(study, path)
    before = path.read_bytes()
    for damage, cause in (
        (lambda: change(folder, MASS_180, b"\x01\xffraw"), "values that a repair could not save"),
        ((folder / "study.sqlite").unlink, "this study lacks: fish-0003"),
    ):
        damage()
        repair_study(folder)
        with Study(folder, read_only=True) as study, pytest.raises(UserError, match=cause):
            back_up(study, path)
    assert path.read_bytes() == before


def test_a_damaged_database_makes_no_automatic_copies_and_says_so(folder):
    change(folder, MASS_180, MASS_244)
    before, said = {path: path.read_bytes() for path in copies.copies_of(folder)}, []
    for _ in range(3):
        with Study(folder) as study:
            study.copies.on_damage = said.append
            add_fish(study, 200)
    assert {path: path.read_bytes() for path in (folder / "backups").iterdir()} == before
    assert len(said) == 3 and "Repair a study" in said[0]


def test_closing_need_not_wait_for_the_copy(folder, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(copies, "require_intact", lambda _: go_on.wait(20))
    study = Study(folder)
    add_fish(study, 200)
    study.close(wait=False)
    Study(folder).close()
    assert len(copies.copies_of(folder)) == 1
    go_on.set()
    copies.wait_for_last_copy(folder)
    assert len(copies.copies_of(folder)) == 2


def test_rows_written_in_bulk_get_their_checksums_even_after_a_failure(folder):
    rows = [(key, f"uuid {key}", f"id {key}") for key in range(100, 700)]
    with Study(folder) as study:
        with pytest.raises(BrokenRule):
            study.database.insert_many("fish", ["key", "uuid", "id"], [*rows, rows[0]])
        study.database.insert_many("fish", ["key", "uuid", "id"], rows)
        add_fish(study, 200)
        study.markings.edit(1, {"snout_tip": Mark(-0.0, 3)}, "")
        study.require_intact()
        assert study.fish.count() == 609


def test_random_damages_change_nothing_without_a_word(folder):
    copies.copies_of(folder)[0].unlink()
    trial = Trial(folder)
    outcomes = {trial.damage(kind, random.Random(seed), seed % 2) for seed, kind in enumerate(KINDS * 2)}
    assert "repaired exactly" in outcomes and not outcomes & set(FAILURES)
