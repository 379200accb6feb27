"""Choosing fish: limits first, then the best of those that pass, and the gain and inbreeding that follow."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.breeding.growth import Ints
from analysis.breeding.population import ALIVE, Evaluation, Population, describe
from analysis.morphometry.traits import Floats
from resources.messages import Progress, UserError, no_progress, tr

COMPARISONS = {"<": np.less, "≤": np.less_equal, ">": np.greater, "≥": np.greater_equal}


class Limit(NamedTuple):
    """On a fish's own measured value."""

    column: str
    comparison: str
    value: float


@dataclass(frozen=True)
class Criteria:
    rank_by: str = "mass_g"
    highest: bool = True
    top: float = 100
    percent: bool = True  # otherwise `top` is a count
    within: str = ""  # group, family, tank or sex; each of its values then has its own ranking
    limits: tuple[Limit, ...] = ()
    index: tuple[tuple[str, float], ...] = ()  # traits and their weights, a genetic SD; `rank_by` has 1 unless here
    family_cap: int = 0  # the most fish with the same parents; 0 for any number
    adjust: tuple[str, ...] | None = None  # None for the defaults
    unmeasured: bool = False  # whether a fish may be chosen on its relatives' records alone
    raw: bool = False  # rank on the values as measured

    @property
    def weights(self) -> dict[str, float]:
        return {self.rank_by: 1, **dict(self.index)}


@dataclass(frozen=True)
class Selection:
    """Fish are animals of the population's pedigree."""

    population: Population
    evaluations: dict[str, Evaluation]
    score: Floats  # what every animal was ranked on
    candidates: Ints  # the living fish that have every value needed
    passed: int
    chosen: Ints  # the best first, group by group
    ranks: Ints  # from 1

    @property
    def everyone(self) -> Ints:
        """The best first: the living, measured or not, and all parents."""
        animals = self.population.animals
        listed = ((animals["status"] == ALIVE) | self.population.pedigree.is_parent) & (animals["id"] != "")
        found = np.flatnonzero(listed.to_numpy() & ~np.isnan(self.score))
        return found[np.argsort(-self.score[found], kind="stable")]

    @property
    def left_out(self) -> int:
        """Living fish that lack a value. Parents are not missed."""
        young = (self.population.animals["status"] == ALIVE).to_numpy() & ~self.population.pedigree.is_parent
        return int(young.sum() - young[self.candidates].sum())

    @property
    def by_sex(self) -> tuple[Ints, Ints]:
        sexes = self.population.sexes[self.chosen]
        return self.chosen[sexes == "M"], self.chosen[sexes == "F"]

    @property
    def _parents(self) -> tuple[Ints, Ints]:
        """Each side gives half of the genes. Unless most are sexed, any fish may be on either."""
        males, females = self.by_sex
        sexed = len(males) and len(females) and 2 * (len(males) + len(females)) > len(self.chosen)
        return (males, females) if sexed else (self.chosen, self.chosen)

    @property
    def gains(self) -> dict[str, float]:
        """The offspring's expected lead over those of unselected candidates, in each trait's unit."""
        return {
            trait: float(
                np.mean([one.merit[side].mean() for side in self._parents]) - one.merit[self.candidates].mean()
            )
            for trait, one in self.evaluations.items()
            if one.model and len(self.chosen)
        }

    @cached_property
    def inbreeding(self) -> float | None:
        """Of the offspring, if the chosen fish mate at random."""
        pedigree, (males, females), count = self.population.pedigree, self._parents, len(self.chosen)
        if count < 2 or (pedigree.parents < 0).all():
            return None
        kinship = pedigree.mean_kinship(males, females)
        if males is females:  # no fish mates with itself
            kinship = (count * kinship - np.mean(1 + pedigree.inbreeding[males]) / 2) / (count - 1)
        return max(0, float(kinship))

    def sentences(self, titles: Mapping[str, str]) -> list[str]:
        text = tr("Chosen: {chosen} of the {passed} fish that pass the limits, among {fish}.")
        words = [text.format(chosen=len(self.chosen), passed=self.passed, fish=len(self.candidates))]
        if gains := ", ".join(f"{titles.get(trait, trait)} {gain:+.3g}" for trait, gain in self.gains.items()):
            words.append(tr("Expected gain in their offspring: {gains}.").format(gains=gains))
        if (inbreeding := self.inbreeding) is not None:
            words.append(tr("Expected inbreeding if they mate at random: {share:.1%}.").format(share=inbreeding))
        return words + [describe(one, titles.get(trait, trait)) for trait, one in self.evaluations.items()]

    @property
    def notes(self) -> list[str]:
        found = [*self.population.notes, *(note for one in self.evaluations.values() for note in one.notes)]
        return list(dict.fromkeys(found))


def select(population: Population, criteria: Criteria, day: str = "", progress: Progress = no_progress) -> Selection:
    """A share is rounded up. Of equal fish, the one listed first comes first."""
    if not any(criteria.weights.values()):
        raise UserError(tr("Give at least one trait a weight other than 0."))
    evaluations, score = {}, np.zeros(len(population.pedigree))
    known = (population.animals["status"] == ALIVE).to_numpy().copy()
    for trait, weight in criteria.weights.items():
        merit = own = population.latest(trait, day)[1]
        if not criteria.raw:
            evaluations[trait] = population.evaluate(trait, criteria.adjust, day, progress)
            merit = evaluations[trait].merit
        if weight and not np.isnan(merit).all():
            score += weight * merit / ((np.nanstd(own) if criteria.raw else evaluations[trait].merit_sd) or 1)
        if trait == criteria.rank_by:
            eligible = ~np.isnan(own) | (criteria.unmeasured & ~population.pedigree.is_parent)
            known &= eligible & (~np.isnan(own) if criteria.raw else evaluations[trait].informed)
    groups = population.animals[criteria.within].to_numpy() if criteria.within else np.full(len(score), "all")
    known &= ~np.isnan(score) & (groups != "")
    passes = np.ones(len(score), bool)
    for column, comparison, bound in criteria.limits:
        values = population.latest(column, day)[1]
        known &= ~np.isnan(values)
        passes &= COMPARISONS[comparison](values, bound)
    score = score if criteria.highest else -score
    ranked = np.flatnonzero(known & passes)
    ranked = ranked[np.argsort(-score[ranked], kind="stable")]
    chosen, ranks = _best(ranked, pd.factorize(groups, sort=True)[0], population.pedigree.families, criteria)
    return Selection(population, evaluations, score, np.flatnonzero(known), len(ranked), chosen, ranks)


def _best(ranked: Ints, groups: Ints, families: Ints, criteria: Criteria) -> tuple[Ints, Ints]:
    """Down the ranking, passing over a fish whose group or family is full."""
    counts = np.bincount(groups[ranked])
    room = np.ceil((counts * criteria.top / 100).round(9)) if criteria.percent else np.full(len(counts), criteria.top)
    in_group, in_family, chosen = Counter[int](), Counter[int](), []
    for animal, group, family in np.column_stack([ranked, groups[ranked], families[ranked]]).tolist():
        if in_group[group] + 1 <= room[group] and in_family[family] < (criteria.family_cap or len(ranked)):
            in_group[group] += 1
            in_family[family] += 1
            chosen.append((group, in_group[group], animal))
    _, ranks, animals = np.array(sorted(chosen), np.int64).reshape(-1, 3).T
    return animals, ranks
