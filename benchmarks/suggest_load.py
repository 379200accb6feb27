"""Suggesting under load, on Linux: many examples, two cores, and large photos. The tambaqui photos are repeated."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from PySide6.QtCore import QTimer

from app.study.storage.markings import Mark
from app.study.store import Study
from app.study.suggestions.examples import Examples
from benchmarks.bounds import FISH, read_set
from benchmarks.scale_window import LOOK_S, pause, start, until
from drivers.photos import encode_jpeg


def make_study(folder: Path, marked: int, unmarked: int, width_px: int) -> Path:
    with Study.create(folder, (FISH / "tambaqui" / "protocol.toml").read_text()) as study, study.database.transaction():
        shoal = []
        for pixels, points_px in read_set("tambaqui")[: marked + unmarked]:
            factor = width_px / pixels.shape[1]
            large = cv2.resize(pixels, None, fx=factor, fy=factor)
            shoal.append((study.photos.add(encode_jpeg(large), "fish", ".jpg", large.shape[1::-1]), factor * points_px))
        for number in range(marked + unmarked):
            photo, points_px = shoal[number % len(shoal)]
            key = study.records.add(study.fish.add_next(), photo)
            if number < marked:  # shifted a little, so that no two count as the same example
                marks = [Mark(*point) for point in (points_px + number / 1e4).tolist()]
                study.markings.add(key, dict(zip(study.protocol.index, marks, strict=True)), "")
    return folder


def run_command(study: Path, cores: int) -> None:
    started_s, peaks_mb, busy_s = time.perf_counter(), {}, {}
    arguments = ["taskset", "-c", f"0-{cores - 1}", sys.executable, "-m", "app", "suggest", str(study)]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            with suppress(OSError, IndexError):
                tasks = Path(f"/proc/{command.pid}/task").glob("*/children")
                for pid in [command.pid, *(one for task in tasks for one in task.read_text().split())]:
                    peaks_mb[pid] = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024
                    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
                    busy_s[pid] = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
            with suppress(subprocess.TimeoutExpired):
                command.wait(0.2)
    print(f"  on {cores}: {time.perf_counter() - started_s:.1f} s; by process, CPU s {[*busy_s.values()]}", end="")
    print(f" and peak MB {[*peaks_mb.values()]}")


def report_many(folder: Path) -> None:
    with Study(make_study(folder, 1000, 40, 2048)) as study:
        started_s = time.perf_counter()
        suggester = Examples(study).suggester()[1]
        assert suggester
        print(f"learning from 1,000 fish at 3 MP: {time.perf_counter() - started_s:.0f} s")
        photos = [study.photos.read_record(record) for record in study.records.get_many(range(1, 16))]
        started_s = time.perf_counter()
        found = [suggester.suggest(pixels) for pixels in photos]
        print(f"  a suggestion, with bounds and outline: {(time.perf_counter() - started_s) / len(found):.3f} s")


def report_page(folder: Path) -> None:
    """Steps through the fish of that study while a new start learns from them all."""
    window, ticks_s, steps_s = start(folder), [time.perf_counter()], []
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: ticks_s.append(time.perf_counter()))
    page = window.show_page("mark")
    until(lambda: page.shown_key)
    print(f"the Mark page shows its first fish after {time.perf_counter() - ticks_s.pop():.2f} s")
    timer.start()
    while window.workspace.background.suggestions.examples.last_built()[1] is None:
        pause(LOOK_S)
        key, started_s = page.shown_key, time.perf_counter()
        page.buttons["previous"].click()
        until(lambda key=key: page.shown_key not in (None, key))
        steps_s.append(time.perf_counter() - started_s)
    print(f"  while it learns for {ticks_s[-1] - ticks_s[0]:.0f} s, another fish takes {max(steps_s):.2f} s at most")
    print(f"  and the window's longest pause is {np.diff(ticks_s).max():.3f} s")
    window.close()


if __name__ == "__main__":
    parts = sys.argv[1:] or ["large", "cores", "many"]
    with TemporaryDirectory() as scratch:
        if "large" in parts:
            print("15 examples and 16 new photos of 45 MP")
            run_command(make_study(Path(scratch, "large"), 15, 16, 7750), cores=2)
        if "cores" in parts:
            for count in (20, 200, 1000):
                print(f"15 examples and {count} new photos of 3 MP")
                for cores in (1, 2):
                    run_command(make_study(Path(scratch, f"{count}-on-{cores}"), 15, count, 2048), cores)
        if "many" in parts:
            report_many(Path(scratch, "many"))
            report_page(Path(scratch, "many"))
