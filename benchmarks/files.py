"""Import, export and table reading on made-up fish, beside pandas: `python -m benchmarks.files [FISH]`."""

import resource
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.morphometry.tps import TpsRecord, format_tps, read_tps
from analysis.tables.numbers import read_numbers
from analysis.tables.table import read_table
from app.study.check import check_study
from app.study.exporting.columns import study_table
from app.study.exporting.files import export_study
from app.study.importing.files import ImportOptions, import_files
from app.study.store import Study
from benchmarks.timing import seconds, side_by_side

PEER_FISH = 2000  # pandas takes minutes to write a large workbook


def made_up_tps(study: Study, path: Path, count: int) -> None:
    shape_px = np.array([landmark.diagram for landmark in study.protocol.landmarks]) * 12 + 400
    random = np.random.default_rng(0)
    with path.open("w", newline="") as file:
        for number in range(count):
            points = (shape_px + random.normal(0, 3, shape_px.shape)).round(2)
            file.write(format_tps(TpsRecord(points, f"fish-{number}", scale=0.2, comment="unit: mm")))


def read_with_numbers(path: Path, headers: list[str]) -> None:
    table = read_table(path)
    for header in headers:
        read_numbers(table, header)


def main(count: int, folder: Path) -> None:
    with Study.create(folder / "study") as study:
        source, table = folder / "in.tps", folder / "out.csv"
        made_up_tps(study, source, count)
        steps = {
            "read TPS": lambda: read_tps(source),
            "import TPS": lambda: import_files(study, [source], ImportOptions()),
            "export CSV": lambda: export_study(study, table),
            "export XLSX": lambda: export_study(study, folder / "out.xlsx"),
            "export TPS": lambda: export_study(study, folder / "out.tps"),
            "check": lambda: check_study(study),
            "read the CSV and its numbers": lambda: read_with_numbers(table, study.protocol.columns),
            "pandas reads the CSV": lambda: pd.read_csv(table),
        }
        for name, work in steps.items():
            took_s = seconds(work)
            peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(f"{count} fish, {name}: {took_s:.2f} s; peak so far {peak_mb:.0f} MB", flush=True)
        keys, book = study.records.keys()[:PEER_FISH], folder / "out.xlsx"
        pairs = {
            "export CSV": lambda: export_study(study, table, keys),
            "the same through pandas, CSV": lambda: study_table(study, keys).to_csv(table, index=False),
            "export XLSX": lambda: export_study(study, book, keys),
            "the same through pandas, XLSX": lambda: study_table(study, keys).to_excel(book, index=False),
            "read XLSX": lambda: read_with_numbers(book, study.protocol.columns),
            "pandas reads XLSX": lambda: pd.read_excel(book, engine="calamine"),
        }
        for name, took_s in side_by_side(pairs, rounds=3).items():
            print(f"{len(keys)} fish, {name}: {took_s:.3f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000, Path(scratch))
