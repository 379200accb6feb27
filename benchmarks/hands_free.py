"""Hands-free capture on the simulated rig.

python -m benchmarks.hands_free shift [SEED ...]   200 fish a seed, under lamps, every second one with a fault
python -m benchmarks.hands_free pace               30 fish through the window, on the real clock
python -m benchmarks.hands_free real               the picture checks, on real fish pasted on backdrops
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from app.station.calibrating import calibrate_simulated_rig
from app.station.technician import HANDLING_S
from app.study.store import Study
from benchmarks import pasted_fish
from benchmarks.shift import FAULTS, Shift
from drivers.clock import Clock, ManualClock
from drivers.simulated.props import PlateMarks
from drivers.simulated.rig import SimulatedRig
from drivers.simulated.room import Room

SHIFT_FISH = 200
PACE_FISH = 30
COATS = ((92, 66, 48), (222, 222, 218), (40, 110, 220), (70, 120, 70))


def calibrated_study(folder: Path) -> Study:
    study = Study.create(folder)
    study.calibrations.add(calibrate_simulated_rig(SimulatedRig(ManualClock())))
    return study


def shift(folder: Path, seed: int) -> None:
    faults = list(islice(cycle(each for fault in FAULTS for each in ("", fault)), SHIFT_FISH))
    with calibrated_study(folder / str(seed)) as study:
        audit = Shift(study, faults, seed, Room(coat=COATS[seed % len(COATS)])).run()
        print(f"seed {seed}: {audit.fish} simulated fish, {len(study.records.keys())} records;", end=" ")
    print(f"{audit.missed} missed, {audit.doubled} doubled, {audit.wrong_photo} wrong photos,", end=" ")
    print(f"{audit.wrong_mass} wrong masses; asked 'Same fish?' {audit.keys} times; flags {dict(audit.flags)}")
    print(f"  from laying to the tone: median {statistics.median(audit.waits_s):.1f} s")
    print("  " + "; ".join(f"{fault} {dict(words)}" for fault, words in audit.words.items()))


def pace(folder: Path) -> None:
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from app.gui.main_window import MainWindow
    from app.gui.workspace import Workspace

    def run_until(done: Callable[[], object], most_s: float) -> None:
        loop, timer, end_s = QEventLoop(), QTimer(interval=50), time.perf_counter() + most_s
        timer.timeout.connect(lambda: (done() or time.perf_counter() > end_s) and loop.quit())
        timer.start()
        loop.exec()

    def suggested() -> int:
        return study.database.value("SELECT count(DISTINCT marking_key) FROM landmark WHERE state = 'suggested'")

    _application = QApplication([])
    study, rig = calibrated_study(folder / "study"), SimulatedRig(Clock())
    rig.room, rig.stuck = Room(), [PlateMarks()]
    rig.clear()
    workspace = Workspace(rig.camera.clock, rig)
    workspace.set_study(study)
    window = MainWindow(workspace)
    window.show()
    page = window.show_page("capture")
    run_until(lambda: page.technician.fish, 30)
    started_s = time.perf_counter()
    run_until(lambda: len(study.records.keys()) >= PACE_FISH, 300)
    # The first fish's handling went before the clock started.
    spent_s, count = time.perf_counter() - started_s + HANDLING_S, len(study.records.keys())
    run_until(lambda: suggested() >= count, HANDLING_S)
    print(f"{count} simulated fish in {spent_s:.0f} s: {3600 * count / spent_s:.0f} an hour;", end=" ")
    print(f"{suggested()} with suggestions")
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FISHSTATION_HOME"] = scratch
        match sys.argv[1:]:
            case ["shift", *seeds]:
                for seed in seeds or "1234":
                    shift(Path(scratch), int(seed))
            case ["pace"]:
                pace(Path(scratch))
            case ["real"]:
                pasted_fish.main()
            case _:
                sys.exit(__doc__)
