"""Drops of water on the glass."""

import numpy as np

from drivers.photos import Pixels
from drivers.simulated.optics import Floats


def draw_droplet(canvas: Pixels, centre_px: Floats, radius_px: float, stretch: float) -> None:
    """A small lens: dark where its rim bends the light away, with the lamp's glint on one side."""
    reach_px = int(radius_px * 1.3) + 2
    left, top = np.rint(centre_px).astype(int) - reach_px
    patch = canvas[max(top, 0) : max(top + 2 * reach_px + 1, 0), max(left, 0) : max(left + 2 * reach_px + 1, 0)]
    if patch.shape[:2] != (2 * reach_px + 1,) * 2:
        return
    steps = np.arange(-reach_px, reach_px + 1, dtype=np.float32) / radius_px
    x, y = steps[None, :] * stretch, steps[:, None] / stretch
    out = np.hypot(x, y)
    inside = np.clip((1 - out) * radius_px + 0.5, 0, 1)
    gain = 1 + inside * (0.09 * (x + y) + 0.03 - 0.26 * out**5)
    glint = 0.8 * np.exp(-((x + 0.35) ** 2 + (y + 0.4) ** 2) * 26)
    patch[:] = np.clip(patch * (gain * (1 - glint))[..., None] + 255 * glint[..., None], 0, 255)
