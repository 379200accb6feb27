"""A scripted day through every page, and the UI thread's longest stalls: `python -m benchmarks.day [FISH]`."""

import gc
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer

from app.gui.main_window import MainWindow
from benchmarks.scale_window import Step, pause, perform, start, study_steps
from benchmarks.timing import seconds
from drivers.clock import Clock
from drivers.photos import decode_photo
from drivers.simulated.rig import SimulatedRig

CAPTURES = 3
SHOWN = 12
THINK_S = 0.1
_ROOT = Path(__file__).resolve().parents[1]


class Stall(NamedTuple):
    length_s: float
    own_s: float  # the UI thread's processor time; the rest it waited, for another thread or for a core
    collecting_s: float  # in Python's garbage collector, on any thread
    step: str
    place: str


class Watch:
    """A timer beats on the UI thread. While a beat is late, another thread notes where the UI thread is."""

    def __init__(self) -> None:
        self.step = "the first page"
        self.worst: dict[str, Stall] = {}
        self._places: Counter[str] = Counter()
        self._beat_s, self._own_s, self._collecting_s = time.perf_counter(), time.thread_time(), 0.0
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        self._timer.start()
        self._collection_began_s = 0.0
        gc.callbacks.append(self._time_collection)
        threading.Thread(target=self._sample, args=[threading.get_ident()], daemon=True).start()

    def _time_collection(self, phase: str, _: object) -> None:
        if phase == "stop":
            self._collecting_s += time.thread_time() - self._collection_began_s
        self._collection_began_s = time.thread_time()

    def _beat(self) -> None:
        now_s, own_s, places, self._places = time.perf_counter(), time.thread_time(), self._places, Counter()
        place = places.most_common(1)[0][0] if places else ""
        if now_s - self._beat_s > max(0.02, 2 * (own_s - self._own_s)):
            place = f"waiting; others were at {_other_threads()}"
        stall = Stall(now_s - self._beat_s, own_s - self._own_s, self._collecting_s, self.step, place)
        self.worst[self.step] = max(stall, self.worst.get(self.step, stall))
        self._beat_s, self._own_s, self._collecting_s = now_s, own_s, 0.0

    def _sample(self, ui_thread: int) -> None:
        while frame := sys._current_frames().get(ui_thread):
            if time.perf_counter() - self._beat_s > 0.01:
                self._places[_place(frame)] += 1
            del frame
            time.sleep(0.01)


def _other_threads() -> str:
    frames = [frame for thread, frame in sys._current_frames().items() if thread != threading.get_ident()]
    busy = [frame for frame in frames if frame.f_code.co_name not in ("wait", "_worker", "_sample", "sleep")]
    return ", ".join(map(_place, busy)) or "rest"


def _place(innermost: FrameType) -> str:
    for frame, line in traceback.walk_stack(innermost):
        name = frame.f_code.co_filename.removeprefix(str(_ROOT))[1:]
        if name.startswith(("app", "analysis", "calibration", "drivers")):
            return f"{name}:{line}"
    return f"Qt, or {Path(innermost.f_code.co_filename).name}"


def rig_steps(window: MainWindow) -> Iterator[Step]:
    for name in ("setup", "calibrate", "capture"):
        yield Step(f"{name}: open", partial(window.show_page, name))
        yield Step(f"{name}: watch", partial(pause, 2))
    workspace, saved = window.workspace, list[None]()
    workspace.settings.hands_free = True
    workspace.records_changed.connect(lambda: saved.append(None))
    yield Step("capture: fish, hands-free", bool, lambda: len(saved) >= CAPTURES)


def _build(count: int, folder: Path) -> Path:
    from benchmarks.large_study import large_study

    return large_study(count, folder)


def main(count: int, scratch: Path) -> None:
    with ProcessPoolExecutor(1) as apart:  # so that this process has imported no more than the window does
        folder = apart.submit(_build, count, scratch / "study").result()
    photo = next((folder / "photos").rglob("*.jpg")).read_bytes()
    limit_s = 3 * min(seconds(lambda: decode_photo(photo, "")) for _ in range(15))
    window = start(folder, SimulatedRig(Clock(), seed=1))
    window.repaint()
    watch = Watch()
    pause(3)
    for steps in (rig_steps(window), study_steps(window, scratch)):
        for step in steps:
            watch.step = step.name
            perform(window, step)
            pause(THINK_S)
    stalls = sorted(watch.worst.values(), reverse=True)
    window.close()
    over = sum(stall.length_s > limit_s for stall in stalls)
    print(f"{count:,} simulated fish. Three photos decode in {1000 * limit_s:.0f} ms.", end=" ")
    print(f"{over} of {len(stalls)} steps stall for longer.\n")
    print("| Stall, ms | UI thread's own | Collecting garbage | Step | Where |\n|--:|--:|--:|---|---|")
    for stall in stalls[:SHOWN]:
        print("|", " | ".join([*(f"{1000 * part_s:.0f}" for part_s in stall[:3]), stall.step, stall.place]), "|")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(int(sys.argv[1]) if sys.argv[1:] else 1200, Path(temporary))
