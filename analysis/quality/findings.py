"""Something about one fish that a person should look at."""

from typing import NamedTuple

from resources.messages import tr


class Finding(NamedTuple):
    row: int
    kind: str  # among `kind_titles`
    column: str  # the landmark or trait at fault, where there is one
    text: str
    score: float = 0  # robust standard deviations, where it was judged against other fish


def kind_titles() -> dict[str, str]:
    """The surest errors first."""
    return {
        "impossible": tr("Cannot be right"),
        "order": tr("Out of order"),
        "value": tr("Odd value"),
        "mass": tr("Odd mass"),
        "shape": tr("Odd shape"),
        "size": tr("Odd size"),
        "shrank": tr("Shrank"),
        "bent": tr("Bent"),
    }


def ranked(findings: list[Finding]) -> list[Finding]:
    places = {kind: place for place, kind in enumerate(kind_titles())}
    return sorted(findings, key=lambda one: (places[one.kind], -one.score, one.row))


def rounded(value: float, digits: int = 3) -> str:
    """So many digits, without an exponent for any usual measurement."""
    return f"{float(f'{value:.{digits}g}'):.10g}"
