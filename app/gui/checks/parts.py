"""What the tabs of the Checks page share."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from analysis.quality.agreement import Bias
from analysis.tables.sheet import Sheet
from app.gui.tasks import explain
from app.gui.widgets.labels import Badge, Tone
from app.gui.widgets.sheet_view import SheetView
from app.gui.workspace import Workspace
from app.study.store import Study
from resources.messages import Cancelled, Progress, tr

Rows = Sequence[Sequence[str]]


class TextTable(SheetView):
    def show_rows(self, header: list[str], rows: Rows) -> None:
        self.show_sheet(Sheet("", header, rows))


class ReportTab(QWidget):
    """Shows the result of long work on the whole study, and works it out again once the study has changed."""

    def __init__(self, workspace: Workspace, study: Study) -> None:
        super().__init__()
        self.workspace, self.study = workspace, study
        self.verdict = Badge()
        self.again = QPushButton(tr("Check again"))
        self.again.clicked.connect(self._run)
        self._stale = True
        for signal in (workspace.records_changed, workspace.calibration_changed, workspace.suggested):
            signal.connect(self._outdate)

    def work(self, progress: Progress) -> Any:
        """Off the UI thread."""
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self._stale and self.again.isEnabled():
            self._run()

    def _outdate(self) -> None:
        self._stale = True

    def _run(self) -> None:
        self._stale = False
        self.again.setEnabled(False)
        self.verdict.say(Tone.BUSY, tr("Checking…"))
        self.workspace.tasks.run_long(tr("Checking"), self.work, self._done, self._failed)

    def _done(self, result: Any) -> None:
        self.again.setEnabled(True)
        self.show_result(result)
        if self.isVisible():
            self.refresh()

    def _failed(self, error: BaseException) -> None:
        self._stale = True
        self.again.setEnabled(True)
        if isinstance(error, Cancelled):
            self.verdict.say(Tone.NEUTRAL, tr("The check was stopped. Anything below is from an earlier one."))
        else:
            self.verdict.say(Tone.BAD, explain(error))


def number(value: float, pattern: str) -> str:
    return format(value, pattern) if math.isfinite(value) else ""


def bias_headers(unit: str) -> list[str]:
    return [tr("Fish"), tr("Bias, {unit}").format(unit=unit), tr("± 95%"), tr("Bias, %"), tr("Beyond chance")]


def bias_cells(bias: Bias) -> list[str]:
    sizes = [number(bias.mean, "+.2f"), number(bias.margin, ".2f"), number(bias.percent, "+.1f")]
    return [str(bias.fish), *sizes, tr("yes") if bias.clear else ""]
