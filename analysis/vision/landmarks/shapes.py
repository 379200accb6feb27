"""Where the points may lie, given the examples, and where they most likely do lie, given the photo."""

import cv2
import numpy as np

from analysis.vision.landmarks.geometry import Floats, Points, as_pairs, square_grid

P = dict(
    anchors=12,
    pose=0.1,
    aff=0.03,
    bend=0.05,
    gp=0.012,
    gpl=0.2,
    own=0.004,
    emp=1.0,
    it=4,
    loc=0.25,
    gp2=0.004,
    gpl2=0.06,
)


class ShapeModel:
    """The landmarks, followed by anchors: points spread over the body, whatever the protocol leaves unmarked."""

    def __init__(self, landmarks: Points) -> None:
        """`landmarks` is (example, landmark), NaN where absent."""
        mean = np.nanmean(landmarks, axis=0)
        self.body = _body(mean)
        self.mean = np.concatenate([mean, _spread(self.body, P["anchors"])])
        self.anchors = slice(len(mean), None)
        general = _general_covariance(self.mean)
        self.shapes = np.array([self._completed(shape, general) for shape in landmarks])
        moves = as_pairs(self.shapes - self.mean).reshape(len(landmarks), -1)
        self.covariance = general * (1 + P.get("few", 2) / len(moves)) + P["emp"] * moves.T @ moves / max(
            len(moves) - 1, 1
        )
        apart = self.mean - self.mean[:, None]
        near = np.exp(-0.5 * np.abs(apart / P["loc"]) ** 2)
        self._turning = near * (apart - (near * apart).sum(1, keepdims=True) / near.sum(1, keepdims=True)).conj()

    def turns(self, shapes: Points) -> Points:
        """How the body is turned around each point, as unit numbers: a bent fish's tail is turned against its head."""
        turns = shapes @ self._turning.T
        return turns / np.abs(turns)

    def _completed(self, landmarks: Points, covariance: Floats) -> Points:
        present = np.flatnonzero(np.isfinite(landmarks))
        rows = coordinate_rows(present)
        moves = as_pairs(landmarks[present] - self.mean[present]).ravel()
        return self.mean + (covariance[:, rows] @ np.linalg.solve(covariance[np.ix_(rows, rows)], moves)).view(complex)


def coordinate_rows(points):
    return (2 * points[:, None] + (0, 1)).ravel()


def _body(mean: Points) -> Points:
    """The corners of the landmarks' hull, widened to a slim fish where they lie along a line."""
    slim = np.array([-0.3 - 0.08j, -0.3 + 0.08j, 0.3 - 0.06j, 0.3 + 0.06j])
    hull = cv2.convexHull(as_pairs(np.concatenate([mean, slim])).astype(np.float32))[:, 0]
    return hull[:, 0] + 1j * hull[:, 1]


def _spread(corners: Points, count: int) -> Points:
    """Evenly along the outline."""
    ring = np.append(corners, corners[0])
    along = np.append(0, np.cumsum(np.abs(np.diff(ring))))
    return np.interp(np.arange(count) / count * along[-1], along, ring)


def _general_covariance(mean: Points) -> Floats:
    """What any fish may do: shift, turn, grow, be deeper, bend, and differ smoothly from place to place."""
    x, y, one = mean.real, mean.imag, np.ones(len(mean))
    modes = [P["pose"] * mode for mode in (one + 0j, 1j * one, mean, 1j * mean)]
    modes += [P["aff"] * 1j * y, P["aff"] * 0.5 * (y + 0j), P["bend"] * (1j * x * x - 2 * x * y)]
    basis = as_pairs(np.array(modes)).reshape(len(modes), -1)
    apart = np.abs(mean - mean[:, None])
    smooth = (
        P["gp"] ** 2 * np.exp(-0.5 * (apart / P["gpl"]) ** 2)
        + P["gp2"] ** 2 * np.exp(-0.5 * (apart / P["gpl2"]) ** 2)
        + P["own"] ** 2 * np.eye(len(mean))
    )
    return basis.T @ basis + np.kron(smooth, np.eye(2))


def settle(expected: Points, covariance: Floats, turns: Points, evidence: Floats, rounds: int):
    """Expectation propagation. All in pixels of the evidence maps (candidate, point, side, side)."""
    count, points, side, _ = evidence.shape
    grid = square_grid(side).ravel()
    x, y = grid.real, grid.imag
    powers = np.stack([x, y, x * x, x * y, x * y, y * y])
    rotation = np.zeros((count, points, 2, points, 2))
    each = np.arange(points)
    rotation[:, each, :, each, :] = np.stack([as_pairs(turns.T), as_pairs(1j * turns.T)], axis=-2)
    rotation = rotation.reshape(count, 2 * points, -1)
    prior = rotation @ np.linalg.inv(covariance) @ rotation.swapaxes(1, 2)
    pull = prior @ as_pairs(expected / turns).reshape(count, -1, 1)
    site = np.tile(np.eye(2) / (side / 3) ** 2, (count, points, 1, 1))
    site_pull = np.zeros((count, points, 2, 1))
    for _ in range(rounds):
        joint = prior.reshape(count, points, 2, points, 2).copy()
        joint[:, each, :, each, :] += site.swapaxes(0, 1)
        spread = np.linalg.inv(joint.reshape(prior.shape))
        mean = (spread @ (pull + site_pull.reshape(pull.shape))).reshape(site_pull.shape)
        own = np.linalg.inv(spread.reshape(joint.shape)[:, each, :, each, :].swapaxes(0, 1))
        others, others_pull = own - site, own @ mean - site_pull
        terms = np.concatenate([others_pull[..., 0], -0.5 * others.reshape(count, points, 4)], axis=-1)
        belief = terms.astype(np.float32) @ powers + evidence.reshape(count, points, -1)
        belief = np.exp(np.maximum(belief - belief.max(-1, keepdims=True), -30))
        belief /= belief.sum(-1, keepdims=True)
        moments = (belief @ powers.T).astype(float)
        centre = moments[..., :2, None]
        scatter = moments[..., 2:].reshape(site.shape) - centre * centre.swapaxes(-1, -2) + 0.1 * np.eye(2)
        values, vectors = np.linalg.eigh(np.linalg.inv(scatter) - others)
        wanted = (vectors * np.maximum(values, 1e-3)[..., None, :]) @ vectors.swapaxes(-1, -2)
        site_pull += 0.7 * ((wanted + others) @ centre - others_pull - site_pull)
        site += 0.7 * (wanted - site)
    return centre[..., 0, 0] + 1j * centre[..., 1, 0], belief.reshape(evidence.shape)
