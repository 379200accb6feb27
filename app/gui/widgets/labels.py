"""Labels that never read a user's text as markup, and the colours of good and bad news."""

from enum import Enum
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel


class Tone(Enum):
    """A sign always goes with the colour. White text is readable on each, under a light or a dark theme."""

    NEUTRAL = ("○", "#566270")
    BUSY = ("◐", "#1d62b0")
    GOOD = ("✓", "#1c7a3f")
    WARNING = ("▲", "#a85400")
    BAD = ("✕", "#b3261e")

    @property
    def sign(self) -> str:
        return self.value[0]

    @property
    def colour(self) -> QColor:
        return QColor(self.value[1])


class Label(QLabel):
    def __init__(self, text: str = "", *, size: float = 1, bold: bool = False, wrap: bool = False) -> None:
        """`size` is a multiple of the system's font size."""
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * size)
        font.setBold(bold)
        self.setFont(font)


class Badge(Label):
    """A state or a verdict: a sign and words on a coloured ground."""

    def __init__(self, *, size: float = 1, bold: bool = False, wrap: bool = True) -> None:
        super().__init__(size=size, bold=bold, wrap=wrap)
        self.tone: Tone | None = None

    def say(self, tone: Tone, text: str) -> None:
        self.setText(f"{tone.sign}  {text}")
        if tone is not self.tone:
            self.tone = tone
            self.setStyleSheet(
                f"Badge {{ background: {tone.colour.name()}; color: white; border-radius: 4px; padding: 3px 8px }}"
            )


def plain_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so say that it is and escape it."""
    return f"<p>{escape(text)}</p>" if text else ""
