"""The Analyse page: the open study or any table, the choices, and the results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QStackedWidget, QWidget

from analysis.datasets.source import Source
from analysis.tables.table import TABLE_SUFFIXES
from app.gui.analyse import work
from app.gui.analyse.choices import Choices
from app.gui.analyse.classified import ClassifiedView
from app.gui.page import Page
from app.gui.tasks import explain
from app.gui.widgets.labels import Badge, Label, Tone
from app.gui.widgets.parts import ask_for_folder, ask_to_open, ask_to_save, button, row, stack
from app.gui.workspace import Workspace
from app.study import analysing
from resources.messages import Cancelled, Progress, tr

if TYPE_CHECKING:
    from analysis.evaluation.classifying import Classified
    from analysis.evaluation.comparison import Analysis
    from analysis.tables.sheet import Sheet
    from app.gui.analyse.results import Results


class AnalysePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._origin: work.Origin | None = workspace.study
        self._source: Source | None = None
        self._unread = True
        self._busy = 0
        self.results: Results | None = None
        self.classified: ClassifiedView | None = None
        self.source_name = Label(bold=True)
        self.choices = Choices()
        self.open_table = button(tr("Open a table…"), self._ask_table)
        self.use_study = button(tr("Use the study"), lambda: self.use(workspace.study))
        self.run = button(tr("Analyse"), self._analyse, main=True)
        self.classify = button(tr("Classify…"), self._ask_model)
        self.classify.setToolTip(tr("Place these fish in groups with a saved model."))
        self.save = QPushButton(tr("Save"))
        self.save.setMenu(menu := QMenu(self))
        menu.addAction(tr("Report…"), self._save_report)
        menu.addAction(tr("Tables and figures…"), self._save_parts)
        menu.addAction(tr("Model…"), self._save_model)
        self.stale = Badge()
        self.stale.say(Tone.WARNING, tr("The study has changed since these results. Analyse or classify again."))
        self.advice = Label(tr("Open a study, or a table with a row for each fish."), size=1.3, wrap=True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._views = QStackedWidget()
        self._views.addWidget(self.advice)

        side = QWidget()
        side.setFixedWidth(19 * self.fontMetrics().height())
        stack(
            side,
            self.source_name,
            row(self.open_table, self.use_study),
            self.choices,
            self.run,
            row(self.save, self.classify),
        )
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 6, 6, 0)
        layout.addWidget(side, 0, 0, 2, 1)
        layout.addWidget(self.stale, 0, 1)
        layout.addWidget(self._views, 1, 1)
        layout.setRowStretch(1, 1)
        self.stale.hide()
        self.choices.defaults_changed.connect(self._find_defaults)
        workspace.records_changed.connect(self._study_changed)
        workspace.calibration_changed.connect(self._study_changed)
        self._enable()

    def enter(self) -> None:
        if self._unread and self._origin:
            self.use(self._origin)

    def use(self, origin: work.Origin | None) -> None:
        def show(found: tuple[Source, list[str], dict[str, str]]) -> None:
            if origin != self._origin:
                self._drop_results()
            self._origin, self._source, self._unread = origin, found[0], False
            name = Path(found[0].name).name
            self.source_name.setText(tr("{name}: {count} rows").format(name=name, count=len(found[0])))
            self.advice.setText(tr("Choose the groups and the features, then press Analyse."))
            self.choices.offer(*found)
            self.workspace.tasks.run(work.load_libraries)

        if origin:
            self._start(tr("Reading"), partial(work.read_with_choices, origin), show)

    def _start(self, title: str, job: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        def end(handle: Callable[[Any], object], outcome: Any) -> None:
            self._busy -= 1
            handle(outcome)
            self._enable()

        self._busy += 1
        self._enable()
        self.workspace.tasks.run_long(title, job, partial(end, done), partial(end, self._fail))

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, Cancelled):
            return
        if self._views.currentWidget() is self.advice and self.isVisible():
            self.advice.setText(explain(error))
        else:
            self.workspace.problem.emit(explain(error))

    def _enable(self) -> None:
        for part in (self.choices, self.run, self.classify):
            part.setEnabled(self._source is not None and not self._busy)
        self.open_table.setEnabled(not self._busy)
        self.use_study.setEnabled(not self._busy and self.workspace.study not in (None, self._origin))
        self.save.setEnabled(self.results is not None and not self._busy)

    def _study_changed(self) -> None:
        if self._origin is self.workspace.study:
            self._unread = True
            self.stale.setVisible(bool(self.results or self.classified))

    def _ask_table(self) -> None:
        kinds = tr("Tables ({patterns})").format(patterns=" ".join(f"*{suffix}" for suffix in TABLE_SUFFIXES))
        self.use(ask_to_open(self, tr("Choose a table"), kinds))

    def _find_defaults(self) -> None:
        def show(reasons: dict[str, str]) -> None:
            if source is self._source:
                self.choices.show_defaults(reasons)

        source = self._source
        assert source
        self.workspace.tasks.run_in_order(partial(work.default_columns, source, self.choices.settings()), show)

    def _analyse(self) -> None:
        assert self._origin
        if self.choices.none_ticked:
            self.workspace.problem.emit(tr("Tick at least one feature."))
            return
        self._drop_results()
        self.advice.setText(tr("Choose the groups and the features, then press Analyse."))
        self._start(tr("Analysing"), partial(work.analyse, self._origin, self.choices.settings()), self._show_results)

    def _show_results(self, outcome: "tuple[Analysis, list[Sheet]]") -> None:
        from app.gui.analyse.results import Results

        def build_on(_: object = None) -> None:
            self._busy -= 1
            if next(parts, True):
                self.results = results
                self._views.setCurrentWidget(results)
                self._enable()
            else:
                self._busy += 1
                self.workspace.tasks.run(bool, build_on)  # the window has its turn before the next part

        results = Results(*outcome)
        results.row_picked.connect(partial(self._open_fish, outcome[0].dataset.source))
        self._views.addWidget(results)
        parts = results.build()
        self._busy += 1
        build_on()

    def _ask_model(self) -> None:
        if self._origin and (model := ask_to_open(self, tr("Choose a saved model"), _model_filter())):
            self._start(tr("Classifying"), partial(work.classify, model, self._origin), self._show_classified)

    def _show_classified(self, outcome: "tuple[Classified, Sheet, list[str]]") -> None:
        result, sheet, sentences = outcome
        self._drop_classified()
        self.classified = ClassifiedView(sheet, sentences)
        self.classified.row_picked.connect(partial(self._open_fish, result.source))
        self.classified.export_requested.connect(partial(self._save_classified, sheet))
        self.classified.closed.connect(self._drop_classified)
        self._views.setCurrentIndex(self._views.addWidget(self.classified))
        if not self.results:
            self.stale.hide()

    def _drop_classified(self) -> None:
        self._discard(self.classified)
        self.classified = None
        self._views.setCurrentWidget(self.results or self.advice)

    def _drop_results(self) -> None:
        self._discard(self.results)
        self.results = None
        self._drop_classified()
        self.stale.hide()

    def _discard(self, view: QWidget | None) -> None:
        if view:
            self._views.removeWidget(view)
            view.deleteLater()

    def _open_fish(self, source: Source, row: int) -> None:
        if source.is_study:
            self.workspace.record_requested.emit(int(source.places[row]))

    @property
    def _analysis(self) -> "Analysis":
        assert self.results
        return self.results.analysis

    def _save_report(self) -> None:
        self._save_file("report.html", tr("Reports (*.html)"), partial(analysing.save_report, self._analysis))

    def _save_model(self) -> None:
        analysis = self._analysis
        self._save_file("model.json", _model_filter(), lambda path, _: analysing.save_model(analysis, path))

    def _save_classified(self, sheet: "Sheet") -> None:
        kinds = tr("CSV or Excel table (*.csv *.xlsx)")
        self._save_file("classified.csv", kinds, lambda path, _: analysing.save_sheet(sheet, path))

    def _save_parts(self) -> None:
        if folder := ask_for_folder(self, tr("Make or choose a folder for the tables and figures")):
            self._write(folder, partial(analysing.save_tables_and_figures, self._analysis))

    def _save_file(self, ending: str, kinds: str, write: Callable[[Path, Progress], None]) -> None:
        def checked(path: Path, progress: Progress) -> None:
            analysing.require_outputs([path], [source])
            write(path, progress)

        assert self._source
        source = Path(self._source.name)
        if path := ask_to_save(self, tr("Save"), str(source.parent / f"{source.stem}-{ending}"), kinds):
            self._write(path, checked)

    def _write(self, path: Path, write: Callable[[Path, Progress], None]) -> None:
        saved = tr("Saved {path}.").format(path=path)
        self._start(tr("Saving"), partial(write, path), lambda _: self.workspace.notice.emit(saved))


def _model_filter() -> str:
    return tr("Models (*.json)")
