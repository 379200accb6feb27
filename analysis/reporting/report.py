"""The report of a group analysis."""

from pathlib import Path

from analysis.evaluation.comparison import Analysis
from analysis.reporting.charts import charts
from analysis.reporting.document import Document
from analysis.reporting.sheets import sheets
from analysis.reporting.wording import account, findings, verdict
from resources.messages import tr


def report(analysis: Analysis) -> Document:
    return Document(
        title=tr("Group analysis of {source}").format(source=Path(analysis.dataset.source.name).name),
        score_heading=tr("Telling the groups apart"),
        detail_heading=tr("Traits"),
        verdict=verdict(analysis),
        findings=findings(analysis),
        account=account(analysis),
        charts=charts(analysis),
        sheets=sheets(analysis),
        caption=tr("simulated") if analysis.dataset.count_yes("simulated") else "",
        warnings=analysis.confounding,
    )
