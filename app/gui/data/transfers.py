"""Files in and out: import, export and the protocol."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from analysis.morphometry.protocol import read_protocol_text
from app.files import write_file
from app.gui.data import edits
from app.gui.data.dialogs import Form, describe_calibrations, protocol_filter, saved_path
from app.gui.data.history import History
from app.gui.data.import_form import ImportForm
from app.gui.data.report import ReportPanel
from app.gui.page import Page
from app.gui.widgets.parts import ask_for_folder, ask_to_open, ask_to_open_several, ask_to_save
from app.study.exporting.files import EXPORT_SUFFIXES, export_study
from app.study.importing.files import ImportReport, needs_scale_unit
from resources.messages import Progress, tr


class ExportFormat(NamedTuple):
    ending: str = ".csv"
    pixels: bool = False
    landmarks: bool = False


def export_formats() -> dict[str, ExportFormat]:
    """By the file dialog's filter. The first two hold columns, and the others landmarks."""
    return {
        tr("CSV table (*.csv)"): ExportFormat(),
        tr("Excel workbook (*.xlsx)"): ExportFormat(".xlsx"),
        tr("TPS landmarks, in millimetres where calibrated (*.tps)"): ExportFormat(".tps"),
        tr("TPS landmarks, in pixels on the photo (*.tps)"): ExportFormat(".tps", pixels=True),
        tr("Landmarks as a table of X and Y (*.csv)"): ExportFormat(landmarks=True),
        tr("Landmarks for MorphoJ (*.txt)"): ExportFormat(".txt"),
        tr("COCO keypoints (*.json)"): ExportFormat(".json"),
    }


class Transfers:
    def __init__(
        self, page: Page, history: History, report: ReportPanel, imported: Callable[[list[int]], None]
    ) -> None:
        self._page = page
        self._study = page.study
        self._workspace = page.workspace
        self._tasks = page.workspace.tasks
        self._history = history
        self._report = report
        self._imported = imported
        self._folder = page.study.folder.parent

    def ask_files(self) -> None:
        title = tr("Choose photos, landmark files or tables")
        if paths := ask_to_open_several(self._page, title, start=self._folder):
            self.offer_import(paths)

    def ask_folder(self) -> None:
        if folder := ask_for_folder(self._page, tr("Choose a folder to import"), self._folder):
            self.offer_import([folder])

    def offer_import(self, paths: list[Path]) -> None:
        def show(found: tuple[list[str], dict[str, int], bool]) -> None:
            if self._page.isVisible():
                form = ImportForm(self._page, paths, *found)
                form.ask(tr("Import"), lambda: self._import(form.work()))

        study, self._folder = self._study, paths[0].parent
        self._tasks.run(lambda: (study.fish.groups(), describe_calibrations(study), needs_scale_unit(paths)), show)

    def ask_export(self, keys: list[int] | None = None, names: list[str] | None = None) -> None:
        """It starts where the last export went, and never among the originals of an import."""
        settings, formats = self._workspace.settings, dict(list(export_formats().items())[: 2 if names else None])
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        suggested = (settings.export_folder or documents) / f"{self._study.folder.name}.csv"
        name, chosen = QFileDialog.getSaveFileName(self._page, tr("Export"), str(suggested), ";;".join(formats))
        ending, pixels, landmarks = formats.get(chosen, ExportFormat())
        if not (path := saved_path(self._workspace, name, ending, EXPORT_SUFFIXES)):
            return
        settings.export_folder, pixels = path.parent, pixels and path.suffix.lower() == ".tps"
        self._workspace.save_settings()
        self._tasks.run_long(
            tr("Exporting"),
            lambda progress: export_study(self._study, path, keys, pixels, progress, names, landmarks),
            lambda report: self._report.tell(report.summary, report.notes),
        )

    def view_protocol(self) -> None:
        def show(text: str) -> None:
            about = tr("To change landmarks, traits or heights, save a copy, edit it, and replace the protocol.")
            form = Form(self._page, tr("The study's protocol"), about)
            view = QPlainTextEdit(readOnly=True, plainText=text, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
            view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            view.setMinimumSize(900, 440)
            form.rows.addRow(view)
            form.ask(tr("Save a copy…"), self.save_protocol)

        self._tasks.run_in_order(lambda: self._study.protocol_text, show)

    def save_protocol(self) -> None:
        if path := ask_to_save(self._page, tr("Save the protocol"), self._folder / "protocol.toml", protocol_filter()):
            self._tasks.run_in_order(
                lambda: write_file(path, self._study.protocol_text.encode()),
                lambda _: self._workspace.notice.emit(tr("Saved {path}.").format(path=path)),
            )

    def replace_protocol(self) -> None:
        if path := ask_to_open(self._page, tr("Choose a protocol"), protocol_filter(), self._folder):
            self._history.do(
                tr("protocol replaced by {name}").format(name=path.name),
                lambda: edits.set_protocol(self._study, read_protocol_text(path)),
            )

    def _import(self, work: Callable[[Progress], ImportReport]) -> None:
        def done(report: ImportReport) -> None:
            self._report.tell(report.summary, report.notes)
            self._imported(report.record_keys)
            self._workspace.records_changed.emit()

        self._tasks.run_long(tr("Importing"), work, done)
