"""The placement guide drawn over the live picture."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from resources.messages import tr

RING_SHARE = 0.05  # of the picture's width
MARGIN_SHARE = 0.03


def draw_guide(
    painter: QPainter, to_widget: QTransform, size_px: tuple[int, int], lens_px: tuple[float, float] | None
) -> None:
    """A ring where the camera looks square through the glass: there, thickness bends the head's lengths least."""
    picture = to_widget.mapRect(QRectF(0, 0, *size_px))
    centre = to_widget.map(QPointF(*lens_px)) if lens_px else picture.center()
    radius, margin = RING_SHARE * picture.width(), MARGIN_SHARE * picture.height()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in ((QColor(0, 0, 0, 90), 3.5), (QColor(255, 255, 255, 190), 1.5)):
        painter.setPen(QPen(colour, width))
        painter.drawEllipse(centre, radius, radius)
        painter.drawRoundedRect(picture.adjusted(margin, margin, -margin, -margin), margin, margin)
    caption = QRectF(centre.x() - radius, centre.y() + radius, 2 * radius, 24)
    painter.drawText(caption, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, tr("head"))
