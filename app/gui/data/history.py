"""Undo and redo of edits that are stored in the background and may be refused, which QUndoStack cannot express."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from app.gui.data.edits import Edit
from app.gui.tasks import explain
from app.gui.workspace import Workspace
from resources.messages import tr

MAX_STEPS = 100


class Step(NamedTuple):
    title: str
    edit: Edit


class History(QObject):
    """The stacks change only on the thread of ordered work, so an undo takes back the edit asked for just before it."""

    changed = Signal()

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._undo: deque[Step] = deque(maxlen=MAX_STEPS)
        self._redo: deque[Step] = deque()
        self._under_way = 0

    @property
    def can_undo(self) -> bool:
        return bool(self._undo or self._under_way)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo or self._under_way)

    def do(self, title: str, edit: Edit) -> None:
        def work() -> str:
            self._undo.append(Step(title, edit()))
            self._redo.clear()
            return tr("Done: {step}. Ctrl+Z takes it back.").format(step=title)

        self._run(work)

    def undo(self) -> None:
        self._run(lambda: _move(self._undo, self._redo, tr("Undone: {step}.")))

    def redo(self) -> None:
        self._run(lambda: _move(self._redo, self._undo, tr("Done again: {step}.")))

    def _run(self, work: Callable[[], str]) -> None:
        def count(change: int) -> None:
            self._under_way += change
            self.changed.emit()

        def done(message: str) -> None:
            count(-1)
            if message:
                self._workspace.notice.emit(message)
                self._workspace.records_changed.emit()

        def failed(error: BaseException) -> None:
            count(-1)
            self._workspace.problem.emit(explain(error))

        count(1)
        self._workspace.tasks.run_in_order(work, done, failed)


def _move(source: deque[Step], target: deque[Step], message: str) -> str:
    """A step that is refused stays where it was."""
    if not source:
        return ""
    title, edit = source[-1]
    target.append(Step(title, edit()))
    source.pop()
    return message.format(step=title)
