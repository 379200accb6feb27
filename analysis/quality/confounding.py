"""Groups that cannot be told apart from who marked them, or when."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import sqrt

from resources.messages import tr

_LEAST_FISH = 5
_LEAST_FISH_A_LEVEL = 2.5  # fish that are spread more thinly could miss each other by chance
_MOST_GROUPS = 100
_LEAST_OVERLAP = 0.35  # Bhattacharyya's coefficient when about 3% of each group went to the other's operator


def confounding_warnings(groups: Sequence[str], operators: Sequence[str], days: Sequence[str] = ()) -> list[str]:
    """Each sequence has one entry a fish; empty text is unknown. `days` may be left out."""
    by_operator = tr(
        "Groups {first} and {second} were marked by different people, so a difference between them may be one "
        "between operators. Let each person mark some fish of every group."
    )
    by_day = tr(
        "Groups {first} and {second} were marked on different days, so a difference between them may be a drift "
        "in marking. Mark some fish of every group on each day."
    )
    warnings = []
    for levels, text in ((operators, by_operator), (days, by_day)):
        if pairs := _pairs_apart(groups, levels) if len(levels) else []:
            more = tr("Other such pairs of groups: {count}.").format(count=len(pairs) - 1) if pairs[1:] else ""
            warnings.append(f"{text.format(first=pairs[0][0], second=pairs[0][1])} {more}".strip())
    return warnings


def _pairs_apart(groups: Sequence[str], levels: Sequence[str]) -> list[tuple[str, str]]:
    counts: dict[str, Counter[str]] = {}
    for (group, level), count in Counter(zip(groups, levels, strict=True)).items():
        if group and level:
            counts.setdefault(group, Counter())[level] = count
    totals = Counter({group: one.total() for group, one in counts.items()})
    judged = [
        group
        for group, total in totals.most_common(_MOST_GROUPS)
        if total >= max(_LEAST_FISH, _LEAST_FISH_A_LEVEL * len(counts[group]))
    ]

    def overlap(first: str, second: str) -> float:
        shared = sum(sqrt(count * counts[second][level]) for level, count in counts[first].items())
        return shared / sqrt(totals[first] * totals[second])

    return [pair for pair in combinations(sorted(judged), 2) if overlap(*pair) < _LEAST_OVERLAP]
