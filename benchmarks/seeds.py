"""Seed counting: `python -m benchmarks.seeds [real] [composed] [kinds] [speed]`."""

import csv
import sys
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np
from sklearn.datasets import make_classification
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from analysis.classifiers.nmf_svm import COSTS, GAMMAS, NmfSvmClassifier
from analysis.seeds.composing import Kind, composed_features
from analysis.seeds.counting import count_seeds
from analysis.seeds.cutting import cut_apart
from analysis.seeds.segmenting import segment
from analysis.seeds.shapes import RADIUS_PX, Blob, find_blobs
from benchmarks.seed_photos import LIGHT, Scene, drawn_seeds, seed_photo
from benchmarks.timing import SHARED_DATA, side_by_side
from drivers.photos import read_photo

SEEDS = SHARED_DATA / "seeds"
UNTOUCHING = ("touching_1.jpg", "touching_9.jpg")
SCENES = [
    ("maize", "12, clumps to 3", Scene(12)),
    ("maize", "100, clumps to 3", Scene(100)),
    ("maize", "60, no singles", Scene(60, 4, 2)),
    ("maize", "300, clumps to 30", Scene(300, 30, cover=0.3)),
    ("maize", "100, 0.35 x size", Scene(100, 5, zoom=0.35)),
    ("maize", "60, 3 x size", Scene(60, 5, zoom=3)),
    ("maize", "100, on white, uneven light", Scene(100, 5, background=LIGHT, light_fall=0.5)),
    ("maize", "100, cut by the edge", Scene(100, 5, at_edge=True)),
    ("maize", "100, overlap to 12%", Scene(100, 4, overlap=0.12)),
    ("rice", "200, clumps to 6", Scene(200, 6)),
    ("wheat", "300, clumps to 12, uneven light", Scene(300, 12, light_fall=0.6)),
    ("soy", "800, clumps to 60", Scene(800, 60, cover=0.4)),
    ("black beans", "150, on white", Scene(150, 8, background=LIGHT)),
    ("maize", "100, lengths within 25%", Scene(100, 5, size_range=0.25)),
    ("soy", "100, lengths within 25%", Scene(100, 5, size_range=0.25)),
    ("wheat", "100, on white, with shadows", Scene(100, 4, background=LIGHT, shadow=0.3)),
]


def watershed_count(pixels: np.ndarray) -> int:
    """OpenCV's usual recipe: Otsu, an opening, markers from the distance transform, watershed."""
    mask = cv2.threshold(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), 0, 1, cv2.THRESH_OTSU)[1]
    mask = cv2.morphologyEx(1 - mask if mask.mean() > 0.5 else mask, cv2.MORPH_OPEN, np.ones((3, 3)), iterations=2)
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 5)
    markers = cv2.connectedComponents((depth > 0.45 * depth.max()).astype(np.uint8))[1] + 1
    markers[(cv2.dilate(mask, np.ones((7, 7))) > 0) & (markers == 1)] = 0
    return int(cv2.watershed(pixels, markers).max()) - 1


def maize_sprites() -> list[np.ndarray]:
    """The kernels and fragments of the two real photos in which none touch."""
    sprites = []
    for name in UNTOUCHING:
        pixels = read_photo(SEEDS / name)
        for piece in count_seeds(pixels).pieces:
            outline = piece.outline_px.round().astype(np.int32)
            left, top, width, height = cv2.boundingRect(outline)
            opacity = cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), [outline], 255)
            sprites.append(np.dstack([pixels, opacity])[top - 1 : top + height + 1, left - 1 : left + width + 1].copy())
    return sprites


def composed_photos(draws: range) -> Iterator[tuple[str, int, list[np.ndarray]]]:
    maize = maize_sprites()
    for index, (species, title, scene) in enumerate(SCENES):
        randoms = [np.random.default_rng([index, draw]) for draw in draws]
        photos = [seed_photo(maize if species == "maize" else drawn_seeds(species, r), scene, r) for r in randoms]
        yield f"{species}, {title}", scene.count, photos


