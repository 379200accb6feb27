"""Starting, resuming and stopping a round of blind re-marking."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton

from app.gui.mark.editor import Editor
from app.gui.workspace import Workspace
from app.study.quality.blind import BlindRound, start_round, unfinished_round
from app.study.store import Study
from resources.messages import tr

USUAL_SAMPLE, LARGEST_SAMPLE = 20, 500


class BlindButton(QPushButton):
    def __init__(self, workspace: Workspace, study: Study, editor: Editor) -> None:
        super().__init__(tr("Blind"))
        self._workspace, self._study, self._editor = workspace, study, editor
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip(tr("Mark a random sample again, to measure repeatability."))
        menu = QMenu(self)
        self.setMenu(menu)
        self.named = {
            "start": menu.addAction(tr("Re-mark a new random sample…"), self._start),
            "resume": menu.addAction(tr("Go on with my sample"), self._resume),
            "stop": menu.addAction(tr("Stop for now"), lambda: editor.set_blind(None)),
        }
        editor.opened.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for name, action in self.named.items():
            action.setEnabled((name == "stop") == (self._editor.blind is not None))

    def _operator(self) -> str:
        operator = self._workspace.settings.operator
        if not operator:
            self._workspace.notice.emit(tr("Type your name beside “Who is marking” first."))
        return operator

    def _start(self) -> None:
        if operator := self._operator():
            title, question = tr("Blind re-marking"), tr("How many fish?")
            count, agreed = QInputDialog.getInt(self, title, question, USUAL_SAMPLE, 1, LARGEST_SAMPLE)
            if agreed:
                self._workspace.tasks.run_in_order(partial(start_round, self._study, operator, count), self._begin)

    def _resume(self) -> None:
        if operator := self._operator():
            self._workspace.tasks.run_in_order(partial(unfinished_round, self._study, operator), self._begin)

    def _begin(self, found: BlindRound | None) -> None:
        if found:
            self._editor.set_blind(found)
        else:
            self._workspace.notice.emit(tr("You have no unfinished sample. Start a new one."))
