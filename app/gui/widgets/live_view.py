"""The camera's live picture."""

from collections.abc import Callable

import cv2
import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QImage, QPainter, QPaintEvent, QShowEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.gui.widgets.images import to_image
from app.gui.workspace import Workspace
from drivers.camera.base import Frame
from resources.messages import tr

REFRESH_MS = 30


class LiveView(QWidget):
    """With no live frame it shows the reason, never the last picture."""

    def __init__(self, workspace: Workspace, overlay: Callable[[QPainter, QTransform], None] | None = None) -> None:
        """`overlay` draws on top; its transform takes the frame's pixels to the widget."""
        super().__init__()
        self._workspace = workspace
        self._overlay = overlay
        self._image = QImage()
        self._reason = ""
        self.frame: Frame | None = None
        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        self.setMinimumSize(320, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def frame_to_widget(self) -> QTransform:
        assert self.frame
        area = self._picture_area()
        scale = area.width() / self.frame.size_px[0]
        return QTransform().translate(area.left(), area.top()).scale(scale, scale).translate(0.5, 0.5)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#15191e"))
            if self.frame is None:
                painter.setPen(QColor("white"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(30, 0, -30, 0), flags, self._reason)
                return
            area = self._picture_area()
            painter.drawImage(area, self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._workspace.rig:
                painter.setPen(QColor("white"))
                painter.drawText(area.adjusted(26, 24, 0, 0), tr("Simulated picture"))
            if self._overlay:
                self._overlay(painter, self.frame_to_widget())

    def _picture_area(self) -> QRectF:
        assert self.frame
        size = QSize(*self.frame.size_px).toSizeF().scaled(self.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
        area = QRectF(0, 0, size.width(), size.height())
        area.moveCenter(QRectF(self.rect()).center())
        return area

    def _refresh(self) -> None:
        camera = self._workspace.camera
        frame = camera.latest() if camera else None
        reason = (camera.status.advice or tr("Waiting for a picture…")) if camera else tr("No camera has been set up.")
        if frame is self.frame and reason == self._reason:
            return
        self.frame, self._reason = frame, reason
        if frame:
            size = (self._picture_area().size() * self.devicePixelRatioF()).toSize().expandedTo(QSize(1, 1))
            self._image = to_image(np.asarray(cv2.resize(frame.pixels, (size.width(), size.height())), np.uint8))
        self.update()
