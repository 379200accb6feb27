"""The picture checks on photos of real fish, cut out and pasted on backdrops, under noise and changing exposure."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from analysis.vision.outline.finding import find_outline
from app.station.checks import Checks
from app.station.scene import Scene
from app.station.states import State
from benchmarks.timing import SHARED_DATA
from drivers.camera.base import Frame
from drivers.photos import Pixels, read_photo
from drivers.simulated.optics import HEIGHT_PX, WIDTH_PX, Optics
from drivers.simulated.props import Hand
from drivers.simulated.room import Room

FISH = SHARED_DATA / "fish"
BACKDROPS = {"white": (225, 225, 225), "black": (22, 22, 22), "grey": (140, 140, 140), "blue": (190, 130, 60)}
LENGTH_PX = 950
MASS_G = 300.0
OPTICS = Optics(0)


@dataclass
class Cutout:
    pixels: Pixels
    outline: np.ndarray

    def paste(self, canvas: Pixels, centre_px: tuple[float, float], turn_deg: float) -> None:
        middle = self.outline.mean(axis=0)
        warp = cv2.getRotationMatrix2D(middle.tolist(), turn_deg, LENGTH_PX / np.ptp(self.outline, axis=0).max())
        warp[:, 2] += centre_px - middle
        outline = np.rint(self.outline @ warp[:, :2].T + warp[:, 2]).astype(np.int32)
        cover = cv2.fillPoly(np.zeros(canvas.shape[:2], np.uint8), [outline], 1)
        cv2.copyTo(cv2.warpAffine(self.pixels, warp, (WIDTH_PX, HEIGHT_PX)), cover, canvas)

    @property
    def depth_px(self) -> float:
        return LENGTH_PX * np.ptp(self.outline, axis=0).min() / np.ptp(self.outline, axis=0).max()


def many_species() -> Iterator[Cutout]:
    for name, polygons in json.loads((FISH / "outlines" / "outlines.json").read_text()).items():
        yield Cutout(read_photo(FISH / "outlines" / name), np.array(max(polygons, key=len), float))


def one_species(name: str) -> Iterator[Cutout]:
    for path in sorted((FISH / name).glob("*.[jJ][pP]*"))[:8]:
        if (outline := find_outline(pixels := read_photo(path))) is not None:
            yield Cutout(pixels, np.asarray(outline, float))


def judge(checks: Checks, cutout: Cutout, backdrop: str, case: str, rng: np.random.Generator) -> State | None:
    """A fish alone is then remembered, as if the key had been pressed."""

    def behind(at_s: float) -> Pixels:
        return (
            Room().picture(at_s)
            if backdrop == "room"
            else np.full((HEIGHT_PX, WIDTH_PX, 3), BACKDROPS[backdrop], np.uint8)
        )

    def frame(pixels: Pixels, at_s: float, gains: np.ndarray) -> Frame:
        # Noise in blotches, as after a camera's compression, which averaging does not remove.
        noise = cv2.resize(rng.integers(0, 11, (384, 512, 3), np.uint8), (WIDTH_PX, HEIGHT_PX))
        return Frame(cv2.add(cv2.transform(pixels, np.diag(gains)), noise), at_s)

    start_s, turn_deg = rng.uniform(0, 100), rng.normal(0, 10)
    scene = Scene(frame(behind(start_s), 0, np.ones(3)))
    scene.learn_empty_plate()
    other_px = (1000 + rng.normal(0, 120), 620 + cutout.depth_px * rng.uniform(0.5, 0.8))
    other_deg, glove = turn_deg + rng.choice([0, 180]) + rng.normal(0, 6), tuple(rng.integers(20, 236, 3).tolist())
    gains = rng.uniform(0.8, 1.2) * rng.uniform(0.96, 1.04, 3)
    for at_s in (3.0, 3.4):
        picture = behind(start_s + at_s)
        if case == "hand":
            Hand((0, -35), glove=glove).draw(picture, OPTICS)
        if case == "pair":
            cutout.paste(picture, other_px, other_deg)
        cutout.paste(picture, (1000, 620), turn_deg)
        scene.update(frame(picture, at_s, gains))
    seen = scene.sighting()
    if seen is None or not scene.things:
        return State.UNSEEN if seen else State.WAITING_FOR_PICTURE
    mass_g = MASS_G * (cutout.depth_px / 300) ** 2 * (2 if case == "pair" else 1)
    doubt = checks.doubt(scene, seen, mass_g)
    if case == "alone":
        checks.remember(seen, mass_g, doubt)
    return doubt


def report(title: str, results: dict[str, Counter]) -> None:
    shares = (f"{case} {doubts[None]}/{doubts.total()}" for case, doubts in results.items())
    held_up = {doubt.name: count for doubt, count in results["alone"].items() if doubt}
    print(f"{title}: saved with no key: {', '.join(shares)}; lone fish held up by {held_up}")


def main() -> None:
    rng, backdrops = np.random.default_rng(0), [*BACKDROPS, "room"]
    results: dict[str, Counter] = {case: Counter() for case in ("first", "first pair", "alone", "hand", "pair")}
    for number, cutout in enumerate(many_species()):
        backdrop, checks = backdrops[number % len(backdrops)], Checks()
        results["first pair"][judge(checks, cutout, backdrop, "pair", rng)] += 1
        results["first"][judge(checks, cutout, backdrop, "alone", rng)] += 1
        for case in ("hand", "pair", "alone"):
            results[case][judge(checks, cutout, backdrop, case, rng)] += 1
    report("many species, each new and then known", results)
    for species in ("croaker", "seabream", "horse-mackerel"):
        cutouts, results = list(one_species(species)), {case: Counter() for case in ("alone", "hand", "pair")}
        for backdrop in backdrops:
            checks = Checks()
            for cutout in cutouts:
                for case, doubts in results.items():
                    doubts[judge(checks, cutout, backdrop, case, rng)] += 1
        report(f"{species}, one after another", results)
