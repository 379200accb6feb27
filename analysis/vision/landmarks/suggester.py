"""Landmarks for a new photo from a few marked fish."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.vision.landmarks.examples import Example, align, cut_out, make_example, mean_shape
from analysis.vision.landmarks.geometry import Floats, Pose, as_pairs, fit_pose, square_grid
from analysis.vision.landmarks.patches import Patches
from analysis.vision.landmarks.pictures import Pixels, Pyramid
from analysis.vision.landmarks.search import Search
from analysis.vision.landmarks.shapes import ShapeModel, coordinate_rows, settle

__all__ = ["DOUBTFUL", "MAX_EXAMPLES", "Example", "Suggester", "Suggestion", "make_example"]

MAX_EXAMPLES = 12
DOUBTFUL = 0.5
S = dict(beta=20.0, n=16, keep=4, none=0.2)


@dataclass(frozen=True, slots=True, eq=False)
class Suggestion:
    points_px: Floats  # (landmark, 2); NaN where no example has the point
    confidence: Floats  # (landmark,), 0 to 1


class Suggester:
    def __init__(self, examples: Sequence[Example]) -> None:
        aligned = align(list(examples))
        self._known = np.isfinite(mean_shape(aligned))
        self._model = model = ShapeModel(np.array([one.shape[self._known] for one in aligned]))
        self._search = Search(aligned, model.body)
        every = np.arange(len(model.mean))
        self._stages = [
            Patches(aligned, model, every[model.anchors], 48, 24, 5, 3.5),
            Patches(aligned, model, every, 96, 32, 7, 5),
            Patches(aligned, model, every, 192, 32, 7, 5),
            Patches(aligned, model, every, 384, 32, 7, 5),
        ]

    def suggest(self, pixels: Pixels) -> Suggestion | None:
        """None if the photo shows no fish like the examples."""
        photo, mean = Pyramid(pixels), self._model.mean
        fits = [
            self._step(self._stages[0], photo, pose, mean)
            for pose in self._search.candidates(photo, pixels.shape[:2], S["n"])
        ]
        fits = [
            self._step(self._stages[1], photo, *fit[1:3]) for fit in sorted(fits, key=lambda fit: -fit[0])[: S["keep"]]
        ]
        score, pose, shape, sure = max(fits, key=lambda fit: fit[0])
        if score < S["none"]:
            return None
        for stage in self._stages[2:]:
            _, pose, shape, sure = self._step(stage, photo, pose, shape)
        points_px, confidence = np.full((len(self._known), 2), np.nan), np.zeros(len(self._known))
        points_px[self._known] = as_pairs(pose.place(shape))[: self._known.sum()]
        confidence[self._known] = np.clip(2 * sure[: self._known.sum()], 0, 1)
        return Suggestion(points_px, confidence)

    def _step(self, stage, photo, pose, shape):
        model, points = self._model, stage.points
        turns = model.turns(shape)[points]
        likeness = stage.likeness(stage.cut(photo, pose, shape[points], turns))
        rows = coordinate_rows(points)
        covariance = model.covariance[np.ix_(rows, rows)]
        moves, belief = settle(
            (model.mean - shape)[None, points] * stage.span_px,
            covariance * stage.span_px**2,
            turns[None],
            S["beta"] * likeness[None],
            3,
        )
        moved = as_pairs((shape - model.mean)[points] + moves[0] * turns / stage.span_px).ravel()
        placed = pose.place(model.mean + (model.covariance[:, rows] @ np.linalg.solve(covariance, moved)).view(complex))
        pose = fit_pose(model.mean, placed, pose.mirrored)
        sure = (belief[0] * likeness).sum((1, 2))
        return sure.mean(), pose, pose.undo(placed), sure
