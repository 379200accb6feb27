"""Starting the window."""

import logging
import signal
import sys
import threading
from logging.handlers import RotatingFileHandler
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QApplication

from app.gui.main_window import MainWindow
from app.gui.tasks import explain
from app.gui.workspace import Workspace
from app.settings import home
from app.study.store import Study
from resources.messages import install_translator

if TYPE_CHECKING:
    from drivers.simulated.rig import SimulatedRig


def launch(study: Study | None, rig: "SimulatedRig | None" = None) -> int:
    application = QApplication.instance() or QApplication(sys.argv[:1])
    QApplication.setApplicationName("Fishstation")
    QApplication.setStyle("Fusion")  # the one style that follows a dark theme on every system
    install_translator(lambda text: QCoreApplication.translate("", text))
    workspace = Workspace(rig=rig)
    _report_unexpected_errors(workspace)
    if study:
        workspace.set_study(study)
    window = MainWindow(workspace)
    window.show()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: application.quit())
    return application.exec()


def _report_unexpected_errors(workspace: Workspace) -> None:
    home().mkdir(parents=True, exist_ok=True)
    log = RotatingFileHandler(home() / "fishstation.log", maxBytes=1_000_000, backupCount=2, encoding="utf-8")
    logging.basicConfig(handlers=[log], format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    sys.excepthook = lambda _kind, error, _trace: workspace.problem.emit(explain(error))
    threading.excepthook = lambda failure: workspace.problem.emit(explain(failure.exc_value or Exception()))
