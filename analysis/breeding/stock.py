"""A stock's measurements as arrays, and the choice of one for each fish."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from analysis.breeding.growth import RELATIVE_CONDITION, Ints, fit_length_weight
from analysis.morphometry.protocol import Protocol
from analysis.morphometry.traits import Floats
from resources.messages import tr

Texts = NDArray[np.object_]


class Groups(NamedTuple):
    names: list[str]
    codes: Ints

    @property
    def rows(self) -> list[Ints]:
        counts = np.bincount(self.codes, minlength=len(self.names))
        return np.split(np.argsort(self.codes, kind="stable"), np.cumsum(counts))[:-1]


@dataclass(frozen=True)
class Stock:
    """One row for each measurement, oldest first."""

    protocol: Protocol
    keys: Ints
    fish: Ints
    texts: dict[str, Texts]  # the id, the details, `day`, and where the numbers came from
    numbers: dict[str, Floats]
    points: Floats
    in_mm: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def days(self) -> list[str]:
        return sorted(set(self.texts["day"]) - {""})

    @property
    def simulated(self) -> bool:
        return "yes" in self.texts["simulated"]

    @property
    def length_mm(self) -> Floats:
        return self.numbers.get(self.protocol.length_column, np.full(len(self), np.nan))

    def take(self, rows: Ints) -> Self:
        return replace(
            self,
            texts={name: column[rows] for name, column in self.texts.items()},
            numbers={name: column[rows] for name, column in self.numbers.items()},
            **{name: getattr(self, name)[rows] for name in ("keys", "fish", "points", "in_mm")},
        )

    def once_each(self, day: str = "") -> Self:
        """Each fish's latest measurement, or its last on `day`, with its condition relative to these fish."""
        rows = (np.flatnonzero(self.texts["day"] == day) if day else np.arange(len(self)))[::-1]
        counted = self.take(rows[np.unique(self.fish[rows], return_index=True)[1]])
        if self.protocol.length_column:
            length_mm, mass_g = counted.length_mm, counted.numbers["mass_g"]
            counted.numbers[RELATIVE_CONDITION] = mass_g / fit_length_weight(length_mm, mass_g).mass_g(length_mm)
        return counted

    def groups(self, detail: str) -> Groups:
        """With no detail, all fish are one group."""
        if not detail:
            return Groups([tr("All fish")], np.zeros(len(self), np.int64))
        column = self.texts[detail].tolist()
        # Shorter first puts F2 before F10.
        places = {name: place for place, name in enumerate(sorted(set(column), key=lambda one: (len(one), one)))}
        return Groups([name or tr("(none)") for name in places], np.array([places[one] for one in column], np.int64))
