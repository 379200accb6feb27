"""The Set up page: the camera and the scale side by side, each with a live test."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout

from app.gui.page import Page
from app.gui.setup.camera_panel import CameraPanel
from app.gui.setup.scale_panel import ScalePanel
from app.gui.workspace import Workspace

REFRESH_MS = 100


class SetupPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.camera = CameraPanel(workspace)
        self.scale = ScalePanel(workspace)
        layout = QHBoxLayout(self)
        self._timer = QTimer(self, interval=REFRESH_MS)
        for panel in (self.camera, self.scale):
            layout.addWidget(panel, 1)
            self._timer.timeout.connect(panel.refresh)

    def enter(self) -> None:
        for panel in (self.camera, self.scale):
            panel.search()
            panel.refresh()
        self._timer.start()

    def leave(self) -> None:
        self._timer.stop()
        self.scale.monitor.stop_replay()
