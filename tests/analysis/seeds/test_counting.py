import csv

import cv2
import numpy as np
import pytest

from analysis.seeds import counting
from analysis.seeds.counting import count_seeds
from benchmarks.seed_photos import LIGHT, Scene, drawn_seeds, seed_photo
from drivers.photos import read_photo
from resources.messages import UserError

SOY = (120, 185, 215)


def simulated(species, scene):
    random = np.random.default_rng(1)
    return seed_photo(drawn_seeds(species, random, width_px=20), scene, random)


def discs(centres):
    pixels = np.full((300, 400, 3), 20, np.uint8)
    for centre in centres:
        cv2.circle(pixels, centre, 15, SOY, cv2.FILLED)
    return pixels


ROW = [(50 + 50 * index, 60) for index in range(6)]


def test_real_photos(shared_data):
    rows = list(csv.DictReader((shared_data / "seeds" / "counts.csv").read_text("utf-8").splitlines()))
    counts = [count_seeds(read_photo(shared_data / "seeds" / row["file"])).seeds for row in rows]
    assert counts == [int(row["pieces"]) for row in rows]


@pytest.mark.parametrize(
    ("species", "scene"),
    [
        ("rice", Scene(30, 4)),
        ("soy", Scene(100, 40, 10, cover=0.35, light_fall=0.6, at_edge=True)),
        ("black beans", Scene(8, 2, 2, background=LIGHT, zoom=2)),
    ],
)
def test_simulated_photos(species, scene):
    assert count_seeds(simulated(species, scene)).seeds == scene.count


@pytest.mark.parametrize("shape", [(1, 1, 3), (1, 90, 3), (200, 300, 3)])
def test_no_seeds(shape):
    assert count_seeds(np.random.default_rng(0).normal(90, 5, shape).astype(np.uint8)).pieces == []


def test_one_seed_and_one_ring():
    assert count_seeds(discs([(99, 99)])).seeds == 1
    assert count_seeds(discs([(100, 100), (129, 100), (114, 125)])).seeds == 3


def test_fragments_edges_dust_and_coins_are_told_apart():
    pixels = discs([*ROW, (2, 150), (100, 200)])
    pixels[200:220, 80:120] = 20
    cv2.circle(pixels, (200, 150), 2, SOY, cv2.FILLED)
    cv2.circle(pixels, (300, 200), 40, (180, 180, 180), cv2.FILLED)
    count = count_seeds(pixels)
    assert (count.seeds, count.fragments, count.at_edge, count.foreign) == (8, 1, 1, 1)
    assert count.whole_seeds == pytest.approx(7.5, abs=0.1)


@pytest.mark.parametrize("table_px", [20, 150])
def test_the_table_round_the_sheet_is_no_seed(table_px):
    pixels = cv2.copyMakeBorder(discs(ROW), *[table_px] * 4, cv2.BORDER_CONSTANT, value=(200, 160, 120))
    assert count_seeds(pixels).seeds == len(ROW)


def test_too_many_pieces_are_refused(monkeypatch):
    monkeypatch.setattr(counting, "MAX_PIECES", 5)
    with pytest.raises(UserError, match=r"tray\.jpg shows over 5"):
        count_seeds(discs(ROW), "tray.jpg")
