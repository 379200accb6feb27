"""One photo's marks as the page shows them, and what follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analysis.morphometry.anatomy import misplaced_pairs
from analysis.morphometry.protocol import Protocol
from analysis.morphometry.traits import Floats, trait_values
from app.study.markings import Mark, State
from app.study.measuring import measure_points
from app.study.records import Record
from app.study.store import Study

MarkChanges = Mapping[str, Mark | None]
"""New marks by landmark; None takes a point away."""


@dataclass(frozen=True)
class Sheet:
    protocol: Protocol
    record: Record
    marks: Mapping[str, Mark]
    marked_by: str

    def changed(self, changes: MarkChanges, marked_by: str) -> "Sheet":
        marks = {name: mark for name, mark in {**self.marks, **changes}.items() if mark}
        return replace(self, marks=marks, marked_by=marked_by)

    @cached_property
    def placed(self) -> dict[str, tuple[float, float]]:
        """Every point that has a place, suggested or not."""
        return {name: (x, y) for name, (x, y, *_) in self.marks.items() if x is not None and y is not None}

    @cached_property
    def points_px(self) -> Floats:
        """(landmark, 2) as an export would have them: NaN where missing, absent or only suggested."""
        points = np.full((len(self.protocol.landmarks), 2), np.nan)
        for name, point in self.placed.items():
            if self.is_settled(name):
                points[self.protocol.index[name]] = point
        return points

    @cached_property
    def misplaced(self) -> list[tuple[str, str]]:
        return [pair for pair, broken in misplaced_pairs(self.protocol, self.points_px[None]).items() if broken[0]]

    def is_settled(self, name: str) -> bool:
        return name in self.marks and self.marks[name].state is not State.SUGGESTED

    def number(self, name: str) -> int:
        return self.protocol.index[name] + 1

    def mark_at(self, name: str, x_px: float, y_px: float) -> Mark:
        """What a person's placing makes of a point. A corrected suggestion stays known as one."""
        old = self.marks.get(name)
        if old and old.state in (State.SUGGESTED, State.ACCEPTED, State.MOVED):
            return Mark(x_px, y_px, State.MOVED, old.confidence)
        return Mark(x_px, y_px)


def read_sheet(study: Study, key: int) -> Sheet:
    record = study.records.get(key)
    if record.calibration_key:
        study.calibrations.get(record.calibration_key)  # so that measuring on the UI thread finds it loaded
    return Sheet(study.protocol, record, study.markings.get(key), study.markings.points([key]).marked_by[0])


def trait_texts(study: Study, sheet: Sheet) -> dict[str, str]:
    """Each exported trait that can be measured so far, with its unit: pixels on a photo with no scale."""
    measured = measure_points(study, [sheet.record], sheet.points_px[None])
    unit = "mm" if measured.in_mm[0] else "px"
    texts = {}
    for trait in sheet.protocol.traits:
        value = trait_values(sheet.protocol, trait, measured.points)[0]
        if trait.exported and np.isfinite(value):
            texts[trait.name] = f"{value:.1f} {unit}" if trait.length_power == 1 else f"{value:.3g} /{unit}"
    return texts
