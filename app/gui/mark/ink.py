"""Lines and words with a dark edge, so that they show on any photo."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

WHITE = QColor("white")
YELLOW = QColor("#ffe14d")
CYAN = QColor("#5fe3ff")
GREEN = QColor("#8dffa0")
PINK = QColor("#ff9ad5")
ORANGE = QColor("#ff9d3c")
_EDGE = QColor(0, 0, 0, 130)


def stroke(painter: QPainter, path: QPainterPath, colour: QColor, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    painter.strokePath(path, QPen(_EDGE, 2.6))
    painter.strokePath(path, QPen(colour, 1.2, style))


def stroke_line(painter: QPainter, line: QLineF, colour: QColor, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    """Hairlines, which Qt draws many times faster than wide ones and which hide less of the fish."""
    painter.setPen(QPen(_EDGE, 0, style))
    normal = line.normalVector().unitVector()
    if line.length():
        painter.drawLine(line.translated(normal.dx(), normal.dy()))
        painter.setPen(QPen(colour, 0, style))
        painter.drawLine(line)


def stroke_cross(painter: QPainter, centre: QPointF, colour: QColor, gap: float, reach: float) -> None:
    """Open in the middle, so that the place itself stays in sight."""
    path = QPainterPath()
    for arm in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
        path.moveTo(centre + arm * gap)
        path.lineTo(centre + arm * reach)
    stroke(painter, path, colour)


def write(painter: QPainter, centre: QPointF, text: str, colour: QColor) -> None:
    box = QRectF(painter.fontMetrics().tightBoundingRect(text)).adjusted(-3, -2, 3, 2)
    origin = centre - box.center()
    painter.fillRect(box.translated(origin), QColor(0, 0, 0, 160))
    painter.setPen(colour)
    painter.drawText(origin, text)
