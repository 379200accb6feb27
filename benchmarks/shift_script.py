"""Writing a recorded shift from cut-outs of real fish, for `benchmarks.real_shifts`."""

import argparse
import copy
import csv
import json
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from analysis.morphometry.tps import read_tps
from benchmarks.timing import SHARED_DATA
from drivers.photos import Pixels, encode_jpeg, read_photo

FISH = SHARED_DATA / "fish"
sys.path.append(str(SHARED_DATA.parent / "tools"))
tool: Any = import_module("shift")

CLEAN_FISH, FAULT_FISH = 12, 6
AT = 3  # the fish that a fault strikes
LAG_S = 6.0
USUAL_G = {"guppy": 40, "outlines": 300}


def tambaqui(first: int, count: int) -> Iterator[tuple[Pixels, Any, float]]:
    with (FISH / "tambaqui/weights.csv").open() as file:
        rows = list(csv.DictReader(file))[1:]  # the first is cut off by its frame
    for row in rows[first : first + count]:
        body = read_photo(FISH / f"tambaqui-masks/{row['id']}.png")[..., 0] > 0
        yield read_photo(FISH / f"tambaqui/{row['id']}.jpg"), body, float(row["mass_g"])


def guppy(first: int, count: int) -> Iterator[tuple[Pixels, Any]]:
    for record in read_tps(FISH / "guppy/landmarks.tps")[first : first + count]:
        photo = read_photo(FISH / "guppy" / str(record.image))
        small = cv2.resize(photo, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        points = (np.array(record.points) * (1, -1) + (0, len(photo))) / 2
        body = cv2.fillPoly(np.zeros(small.shape[:2], np.uint8), [points.astype(np.int32)], (1,))
        labels = np.where(cv2.dilate(body, np.ones((41, 161), np.uint8)), cv2.GC_PR_BGD, cv2.GC_BGD).astype(np.uint8)
        labels[body > 0] = cv2.GC_FGD
        cv2.setRNGSeed(0)
        cv2.grabCut(small, labels, (0, 0, 1, 1), np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK)
        parts = cv2.connectedComponents(labels & 1)[1]
        fish = (parts == parts[body > 0][0]).astype(np.float32)
        yield photo, cv2.resize(fish, photo.shape[1::-1]) > 0.5


def outlines(first: int, count: int) -> Iterator[tuple[Pixels, Any]]:
    for name, polygons in list(json.loads((FISH / "outlines/outlines.json").read_bytes()).items())[first:][:count]:
        photo = read_photo(FISH / "outlines" / name)
        yield photo, cv2.fillPoly(np.zeros(photo.shape[:2], np.uint8), [np.array(one) for one in polygons], (1,)) > 0


@dataclass
class Truth:
    laid_s: float
    mass_g: float
    lifted_s: float = 0.0
    tag: str = ""
    tag_in_time: bool = True
    needs_flag: bool = False


class Script(tool.Shift):
    """A shift that stores each picture once, can go wrong, and keeps the truth."""

    def __init__(self, folder: Path, name: str, options: argparse.Namespace) -> None:
        rng, real = np.random.default_rng(options.seed), name == "tambaqui"
        fishes = list(tambaqui(options.first, CLEAN_FISH) if real else tambaqui(0, 1))
        super().__init__(folder, fishes, rng)
        if real:
            again = fishes[AT][0], tool.with_fins(*fishes[AT][:2])
        else:
            cutouts = [self._sized(*one) for one in CUTOUTS[name](options.first, CLEAN_FISH)]
            self.plates, again = [self._laid(*one) for one in cutouts], cutouts[AT]
            sizes = np.array([mask.sum() ** 1.5 for _, mask in cutouts])
            self.grams = [round(size / sizes.mean() * USUAL_G[name] * rng.normal(1, 0.05)) for size in sizes]
        self.plates.append(self._laid(*again))  # the last is fish AT, laid another way
        self.store, self.stay_s, self.gap_s = folder, options.stay, options.gap
        self.key_at = options.key_at
        self.noise = [rng.normal(0, 1.5, self.tray.shape).round().astype(np.int16) for _ in range(3)]
        self.truths: dict[int, Truth] = {}
        self.camera, self.look, self.has_scale, self.step_g = "live", "colour", True, 1.0
        self.line: Callable[[float], str] = lambda grams: f"wn{grams / 1000:07.3f}kg\r\n"
        self.earlier: dict[str, float] = {}  # last month's grams by tag

    def _sized(self, photo: Any, mask: Any) -> tuple[Any, Any]:
        zoom = self.rng.uniform(750, 900) / max(cv2.boundingRect(mask.astype(np.uint8))[2:])
        photo, mask = (cv2.resize(part, None, fx=zoom, fy=zoom) for part in (photo, mask.astype(np.float32)))
        return photo, mask > 0.5

    def fresh(self, folder: Path) -> "Script":
        script = copy.copy(self)
        script.folder, script.events, script.truths, script.grams = folder, [], {}, list(self.grams)
        script.rng = np.random.default_rng(0)
        folder.mkdir()
        return script

    def picture(self, index: int | None, hand: bool, step: int) -> str:
        step %= 4 if hand else 3
        name = f"{index}-{hand}-{step}-{self.look}.jpg"
        if not (self.store / name).exists():
            frame = (self.tray if index is None else self.plates[index]).copy()
            if hand:
                cv2.line(frame, (900, 1100), (660 + 25 * step, 480 + 40 * step), (190, 110, 40), 170)
            frame = np.clip(frame + self.noise[step % 3], 0, 255).astype(np.uint8)
            if self.look == "grey":
                frame = np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), np.uint8)
            if self.look == "small":
                frame = np.asarray(cv2.resize(frame, (960, 720), interpolation=cv2.INTER_AREA), np.uint8)
            (self.store / name).write_bytes(encode_jpeg(frame))
        if not (self.folder / name).exists():
            os.link(self.store / name, self.folder / name)
        return name

    def hold(self, seconds: float, index: int | None = None, hand: bool = False, weighed: bool = True) -> None:
        for step in range(round(seconds / tool.STEP_S)):
            self.time_s += tool.STEP_S
            if self.camera == "live":
                self.add(frame=self.picture(index, hand, step))
            if weighed and self.has_scale:
                fish_g = 0 if index is None else self.grams[AT if index < 0 else index]
                self.add(scale=self.line(self.water_g + fish_g + hand * round(self.rng.uniform(10, 60))))

    def lay(self, index: int, hand_s: float = 0.5, weighed: bool = True, tag: str = "") -> None:
        self.truths[index] = Truth(self.time_s, self.grams[index], tag=tag)
        if tag:
            self.add(tag=f"{tag}\r\n")
        self.hold(hand_s, index, hand=True, weighed=weighed)

    def stay(self, index: int) -> None:
        """The technician's usual work with this rig. With a live camera and a scale, that is one key a shift."""
        if self.camera == "folder":
            self.hold(1.5, index)
            self.add(file=self.picture(index, False, 0))
            self.hold(0.5, index)
            self.add(key="save")
        elif not self.has_scale:
            self.hold(2, index)
            self.add(typed_g=self.grams[index], typed_for_s=1)
        self.hold(self.stay_s, index)
        if index == self.key_at and self.camera == "live" and self.has_scale:
            self.add(key="save")
            self.hold(2, index)

    def lift(self, index: int, water_g: float = 0, gap_s: float | None = None) -> None:
        self.hold(0.4, index, hand=True)
        self.truths[index].lifted_s = self.time_s
        self.water_g += water_g
        self.hold(self.gap_s if gap_s is None else gap_s)

    def usual(self, first: int = 0, end: int = FAULT_FISH, water_g: float = 0, tags: bool = False) -> None:
        if not self.events:
            self.hold(4)
        for index in range(first, end):
            self.lay(index, tag=tag_of(index) if tags else "")
            self.stay(index)
            self.lift(index, water_g)

    def resize(self, index: int, mass_g: float) -> None:
        """All fish change in proportion, so that this one weighs `mass_g`."""
        self.grams = [round(each * mass_g / self.grams[index] / self.step_g) * self.step_g for each in self.grams]

    def as_fry(self, mass_g: float) -> None:
        self.step_g, self.line = 0.1, lambda grams: f"wn{grams / 1000:07.4f}kg\r\n"
        self.resize(AT, mass_g)

    def delay_frames(self, lag_s: Callable[[float], float]) -> None:
        self.hold(LAG_S)
        frames = [event for event in self.events if "frame" in event]
        names = [event["frame"] for event in frames]
        for place, event in enumerate(frames):
            source = place - round(lag_s(event["t"]) / tool.STEP_S)
            event["frame"] = names[source if source >= 0 else source % 3]


def tag_of(index: int) -> str:
    return f"9991234567890{index:02}"


CUTOUTS = {"guppy": guppy, "outlines": outlines}
