"""Drop-down lists whose entries stand for values."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox


def choice(titles: Mapping[Any, str]) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents, maxVisibleItems=24)
    offer(box, titles)
    return box


def offer(box: QComboBox, titles: Mapping[Any, str]) -> None:
    """The chosen value stays chosen if it is still offered."""
    chosen = box.currentData()
    with QSignalBlocker(box):
        box.clear()
        for value, title in titles.items():
            box.addItem(title, value)
        box.setCurrentIndex(max(box.findData(chosen), 0))
