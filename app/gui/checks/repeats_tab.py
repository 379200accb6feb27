"""Repeatability of each trait and operator, and the bias between operators."""

from PySide6.QtWidgets import QGridLayout

from analysis.breeding.titles import spelled_out
from app.gui.checks.parts import ReportTab, TextTable, bias_cells, bias_headers, number
from app.gui.widgets.labels import Label, Tone
from app.gui.workspace import Workspace
from app.study.quality.repeats import Repeats, measure_repeats
from app.study.store import Study
from resources.messages import Progress, tr


class RepeatsTab(ReportTab):
    def __init__(self, workspace: Workspace, study: Study) -> None:
        super().__init__(workspace, study)
        self.traits, self.biases = TextTable(), TextTable()
        about = tr(
            "To add repeats, choose Blind on the Mark page, or import a TPS file that marks photos again. "
            "ICC is the share of a trait's variation that is between fish, and not from marking: above 0.9 is good. "
            "The error is the standard deviation of one marking."
        )
        grid = QGridLayout(self)
        grid.addWidget(self.verdict, 0, 0, 1, 2)
        grid.addWidget(self.again, 0, 2)
        grid.addWidget(Label(about, wrap=True), 1, 0, 1, 3)
        grid.addWidget(Label(tr("Each trait and operator"), bold=True), 2, 0)
        grid.addWidget(Label(tr("Between operators: the first less the second"), bold=True), 2, 1, 1, 2)
        grid.addWidget(self.traits, 3, 0)
        grid.addWidget(self.biases, 3, 1, 1, 2)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)

    def work(self, progress: Progress) -> Repeats:
        return measure_repeats(self.study, progress)

    def show_result(self, found: Repeats) -> None:
        self.verdict.say(Tone.NEUTRAL, found.summary)
        titles = spelled_out(self.study.protocol)
        error = tr("Error, {unit}").format(unit=found.unit)
        rows = [
            [
                titles.get(trait, trait),
                *(_who(operator), str(one.fish), number(one.icc, ".3f"), number(one.error, ".2f")),
                number(100 * one.error / one.mean, ".1f") if one.mean else "",
            ]
            for (trait, operator), one in found.traits.items()
        ]
        self.traits.show_rows([tr("Trait"), tr("Operator"), tr("Fish"), "ICC", error, tr("Error, %")], rows)
        rows = [
            [titles.get(trait, trait), f"{_who(first)} − {_who(second)}", *bias_cells(bias)]
            for (trait, first, second), bias in found.biases.items()
        ]
        self.biases.show_rows([tr("Trait"), tr("Operators"), *bias_headers(found.unit)], rows)


def _who(operator: str | None) -> str:
    return tr("(all together)") if operator is None else operator or tr("(no name)")
