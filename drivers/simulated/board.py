"""A printed chessboard, held over the glass or lying on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from drivers.photos import Pixels
from drivers.simulated.optics import HEIGHT_PX, STEP_PX, WIDTH_PX, Floats, Optics, bands, rotation

CORNERS = (9, 6)
SQUARE_MM = 25.0
_PATTERN_HALF_MM = (np.array(CORNERS) + 1) * SQUARE_MM / 2
_SHEET_HALF_MM = _PATTERN_HALF_MM + 14.0
_SHEET_MM = _SHEET_HALF_MM * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
_PAPER, _INK = 226, 28
_EDGE_PX = 0.9  # the lens's softness

# The side of the frame to reach for (x, y), then the tilt's axis, the tilt and the spin in degrees.
_VIEWS = (
    (0, 0, 0, 30, 0),
    (-1, -1, 135, 20, 0),
    (0, -1, 0, -26, 6),
    (1, -1, 45, -20, 0),
    (1, 0, 90, 28, 90),
    (1, 1, 135, -20, 0),
    (0, 1, 0, 26, -6),
    (-1, 1, 45, 20, 0),
    (-1, 0, 90, -28, 90),
    (-1, -1, 90, 24, 2),
    (1, -1, 0, 24, -2),
    (1, 1, 90, -24, 2),
    (-1, 1, 0, -24, -2),
    (0, 0, 80, 34, 25),
)


@dataclass(frozen=True)
class BoardPose:
    centre_mm: tuple[float, float, float] = (0.0, 0.0, 0.0)
    tilt_axis_deg: float = 0.0
    tilt_deg: float = 0.0
    spin_deg: float = 0.0

    @property
    def axes(self) -> Floats:
        return rotation(self.tilt_axis_deg, self.tilt_deg, self.spin_deg)

    def locate(self, on_board_mm: Floats) -> Floats:
        """(n, 2) from the board's centre to (n, 3) in plate coordinates."""
        return on_board_mm @ self.axes[:, :2].T + self.centre_mm

    @property
    def corners_mm(self) -> Floats:
        """The inner corners in plate coordinates, row by row."""
        steps = np.stack(np.meshgrid(*(np.arange(count) - (count - 1) / 2 for count in CORNERS)), -1)
        return self.locate(steps.reshape(-1, 2) * SQUARE_MM)


def lens_poses(optics: Optics) -> list[BoardPose]:
    """Tilted views, each clear of the glass and slid to its side of the frame."""
    poses = []
    frame_px = np.array([WIDTH_PX, HEIGHT_PX])
    for side_x, side_y, *angles_deg in _VIEWS:
        side = np.array([side_x, side_y])
        sheet_mm = BoardPose((0, 0, 0), *angles_deg).locate(_SHEET_MM)
        centre_mm = np.array([0, 0, 5 - sheet_mm[:, 2].min()])
        for _ in range(6):
            reach_px = ((optics.project(sheet_mm + centre_mm) - frame_px / 2) * side).max(axis=0)
            centre_mm[:2] += side * (frame_px / 2 - 8 - reach_px) / 4
        poses.append(BoardPose(tuple(centre_mm.tolist()), *angles_deg))
    return poses


@dataclass(frozen=True)
class Board:
    pose: BoardPose
    mass_g: float

    def draw(self, canvas: Pixels, optics: Optics) -> None:
        """Edges are shaded by their exact distance from each pixel, so no corner is biased by sampling."""
        start_mm, direction = optics.node_rays
        axes = self.pose.axes
        start_mm, direction = (start_mm - self.pose.centre_mm) @ axes, direction @ axes
        hit_mm = start_mm[..., :2] - direction[..., :2] * (start_mm[..., 2:] / direction[..., 2:])
        edge_mm = np.hypot(*np.gradient(hit_mm, axis=(0, 1))) * (_EDGE_PX / STEP_PX)
        field = np.concatenate([hit_mm, 1 / edge_mm], -1).astype(np.float32)
        for region, dense in bands(field, (np.abs(hit_mm) < _SHEET_HALF_MM + 3).all(axis=-1)):
            (wave_x, printed_x, sheet_x), (wave_y, printed_y, sheet_y) = (
                _profiles(dense[..., axis].copy(), dense[..., axis + 2].copy(), axis) for axis in (0, 1)
            )
            grey = _PAPER - (_PAPER - _INK) / 2 * (1 + wave_x * wave_y) * printed_x * printed_y
            cover = sheet_x * sheet_y
            sheet = cv2.cvtColor(cv2.convertScaleAbs(grey), cv2.COLOR_GRAY2BGR)
            canvas[region] = cv2.blendLinear(sheet, canvas[region], cover, 1 - cover)


def _profiles(at_mm: Floats, per_mm: Floats, axis: int) -> tuple[Floats, Floats, Floats]:
    """Along one axis: the squares' soft wave (-1 to 1), and the pattern's and the sheet's cover (0 to 1)."""
    pattern_mm, sheet_mm = float(_PATTERN_HALF_MM[axis]), float(_SHEET_HALF_MM[axis])
    within_mm = np.clip(at_mm + pattern_mm, SQUARE_MM / 2, 2 * pattern_mm - SQUARE_MM / 2)
    from_edge_mm = np.sin(within_mm * (np.pi / SQUARE_MM)) * (SQUARE_MM / np.pi)
    out_mm = np.abs(at_mm)
    printed, sheet = (np.clip((half_mm - out_mm) * per_mm / 2 + 0.5, 0, 1) for half_mm in (pattern_mm, sheet_mm))
    return np.tanh(from_edge_mm * per_mm), printed, sheet
