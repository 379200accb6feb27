"""Aligned shapes, their principal components, and the lines that draw a shape as a fish."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.spatial import Delaunay

from analysis.breeding.growth import Ints
from analysis.morphometry.procrustes import align, align_to
from analysis.morphometry.protocol import Protocol
from analysis.morphometry.traits import Floats
from resources.messages import UserError, tr

MOST_COMPONENTS = 10
_FEWEST = 3


@dataclass(frozen=True)
class Shapes:
    """y runs down, as on a photo."""

    protocol: Protocol
    landmarks: list[str]
    rows: Ints  # the fish that have all those landmarks
    aligned: Floats  # (fish, landmark, 2), in the tangent plane
    sizes: Floats
    axes: Floats  # (component, landmark, 2)
    scores: Floats  # (fish, component)
    shares: Floats  # of the total variance

    @property
    def mean(self) -> Floats:
        return self.aligned.mean(axis=0)

    def lines(self, shape: Floats, wireframe: bool) -> Floats:
        """One path, broken by NaN: the protocol's outline bent to fit `shape`, or else a wireframe."""
        diagram = _diagram(self.protocol, self.landmarks)
        drawn = ~np.isnan(diagram[:, 0])
        if wireframe or not self.has_outline:
            pieces = list(shape[self._links()])
        else:
            warp = RBFInterpolator(diagram[drawn], shape[drawn], kernel="thin_plate_spline", smoothing=1e-9)
            pieces = [warp(np.array(line)) for line in self.protocol.outline if line]
        return np.concatenate([part for piece in pieces for part in (piece, np.full((1, 2), np.nan))])

    @property
    def has_outline(self) -> bool:
        return any(self.protocol.outline) and _spans_a_plane(_diagram(self.protocol, self.landmarks))

    def _links(self) -> Ints:
        """The protocol's distances where they join all landmarks in a net; otherwise a mesh of triangles."""
        place = {name: place for place, name in enumerate(self.landmarks)}
        pairs = [one.points for one in self.protocol.traits if one.kind == "straight" and {*one.points} <= place.keys()]
        if len(pairs) >= 2 * len(place) - 3:
            return np.array([[place[name] for name in pair] for pair in pairs])
        triangles = Delaunay(self.mean, qhull_options="QJ").simplices if len(place) > 3 else np.array([[0, 1, 2]])
        return np.unique(np.sort(triangles[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2)), axis=0)


def find_shapes(protocol: Protocol, points: Floats) -> Shapes:
    """A landmark that most marked fish lack, such as one just added, is left out rather than those fish."""
    present = ~np.isnan(points[..., 0])
    used = 2 * present.sum(axis=0) > present.any(axis=1).sum()
    landmarks = [name for name, place in protocol.index.items() if used[place]]
    alignment = align(points[:, used]) if len(landmarks) >= _FEWEST else None
    if alignment is None or len(rows := np.flatnonzero(np.isfinite(alignment.sizes))) < _FEWEST:
        raise UserError(tr("Shapes need three fish that share three landmarks or more. Mark some on the Mark page."))
    upright = _upright(alignment.mean, _diagram(protocol, landmarks))
    aligned = align_to(alignment.shapes[rows], upright).tangent
    centred = (aligned - aligned.mean(axis=0)).reshape(len(rows), -1)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    count = min(MOST_COMPONENTS, len(rows) - 1, 2 * len(landmarks) - 4)
    axes = axes.T[::-1][:count]
    axes = axes * np.sign(axes[np.arange(count), np.abs(axes).argmax(axis=1)])[:, None]
    shares = variances[::-1][:count].clip(0) / (variances.sum() or 1)
    sizes = alignment.sizes[rows]
    return Shapes(protocol, landmarks, rows, aligned, sizes, axes.reshape(count, -1, 2), centred @ axes.T, shares)


def _diagram(protocol: Protocol, landmarks: list[str]) -> Floats:
    return np.array([protocol.landmarks[protocol.index[name]].diagram or (np.nan, np.nan) for name in landmarks])


def _spans_a_plane(diagram: Floats) -> bool:
    drawn = diagram[~np.isnan(diagram[:, 0])]
    return len(drawn) >= _FEWEST and bool(np.linalg.matrix_rank(drawn - drawn[0]) == 2)


def _upright(mean: Floats, diagram: Floats) -> Floats:
    """Lying as the diagram does, or else level with its first landmark on the left."""
    if _spans_a_plane(diagram):
        drawn = ~np.isnan(diagram[:, 0])
        left, _, right = np.linalg.svd(mean[drawn].T @ (diagram[drawn] - diagram[drawn].mean(axis=0)))
        return mean @ left @ right
    x, y = np.linalg.eigh(mean.T @ mean)[1][:, -1]
    level = mean @ np.array([[x, -y], [y, x]])
    return level if level[0, 0] <= 0 else -level
