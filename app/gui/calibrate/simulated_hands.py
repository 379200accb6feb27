"""What a technician does with the board, done for the simulated rig. At a real rig it does nothing."""

from app.gui.workspace import Workspace
from calibration.board import Board


class SimulatedHands:
    def __init__(self, workspace: Workspace) -> None:
        self._rig = rig = workspace.rig
        self._in_order = workspace.tasks.run_in_order
        self._holding = False
        self.board = Board(*rig.board_corners, rig.board_square_mm) if rig else None
        self.pose_count = len(rig.board_poses) if rig else None

    def hold_pose(self, index: int) -> None:
        if (rig := self._rig) and index < len(rig.board_poses):
            self._holding = True
            self._in_order(lambda: rig.show_board(rig.board_poses[index]))

    def lay_on_glass(self) -> None:
        if rig := self._rig:
            self._holding = True
            self._in_order(lambda: rig.show_board(rig.plate_board_pose))

    def lay_weight(self, mass_g: float) -> None:
        if rig := self._rig:
            from drivers.simulated.props import CheckWeight

            self._holding = True
            self._in_order(lambda: rig.show(CheckWeight(mass_g)))

    def take_away(self) -> None:
        """A fish that lies on the plate is left there."""
        if self._rig and self._holding:
            self._holding = False
            self._in_order(self._rig.clear)
