"""A table of results, for the window, a report or a CSV file."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from analysis.tables.formulas import guarded

Cell = str | int | float


@dataclass(frozen=True)
class Sheet:
    title: str
    header: list[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""  # how to read it

    def as_csv(self) -> str:
        """All text is quoted, and none of it runs as a formula."""
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in (self.header, *self.rows)
        )
        return text.getvalue()
