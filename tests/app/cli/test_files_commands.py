import csv
from pathlib import Path

import numpy as np
import pytest

from analysis.morphometry.tps import read_tps
from analysis.tables.numbers import read_numbers
from analysis.tables.table import read_table
from app.study.store import Study
from drivers.photos import encode_jpeg

PROTOCOL = Path(__file__).with_name("horse-mackerel.toml")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "鱼1.jpg"
    path.write_bytes(encode_jpeg(np.random.default_rng(0).integers(0, 255, (60, 80, 3), np.uint8)))
    return path


def test_horse_mackerel_gives_lengths_in_mm_and_its_coordinates_back(fishstation, shared_data, tmp_path):
    folder, study = shared_data / "fish" / "horse-mackerel", tmp_path / "study"
    first = fishstation("import", study, folder / "landmarks.tps", "--protocol", PROTOCOL)
    assert first.code == 0
    assert "--scale-unit" in first.err
    assert "--scale-unit" in fishstation("export", study, tmp_path / "out.csv").err
    assert all(row["BL/BH"] and not row["BL_mm"] for row in rows(tmp_path / "out.csv"))

    assert (
        "0 fish added, 15 updated" in fishstation("import", study, folder / "landmarks.tps", "--scale-unit", "cm").out
    )
    for name in ("out.csv", "out.tps"):
        assert fishstation("export", study, tmp_path / name).code == 0
    source, exported = read_tps(folder / "landmarks.tps"), rows(tmp_path / "out.csv")
    lengths_mm = np.array([float(row["BL_mm"]) for row in exported])
    assert lengths_mm == pytest.approx([10 * one.scale * np.hypot(*(one.points[15] - one.points[0])) for one in source])
    workbook = read_table(folder / "Data_Trachurus_trachurus.xlsx")
    total_mm = dict(zip(workbook.columns["Pic_code"], read_numbers(workbook, "TL_mm").values, strict=True))
    shares = lengths_mm / [total_mm[row["id"]] for row in exported]
    assert ((shares > 0.8) & (shares < 0.95)).all()  # the rest is tail fin
    for before, after in zip(source, read_tps(tmp_path / "out.tps"), strict=True):
        assert (after.id, after.unit) == (before.id, "mm")
        assert np.array_equal(after.points, before.points)


def test_real_photos_are_stored_byte_for_byte(fishstation, shared_data, tmp_path):
    folders = [shared_data / "fish" / name for name in ("croaker", "other-species")]
    assert fishstation("import", tmp_path / "study", *folders).code == 0
    with Study(tmp_path / "study") as study:
        stored = {one.id: study.photos.path(one.photo).read_bytes() for one in study.records.last(99)}
    assert stored == {path.stem: path.read_bytes() for folder in folders for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("name", "fish"),
    [("bluegill.TPS", 417), ("bluegill-repeats.TPS", 60), ("GT-464_C.tps", 1), ("AMNH_28896_C.tps", 1)],
)
def test_real_tps_files_lose_no_record(fishstation, shared_data, tmp_path, name, fish):
    source = shared_data / "landmarks" / name
    assert f"{fish} fish added" in fishstation("import", tmp_path / "study", source).out
    fishstation("export", tmp_path / "study", tmp_path / "out.tps")
    before, after = (sorted(one.points.tobytes() for one in read_tps(path)) for path in (source, tmp_path / "out.tps"))
    assert before == after


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("cut.jpg", b"\xff\xd8\xff", []),
        ("short.tps", b"LM=3\n1 2\n", []),
        ("ragged.tps", b"LM=1\n1 2\nLM=1\n1 2\nLM=2\n1 2\n3 4\n", []),
        ("mass.csv", b"id,mass_g\na,heavy\n", []),
        ("paper.pdf", b"", []),
        ("good.tps", b"LM=1\n1 2\n", ["--mm-per-px", "nan"]),
        ("good.tps", b"LM=1\n1 2\n", ["--scale-unit", "inch"]),
    ],
)
def test_bad_input_makes_no_study(fishstation, tmp_path, photo, name, content, options):
    (tmp_path / name).write_bytes(content)
    result = fishstation("import", tmp_path / "new" / "study", photo, tmp_path / name, *options)
    assert result.code == 2
    assert (options[1] if options else name) in result.err
    assert not (tmp_path / "new").exists()


def test_export_and_check_work_beside_a_writer_and_import_does_not(fishstation, tmp_path, photo):
    with Study.create(tmp_path / "study") as study:
        assert fishstation("export", study.folder, tmp_path / "out.xlsx").code == 0
        assert fishstation("check", study.folder).code == 0
        assert "already open" in fishstation("import", study.folder, photo).err


def test_check_tells_leftovers_from_damage(fishstation, tmp_path, photo):
    study = tmp_path / "study"
    fishstation("import", study, photo)
    (stored,) = study.rglob("*.jpg")
    assert "Recoverable" not in fishstation("check", study).out
    stored.with_name("stray.jpg").write_bytes(photo.read_bytes())
    stored.with_name(".abc.partial").touch()
    result = fishstation("check", study)
    assert (result.code, result.out.count("Recoverable")) == (0, 2)

    for content, cause in ((photo.read_bytes() + b"x", "has changed"), (b"junk", "is damaged, or")):
        stored.write_bytes(content)
        result = fishstation("check", study)
        assert result.code == 2
        assert cause in result.err
    stored.unlink()
    assert "鱼1: Cannot read" in fishstation("check", study).err
    fishstation("import", study, photo)
    assert fishstation("check", study).code == 0

    with (study / "study.sqlite").open("r+b") as file:
        file.seek(4096 * 3)
        file.write(b"\xff" * 4096)
    assert fishstation("check", study).code == 2
