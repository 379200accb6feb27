"""From the command to the window's first painting, beside a bare window: `python -m benchmarks.startup`."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.large_study import large_study
from benchmarks.timing import side_by_side

_LEAVE_WHEN_PAINTED = """
import os
from PySide6.QtWidgets import QApplication

def painted(*_):
    QApplication.processEvents()
    next(one for one in QApplication.topLevelWidgets() if one.isVisible()).repaint()
    os._exit(0)

QApplication.exec = painted
"""
_BARE = """
import cv2, pyqtgraph
application = QApplication([])
window = pyqtgraph.PlotWidget()
window.show()
application.exec()
"""
_OURS = "from app.cli.main import main; main()"
_HEAVY = ("PySide6", "pyqtgraph", "cv2")


def _start(code: str, *arguments: str) -> None:
    subprocess.run([sys.executable, "-c", _LEAVE_WHEN_PAINTED + code, *arguments], check=True, capture_output=True)


def main(scratch: Path) -> None:
    works = {"a bare PySide6, pyqtgraph and OpenCV window": partial(_start, _BARE), "no study": partial(_start, _OURS)}
    for count in (1200, 100_000):
        works[f"{count:,} simulated fish"] = partial(_start, _OURS, str(large_study(count, scratch / str(count))))
    times_s = side_by_side(dict(works), rounds=7)
    print("| Start | s | Over the bare window |\n|---|--:|--:|")
    for name, took_s in times_s.items():
        print(f"| {name} | {took_s:.2f} | {took_s / next(iter(times_s.values())):.2f} |")
    command = [sys.executable, "-X", "importtime", "-m", "app", "--help"]
    imports = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    print(f"\nOf {', '.join(_HEAVY)}, `--help` imports:", ", ".join(one for one in _HEAVY if one in imports) or "none")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FISHSTATION_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        main(Path(folder))
