"""From a fish's rough place in a photo to its landmarks."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from analysis.morphometry.protocol import Protocol
from analysis.vision.landmarks.colours import Colours
from analysis.vision.landmarks.examples import Aligned
from analysis.vision.landmarks.geometry import Floats, Points, Pose
from analysis.vision.landmarks.patches import Zoom
from analysis.vision.landmarks.pictures import Pyramid
from analysis.vision.landmarks.refining import Refiner
from analysis.vision.landmarks.shapes import CLOSELY_COMPARED, ShapeModel
from analysis.vision.landmarks.stages import Fit, Placing, Stage
from analysis.vision.outline.body import BodyOutline, BodyTracer
from analysis.vision.outline.rules import placed_by_rule
from resources.messages import Progress

_GLANCE = Zoom(span_px=56, side_px=24, reach_px=6, radius_px=4)
_COARSE = Zoom(span_px=104, side_px=32, reach_px=8, radius_px=5, each_example=True)
_CLOSE = Zoom(span_px=224, side_px=32, reach_px=7, radius_px=5, each_example=True)
_FINALISTS = 5
_COLOURED_EXAMPLES = 40


@dataclass(frozen=True, slots=True, eq=False)
class Found:
    points_px: Points  # (landmark,), NaN where no example has the point
    wobble_px: Points  # (draw, landmark): random steps to places that would fit about as well
    mismatch: Floats  # (landmark,): how unlike the examples' its edges and colours are
    outline: BodyOutline | None


class Fitter:
    def __init__(
        self, examples: list[Aligned], protocol: Protocol | None, tracer: BodyTracer | None, progress: Progress
    ) -> None:
        self.model = model = ShapeModel(examples)
        self._protocol, self._tracer = protocol, tracer
        self._glance = Stage(examples[:CLOSELY_COMPARED], model, _GLANCE, model.anchors)
        self._coarse = Stage(examples[:CLOSELY_COMPARED], model, _COARSE, model.fitted)
        self._close = Stage(examples[:CLOSELY_COMPARED], model, _CLOSE, model.fitted)
        self._colours = Colours(examples[:_COLOURED_EXAMPLES], model)
        self._refiner = Refiner(examples, model, progress)

    def approach(self, photo: Pyramid, poses: list[Pose]) -> Iterator[list[Fit]]:
        """The best of these candidates, the likeliest first, each as fitted coarsely and then closely."""
        glances = self._glance.improve(photo, [Placing(pose, self.model.mean) for pose in poses])
        glances = self._glance.improve(photo, glances[:_FINALISTS])
        for coarse in self._coarse.improve(photo, glances):
            yield [coarse, *self._close.improve(photo, [coarse])]

    def finish(self, photo: Pyramid, fits: list[Fit]) -> Found:
        model, close = self.model, fits[-1]
        count = model.known.sum()
        shapes = self._refiner.refine(photo, close.pose, close.shape)
        places_px = np.full((len(shapes), len(model.known)), complex(np.nan, np.nan))
        places_px[:, model.known] = close.pose.place(shapes[:, :count])
        points_px, wobble_px = places_px[0], places_px[1:] - places_px[0]
        mismatch = np.full(len(model.known), np.nan)
        nearest_fitted = np.abs(model.mean[:count, None] - model.mean[model.fitted]).argmin(1)
        edges = 1 - np.mean([fit.likeness for fit in fits], axis=0)
        colours = self._colours.difference(photo, close.pose, shapes[0])
        mismatch[model.known] = (edges * np.sqrt(colours))[nearest_fitted]
        outline = self._tracer.trace(photo, points_px) if self._tracer else None
        if self._protocol and outline:
            points_px = placed_by_rule(self._protocol, outline, points_px)
        return Found(points_px, wobble_px, mismatch, outline)
