"""What the camera's and the scale's panels share."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QSizePolicy, QWidget

from app.gui.widgets.labels import Badge, Tone
from drivers.device import Device, DeviceState
from resources.messages import tr

Value = TypeVar("Value")


class Choice(QComboBox, Generic[Value]):
    """Keeps its values in Python, since Qt turns tuples into lists. `chosen` hears only of the user's choices."""

    def __init__(self, chosen: Callable[[Value], object]) -> None:
        super().__init__()
        self._values: list[Value] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.activated.connect(lambda index: chosen(self._values[index]))

    def offer(self, options: Iterable[tuple[str, Value]], present: Value, label: str = "") -> None:
        """`label` names the present value where it is none of the options."""
        listed = list(options)
        if present not in [value for _, value in listed]:
            listed.append((label or str(present), present))
        self._values = [value for _, value in listed]
        self.clear()
        self.addItems([text for text, _ in listed])
        self.setCurrentIndex(self._values.index(present))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A stray turn of the wheel must not reopen a device with other settings."""
        event.ignore()


def button(text: str, pressed: Callable[[], Any]) -> QPushButton:
    made = QPushButton(text)
    made.clicked.connect(lambda: pressed())
    return made


def row(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def show_status(badge: Badge, device: Device | None, unchosen: str, working: str) -> None:
    if device is None:
        badge.say(Tone.NEUTRAL, unchosen)
    elif device.status.state is DeviceState.READY:
        badge.say(Tone.GOOD, working)
    elif device.status.state is DeviceState.CONNECTING:
        badge.say(Tone.BUSY, tr("Connecting…"))
    else:
        badge.say(Tone.WARNING if device.status.state is DeviceState.NO_DATA else Tone.BAD, device.status.advice)
