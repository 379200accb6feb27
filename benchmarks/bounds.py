"""Trait bounds, slopes, landmark errors and body outlines on real fish that were not examples.

Name sets to run only those: `python -m benchmarks.bounds tambaqui guppy`.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

import cv2
import numpy as np
import pandas
from scipy.ndimage import binary_erosion

from analysis.morphometry.protocol import Protocol, Trait, numbered_protocol_text, parse_protocol
from analysis.morphometry.tps import read_tps
from analysis.morphometry.traits import Floats, trait_values
from analysis.vision.landmarks.bounds import bounded_traits
from analysis.vision.landmarks.suggester import Suggester, Suggestion, make_example
from analysis.vision.outline.body import BodyOutline
from analysis.vision.outline.shape import BENT_DEG
from benchmarks.outlines import iou, mask_of
from benchmarks.timing import SHARED_DATA
from drivers.photos import Pixels, read_photo

Marked = tuple[Pixels, Floats]

FISH = SHARED_DATA / "fish"
EXAMPLES = {"tambaqui": 15, "guppy": 30, "horse-mackerel": 10, "angelfish": 9, "seabream": 5}
SEEDS = range(400, 410)
MORE_SEEDS = range(400, 440)  # the share of tambaqui to review varies much with the choice of examples


def read_set(name: str) -> list[Marked]:
    photos = [(read_photo(FISH / name / one.image), one.points) for one in read_tps(FISH / name / "landmarks.tps")]
    return [(pixels, points * (1, -1) + (0, len(pixels))) for pixels, points in photos]


def protocol_of(name: str, points_px: Floats) -> Protocol:
    """A set without one gets its widest span as body length, and a length from each landmark to the next but two."""
    if (path := FISH / name / "protocol.toml").exists():
        return parse_protocol(path.read_text(), name)
    protocol, count = parse_protocol(numbered_protocol_text(len(points_px)), name), len(points_px)
    widest = divmod(int(np.linalg.norm(points_px - points_px[:, None], axis=2).argmax()), count)
    pairs = {"BL": widest} | {f"D{first + 1}": (first, (first + 3) % count) for first in range(count)}
    traits = [Trait(name=key, points=tuple(f"point_{place + 1}" for place in pair)) for key, pair in pairs.items()]
    return Protocol(landmarks=protocol.landmarks, traits=tuple(traits))


def held_out(
    shoal: list[Marked], protocol: Protocol, count: int, seeds: range, spoil: Callable[[Marked], Pixels] = itemgetter(0)
) -> Iterator[tuple[int, Suggestion | None]]:
    """For each seed every fish once, each from `count` others."""
    examples, step = [make_example(*marked) for marked in shoal], min(len(shoal) - count, 16)
    for seed in seeds:
        order = np.random.default_rng(seed).permutation(len(shoal))
        for start in range(0, len(shoal), step):
            taught = [one for index in np.roll(order, -start - step)[:count] if (one := examples[index])]
            suggester = Suggester(taught, protocol)
            yield from ((index, suggester.suggest(spoil(shoal[index]))) for index in order[start : start + step])


def gloved(marked: Marked, rng: np.random.Generator) -> Pixels:
    """With a simulated finger of any colour over one landmark."""
    pixels, points_px = marked
    span_px = spans_px(points_px)
    centre_px = rng.choice(points_px) + rng.normal(0, 0.02 * span_px, 2)
    size_px = span_px * rng.uniform((0.08, 0.15), (0.16, 0.5))
    box = (centre_px.tolist(), size_px.tolist(), rng.uniform(0, 180))
    return cv2.ellipse(pixels.copy(), box, rng.integers(40, 230, 3).tolist(), -1)


def spans_px(points_px: Floats) -> Floats:
    return np.linalg.norm(points_px[..., None, :, :] - points_px[..., None, :], axis=-1).max((-2, -1))


def misses_percent(found_px: Floats, true_px: Floats) -> Floats:
    """Each landmark's error as a share of the widest span, for one fish or several."""
    return 100 * np.linalg.norm(found_px - true_px, axis=-1) / spans_px(true_px)[..., None]


def median_miss(found_px: Floats, true_px: Floats) -> float:
    return float(np.median(misses_percent(found_px, true_px)))


def lengths(protocol: Protocol, points_px: Floats) -> Floats:
    """(trait, fish), body length first."""
    return np.array([trait_values(protocol, trait, points_px) for trait in bounded_traits(protocol)])


def slopes(true: Floats, suggested: Floats) -> Floats:
    pairs = zip(true[1:] / true[0], suggested[1:] / suggested[0], strict=True)
    return np.round([np.polyfit(*pair, 1)[0] for pair in pairs], 2)


