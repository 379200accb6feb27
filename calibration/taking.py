"""Choosing views from the live picture, so that both hands can stay on the board."""

from collections.abc import Sequence

import numpy as np

from calibration.board import View

STILL_S = 0.5
_STILL_SHARE_OF_PICTURE = 0.0015
_NEW_POSE_SHARE_OF_BOARD = 0.06


class Stillness:
    """Drift is measured from where the board came to rest, so a slow slide never counts as still."""

    def __init__(self, still_s: float = STILL_S) -> None:
        self._still_s = still_s
        self._resting: View | None = None
        self._since_s = 0.0

    def is_still(self, view: View | None, arrived_s: float) -> bool:
        resting = self._resting
        if not view or not resting or view.shift_px(resting) > _STILL_SHARE_OF_PICTURE * np.hypot(*view.size_px):
            self._resting, self._since_s = view, arrived_s
        return view is not None and arrived_s - self._since_s >= self._still_s


def is_new_pose(view: View, taken: Sequence[View]) -> bool:
    diagonal_px = np.linalg.norm(view.outline_px[2] - view.outline_px[0])
    return all(view.shift_px(other) > _NEW_POSE_SHARE_OF_BOARD * diagonal_px for other in taken)
