import json

import cv2
import numpy as np
import pytest

from drivers.photos import encode_jpeg, read_photo


def photo(path, seeds):
    pixels = np.full((120, 300, 3), 20, np.uint8)
    for index in range(seeds):
        cv2.circle(pixels, (30 + 45 * index, 60), 15, (60, 170, 220), cv2.FILLED)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(encode_jpeg(pixels))
    return path


def test_each_file_counts_once_and_the_mass_is_shared(fishstation, tmp_path):
    one, namesake = photo(tmp_path / "a" / "lot.jpg", 2), photo(tmp_path / "b" / "lot.jpg", 3)
    other = photo(tmp_path / "玉米.jpg", 5)
    result = json.loads(fishstation("count-seeds", one, namesake, other, other, "--mass-g", 3, "--json").out)
    assert result["counts"] == {str(one): 2, str(namesake): 3, "玉米.jpg": 5}
    assert result["thousand_grain_weight_g"] == pytest.approx(300)


def test_an_overlay_replaces_no_file(fishstation, tmp_path):
    lot, taken = photo(tmp_path / "lot.jpg", 4), photo(tmp_path / "lot-counted.jpg", 1)
    before = lot.read_bytes(), taken.read_bytes()
    assert "lot.jpg: 4" in fishstation("count-seeds", lot, "--overlay", tmp_path).out
    assert (lot.read_bytes(), taken.read_bytes()) == before
    assert (read_photo(tmp_path / "lot-counted-2.jpg")[:120] != read_photo(lot)).any()


@pytest.mark.parametrize("mass", ["0", "-1", "nan", "inf"])
def test_impossible_masses(fishstation, tmp_path, mass):
    ran = fishstation("count-seeds", photo(tmp_path / "lot.jpg", 1), "--mass-g", mass)
    assert ran.code == 2 and "--mass-g" in ran.err


def test_no_seeds_count_as_none_and_have_no_weight(fishstation, tmp_path):
    empty = photo(tmp_path / "empty.jpg", 0)
    assert json.loads(fishstation("count-seeds", empty, "--json").out)["counts"] == {"empty.jpg": 0}
    assert fishstation("count-seeds", empty, "--mass-g", 5).code == 2


def test_a_bad_photo_leaves_nothing_behind(fishstation, tmp_path):
    (tmp_path / "bad.jpg").write_text("no photo")
    ran = fishstation("count-seeds", photo(tmp_path / "a.jpg", 1), tmp_path / "bad.jpg", "--overlay", tmp_path / "out")
    assert (ran.code, ran.out) == (2, "") and "bad.jpg" in ran.err
    assert not (tmp_path / "out").exists()
