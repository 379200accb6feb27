"""Where the points may lie, given the examples: a mean shape and a Gaussian around it. Lengths are in spans."""

import cv2
import numpy as np

from analysis.vision.landmarks.examples import Aligned, landmark_shapes
from analysis.vision.landmarks.geometry import Floats, Indices, Points, as_pairs, coordinate_rows, square_grid
from analysis.vision.landmarks.pictures import edge_directions

CLOSELY_COMPARED = 12  # so many examples find the fish; all of them place its points
_ANCHORS = 16
_MOST_FITTED = 80
_STEADIEST = 0.003
_FIXED_SHARE_SD = 0.004
_TURNING_RADIUS, _NEIGHBOUR_RADIUS = 0.15, 0.25
_THINNEST_FLANK = 0.04


class ShapeModel:
    """The landmarks, followed by anchors: points round the body that hold it in place whatever the protocol marks."""

    def __init__(self, examples: list[Aligned]) -> None:
        shapes = landmark_shapes(examples)
        self.known = np.isfinite(shapes).sum(0) > 0
        landmarks = shapes[:, self.known]
        mean = np.nanmean(landmarks, axis=0)
        self.mean = np.concatenate([mean, _anchors(np.concatenate([mean, _flanks(examples[:CLOSELY_COMPARED], mean)]))])
        self.anchors = np.arange(len(mean), len(self.mean))
        self.fitted = np.concatenate([_far_apart(mean, _MOST_FITTED), self.anchors])
        self.present = np.pad(np.isfinite(landmarks), ((0, 0), (0, _ANCHORS)), constant_values=True)

        whole, local = _general_covariances(self.mean)
        general = whole + local
        self.shapes = np.array([self._completed(shape, general) for shape in landmarks])
        moves = (self.shapes - self.mean) / np.sqrt(max(len(examples) - 1, 1))
        coordinates = as_pairs(moves).reshape(len(examples), -1)
        # The mean of a few fish is itself uncertain.
        self.covariance = general * (1 + 2 / len(examples)) + coordinates.T @ coordinates
        # For the last step. The more examples, the more they are trusted over what any fish may do.
        steady = as_pairs(_steadied(moves, self.mean, len(mean))).reshape(len(examples), -1)
        seen = steady.T @ steady
        leeway = np.clip(12 / len(examples) ** 2, 0.03, 1.2)
        # A few fish show how neighbouring points move together, but not how distant ones do.
        apart = self.mean - self.mean[:, None]
        trust = 0.1 + 0.4 * np.exp(-0.5 * np.abs(apart / _NEIGHBOUR_RADIUS) ** 2) + 0.1 * np.eye(len(apart))
        close = 0.3 * whole + local * leeway + seen * np.kron(trust, np.ones((2, 2)))
        self.close_covariance = _with_fixed_shares(close, self.shapes[:, : len(mean)])

        near = np.exp(-0.5 * np.abs(apart / _TURNING_RADIUS) ** 2)
        self._turning = near * (apart - (near * apart).sum(1, keepdims=True) / near.sum(1, keepdims=True)).conj()

    def turns(self, shapes: Points) -> Points:
        """How the body is turned around each point, as unit numbers: a bent fish's tail is turned against its head."""
        return np.exp(1j * np.angle(shapes @ self._turning.T))

    def _completed(self, landmarks: Points, covariance: Floats) -> Points:
        """Anchors and absent landmarks follow the landmarks that are there."""
        present = np.flatnonzero(np.isfinite(landmarks))
        rows = coordinate_rows(present)
        moves = as_pairs(landmarks[present] - self.mean[present]).ravel()
        return self.mean + (covariance[:, rows] @ np.linalg.solve(covariance[np.ix_(rows, rows)], moves)).view(complex)


