"""The Set up page: the camera and the scale side by side, and the tag reader, each with a live test."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout

from app.gui.page import Page
from app.gui.setup.camera_panel import CameraPanel
from app.gui.setup.reader_panel import ReaderPanel
from app.gui.setup.scale_panel import ScalePanel
from app.gui.workspace import Workspace
from drivers.scale.port import PortInfo

REFRESH_MS = 100


class SetupPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.camera = CameraPanel(workspace)
        self.scale = ScalePanel(workspace)
        self.reader = ReaderPanel(workspace)
        self.scale.ports_found.connect(self._offer_ports)
        layout = QGridLayout(self)
        layout.addWidget(self.camera, 0, 0)
        layout.addWidget(self.scale, 0, 1)
        layout.addWidget(self.reader, 1, 0, 1, 2)
        for column in range(2):
            layout.setColumnStretch(column, 1)
        self._timer = QTimer(self, interval=REFRESH_MS)
        for panel in (self.camera, self.scale, self.reader):
            self._timer.timeout.connect(panel.refresh)

    def enter(self) -> None:
        for panel in (self.camera, self.scale):
            panel.search()
            panel.refresh()
        self.reader.start()
        self.reader.refresh()
        self._timer.start()

    def leave(self) -> None:
        self._timer.stop()
        self.scale.monitor.stop_replay()

    def _offer_ports(self, ports: list[PortInfo]) -> None:
        self.reader.port.ports = ports
        self.reader.show_settings()
