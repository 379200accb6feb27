"""From held-out predictions to scores. The unit of evidence is the fish, however often it was measured or tested."""

from dataclasses import dataclass

import numpy as np

from analysis.datasets.source import Floats, Ints

_DRAWS = 1000
_Z_95 = 1.96


@dataclass(frozen=True)
class Score:
    confusion: Floats  # (true group, predicted group), in rows, averaged over the repeats
    low: float  # the 95% interval of `accuracy`
    high: float
    mean_recall_low: float  # the lower end of the same interval, with every group counting alike

    @property
    def accuracy(self) -> float:
        return float(np.trace(self.confusion) / self.confusion.sum())

    @property
    def chance(self) -> float:
        """What always naming the largest group would score."""
        return float(self.confusion.sum(axis=1).max() / self.confusion.sum())

    @property
    def beats_chance(self) -> bool:
        """Beside a much larger group, a real difference may show in the mean recall alone."""
        return self.low > self.chance or self.mean_recall_low > 1 / len(self.confusion) + 1e-9

    @property
    def shares(self) -> Floats:
        """Each true group's row of the confusion matrix, adding up to 1."""
        return self.confusion / np.maximum(self.confusion.sum(axis=1, keepdims=True), 1e-9)

    @property
    def recall(self) -> Floats:
        return np.diag(self.shares)


def score_best(predicted: Ints, groups: Ints, fish: Ints, group_count: int, seed: int) -> Score:
    """The score of choosing the best method of `predicted` (method, repeat, row); with one method, its own score.

    This is the bootstrap bias correction of Tsamardinos, Greasidou and Borboudakis (2018), drawing whole fish: each
    draw chooses a method, which is then judged only on the fish that were not drawn.
    """
    tested = predicted[0, 0] >= 0
    predicted, groups = predicted[:, :, tested], groups[tested]
    fish = np.unique(fish[tested], return_inverse=True)[1]
    rows = np.bincount(fish)
    right = np.column_stack([np.bincount(fish, share) for share in np.mean(predicted == groups, axis=1)])
    draws = np.random.default_rng(seed).integers(len(rows), size=(_DRAWS, len(rows)), dtype=np.int32)
    drawn = np.array([np.bincount(draw, minlength=len(rows)) for draw in draws], float)
    winners = np.round(drawn @ right, 6).argmax(axis=1)
    undrawn = (drawn == 0).astype(float)

    wins = undrawn.T @ np.eye(len(predicted))[winners] + 1e-12  # (fish, method)
    weights = (wins / wins.sum(axis=1, keepdims=True))[fish].T[:, None, :] / predicted.shape[1]
    cells = groups * group_count + predicted
    sums = np.bincount(cells.ravel(), np.broadcast_to(weights, cells.shape).ravel(), group_count**2)
    confusion = sums.astype(float).reshape(group_count, group_count).round(9)

    judged = undrawn @ rows
    accuracies = (undrawn @ right)[np.arange(_DRAWS), winners][judged > 0] / judged[judged > 0]
    low, high = np.quantile(accuracies, [0.025, 0.975]) if len(accuracies) else (0, 1)
    # A bootstrap sees no doubt in ten right out of ten; Wilson's interval does.
    least, most = _wilson(np.trace(confusion) / confusion.sum(), len(rows))
    recall_low = _mean_recall_low(np.mean(predicted == groups, axis=1), groups, fish, undrawn, winners)
    return Score(confusion, float(max(0, min(low, least))), float(min(1, max(high, most))), recall_low)


def _mean_recall_low(right: Floats, groups: Ints, fish: Ints, undrawn: Floats, winners: Ints) -> float:
    """`right` is (method, row) and `undrawn` (draw, fish). A group with no undrawn fish counts as a guess."""
    present = np.unique(groups)
    recalls = np.full((len(present), _DRAWS), 1 / len(present))
    for recall, group in zip(recalls, present, strict=True):
        judged = undrawn[:, fish[groups == group]]
        hits = (judged @ right[:, groups == group].T)[np.arange(_DRAWS), winners]
        np.divide(hits, judged.sum(axis=1), out=recall, where=judged.any(axis=1))
    return float(np.quantile(recalls.mean(axis=0), 0.025))


def _wilson(share: float, count: int) -> tuple[float, float]:
    extra = _Z_95**2 / count
    reach = np.sqrt(extra * share * (1 - share) + extra**2 / 4)
    return (share + extra / 2 - reach) / (1 + extra), (share + extra / 2 + reach) / (1 + extra)
