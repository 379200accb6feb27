import cv2
import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication

from app.gui.mark.photo_view import placing
from app.gui.mark.pictures import Picture


@pytest.mark.parametrize("pixel_ratio", [1, 1.5, 2])
@pytest.mark.parametrize("zoom", [0.2, 0.45, 1, 3.3, 20])
def test_a_spot_is_painted_where_its_pixel_is_said_to_be(zoom, pixel_ratio):
    pixels = np.zeros((1203, 2501, 3), np.uint8)
    cv2.circle(pixels, (2401, 1103), max(2, round(30 / zoom)) if zoom > 1 else 60, (255, 255, 255), -1)
    screen = QImage(round(200 * pixel_ratio), round(200 * pixel_ratio), QImage.Format.Format_RGB32)
    screen.setDevicePixelRatio(pixel_ratio)
    screen.fill(0)
    with QPainter(screen) as painter:
        Picture(pixels).paint(painter, placing(QPointF(2401, 1103), QPointF(100.3, 99.6), zoom), QRectF(0, 0, 200, 200))
    moments = cv2.moments(np.frombuffer(screen.bits(), np.uint8).reshape(screen.height(), -1, 4)[..., 0].copy())
    centre_dots = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + 0.5
    assert centre_dots == pytest.approx(np.array([100.3, 99.6]) * pixel_ratio, abs=0.2)


def test_the_wheel_zooms_at_the_pointer_and_a_right_drag_pans(hand):
    canvas, pointer = hand.canvas, QPointF(200, 150)
    under, zoom = canvas.photo_position(pointer), canvas.zoom
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(canvas, QWheelEvent(pointer, pointer, QPoint(), QPoint(0, 600), *nothing))
    assert canvas.zoom > 3 * zoom
    assert canvas.photo_position(pointer).toTuple() == pytest.approx(under.toTuple())
    hand.drag(pointer, QPointF(220, 150), QPointF(260, 190), button=Qt.MouseButton.RightButton)
    assert canvas.photo_position(QPointF(260, 190)).toTuple() == pytest.approx(under.toTuple())
    assert hand.stored() == {}
    hand.qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=canvas.centre_on(123.25, 45.75))
    assert hand.stored()["snout_tip"][:2] == pytest.approx((123.25, 45.75), abs=1e-6)
    hand.press("F")
    assert canvas.zoom == pytest.approx(zoom)


def test_a_message_does_not_shift_the_photo(hand):
    before, height = hand.canvas.pointer_position(700, 500), hand.canvas.height()
    hand.window.workspace.notice.emit("news")
    hand.qtbot.waitUntil(lambda: hand.canvas.height() < height)
    assert hand.canvas.pointer_position(700, 500) == before


def test_zoom_to_fish_frames_the_whole_fish_from_its_first_points(hand, fish):
    small = [(x / 3, y / 3) for x, y in fish.values()]
    hand.click(*small[:4])
    hand.press("Z")
    on_screen = [hand.canvas.pointer_position(*place) for place in small]
    assert all(QRectF(hand.canvas.rect()).contains(point) for point in on_screen)
    assert on_screen[-1].x() - on_screen[0].x() > 0.8 * hand.canvas.width()
