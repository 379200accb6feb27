"""The count of one photo. Each photo trains its own classifier, so its count is the same in any company."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.classifiers.nmf_svm import NmfSvmClassifier
from analysis.seeds.composing import SEEDS_IN, Kind, composed_features
from analysis.seeds.cutting import LEAST_PART_PX, cut_apart
from analysis.seeds.segmenting import segment
from analysis.seeds.shapes import RADIUS_PX, Blob, find_blobs, shape_features
from resources.messages import UserError, tr

MAX_PIECES = 20_000
TRAINING_CLUMPS = {Kind.SINGLE: 100, Kind.PAIR: 60, Kind.LINE: 30, Kind.RING: 30, Kind.LARGER: 30}
PLAIN_BAYS_PX = (0.45 * RADIUS_PX, 0.2 * RADIUS_PX)
# Areas, in whole seeds:
DEBRIS = 0.12
FRAGMENT = 0.75
LARGEST_HOLLOW_SINGLE = 1.2
LARGEST_SINGLE = 1.6
LEAST_FOREIGN = 3.5


@dataclass(frozen=True)
class Piece:
    outline_px: np.ndarray  # (points, 2), in the photo
    seeds: int  # 0 for something that is no seed, such as a coin or a label
    size: float  # its area in whole seeds
    at_edge: bool
    by_area: bool  # a heap without necks, whose count is an estimate

    @property
    def fragment(self) -> bool:
        return self.seeds == 1 and self.size < FRAGMENT and not self.at_edge


@dataclass(frozen=True)
class Count:
    pieces: list[Piece]
    seed_width_px: float

    @property
    def seeds(self) -> int:
        """Fragments and seeds cut by the edge count as one each."""
        return sum(piece.seeds for piece in self.pieces)

    @property
    def fragments(self) -> int:
        return sum(piece.fragment for piece in self.pieces)

    @property
    def at_edge(self) -> int:
        return sum(piece.seeds for piece in self.pieces if piece.at_edge)

    @property
    def estimated(self) -> int:
        return sum(piece.seeds for piece in self.pieces if piece.by_area)

    @property
    def foreign(self) -> int:
        return sum(not piece.seeds for piece in self.pieces)

    @property
    def whole_seeds(self) -> float:
        """With each fragment as the share of a seed that its area is."""
        return sum(piece.size if piece.fragment else piece.seeds for piece in self.pieces)


def count_seeds(pixels: np.ndarray, name: str = "", random_seed: int = 0) -> Count:
    """`pixels` is (height, width, 3); `name` is for messages."""
    found = segment(pixels)
    blobs = find_blobs(found.mask, LEAST_PART_PX / 2)
    if sum(1 + len(blob.holes) for blob in blobs) > MAX_PIECES:
        raise UserError(
            tr(
                "{name} shows over {limit} specks, seeds and gaps. Photograph fewer seeds on a plain background."
            ).format(name=name, limit=MAX_PIECES)
        )
    parts = [part for blob in blobs for part in cut_apart(blob)]
    if not any(_is_plain(part) and part.area_px > RADIUS_PX**2 for part in parts):
        # Without one single there is nothing to learn from, so wider necks must yield some.
        parts = [part for blob in parts for part in cut_apart(blob, daring=2)]
    if not parts:
        return Count([], 0)
    mask_size = np.array(found.mask.shape[::-1])
    areas_px = np.array([part.area_px for part in parts])
    at_edge = np.array([part.edge_shares(found.mask.shape).any() for part in parts])
    single, whole_px = _plain_singles(parts, areas_px, at_edge)
    sizes = areas_px / whole_px
    foreign = np.array([_is_foreign(part, size) for part, size in zip(parts, sizes, strict=True)])
    foreign[at_edge] |= np.array([parts[at].is_surround(found.mask.shape) for at in np.flatnonzero(at_edge)], bool)
    kinds = np.full(len(parts), Kind.SINGLE)
    doubtful = np.flatnonzero(~single & ~foreign & (sizes > FRAGMENT))
    if len(doubtful):
        singles = [parts[at] for at in np.flatnonzero(single)]
        training = composed_features(singles, TRAINING_CLUMPS, np.random.default_rng(random_seed))
        classifier = NmfSvmClassifier(random_state=random_seed).fit(*training)
        kinds[doubtful] = classifier.predict([shape_features(parts[at]) for at in doubtful])

    by_area = areas_px / areas_px[single].mean()
    # Far from its training data an SVM says anything, so the area bounds its answer both ways.
    heap = ~foreign & ((kinds == Kind.LARGER) | (sizes > SEEDS_IN[Kind.LARGER]))
    room = (sizes // (0.85 * min(FRAGMENT, np.quantile(sizes[single], 0.05)))).clip(1)
    seeds = np.where(heap, by_area.round().clip(1), np.minimum([SEEDS_IN[kind] for kind in kinds], room)) * ~foreign
    zoom = np.array(pixels.shape[1::-1]) / mask_size
    pieces = [
        Piece(
            (parts[at].outline + 0.5) * zoom - 0.5, int(seeds[at]), float(sizes[at]), bool(at_edge[at]), bool(heap[at])
        )
        for at in np.flatnonzero(sizes > DEBRIS)
    ]
    return Count(pieces, 2 * found.radius_px)


def thousand_grain_weight_g(mass_g: float, seeds: float) -> float:
    return 1000 * mass_g / seeds


def _plain_singles(parts: Sequence[Blob], areas_px: np.ndarray, at_edge: np.ndarray) -> tuple[np.ndarray, float]:
    """Which parts are beyond doubt one seed or fragment, and the area of a whole seed. Some part always is."""
    deepest_px = np.array([part.bays_px[0] for part in parts])
    plain = np.array([_is_plain(part) for part in parts])
    single = np.ones(len(parts), bool)
    for wanted in ((areas_px > RADIUS_PX**2) & (areas_px < 40 * RADIUS_PX**2), plain, ~at_edge):
        if (single & wanted).any():
            single &= wanted
    # The upper middle, since fragments pull the median down.
    whole_px = float(np.quantile(areas_px[single], 0.65, method="lower"))
    largest = np.where(deepest_px < PLAIN_BAYS_PX[1], LARGEST_SINGLE, LARGEST_HOLLOW_SINGLE)
    return single & (areas_px < largest * whole_px) & (areas_px > DEBRIS * whole_px), whole_px


def _is_plain(part: Blob) -> bool:
    """One bay may be a hilum or a break; a second is more likely a neighbour."""
    return not part.holes and bool((part.bays_px[:2] < PLAIN_BAYS_PX).all())


def _is_foreign(part: Blob, size: float) -> bool:
    """A heap of n seeds has some 3√n notches round it; a coin, a label or the table round a sheet has hardly any."""
    return size > LEAST_FOREIGN and len(part.notches) < 0.8 * size**0.5