def report(name: str, shoal: list[Marked], protocol: Protocol, outcomes: list[tuple[int, Suggestion | None]]) -> None:
    found = [(index, one) for index, one in outcomes if one]
    true_px, found_px = np.array([shoal[index][1] for index, _ in found]), np.array([one.points_px for _, one in found])
    print(f"  {len(found)} of {len(outcomes)} found, median landmark error {median_miss(found_px, true_px):.2f}%")
    true, suggested = lengths(protocol, true_px), lengths(protocol, found_px)
    errors = 100 * np.abs(suggested - true) / true[0]
    bounds = np.array([list(one.bounds.values()) for _, one in found]).T
    passed = bounds.max(0) <= 1
    print(
        f"  bounds cover {(errors <= bounds).mean():.1%}; median {np.median(bounds):.2f}%, "
        f"{np.median(bounds) / np.median(errors):.1f} times the median error; {1 - passed.mean():.0%} need review; "
        f"{(errors.max(0) <= 1)[passed].sum()} of the {passed.sum()} others and "
        f"{(errors.max(0) <= 1).mean():.0%} of all are within 1% on every trait"
    )
    print(f"  four in five pass a tolerance of {np.quantile(bounds.max(0), 0.8):.2f}%")
    print(f"  size-free slopes: median {np.median(slopes(true, suggested)):.2f} of {slopes(true, suggested)}")
    print(f"  RMS errors {np.sqrt((errors**2).mean(1)).round(2)}")
    if masks := [read_photo(path) > 0 for path in sorted((FISH / f"{name}-masks").glob("*.png"))]:
        report_outlines([(masks[index], one.outline) for index, one in found if one.outline])
        on_masks_px = np.array([onto_edge(one.points_px, masks[index], protocol) for index, one in found])
        print(f"  slopes with the points moved onto the true masks: {slopes(true, lengths(protocol, on_masks_px))}")


def report_outlines(outlines: list[tuple[Pixels, BodyOutline]]) -> None:
    overlaps = np.array([iou(mask_of(one.polygon_px, mask), mask[..., 0]) for mask, one in outlines])
    doubtful = np.array([one.doubtful for _, one in outlines])
    print(
        f"  outlines: IoU 0.95 or more on {(overlaps >= 0.95).sum()} of {len(overlaps)}; {doubtful.sum()} doubtful; "
        f"least IoU of the others {overlaps[~doubtful].min():.3f}; "
        f"{sum(one.bend_deg > BENT_DEG for _, one in outlines)} bent"
    )


def onto_edge(points_px: Floats, mask: Pixels, protocol: Protocol) -> Floats:
    """All but the ends of the axis: what a perfect finder of edges would give."""
    edge_px = np.argwhere(mask[..., 0] ^ binary_erosion(mask[..., 0]))[:, ::-1]
    nearest_px = edge_px[np.linalg.norm(edge_px - points_px[:, None], axis=2).argmin(1)]
    return np.where([[name in protocol.axis] for name in protocol.index], points_px, nearest_px)


def report_agreement(shoal: list[Marked], protocol: Protocol) -> None:
    """If examples that share no fish agree far better than with the marks, more examples cannot close the gap."""
    thirds = [shoal[start::3] for start in range(3)]
    suggesters = [Suggester([one for marked in third if (one := make_example(*marked))]) for third in thirds]
    rows = []
    for place, third in enumerate(thirds):
        for pixels, true_px in third:
            first, second = (suggesters[place - back].suggest(pixels) for back in (1, 2))
            rows += [(true_px, first.points_px, second.points_px)] if first and second else []
    true_px, first_px, second_px = np.swapaxes(rows, 0, 1)
    true, first, second = (lengths(protocol, points_px) for points_px in (true_px, first_px, second_px))
    agreed, right = ((np.abs(first - other) / true[0]).max(0) <= 0.01 for other in (second, true))
    print(
        f"  from separate examples, points are {median_miss(first_px, second_px):.2f}% from each other "
        f"and {median_miss(first_px, true_px):.2f}% from the marks; every trait is within 1% of the other's on "
        f"{agreed.mean():.0%} of fish, and of the marks on {right.mean():.0%}"
    )


def report_repeats() -> None:
    """What people's own marks allow, on a set that has no photos but was marked several times."""
    folder, rounds = SHARED_DATA / "landmarks", defaultdict(list)
    photos = pandas.read_csv(folder / "bluegill-repeats-ids.txt")["imageID"]
    for photo, record in zip(photos, read_tps(folder / "bluegill-repeats.TPS"), strict=True):
        rounds[photo].append(record.points)
    first_px, second_px = np.swapaxes([one[:2] for one in rounds.values()], 0, 1)
    first, second = (lengths(protocol_of("bluegill", first_px[0]), one) for one in (first_px, second_px))
    print(
        f"{len(rounds)} bluegill marked twice by people: points are {median_miss(second_px, first_px):.2f}% apart; "
        f"{((np.abs(first - second) / first[0]).max(0) <= 0.01).mean():.0%} of fish are within 1% on every trait; "
        f"median size-free slope {np.median(slopes(first, second)):.2f}"
    )


if __name__ == "__main__":
    report_repeats()
    for name in sys.argv[1:] or EXAMPLES:
        shoal, count = read_set(name), EXAMPLES[name]
        protocol = protocol_of(name, shoal[0][1])
        for examples in sorted({5, count}):
            print(f"{name} from {examples}")
            seeds = MORE_SEEDS if (name, examples) == ("tambaqui", count) else SEEDS
            report(name, shoal, protocol, list(held_out(shoal, protocol, examples, seeds)))
        report_agreement(shoal, protocol)
        if name == "tambaqui":
            print(f"{name} from {count}, with a simulated finger over one landmark")
            spoil = partial(gloved, rng=np.random.default_rng(0))
            report(name, shoal, protocol, list(held_out(shoal, protocol, count, SEEDS, spoil)))
