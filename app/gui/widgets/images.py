"""Pixels as Qt images."""

import cv2
import numpy as np
from PySide6.QtGui import QImage

from drivers.photos import Pixels


def to_image(pixels: Pixels) -> QImage:
    """In the format that Qt paints fastest, and owning its memory. Any thread may call it."""
    height, width = pixels.shape[:2]
    image = QImage(width, height, QImage.Format.Format_RGB32)
    cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA, np.frombuffer(image.bits(), np.uint8).reshape(height, width, 4))
    return image
