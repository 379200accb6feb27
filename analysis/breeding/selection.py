"""Choosing fish: limits first, then the best of those that pass."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analysis.breeding.growth import Ints
from analysis.breeding.stock import Stock

COMPARISONS = {"<": np.less, "≤": np.less_equal, ">": np.greater, "≥": np.greater_equal}


class Limit(NamedTuple):
    column: str
    comparison: str
    value: float


@dataclass(frozen=True)
class Criteria:
    rank_by: str = "mass_g"
    highest: bool = True
    top: float = 100
    percent: bool = True  # otherwise `top` is a count
    within: str = ""  # a detail; each of its values then has its own ranking
    limits: tuple[Limit, ...] = ()


class Selection(NamedTuple):
    rows: Ints
    ranks: Ints  # from 1
    passed: int
    unknown: int  # lack the ranked value, a limited one, or the detail to be ranked within


def select(stock: Stock, criteria: Criteria) -> Selection:
    """A share is rounded up. Of equal fish, the one first in the study comes first."""
    values = stock.numbers[criteria.rank_by]
    known = ~np.isnan(values)
    if criteria.within:
        known &= stock.texts[criteria.within] != ""
    passes = np.ones(len(stock), bool)
    for column, comparison, bound in criteria.limits:
        known &= ~np.isnan(stock.numbers[column])
        passes &= COMPARISONS[comparison](stock.numbers[column], bound)
    rows = np.flatnonzero(known & passes)
    codes = stock.groups(criteria.within).codes
    rows = rows[np.lexsort((-values[rows] if criteria.highest else values[rows], codes[rows]))]
    codes = codes[rows]
    ranks = np.arange(len(rows)) - np.searchsorted(codes, codes) + 1
    most = np.ceil((np.bincount(codes)[codes] * criteria.top / 100).round(9)) if criteria.percent else criteria.top
    return Selection(rows[ranks <= most], ranks[ranks <= most], len(rows), int((~known).sum()))
