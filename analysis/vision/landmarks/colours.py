"""Whether the colours round each point are like any example's.

The fit compares edges alone, so it can settle on a glove or a label that hides a point. Their colour gives them away.
"""

import numpy as np

from analysis.vision.landmarks.examples import Aligned
from analysis.vision.landmarks.geometry import Floats, Points, Pose
from analysis.vision.landmarks.patches import Patch
from analysis.vision.landmarks.pictures import Pyramid
from analysis.vision.landmarks.shapes import ShapeModel

_PATCH = Patch(span_px=64, side_px=5)
_INSIDE_BODY = np.array([[0.3], [0.6], [0.85]])  # shares of the way from the centre to each anchor
_HUE_WEIGHT = 3.0  # against lightness, which a shadow changes too
_DARK = 20  # grey levels: a darker pixel has no colour to trust
_SAME = 0.05  # colours that differ by less are equal


class Colours:
    def __init__(self, examples: list[Aligned], model: ShapeModel) -> None:
        self._model = model
        marked = zip(examples, model.shapes, strict=False)
        self._examples = np.array([self._colours(one.picture, one.pose, shape) for one, shape in marked])

    def difference(self, photo: Pyramid, pose: Pose, shape: Points) -> Floats:
        """For each fitted point, from the example that is nearest there."""
        apart = self._colours(photo, pose, shape) - self._examples
        lightness = apart.mean(-1)
        hue = np.square(_HUE_WEIGHT * (apart - lightness[..., None])).sum(-1)
        return np.maximum(np.sqrt((hue + lightness**2).mean((2, 3))).min(0), _SAME)

    def _colours(self, picture: Pyramid, pose: Pose, shape: Points) -> Floats:
        """As logarithms over the body's own colour, which cancels the lamp's colour and the exposure."""
        model = self._model
        patches = _PATCH.cut(picture, pose, shape[model.fitted], model.turns(shape)[model.fitted])
        body = picture.sample(pose, _INSIDE_BODY * shape[model.anchors], _PATCH.span_px / 2)
        return np.log((patches.astype(np.float32) + _DARK) / (np.median(body, axis=(0, 1)) + _DARK))
