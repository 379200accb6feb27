"""The one window: a side bar, the page in front, messages and the status bar."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QMainWindow,
    QMessageBox,
    QStackedWidget,
    QWidget,
)

from app.gui.language import LanguageMenu
from app.gui.page import Page
from app.gui.pages import build_page, page_entries
from app.gui.status_bar import StatusBar
from app.gui.study_menu import StudyMenu
from app.gui.study_report import StudyReport
from app.gui.welcome import WelcomePage
from app.gui.widgets.message_bar import MessageBar
from app.gui.widgets.parts import ask_for_folder, ask_for_new_folder
from app.gui.workspace import Workspace
from app.settings import home
from app.study.store import Study, study_folder
from resources.messages import UserError, tr

WELCOME = "welcome"


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._entries = page_entries()
        self._pages: dict[str, Page] = {}
        self._front: Page | None = None
        self._stack = QStackedWidget()
        self.messages = MessageBar()
        self.report = StudyReport()
        self.side_bar = self._build_side_bar()
        self.setCentralWidget(QWidget())
        layout = QGridLayout(self.centralWidget())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.side_bar, 0, 0, 3, 1)
        layout.addWidget(self._stack, 0, 1)
        layout.addWidget(self.report, 1, 1)
        layout.addWidget(self.messages, 2, 1)
        layout.setRowStretch(0, 1)
        self.setStatusBar(StatusBar(workspace))
        self._build_menus()
        workspace.problem.connect(self.messages.show_problem)
        workspace.problem_over.connect(self.messages.hide)
        workspace.notice.connect(self.messages.show_notice)
        workspace.page_requested.connect(self.show_page)
        workspace.record_requested.connect(self._show_record)
        workspace.study_closing.connect(self._leave_front)
        workspace.study_changed.connect(self._start_over)
        self.resize(1340, 700)
        self._start_over()

    def show_page(self, name: str) -> Any:
        """Bring a page to the front and return it."""
        if name != WELCOME and self._entries[name].needs_study and not self.workspace.study:
            name = WELCOME
        self.side_bar.blockSignals(True)
        self.side_bar.setCurrentRow(-1 if name == WELCOME else list(self._entries).index(name))
        self.side_bar.blockSignals(False)
        if name not in self._pages:
            self._pages[name] = self._build_welcome() if name == WELCOME else build_page(name, self.workspace)
            self._stack.addWidget(self._pages[name])
        page = self._pages[name]
        if page is not self._front:
            self._leave_front()
            self._front = page
            self._stack.setCurrentWidget(page)
            page.enter()
        return page

    def open_study(self, folder: Path, create: bool = False) -> None:
        if self.workspace.study and self.workspace.study.folder == study_folder(folder).resolve():
            return
        if not self._may_close():
            return
        try:
            self.workspace.set_study(Study.open_or_create(folder) if create else Study(folder))
        except UserError as error:
            self.workspace.problem.emit(str(error))

    def close_study(self) -> bool:
        """Whether it is closed."""
        if may_close := self._may_close():
            self.workspace.set_study(None)
        return may_close

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_close():
            self.hide()  # a large study's closing copy takes a moment
            self.workspace.close()
        else:
            event.ignore()

    def _may_close(self) -> bool:
        objections = [text for page in self._pages.values() if self.workspace.study and (text := page.objection())]
        if not objections:
            return True
        question = QMessageBox(QMessageBox.Icon.Warning, "Fishstation", "\n\n".join(objections), parent=self)
        question.setTextFormat(Qt.TextFormat.PlainText)
        lose = question.addButton(tr("Close and lose it"), QMessageBox.ButtonRole.DestructiveRole)
        question.setDefaultButton(question.addButton(tr("Go back"), QMessageBox.ButtonRole.RejectRole))
        question.exec()
        question.deleteLater()
        return question.clickedButton() is lose

    def _build_side_bar(self) -> QListWidget:
        bar = QListWidget()
        bar.setFrameShape(QFrame.Shape.NoFrame)
        bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        font = bar.font()
        font.setPointSizeF(font.pointSizeF() * 1.25)
        bar.setFont(font)
        names = list(self._entries)
        for number, (name, entry) in enumerate(self._entries.items(), 1):
            item = QListWidgetItem(f"  {number}   {entry.title}", bar)
            item.setSizeHint(QSize(0, 46))
            item.setToolTip(f"Ctrl+{number}")
            QShortcut(QKeySequence(f"Ctrl+{number}"), self).activated.connect(lambda name=name: self.show_page(name))
        bar.setFixedWidth(
            max(bar.fontMetrics().horizontalAdvance(bar.item(row).text()) for row in range(len(names))) + 30
        )
        bar.currentRowChanged.connect(lambda row: self.show_page(names[row]))
        return bar

    def _build_menus(self) -> None:
        study = self.menuBar().addMenu(tr("&Study"))
        study.addAction(tr("New study…"), QKeySequence.StandardKey.New, self._ask_new)
        study.addAction(tr("Open a study…"), QKeySequence.StandardKey.Open, self._ask_open)
        study.addAction(tr("Close the study"), self.close_study)
        study.addSeparator()
        self.study_menu = StudyMenu(self, self.workspace, study, self.report, self.close_study)
        self.study_menu.restored.connect(self.open_study)
        study.addSeparator()
        study.addAction(tr("Quit"), QKeySequence.StandardKey.Quit, self.close)
        self.language_menu = LanguageMenu(self, self.workspace)
        self.menuBar().addMenu(self.language_menu)
        help_menu = self.menuBar().addMenu(tr("&Help"))
        help_menu.addAction(tr("Show the log"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(home())))

    def _build_welcome(self) -> WelcomePage:
        page = WelcomePage(self.workspace)
        page.new_requested.connect(self._ask_new)
        page.open_requested.connect(self._ask_open)
        page.recent_chosen.connect(self.open_study)
        return page

    def _ask_new(self) -> None:
        if folder := ask_for_new_folder(self, tr("Name the new study's folder"), tr("New study")):
            self.open_study(folder, create=True)

    def _ask_open(self) -> None:
        if folder := ask_for_folder(self, tr("Choose the study's folder")):
            self.open_study(folder)

    def _show_record(self, key: int) -> None:
        self.show_page("mark").show_record(key)

    def _leave_front(self) -> None:
        if self._front:
            self._front.leave()
        self._front = None

    def _start_over(self) -> None:
        for page in self._pages.values():
            self._stack.removeWidget(page)
            page.deleteLater()
        self._pages.clear()
        self.messages.hide()
        study = self.workspace.study
        title = f"{study.folder.name} – Fishstation" if study else "Fishstation"
        self.setWindowTitle(tr("{title} (simulated rig)").format(title=title) if self.workspace.rig else title)
        self.show_page(self._first_page() if study else WELCOME)

    def _first_page(self) -> str:
        """Where the work stands."""
        study = self.workspace.study
        assert study
        if not self.workspace.camera:
            return "data" if study.records.last(1) else "setup"
        return "capture" if study.calibrations.newest_key(simulated=bool(self.workspace.rig)) else "calibrate"
