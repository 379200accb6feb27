"""The base of every page."""

from PySide6.QtWidgets import QWidget

from app.gui.workspace import Workspace
from app.study.store import Study


class Page(QWidget):
    """Built when first shown, and thrown away when its study closes."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    @property
    def study(self) -> Study:
        assert self.workspace.study
        return self.workspace.study

    def enter(self) -> None:
        """The page has come to the front."""

    def objection(self) -> str:
        """What closing the study now would lose, for the user to decide; empty if nothing."""
        return ""

    def leave(self) -> None:
        """Another page is coming to the front, or the study is closing: stop timers and threads."""
