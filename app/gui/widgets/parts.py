"""Buttons, rows, stacks and file dialogs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLayout, QPushButton, QVBoxLayout, QWidget

from drivers.photos import PHOTO_SUFFIXES
from resources.messages import tr


def button(text: str, action: Callable[[], object], main: bool = False) -> QPushButton:
    """`main` marks the one that carries the work on."""
    made = QPushButton(text)
    made.clicked.connect(lambda: action())
    if main:
        font = made.font()
        font.setBold(True)
        made.setFont(font)
        made.setMinimumHeight(2 * made.fontMetrics().height() + 6)
    return made


def row(*parts: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    for part in parts:
        layout.addWidget(part)
    return layout


def stack(panel: QWidget, *parts: QWidget | QLayout | None) -> None:
    """Top to bottom; None takes up the spare height."""
    layout = QVBoxLayout(panel)
    layout.setSpacing(8)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def photo_filter() -> str:
    return tr("Photos ({patterns})").format(patterns=" ".join(f"*{suffix}" for suffix in PHOTO_SUFFIXES))


def calibration_filter() -> str:
    return tr("Calibrations (*.json)")


def ask_to_open(parent: QWidget, title: str, kinds: str = "", start: Path | str = "") -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(start), kinds)[0])


def ask_to_open_several(parent: QWidget, title: str, kinds: str = "", start: Path | str = "") -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, str(start), kinds)[0]]


def ask_to_save(parent: QWidget, title: str, suggestion: Path | str, kinds: str = "") -> Path | None:
    return _chosen(QFileDialog.getSaveFileName(parent, title, str(suggestion), kinds)[0])


def ask_for_folder(parent: QWidget, title: str, start: Path | str = "") -> Path | None:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, str(start)))


def ask_for_new_folder(parent: QWidget, title: str, suggestion: Path | str) -> Path | None:
    options = QFileDialog.Option.DontConfirmOverwrite
    return _chosen(QFileDialog.getSaveFileName(parent, title, str(suggestion), options=options)[0])


def _chosen(name: str) -> Path | None:
    return Path(name) if name else None