def _with_fixed_shares(covariance: Floats, shapes: Points) -> Floats:
    """A landmark that every example has at one share of the length is held there, whatever the picture suggests."""
    mean = shapes.mean(0)
    first, last = divmod(int(np.abs(mean - mean[:, None]).argmax()), len(mean))
    shares = (shapes - shapes[:, [first]]) / (shapes[:, [last]] - shapes[:, [first]])
    variances = shares.real.var(0) + (0.015 / len(shapes)) ** 2
    # Near either end, anatomy alone can vary this little, and its differences must be kept.
    for point in np.flatnonzero((variances < _FIXED_SHARE_SD**2) & (np.abs(shares.real.mean(0) - 0.5) < 0.35)):
        share, slope = shares[:, point].mean(), np.zeros(len(covariance) // 2, complex)
        np.add.at(slope, np.array([point, first, last]), np.array([1, share - 1, -share]) / (mean[last] - mean[first]))
        gradient = as_pairs(slope.conj()).ravel()
        pull = covariance @ gradient
        covariance = covariance - np.outer(pull, pull) / (gradient @ pull + variances[point] / 4)
    return covariance


def _steadied(moves: Points, mean: Points, landmarks: int) -> Points:
    """Aligned again by the landmarks that vary least, so that one which slides does not seem to shake the others."""
    terms = np.column_stack([np.ones_like(mean), mean])
    for _ in range(3):
        weights = 1 / (np.linalg.norm(moves[:, :landmarks], axis=0)[:, None] + _STEADIEST)
        moves = moves - (terms @ np.linalg.lstsq(weights * terms[:landmarks], weights * moves.T[:landmarks])[0]).T
    return moves


def _flanks(examples: list[Aligned], mean: Points) -> Points:
    """Where no landmark stands off the axis, as with only snout and tail, the back or belly is found by its edge."""
    span_px = 64
    grid = square_grid(41) / span_px
    edges = np.mean([edge_directions(one.picture.sample(one.pose, grid, span_px)) for one in examples], axis=0)
    # Of two edges the nearer is the fish, and the farther a ruler or a shadow.
    lengthwise = cv2.GaussianBlur(-edges[..., 0], (0, 0), sigmaX=4, sigmaY=1) * (1 - 2 * np.abs(grid.imag))
    found = []
    for side in (-1, 1):
        if (side * mean.imag).max() < _THINNEST_FLANK:
            rows = np.flatnonzero(side * grid.imag[:, 0] >= _THINNEST_FLANK)
            found += [grid[rows[lengthwise[rows, column].argmax()], column] for column in (4, 20, 36)]
    return np.array(found, complex)


def _anchors(points: Points) -> Points:
    """Evenly along the hull."""
    hull = cv2.convexHull(as_pairs(points).astype(np.float32)).view(np.complex64).ravel()
    ring = np.append(hull, hull[0])
    along = np.append(0.0, np.cumsum(np.abs(np.diff(ring))))
    return np.interp(np.arange(_ANCHORS) / _ANCHORS * along[-1], along, ring)


def _far_apart(points: Points, most: int) -> Indices:
    """Hundreds of points along a curve say no more than some of them, and would cost their number cubed."""
    chosen, gaps = [], np.full(len(points), np.inf)
    for _ in range(min(most, len(points))):
        chosen.append(int(gaps.argmax()))
        gaps = np.minimum(gaps, np.abs(points - points[chosen[-1]]))
        gaps[chosen[-1]] = -1
    return np.sort(chosen)


def _general_covariances(mean: Points) -> tuple[Floats, Floats]:
    """What any fish may do as a whole, and from place to place. The factors are SDs."""
    x, y, one = mean.real, mean.imag, np.ones_like(mean)
    shift_grow_and_turn = [0.1 * mode for mode in (one, 1j * one, mean, 1j * mean)]
    deepen, shear, bend = 0.03j * y, 0.015 * y, 0.1 * (1j * x * x - 2 * x * y)
    modes = as_pairs(np.array([*shift_grow_and_turn, deepen, shear, bend])).reshape(-1, 2 * len(mean))
    apart = np.abs(mean - mean[:, None])
    with_neighbours = sum(sd**2 * np.exp(-0.5 * (apart / radius) ** 2) for sd, radius in ((0.01, 0.25), (0.004, 0.06)))
    alone = 0.003**2 * np.eye(len(mean))
    return modes.T @ modes, np.kron(with_neighbours + alone, np.eye(2))
