import pytest

from app.gui.main_window import MainWindow
from app.gui.workspace import Workspace


@pytest.fixture
def open_window(qtbot):
    """Show the window at 1366 x 768 on an open study; `window.problems` gathers what the message bar is told."""

    def show(study=None, rig=None, page=None):
        workspace = Workspace(rig.camera.clock if rig else None, rig)
        workspace.set_study(study)
        window = MainWindow(workspace)
        window.problems = []
        workspace.problem.connect(window.problems.append)
        qtbot.addWidget(window)
        window.resize(1366, 768)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        if page:
            window.show_page(page)
        return window

    return show
