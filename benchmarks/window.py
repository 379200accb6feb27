"""The Mark and Data pages on a small and a large study of simulated fish, which share one 3 MP photo."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from app.gui.main_window import MainWindow
from app.gui.workspace import Workspace
from app.study import reviewing
from app.study.areas import SIDE_AREA
from app.study.markings import Mark
from app.study.notes import Notes
from app.study.store import Study
from app.study.suggest_all import suggest_all
from app.study.suggesting import Suggestions
from benchmarks.timing import seconds, side_by_side
from drivers.clock import ManualClock
from drivers.photos import decode_photo, encode_jpeg
from drivers.simulated.rig import SimulatedRig
from resources.messages import no_progress

SIZES = (40, 100_000)
ROUNDS = 7
LOOK_S = 0.5  # a quick reviewer's time on a fish
EDITION = 1000  # so that the copies do not count as outdated


def make_study(folder: Path, count: int) -> Study:
    """Odd keys are confirmed and even keys suggested."""
    rig, study = SimulatedRig(ManualClock()), Study.create(folder)
    fish = rig.new_fish("F2")
    rig.place(fish)
    pixels = rig.photograph()
    photo = study.photos.add(encode_jpeg(pixels), "fish", ".jpg", (pixels.shape[1], pixels.shape[0]))
    with study.database.transaction():
        for _ in range(count):
            study.records.add(study.fish.add_next(), photo, units_per_px=0.22, scale_unit="mm", simulated=True)
        study.markings.add(1, {name: Mark(*point) for name, point in rig.landmarks_px(fish).items()}, "simulator")
        Suggestions(study).suggest_for(2)
        for sql in (
            "INSERT INTO marking SELECT key, key, key, '', '', 1 FROM measurement WHERE key > 2",
            "INSERT INTO landmark SELECT key, name, x_px, y_px, state, confidence * (50 + key % 47) / 100, NULL, NULL "
            "FROM marking CROSS JOIN landmark ON marking_key = 2 - key % 2 WHERE key > 2",
            "INSERT INTO outline SELECT key, area_px, polygon FROM measurement "
            "CROSS JOIN outline ON measurement_key = 2 WHERE key != 2",
            f"UPDATE measurement SET outlined = 1, suggested_with = {EDITION}",
        ):
            study.database.query(sql)
        study.markings.summarise(study.records.keys())
    return study


def until(condition: Callable[[], object]) -> None:
    while not condition():
        QApplication.processEvents()
        time.sleep(0.0002)


def pause(length_s: float) -> None:
    end_s = time.perf_counter() + length_s
    until(lambda: time.perf_counter() > end_s)


def median_s(work: Callable[[], object]) -> float:
    return statistics.median(seconds(work) for _ in range(ROUNDS))


def time_mark_page(window: MainWindow) -> dict[str, float]:
    started_s = time.perf_counter()
    page: Any = window.show_page("mark")
    until(lambda: page.shown_key)
    times_s, confirms_s = {"Mark: open": time.perf_counter() - started_s}, []

    def confirm() -> None:
        key = page.shown_key
        page.buttons["confirm"].click()
        until(lambda: page.shown_key not in (None, key))
        page.canvas.repaint()

    def drag() -> None:
        page.marker.preview("body_top", QPointF(*page.marker.sheet.placed["body_top"]) + QPointF(1, 0))
        page.canvas.repaint()

    for _ in range(ROUNDS):
        pause(LOOK_S)
        confirms_s.append(seconds(confirm))
    until(lambda: window.workspace.background.idle)
    return times_s | {
        "Mark: Enter to the next fish": statistics.median(confirms_s),
        "Mark: a drag's frame": median_s(drag),
    }


def time_data_page(window: MainWindow) -> dict[str, float]:
    def idle() -> bool:
        return window.workspace.tasks.idle

    def settled(action: Callable[[], object]) -> float:
        return seconds(action) + seconds(QApplication.processEvents) + seconds(lambda: until(idle))

    times_s = {"Data: open": settled(lambda: window.show_page("data"))}
    page: Any = window.show_page("data")
    for name in ("id", "BL_mm", SIDE_AREA):
        column, sort = page.records.names.index(name), page.table.horizontalHeader().setSortIndicator
        times_s[f"Data: first sort by {name}"] = settled(partial(sort, column, Qt.SortOrder.DescendingOrder))
    times_s["Data: scroll to the end"] = settled(lambda: (page.table.scrollToBottom(), page.table.viewport().repaint()))
    return times_s


def time_study(folder: Path, count: int) -> dict[str, float]:
    study, workspace = make_study(folder, count), Workspace()
    photo = study.photos.path(study.records.get(1).photo).read_bytes()
    times_s = {"decode the photo": median_s(lambda: decode_photo(photo, ""))}
    workspace.set_study(study)
    window = MainWindow(workspace)
    window.resize(1366, 768)
    window.show()
    times_s |= time_mark_page(window)
    times_s["find the least certain fish"] = median_s(lambda: reviewing.next_to_review(study, []))
    times_s["choose the examples"] = median_s(workspace.background.suggestions.examples.edition)
    times_s |= time_data_page(window)
    times_s["accept half the study"] = seconds(lambda: reviewing.accept(study, reviewing.acceptable(study, EDITION)))
    times_s["close"] = seconds(window.close)
    return times_s


def time_suggest_command(folder: Path) -> dict[str, float]:
    """Seconds a photo, with reading, outline and storing."""
    with make_study(folder, SIZES[0]) as study:
        suggestions, keys = Suggestions(study), study.records.keys()[1::2]

        def anew(work: Callable[[], object]) -> None:
            study.database.query("UPDATE measurement SET suggested_with = -1, outlined = marked")
            work()

        suggestions.examples.suggester()
        works = {
            "one photo at a time": partial(anew, lambda: [suggestions.suggest_for(key) for key in keys]),
            "as the command does": partial(anew, lambda: suggest_all(suggestions, Notes(), no_progress)),
        }
        return {name: took_s / len(keys) for name, took_s in side_by_side(dict(works), rounds=3).items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FISHSTATION_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        application = QApplication([])
        columns = [time_study(Path(folder, str(count)), count) for count in SIZES]
        application.quit()
        for name, took_s in time_suggest_command(Path(folder, "command")).items():
            print(f"suggest, {name}: {1000 * took_s:.0f} ms a photo")
    print(f"{'ms, by fish in the study':36}", *(f"{count:>10,}" for count in SIZES))
    for name in columns[0]:
        print(f"{name:36}", *(f"{1000 * column[name]:10.1f}" for column in columns))


if __name__ == "__main__":
    main()
