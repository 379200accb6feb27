import numpy as np
import pytest

from analysis.morphometry.tps import read_tps
from app.study.exporting.files import export_study
from app.study.importing.files import ImportOptions, import_files
from app.study.store import Study


def round_trip(tmp_path, path, unit="mm"):
    """Importing the file or its export once more adds nothing."""
    out, options = tmp_path / "out.tps", ImportOptions(scale_unit=unit)
    with Study.create(tmp_path / "study") as study:
        import_files(study, [path], options)
        export_study(study, out, pixels=True)
        assert not import_files(study, [path, out], options).record_keys
    return out


def in_units(record):
    return np.concatenate([record.points, *record.curves]) * (record.scale or 1)


@pytest.mark.parametrize(
    "name",
    [
        "AMNH_28896_C.tps",
        "Alberti_1983-7.87_C.tps",
        "GT-464_C.tps",
        "curves-only.TPS",
        "bluegill-repeats.TPS",
        "bluegill.TPS",
    ],
)
def test_every_dialect_comes_out_as_it_went_in(shared_data, tmp_path, name):
    path = shared_data / "landmarks" / name
    given, written = (
        sorted(read_tps(one), key=lambda record: np.nansum(in_units(record)).round(6))
        for one in (path, round_trip(tmp_path, path))
    )
    for before, after in zip(given, written, strict=True):
        assert list(map(len, before.curves)) == list(map(len, after.curves))
        np.testing.assert_allclose(in_units(after), in_units(before))


def test_a_repeat_marking_keeps_its_own_scale_until_the_photo_gets_another(tmp_path):
    text = "".join(f"LM=2\n1 {y}\n90 9\nIMAGE=a.jpg\nSCALE={scale}\n" for y, scale in ((2, 0.05), (3, 0.051)))
    (tmp_path / "a.tps").write_text(text)
    out = round_trip(tmp_path, tmp_path / "a.tps", "cm")
    assert [record.scale for record in read_tps(out)] == pytest.approx([0.5, 0.51])
    with Study(tmp_path / "study") as study:
        study.records.set_ruler_scale([1], 0.7)
        export_study(study, out)
    assert [record.scale for record in read_tps(out)] == [0.7, 0.7]


def test_curves_move_with_a_fish_that_is_shifted(tmp_path):
    (tmp_path / "a.tps").write_text("LM=2\n5 5\n9 9\nCURVES=1\nPOINTS=2\n-3 1\n0 2\nID=a\n")
    with Study.create(tmp_path / "study") as study:
        import_files(study, [tmp_path / "a.tps"], ImportOptions())
        export_study(study, tmp_path / "out.tps")
    assert in_units(read_tps(tmp_path / "out.tps")[0]).tolist() == [[9, 5], [13, 9], [1, 1], [4, 2]]
