"""The remembered switches, and the sheet of plate marks."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QWidget

from app.files import write_file
from app.gui.workspace import Workspace
from app.station.knocks import marks_pdf
from app.study.store import Study
from resources.messages import tr


class Switches(QWidget):
    def __init__(self, workspace: Workspace, study: Study) -> None:
        super().__init__()
        self._workspace, self._study = workspace, study
        self.hands_free = QCheckBox(tr("Hands-free"))
        self.hands_free.setToolTip(tr("Save each fish with no key. This needs a scale and a live camera."))
        self.hands_free.setChecked(workspace.settings.hands_free)
        self.wait_for_tag = QCheckBox(tr("Wait for tag"))
        self.wait_for_tag.setToolTip(tr("Hands-free saves a fish only once its tag has been read."))
        self.wait_for_tag.setChecked(workspace.settings.wait_for_tag)
        self.wait_for_tag.toggled.connect(self._remember)
        self.tones = QCheckBox(tr("Tones"))
        self.tones.setChecked(workspace.settings.tones)
        self.marks = QPushButton(tr("Plate marks"))
        self.marks.setToolTip(tr("A sheet to print. Stuck to the plate, its marks show when the camera is knocked."))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.hands_free, self.wait_for_tag, self.tones, self.marks):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            layout.addWidget(widget)
        self.hands_free.toggled.connect(self._remember)
        self.tones.toggled.connect(self._remember)
        self.marks.clicked.connect(lambda: workspace.tasks.run(self._write_marks, self._open_marks))

    def _remember(self) -> None:
        settings = self._workspace.settings
        settings.hands_free, settings.tones = self.hands_free.isChecked(), self.tones.isChecked()
        settings.wait_for_tag = self.wait_for_tag.isChecked()
        self._workspace.save_settings()

    def _write_marks(self) -> Path:
        path = self._study.folder / "plate-marks.pdf"
        write_file(path, marks_pdf())
        return path

    def _open_marks(self, path: Path) -> None:
        self._workspace.notice.emit(
            tr("Print {path}, and stick one row of marks to the plate's corners, facing the camera.").format(path=path)
        )
        QDesktopServices.openUrl(QUrl.fromLocalFile(path))
