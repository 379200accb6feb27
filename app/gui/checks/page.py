"""The Checks page: what needs a look, repeatability, and the caliper check."""

from PySide6.QtWidgets import QTabWidget, QVBoxLayout

from app.gui.checks.calipers_tab import CalipersTab
from app.gui.checks.findings_tab import FindingsTab
from app.gui.checks.repeats_tab import RepeatsTab
from app.gui.page import Page
from app.gui.workspace import Workspace
from resources.messages import tr


class ChecksPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.findings = FindingsTab(workspace, self.study)
        self.repeats = RepeatsTab(workspace, self.study)
        self.calipers = CalipersTab(workspace, self.study)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.findings, tr("Fish to look at"))
        self.tabs.addTab(self.repeats, tr("Repeatability"))
        self.tabs.addTab(self.calipers, tr("Calipers"))
        self.tabs.currentChanged.connect(self.enter)
        QVBoxLayout(self).addWidget(self.tabs)

    def enter(self) -> None:
        (self.findings, self.repeats, self.calipers)[self.tabs.currentIndex()].refresh()
