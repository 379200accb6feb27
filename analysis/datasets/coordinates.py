"""A study's landmarks as columns of numbers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from analysis.datasets.source import Floats, Source
from analysis.morphometry.procrustes import centroid_sizes
from analysis.tables.numbers import Numbers
from resources.messages import Progress, UserError, tr

CENTROID_SIZE = "centroid_size_mm"
LEAST_LANDMARKS = 3


class Coordinates:
    def __init__(self, source: Source, progress: Progress) -> None:
        if source.specimens is None:
            raise UserError(
                tr("{source} is a table, and Procrustes coordinates need landmarks. Choose a study.").format(
                    source=source.name
                )
            )
        points, self._in_mm = source.specimens.points(progress)
        points[np.nan_to_num(np.fmax.reduce(points, axis=1) - np.fmin.reduce(points, axis=1)).max(axis=1) == 0] = np.nan
        self.headers = [f"{name} {axis}" for name in source.specimens.landmarks for axis in "xy"]
        self.source = _with_columns(source, dict(zip(self.headers, points.reshape(len(points), -1).T, strict=True)))

    def with_size(self, headers: Sequence[str]) -> Source:
        """The source with the centroid size of these landmarks too."""
        if len(headers) < 2 * LEAST_LANDMARKS:
            raise UserError(
                tr("{source}: a shape needs {least} landmarks that most fish have. Mark more.").format(
                    source=self.source.name, least=LEAST_LANDMARKS
                )
            )
        values = np.column_stack([self.source.numbers[self.source.find_numbers(name)].values for name in headers])
        sizes = centroid_sizes(values.reshape(len(values), -1, 2))
        return _with_columns(self.source, {CENTROID_SIZE: np.where(self._in_mm, sizes, np.nan)})


def _with_columns(source: Source, columns: dict[str, Floats]) -> Source:
    numbers = {name: Numbers(values, np.empty(0, np.intp)) for name, values in columns.items()}
    return replace(source, headers=[*source.headers, *columns], numbers=source.numbers | numbers)
