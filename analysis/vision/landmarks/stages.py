"""One round of fitting: compare the patches at one zoom, and move all points together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.vision.landmarks.beliefs import settle
from analysis.vision.landmarks.examples import Aligned
from analysis.vision.landmarks.geometry import (
    Floats,
    Indices,
    Points,
    Pose,
    as_pairs,
    coordinate_rows,
    fit_pose,
    square_grid,
)
from analysis.vision.landmarks.patches import Templates, Zoom
from analysis.vision.landmarks.pictures import Pyramid
from analysis.vision.landmarks.shapes import ShapeModel

_EVIDENCE = 25.0  # the log-likelihood of a perfect likeness, against none


@dataclass(frozen=True, slots=True)
class Placing:
    pose: Pose
    shape: Points


@dataclass(frozen=True, slots=True)
class Fit(Placing):
    likeness: Floats  # of each of the stage's points


class Stage:
    def __init__(self, examples: list[Aligned], model: ShapeModel, zoom: Zoom, points: Indices) -> None:
        self._model, self._zoom, self._points = model, zoom, points
        patches = [
            zoom.cut(one.picture, one.pose, shape[points], model.turns(shape)[points])
            for one, shape in zip(examples, model.shapes, strict=False)
        ]
        self._templates = Templates(zoom, patches, model.present[: len(examples), points])
        rows = coordinate_rows(points)
        self._precision = np.linalg.inv(model.covariance[np.ix_(rows, rows)])
        self._to_all_points = self._precision @ model.covariance[rows]

    def improve(self, photo: Pyramid, starts: Sequence[Placing]) -> list[Fit]:
        """The most alike first."""
        mean, zoom, points = self._model.mean, self._zoom, self._points
        shapes = np.array([start.shape for start in starts])
        centres, turns = shapes[:, points], self._model.turns(shapes)[:, points]
        patches = (zoom.cut(photo, start.pose, centres[row], turns[row]) for row, start in enumerate(starts))
        maps = np.array([self._templates.likeness(one) for one in patches])
        expected_px = (mean[points] - centres) * zoom.span_px
        belief = settle(expected_px, self._precision / zoom.span_px**2, turns, _EVIDENCE * maps)

        grid = square_grid(maps.shape[-1]) / zoom.span_px
        steps = (grid * belief).sum((-2, -1))
        moves = as_pairs(centres + steps * turns - mean[points]).reshape(len(starts), -1)
        shapes = mean + (moves @ self._to_all_points).view(complex)
        likeness = (maps * belief).sum((-2, -1))

        fits = []
        for row, start in enumerate(starts):
            points_px = start.pose.place(shapes[row])
            pose = fit_pose(mean, points_px, start.pose.mirrored)
            fits.append(Fit(pose, pose.undo(points_px), likeness[row]))
        return sorted(fits, key=lambda fit: -fit.likeness.mean())
