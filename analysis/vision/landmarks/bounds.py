"""How far a suggested fish's traits may be from a person's, judged by suggesting marked fish without their own help.

Errors and bounds are in % of body length. A bound is the half-width of a 95% interval. A trait's leeway is how much it
varies among the places that would fit about as well. It says which traits and fish are hard; the checks say how hard.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from analysis.morphometry.protocol import Protocol, Trait
from analysis.morphometry.traits import trait_values
from analysis.vision.landmarks.fitting import Found
from analysis.vision.landmarks.geometry import Floats, Points, as_pairs, widest_span

COVERAGE = 0.95
WIDEST_BOUND = 25.0  # with one checked fish or none; n fish allow no bound under this over n squared
_WILD = 5.0  # median errors: a larger one is a lost fish, which its mismatch has to catch
_USUAL_MISMATCH = 1.9  # times a point's median among the checked fish: past this, something hides the point
_SURELY_HIDDEN = 1.2  # times that again
_LEEWAY_WORTH = 8  # what the leeways tell of a trait's error counts as much as this many checked fish
_TINY = 1e-4  # keeps a trait with no error or no leeway from dividing by zero


class ErrorModel:
    def __init__(self, protocol: Protocol, checks: Sequence[tuple[Found, Points]]) -> None:
        """Each check is what was found on a fish that was not an example, and where a person put its points."""
        self._protocol, self._uses = protocol, _landmarks_used(protocol)
        errors = np.array([errors_percent(protocol, found.points_px, true_px) for found, true_px in checks])
        self._checked = checked = np.isfinite(errors).any(0)
        if checked.any():
            self._usual_leeways = np.nanmedian([self._leeways(found) for found, _ in checks], axis=0)
            mismatches = np.ma.masked_invalid([found.mismatch for found, _ in checks])
            self._usual_mismatch = np.ma.median(mismatches, axis=0).filled(np.nan)
            difficulties = np.array([self._difficulty(found) for found, _ in checks])
            self._bounds = _bounds((errors[:, checked] + _TINY) / difficulties, self._usual_leeways)
            self._least = WIDEST_BOUND / np.isfinite(errors[:, checked]).sum(0) ** 2

    def bounds(self, found: Found) -> Floats:
        """In the order of `errors_percent`."""
        bounds = np.full(len(self._uses), WIDEST_BOUND)
        if self._checked.any():
            bounds[self._checked] = np.maximum(self._bounds * self._difficulty(found), self._least)
        return bounds

    def hides_a_point(self, found: Found) -> bool:
        return bool(self._checked.any() and self._hidden(found).max() > _SURELY_HIDDEN)

    def _hidden(self, found: Found) -> Floats:
        """For each landmark, how many times too unlike the examples it looks; at least 1."""
        return np.fmax(found.mismatch / self._usual_mismatch / _USUAL_MISMATCH, 1)

    def _leeways(self, found: Found) -> Floats:
        errors = errors_percent(self._protocol, found.points_px + found.wobble_px, found.points_px)
        return np.sqrt(np.mean(errors[:, self._checked] ** 2, axis=0)) + _TINY

    def _difficulty(self, found: Found) -> Floats:
        """1 for a usual fish. Part of every error is the marks' own noise, so it grows more slowly than the leeway."""
        hidden = self._hidden(found) ** 4
        worst = np.array([hidden[used].max() for used in self._uses])[self._checked]
        return np.sqrt(self._leeways(found) / self._usual_leeways) * worst


def bounded_traits(protocol: Protocol) -> list[Trait]:
    return [trait for trait in protocol.traits if trait.exported and trait.length_power == 1]


def errors_percent(protocol: Protocol, found_px: Points, true_px: Points) -> Floats:
    """The size of each bounded trait's error or, in a protocol that has none, of each landmark's.

    `found_px` is (landmark,) or (try, landmark), and so is the result, by trait.
    """
    shapes = as_pairs(np.vstack([true_px, found_px])).astype(float)
    values = {trait.column: trait_values(protocol, trait, shapes) for trait in bounded_traits(protocol)}
    errors_px = np.transpose([one[1:] - one[0] for one in values.values()]) if values else found_px - true_px
    length_px = values[protocol.length_column][0] if protocol.length_column else np.nan
    length_px = length_px if length_px > 0 else widest_span(true_px)
    return 100 * np.abs(errors_px).reshape(*found_px.shape[:-1], -1) / length_px


def _landmarks_used(protocol: Protocol) -> list[list[int]]:
    traits = [[protocol.index[name] for name in trait.points] for trait in bounded_traits(protocol)]
    return traits or [[place] for place in protocol.index.values()]


def _bounds(errors: Floats, leeways: Floats) -> Floats:
    """For each trait, from errors that are (fish, trait) and NaN where absent.

    A few fish give only a rough variance, so each trait borrows from the others, in proportion to their leeways.
    """
    counts = np.isfinite(errors).sum(0)
    borrowed = _LEEWAY_WORTH * (1 - 1 / len(leeways))  # a single trait has no other to borrow from

    def blended(own_sum: Floats, own_count: Floats, expected: Floats) -> Floats:
        return (own_sum + borrowed * expected) / np.maximum(own_count + borrowed, 1)

    medians = blended(counts * np.nanmedian(errors, axis=0), counts, leeways * np.nanmedian(errors / leeways))
    squares = np.minimum(errors, _WILD * medians) ** 2
    sums = np.nansum(squares, axis=0)
    # A mean of logarithms, which one hard trait does not carry off; 1 / counts undoes its bias.
    expected = leeways**2 * np.exp(np.mean(np.log(sums / counts / leeways**2) + 1 / counts))
    student = stdtrit(counts + borrowed, (1 + COVERAGE) / 2)
    # Real errors have longer tails than Student's, so each is also judged by the variance of the others.
    seen = np.nanquantile(errors / np.sqrt(blended(sums - squares, counts - 1, expected) + _TINY**2), COVERAGE)
    return np.sqrt(blended(sums, counts, expected)) * (student + seen) / 2
