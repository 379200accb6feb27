"""Tables and landmark files of many simulated fish, in and out: `python -m benchmarks.files [FISH]`.

Times are the processor's, which other programs on the machine disturb less than the clock's.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from analysis.tables.numbers import read_numbers
from analysis.tables.table import read_table
from app.study.exporting.files import export_study
from app.study.importing.files import ImportOptions, import_into_folder, preview_tables
from app.study.measurements.table import read_measurements
from app.study.store import Study
from benchmarks.large_study import large_study


def timed(name: str, work: Callable[[], object]) -> None:
    started_s = time.process_time()
    work()
    print(f"{name}: {time.process_time() - started_s:.2f} s", flush=True)


def read_with_numbers(path: Path, headers: list[str]) -> None:
    table = read_table(path)
    for header in headers:
        read_numbers(table, header)


def main(folder: Path, fish: int) -> None:
    table, weights, tps, options = folder / "out.csv", folder / "weights.csv", folder / "a.tps", ImportOptions()
    book = folder / "out.xlsx"
    with Study(large_study(fish, folder / "study"), read_only=True) as study:
        timed("the table of measurements", lambda: read_measurements(study))
        timed("export CSV", lambda: export_study(study, table))
        timed("export XLSX", lambda: export_study(study, book))
        export_study(study, weights, names=["id", "tag", "family", "taken_at", "mass_g", "BL_mm"])
        timed("read the CSV and its numbers", lambda: read_with_numbers(table, study.protocol.columns))
        timed("pandas reads the CSV", lambda: pd.read_csv(table))
        timed("preview its import", lambda: preview_tables(study, [table], options))
        timed("read the XLSX and its numbers", lambda: read_with_numbers(book, study.protocol.columns))
        timed("pandas reads the XLSX with calamine", lambda: pd.read_excel(book, engine="calamine"))
        timed("preview the XLSX's import", lambda: preview_tables(study, [book], options))
        points_px = study.markings.points(study.records.keys()[:1]).points_px[0]
    timed("import six columns", lambda: import_into_folder(folder / "weights", [weights], options))
    record = f"LM={len(points_px)}\n" + "".join(f"{x:.2f} {y:.2f}\n" for x, y in points_px)
    tps.write_text("".join(f"{record}IMAGE={one}.jpg\nID={one}\nSCALE=0.1\n" for one in range(fish)))
    timed("import TPS", lambda: import_into_folder(folder / "tps", [tps], options))
    for count in (fish // 100, fish // 25):
        tps.write_text("".join(f"LM=2\n{100 * one} 5\n{100 * one + 50} 9\nIMAGE=a.jpg\n" for one in range(count)))
        timed(f"{count} records of one photo", lambda: import_into_folder(folder / str(count), [tps], options))  # noqa: B023


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100_000)
