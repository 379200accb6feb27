"""The quality checks: false alarms and planted errors. Run as `python -m benchmarks.checks`."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from analysis.datasets.roles import row_names
from analysis.morphometry.tps import read_tps
from analysis.morphometry.traits import Floats
from analysis.quality.shapes import far_shapes
from analysis.quality.tables import check_table
from app.study.analysing import read_source
from app.study.importing.files import import_files
from app.study.importing.options import ImportOptions
from app.study.quality.repeats import measure_repeats
from app.study.store import Study
from benchmarks.timing import SHARED_DATA

TRIALS = 20


def planted_in_table(name: str, rng: np.random.Generator) -> None:
    source = read_source(SHARED_DATA / "tables" / name)
    clean = check_table(source)
    names = row_names(source)
    print(f"{name}: {len(clean.findings)} of {len(source)} rows flagged as published; first:")
    print("  ", ", ".join(f"{names[one.row]} ({one.column}, {one.score:.0f})" for one in clean.findings[:10]))
    for factor in (10, 0.5, 1.3):
        found = 0
        for _ in range(TRIALS):
            column = str(rng.choice(clean.columns))
            values = source.numbers[column].values.copy()
            row = rng.choice(np.flatnonzero(values > 0))
            values[row] *= factor
            numbers = source.numbers | {column: replace(source.numbers[column], values=values)}
            findings = check_table(replace(source, numbers=numbers)).findings
            found += any((one.row, one.column) == (row, column) for one in findings)
        print(f"   one value x {factor}: found, with its column, in {found} of {TRIALS}")


def planted_in_shapes(points: Floats, rng: np.random.Generator) -> None:
    names = [str(place) for place in range(points.shape[1])]
    print(f"bluegill.TPS: {len(far_shapes(points, names))} of {len(points)} fish flagged as published")
    for count in (12, 30):
        flagged = sum(len(far_shapes(rng.permutation(points)[:count], names)) for _ in range(TRIALS))
        print(f"   in samples of {count}: {flagged} of {count * TRIALS}")
    for share in (0.05, 0.1, 0.5):
        moved, rows = points.copy(), rng.permutation(len(points))[:TRIALS]
        which, turns = rng.integers(len(names), size=TRIALS), rng.uniform(0, 2 * np.pi, TRIALS)
        lengths = np.ptp(points[rows, :, 0], axis=1)
        moved[rows, which] += (share * lengths * [np.cos(turns), np.sin(turns)]).T
        blamed = {(one.row, int(one.column)) for one in far_shapes(moved, names)}
        found = len(blamed & set(zip(rows.tolist(), which.tolist(), strict=True)))
        print(f"   one point moved by {share:.0%} of length: found and named in {found} of {TRIALS}")


def main() -> None:
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("stickleback.csv", "mullet.csv", "crabs.csv"):
            planted_in_table(name, rng)
        records = read_tps(SHARED_DATA / "landmarks/bluegill.TPS")
        planted_in_shapes(np.array([record.points for record in records]), rng)
        with Study.create(Path(folder)) as study:
            import_files(study, [SHARED_DATA / "landmarks/bluegill-repeats.TPS"], ImportOptions())
            print(f"bluegill-repeats.TPS: median scatter {measure_repeats(study).scatter_percent:.3f}% of length")


if __name__ == "__main__":
    main()