def real() -> None:
    print("Real photos: labelled, ours (fragments), watershed")
    for row in csv.DictReader((SEEDS / "counts.csv").read_text().splitlines()):
        pixels = read_photo(SEEDS / row["file"])
        count = count_seeds(pixels)
        print(f"  {row['file']}  {row['pieces']}  {count.seeds} ({count.fragments})  {watershed_count(pixels)}")


def composed() -> None:
    print("Simulated photos, three of each: errors in seeds, then the worst in %")
    for title, truth, photos in composed_photos(range(100, 103)):
        counts = [count_seeds(photo) for photo in photos]
        found = {
            "ours": [count.seeds for count in counts],
            "cuts alone": [len(count.pieces) for count in counts],
            "watershed": [watershed_count(photo) for photo in photos],
        }
        errors = {name: np.array(row) - truth for name, row in found.items()}
        print(f"  {title:42}", *(f"{name} {row} {abs(row).max() / truth:.1%} " for name, row in errors.items()))


def _kernels(name: str, whole: bool) -> list[Blob]:
    blobs = [
        part for blob in find_blobs(segment(read_photo(SEEDS / name)).mask, RADIUS_PX**2) for part in cut_apart(blob)
    ]
    least_px = 0.75 * np.quantile([blob.area_px for blob in blobs], 0.65) if whole else 0
    return [blob for blob in blobs if blob.area_px > least_px]


def kinds() -> None:
    """The photos show the same kernels rearranged, so one photo's kernels are split into two halves."""
    print("The paper's three kinds, composed: accuracy on 300 clumps of unseen kernels, mean (least) of ten draws")
    three = (Kind.PAIR, Kind.LINE, Kind.RING)
    grid = {"svc__C": COSTS, "svc__gamma": [gamma / 5 for gamma in GAMMAS]}
    for whole, each in ((True, 20), (True, 300), (False, 300)):
        photos = [_kernels(name, whole) for name in UNTOUCHING]
        scores: dict[str, list[float]] = {}
        for draw in range(10):
            random = np.random.default_rng(draw)
            kernels = photos[draw % 2]
            seen, unseen = (
                [kernels[at] for at in half] for half in np.array_split(random.permutation(len(kernels)), 2)
            )
            training = composed_features(seen, dict.fromkeys(three, each), random)
            test = composed_features(unseen, dict.fromkeys(three, 100), random)
            for name, method in {
                "NMF, tuned": NmfSvmClassifier(),
                "NMF to 4": NmfSvmClassifier(4),
                "PCA to 5": GridSearchCV(make_pipeline(StandardScaler(), PCA(5), SVC()), grid, cv=3),
            }.items():
                scores.setdefault(name, []).append(method.fit(*training).score(*test))
        title = f"{'whole kernels' if whole else 'with fragments'}, {3 * each} to train"
        print(f"  {title:30}", *(f"{name} {np.mean(row):.1%} ({min(row):.1%}) " for name, row in scores.items()))


def speed() -> None:
    print("Median seconds")
    random = np.random.default_rng(0)
    photos = {
        "real, 37 seeds": read_photo(SEEDS / "touching_3.jpg"),
        "simulated rice, 200": seed_photo(drawn_seeds("rice", random), Scene(200, 6), random),
        "simulated wheat, 1000": seed_photo(drawn_seeds("wheat", random), Scene(1000, 12, zoom=1.2), random),
    }
    for title, pixels in photos.items():
        times_s = side_by_side({"ours": partial(count_seeds, pixels), "watershed": partial(watershed_count, pixels)}, 3)
        print(f"  {title}, {pixels.size / 3e6:.1f} MP:", *(f"{name} {value:.3f} " for name, value in times_s.items()))
    table = make_classification(1000, 21, n_informative=8, n_classes=3, random_state=0)
    print("  tuned fit, 1000 x 21:", side_by_side({"NMF and SVM": lambda: NmfSvmClassifier().fit(*table)}, 3))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (real, composed, kinds, speed)}
    for name in sys.argv[1:] or parts:
        parts[name]()
