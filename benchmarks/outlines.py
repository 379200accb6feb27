"""Outlines against people's polygons, beside GrabCut from the frame, and against the simulator's truth."""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from analysis.morphometry.protocol import parse_protocol, shipped_protocol_text
from analysis.vision.outline.finding import find_outline
from analysis.vision.outline.first_guess import first_guess
from analysis.vision.outline.regions import filled, reduced
from analysis.vision.outline.shape import BENT_DEG, Floats, area, bend_deg
from benchmarks.timing import SHARED_DATA
from drivers.clock import ManualClock
from drivers.photos import Pixels, read_photo
from drivers.simulated.rig import SimulatedRig
from drivers.simulated.room import Room

Mask = NDArray[np.uint8]
T = TypeVar("T")
SIMULATED_FISH = 30


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """With the processor time in ms, which other load on the machine disturbs less than the clock's."""
    started_s = time.process_time()
    return work(), 1000 * (time.process_time() - started_s)


def mask_of(polygon: Floats | None, pixels: Pixels) -> Mask:
    mask = np.zeros(pixels.shape[:2], np.uint8)
    return mask if polygon is None else filled(np.rint(polygon).astype(np.int32), mask.shape)


def iou(found: Mask, truth: Mask) -> float:
    return float(np.count_nonzero(found & truth) / np.count_nonzero(found | truth))


def ours(pixels: Pixels) -> Mask:
    return mask_of(find_outline(pixels), pixels)


def grabcut(pixels: Pixels) -> Mask:
    """At half size, as it takes seconds a photo at full size."""
    small = reduced(pixels, 400)
    labels = np.zeros(small.shape[:2], np.uint8)
    cv2.setRNGSeed(0)
    frame = (2, 2, small.shape[1] - 4, small.shape[0] - 4)
    cv2.grabCut(small, labels, frame, np.zeros((1, 65)), np.zeros((1, 65)), 3, cv2.GC_INIT_WITH_RECT)
    return np.asarray(cv2.resize(labels & 1, pixels.shape[1::-1]), np.uint8)


def real_photos(methods: dict[str, Callable[[Pixels], Mask]]) -> None:
    folder = SHARED_DATA / "fish" / "outlines"
    rows: dict[str, list[tuple[float, float]]] = {name: [] for name in methods}
    for photo, polygons in sorted(json.loads((folder / "outlines.json").read_text()).items()):
        pixels = read_photo(folder / photo)
        truth = np.max([mask_of(np.array(polygon), pixels) for polygon in polygons], axis=0)
        for name, method in methods.items():
            found, time_ms = timed(partial(method, pixels))
            rows[name].append((iou(found, truth), time_ms))
    for name, row in rows.items():
        ious, times_ms = np.array(row).T
        print(
            f"{name}: mean IoU {ious.mean():.3f} (even photos, tuned on: {ious[1::2].mean():.3f}; "
            f"odd, held out: {ious[::2].mean():.3f}), worst {ious.min():.2f}, {np.median(times_ms):.0f} ms"
        )


def simulated(scene: str, room: Room | None) -> None:
    protocol = parse_protocol(shipped_protocol_text(), "default")
    clock = ManualClock()
    rig = SimulatedRig(clock, seed=7)
    rig.room = room
    plates = {"with the empty plate": reduced(rig.photograph(), 320), "without": None}
    rows: dict[str, list[tuple[float, ...]]] = {name: [] for name in plates}
    for _ in range(SIMULATED_FISH):
        rig.place(fish := rig.new_fish("F2"))
        clock.sleep(5.3)
        pixels, truth = rig.photograph(), rig.silhouette(fish).view(np.uint8)
        marks = np.array([rig.landmarks_px(fish)[name] for name in protocol.index])
        for name, plate in plates.items():
            polygon, time_ms = timed(partial(find_outline, pixels, plate))
            if polygon is None or (guess := first_guess(pixels, polygon, protocol)) is None:
                rows[name].append((0, 1, 1, time_ms))
                continue
            miss = np.median(np.linalg.norm(guess[0] - marks, axis=1)) / np.linalg.norm(marks[0] - marks[-1])
            rows[name].append(
                (iou(mask_of(polygon, pixels), truth), abs(area(polygon) / truth.sum() - 1), miss, time_ms)
            )
    for name, row in rows.items():
        ious, area_errors, misses, times_ms = np.array(row).T
        print(
            f"simulated, {scene}, {name}: IoU {ious.mean():.3f} (worst {ious.min():.3f}), area off by "
            f"{area_errors.mean():.1%} (worst {area_errors.max():.1%}), first guesses off by {np.median(misses):.1%} "
            f"of the length (worst fish {misses.max():.1%}), {np.median(times_ms):.0f} ms"
        )


def simulated_bends() -> None:
    rig = SimulatedRig(ManualClock(), seed=7)
    plate = rig.photograph()
    for true_deg in (-40, -30, -20, -10, 0, 10, 20, 30, 40):
        read_deg = []
        for _ in range(5):
            rig.place(rig.new_fish("F2", bend_deg=true_deg))
            polygon = find_outline(rig.photograph(), plate)
            read_deg.append(np.nan if polygon is None else bend_deg(polygon))
        flagged = sum(one > BENT_DEG for one in read_deg)
        print(f"simulated bend of {true_deg}°: read as {np.mean(read_deg):.0f}°, {flagged} of {len(read_deg)} flagged")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-grabcut", action="store_true")
    methods = {"ours": ours} if parser.parse_args().no_grabcut else {"ours": ours, "GrabCut": grabcut}
    cv2.setNumThreads(1)
    simulated("backdrop", None)
    simulated("lamps and operator", Room())
    simulated_bends()
    if SHARED_DATA.is_dir():
        real_photos(dict(methods))


if __name__ == "__main__":
    main()
