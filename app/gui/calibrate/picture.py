"""The live picture with the board's corners, the coverage map, and the two clicks of the length check."""

import cv2
import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF, QTransform

from app.gui.calibrate.session import Session, Step
from app.gui.widgets.images import to_image
from app.gui.widgets.live_view import LiveView
from calibration.quality import coverage

_MARK = QColor("#ffd23f")
_COVERED = QColor(40, 190, 100, 60)
_LOUPE_PX, _LOUPE_ZOOM = 41, 4


class BoardPicture(LiveView):
    line_clicked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace, self._draw)
        self._session = session
        self._pointer: QPointF | None = None
        self.picking = False
        self.ends_px: list[tuple[float, float]] = []
        self.setMouseTracking(True)
        session.changed.connect(self.update)
        session.prompted.connect(self.update)

    def set_picking(self, picking: bool) -> None:
        self.picking, self.ends_px = picking, []
        self.setCursor(Qt.CursorShape.CrossCursor if picking else Qt.CursorShape.ArrowCursor)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point_px = self._to_frame(event.position())
        if self.picking and point_px and event.button() is Qt.MouseButton.LeftButton:
            self.ends_px = [*self.ends_px, point_px] if len(self.ends_px) == 1 else [point_px]
            self.line_clicked.emit()
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self.picking:
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def _to_frame(self, position: QPointF) -> tuple[float, float] | None:
        if not self.frame:
            return None
        point = self.frame_to_widget().inverted()[0].map(position)
        return (point.x(), point.y()) if QRectF(0, 0, *self.frame.size_px).contains(point) else None

    def _draw(self, painter: QPainter, to_widget: QTransform) -> None:
        if self._session.step is Step.LENS:
            self._draw_coverage(painter, to_widget)
        view = self._session.live_view
        marks = [to_widget.map(QPointF(x, y)) for x, y in (view.corners_px.tolist() if view else self.ends_px)]
        painter.setPen(QPen(_MARK, 2))
        for mark in marks:
            painter.drawEllipse(mark, 4, 4)
        if self.picking:
            painter.drawPolyline(QPolygonF(marks))
            self._draw_loupe(painter)

    def _draw_coverage(self, painter: QPainter, to_widget: QTransform) -> None:
        assert self.frame
        counts = coverage(self._session.views)
        width_px, height_px = np.divide(self.frame.size_px, counts.shape[::-1])
        for (row, column), count in np.ndenumerate(counts):
            cell = to_widget.mapRect(QRectF(column * width_px, row * height_px, width_px, height_px))
            painter.setPen(QColor(255, 255, 255, 70))
            painter.drawRect(cell)
            if count:
                painter.fillRect(cell, _COVERED)
                painter.setPen(QColor("#7dffb0"))
                painter.drawText(cell.adjusted(0, 2, -5, 0), Qt.AlignmentFlag.AlignRight, "✓")

    def _draw_loupe(self, painter: QPainter) -> None:
        if not self.frame or self._pointer is None or not (centre_px := self._to_frame(self._pointer)):
            return
        patch = np.asarray(cv2.getRectSubPix(self.frame.pixels, (_LOUPE_PX, _LOUPE_PX), centre_px), np.uint8)
        side = _LOUPE_PX * _LOUPE_ZOOM
        area = QRectF(0, 0, side, side)
        toward_middle = np.sign(
            [self.width() / 2 - self._pointer.x() + 0.25, self.height() / 2 - self._pointer.y() + 0.25]
        )
        area.moveCenter(self._pointer + QPointF(*toward_middle) * (side / 2 + 16))
        painter.drawImage(area, to_image(patch))
        painter.setPen(QPen(_MARK, 1))
        painter.drawRect(area)
        for arm in (QPointF(side / 2, 0), QPointF(0, side / 2)):
            painter.drawLine(area.center() - arm, area.center() + arm)
