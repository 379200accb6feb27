"""Landmarks for a new photo, from a few marked fish."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.vision.landmarks.body import Body
from analysis.vision.landmarks.examples import CUTOUT_SPAN_PX, Example, align, make_example
from analysis.vision.landmarks.geometry import Floats, as_pairs
from analysis.vision.landmarks.patches import Zoom
from analysis.vision.landmarks.pictures import Pixels, Pyramid
from analysis.vision.landmarks.search import Box, Search, tiles
from analysis.vision.landmarks.shapes import ShapeModel
from analysis.vision.landmarks.stages import Fit, Placing, Stage

__all__ = ["DOUBTFUL", "MAX_EXAMPLES", "Example", "Suggester", "Suggestion", "make_example"]

MAX_EXAMPLES = 12
DOUBTFUL = 0.5

_GLANCE = Zoom(span_px=56, side_px=24, reach_px=6, radius_px=4)
_CLOSER = (
    Zoom(span_px=104, side_px=32, reach_px=8, radius_px=5, each_example=True),
    Zoom(span_px=224, side_px=32, reach_px=7, radius_px=5, each_example=True),
    Zoom(span_px=CUTOUT_SPAN_PX, side_px=32, reach_px=7, radius_px=5, each_example=True),
)
_CANDIDATES, _SECOND_GLANCES, _FINALISTS = 24, 6, 3
_PROBABLY_A_FISH, _SURELY_A_FISH = 0.37, 0.53  # resemblances, each just above what chessboards and seeds reach
_SMALL_SHARE = 0.12  # of the photo: examples smaller than this call for a finer search
_EVEN_DOUBT = 0.01  # in spans: the doubt that gives a confidence of one half


@dataclass(frozen=True, slots=True, eq=False)
class Suggestion:
    points_px: Floats  # (landmark, 2); NaN where no example has the point
    confidence: Floats  # (landmark,), 0 to 1


class Suggester:
    """Never changes once built, so threads may share it."""

    def __init__(self, examples: Sequence[Example]) -> None:
        """One example at least, all of one protocol."""
        aligned = align(examples)
        self._model = model = ShapeModel(aligned)
        self._search = Search(aligned, model.mean[model.anchors])
        self._glance = Stage(aligned, model, _GLANCE, model.anchors)
        self._closer = [Stage(aligned, model, zoom, model.fitted) for zoom in _CLOSER]
        self._body = Body(aligned, model)
        self._tilings = (2, 4) if min(example.share_of_photo for example in examples) < _SMALL_SHARE else (2,)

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
        return self._suggestion(fits, width, height) if resemblance >= _PROBABLY_A_FISH else None

    def _fit(self, photo: Pyramid, windows: list[Box]) -> tuple[float, list[Fit]]:
        """How much the best candidate resembles the examples, and its fit at each closer zoom."""
        poses = [pose for window in windows for pose in self._search.candidates(photo, window, _CANDIDATES)]
        if not poses:
            return -1, []
        glances = self._glance.improve(photo, [Placing(pose, self._model.mean) for pose in poses])
        glances = self._glance.improve(photo, glances[:_SECOND_GLANCES])
        fits = self._closer[0].improve(photo, glances[:_FINALISTS])[:1]
        for stage in self._closer[1:]:
            fits += stage.improve(photo, fits[-1:])
        whole = self._body.resemblance(photo, fits[-1].pose, fits[-1].shape)
        # Rulers and squares share some edges with a fish, so the points that match worst tell more.
        worse_half = np.sort([fit.likeness for fit in fits])[:, : len(self._model.fitted) // 2]
        return whole + float(worse_half.mean()), fits

    def _suggestion(self, fits: list[Fit], width: int, height: int) -> Suggestion:
        model, last = self._model, fits[-1]
        count = model.known.sum()
        found_px = as_pairs(last.pose.place(last.shape[:count]))
        within_px = np.clip(found_px, 0, (width - 1, height - 1))
        nearest_fitted = np.abs(model.mean[:count, None] - model.mean[model.fitted]).argmin(1)
        points_px, confidence = np.full((len(model.known), 2), np.nan), np.zeros(len(model.known))
        points_px[model.known] = within_px
        confidence[model.known] = self._confidence(fits[0], fits[1])[nearest_fitted] * (within_px == found_px).all(1)
        return Suggestion(points_px, confidence)

    def _confidence(self, coarse: Fit, medium: Fit) -> Floats:
        """For each fitted point. The finest zoom is left out: it sees too little to notice a wrong place."""
        leeway = np.sqrt(coarse.scatter * medium.scatter) + 0.15 * self._model.variation[self._model.fitted]
        doubt = leeway * (1 - (coarse.likeness + medium.likeness) / 2)
        return 1 / (1 + (doubt / _EVEN_DOUBT) ** 2)
