"""Export and table reading beside pandas: `python -m benchmarks.files`."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from analysis.tables.numbers import read_numbers
from analysis.tables.table import read_table
from app.study.exporting.columns import study_table
from app.study.exporting.files import export_study
from app.study.store import Study
from benchmarks.large_study import large_study
from benchmarks.timing import side_by_side

FISH = 1200  # pandas takes minutes to write a large workbook


def read_with_numbers(path: Path, headers: list[str]) -> None:
    table = read_table(path)
    for header in headers:
        read_numbers(table, header)


def main(folder: Path) -> None:
    with Study(large_study(FISH, folder / "study")) as study:
        table, book, numbers = folder / "out.csv", folder / "out.xlsx", study.protocol.columns
        pairs: dict[str, Callable[[], object]] = {
            "export CSV": lambda: export_study(study, table),
            "read the CSV and its numbers": lambda: read_with_numbers(table, numbers),
            "pandas reads the CSV": lambda: pd.read_csv(table),
            "export CSV through pandas": lambda: study_table(study).to_csv(folder / "pandas.csv", index=False),
            "export XLSX": lambda: export_study(study, book),
            "read the XLSX and its numbers": lambda: read_with_numbers(book, numbers),
            "pandas reads the XLSX": lambda: pd.read_excel(book, engine="calamine"),
            "export XLSX through pandas": lambda: study_table(study).to_excel(folder / "pandas.xlsx", index=False),
        }
        for name, took_s in side_by_side(pairs, rounds=3).items():
            print(f"{FISH} simulated fish, {name}: {took_s:.3f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
