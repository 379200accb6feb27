"""Enter, taken only as a fresh press on a fish that has been on screen."""

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from app.gui.mark.canvas import REPEAT_GAP_MS, Canvas

LEAST_LOOK_MS = 200  # quicker than anyone can judge a fish, and slower than a key's bounce


class ConfirmKey(QObject):
    pressed = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._shown, self._last_event = QElapsedTimer(), QElapsedTimer()
        self._shown.start()
        self._last_event.start()
        canvas.installEventFilter(self)

    @property
    def seen(self) -> bool:
        return self._shown.elapsed() >= LEAST_LOOK_MS

    def fish_shown(self) -> None:
        self._shown.restart()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._last_event.restart()
        elif event.type() == QEvent.Type.KeyPress:
            if self._last_event.restart() >= REPEAT_GAP_MS and not event.isAutoRepeat():
                self.pressed.emit()
            return True
        return False
