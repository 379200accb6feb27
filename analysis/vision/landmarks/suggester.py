"""Landmarks for a new photo, from a few marked fish."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import chain
from operator import itemgetter

import numpy as np

from analysis.morphometry.protocol import Protocol
from analysis.vision.landmarks.body import Body
from analysis.vision.landmarks.bounds import WIDEST_BOUND, ErrorModel, bounded_traits
from analysis.vision.landmarks.examples import Aligned, Example, align, make_example
from analysis.vision.landmarks.fitting import Fitter, Found
from analysis.vision.landmarks.geometry import Floats, Points, as_pairs, widest_span
from analysis.vision.landmarks.pictures import Pixels, Pyramid
from analysis.vision.landmarks.search import Box, Search, tiles
from analysis.vision.landmarks.shapes import CLOSELY_COMPARED
from analysis.vision.landmarks.stages import Fit
from analysis.vision.outline.body import BodyOutline, BodyTracer
from resources.messages import Progress, no_progress

__all__ = ["DOUBTFUL", "MAX_EXAMPLES", "Example", "Suggester", "Suggestion", "make_example"]

MAX_EXAMPLES = 2000
DOUBTFUL = 0.5

_CANDIDATES = 24
_FOLDS, _FOLDS_SENT = 5, 3
_MOST_CHECKED, _MOST_IN_A_FOLD = 60, 40
_PROBABLY_A_FISH, _SURELY_A_FISH = 0.41, 0.58  # resemblances, each just above what chessboards and seeds reach
_SMALL_SHARE = 0.12  # of the photo: examples smaller than this call for a finer search
_EVEN_DOUBT = 0.001  # in spans: the doubt that gives a confidence of one half


@dataclass(frozen=True, slots=True, eq=False)
class Suggestion:
    points_px: Floats  # (landmark, 2); NaN where no example has the point
    confidence: Floats  # (landmark,), 0 to 1
    bounds: dict[str, float]  # by length trait: the half-width of its 95% interval, in % of body length
    largest_bound: float  # of the traits or, in a protocol with none, of the landmarks' places
    outline: BodyOutline | None

    def scaled(self, factor: float) -> "Suggestion":
        """The same in the picture enlarged by `factor`."""
        outline = self.outline and self.outline.scaled(factor)
        return replace(self, points_px=(self.points_px + 0.5) * factor - 0.5, outline=outline)


class Suggester:
    """Never changes once built, so threads may share it."""

    def __init__(
        self,
        examples: Sequence[Example],
        protocol: Protocol | None = None,
        progress: Progress = no_progress,
        helper: Executor | None = None,
    ) -> None:
        """One example at least. Without their protocol there are no bounds, no outline and no points by rule.

        `helper` is another process, which takes over part of the checking.
        """
        aligned = align(examples)
        self._protocol = protocol
        marked = ((one.picture, one.example.points_px) for one in aligned[:CLOSELY_COMPARED])
        self.tracer = BodyTracer(protocol, marked) if protocol else None
        folds = [(*fold, protocol, self.tracer) for fold in _folds(aligned)] if protocol else []
        sent = [helper.submit(_cross_validate, *fold, no_progress) for fold in folds[:_FOLDS_SENT]] if helper else []
        self._fitter = Fitter(aligned, protocol, self.tracer, progress)
        model = self._fitter.model
        self._search = Search(aligned[:CLOSELY_COMPARED], model.mean[model.anchors])
        self._body = Body(aligned[:CLOSELY_COMPARED], model)
        own = [_cross_validate(*fold, progress) for fold in folds[len(sent) :]]
        checks = list(chain(*(job.result() for job in sent), *own))
        self._errors = ErrorModel(protocol, checks) if protocol and checks else None
        self.share_of_photo = min(example.share_of_photo for example in examples)  # of the smallest fish
        self._tilings = (2, 4) if self.share_of_photo < _SMALL_SHARE else (2,)

    def suggest(self, pixels: Pixels) -> Suggestion | None:
        """None if the photo shows no fish like the examples."""
        photo = Pyramid(pixels)
        height, width = pixels.shape[:2]
        resemblance, fits = self._fit(photo, tiles(height, width, 1))
        for count in self._tilings:
            if resemblance >= _SURELY_A_FISH:
                break
            # A small blur resembles many things, so a small fish has to be a clear one.
            small = self._fit(photo, tiles(height, width, count))
            if small[0] >= _SURELY_A_FISH:
                resemblance, fits = small
        if resemblance < _PROBABLY_A_FISH:
            return None
        return self._suggestion(self._fitter.finish(photo, fits), width, height)

    def _fit(self, photo: Pyramid, windows: list[Box]) -> tuple[float, list[Fit]]:
        """How much the best candidate resembles the examples, and its fit at each closer zoom."""
        poses = [pose for window in windows for pose in self._search.candidates(photo, window, _CANDIDATES)]
        if not poses:
            return -1, []
        best: tuple[float, list[Fit]] = -1, []
        for fits in self._fitter.approach(photo, poses):
            best = max(best, (self._resemblance(photo, fits), fits), key=itemgetter(0))
            if best[0] >= _SURELY_A_FISH:
                break
        return best

    def _resemblance(self, photo: Pyramid, fits: list[Fit]) -> float:
        whole = self._body.resemblance(photo, fits[-1].pose, fits[-1].shape)
        # Rulers and squares share some edges with a fish, so the points that match worst tell more.
        worse_half = np.sort([fit.likeness for fit in fits])[:, : len(self._fitter.model.fitted) // 2]
        return whole + float(worse_half.mean())

    def _suggestion(self, found: Found, width: int, height: int) -> Suggestion:
        found_px = as_pairs(found.points_px)
        points_px = np.clip(found_px, 0, (width - 1, height - 1))
        doubt = np.sqrt(np.mean(np.abs(found.wobble_px) ** 2, axis=0)) / widest_span(found.points_px) * found.mismatch
        confidence = np.where((points_px == found_px).all(1), 1 / (1 + (doubt / _EVEN_DOUBT) ** 2), 0)
        names = [trait.name for trait in bounded_traits(self._protocol)] if self._protocol else []
        # The checks say nothing of a fish that reaches past the photo's edge.
        cut_off = np.nanmax(np.abs(points_px - found_px)) > 2
        bounds = self._errors.bounds(found) if self._errors and not cut_off else np.full(len(names) or 1, WIDEST_BOUND)
        bounds = np.fmin(bounds, WIDEST_BOUND).round(3).tolist()
        outline = found.outline
        if outline and (cut_off or (self._errors and self._errors.hides_a_point(found))):
            outline = replace(outline, doubtful=True)
        return Suggestion(points_px, confidence, dict(zip(names, bounds, strict=False)), max(bounds), outline)


def _folds(examples: list[Aligned]) -> list[tuple[list[Aligned], list[Aligned]]]:
    """Examples to learn from, each with the fish marked by hand that are left out of them."""
    checked = [one for one in examples if one.example.by_hand][:_MOST_CHECKED] if len(examples) > 1 else []
    left_out = [checked[fold::_FOLDS] for fold in range(min(_FOLDS, len(checked)))]
    return [([one for one in examples if one not in fold][:_MOST_IN_A_FOLD], fold) for fold in left_out]


def _cross_validate(
    taught: list[Aligned],
    left_out: list[Aligned],
    protocol: Protocol | None,
    tracer: BodyTracer | None,
    progress: Progress,
) -> list[tuple[Found, Points]]:
    ruled = protocol and any(one.rule for one in protocol.landmarks)
    fitter = Fitter(taught, protocol, tracer if ruled else None, progress)  # an outline moves only ruled points
    return [
        (fitter.finish(one.picture, next(fitter.approach(one.picture, [one.pose]))), one.example.points_px)
        for one in left_out
    ]
