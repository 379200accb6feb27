"""One HTML file that needs nothing beside it, and the tables and figures as files of their own."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from importlib.resources import files
from pathlib import Path

from jinja2 import StrictUndefined, Template

from analysis.evaluation.comparison import Analysis
from analysis.reporting.charts import Chart, charts
from analysis.reporting.figures import draw
from analysis.reporting.sheets import sheets
from analysis.reporting.wording import account, findings, verdict
from resources.messages import Progress, no_progress, tr

MOST_ROWS_SHOWN = 2000


def report_html(analysis: Analysis, progress: Progress = no_progress) -> str:
    figures, all_charts = {}, charts(analysis)
    for done, (name, chart) in enumerate(all_charts.items()):
        progress(done, len(all_charts))
        figures[name] = {"title": chart.title, "svg": b64encode(_draw(analysis, chart, "svg")).decode()}
    text = (files("resources") / "templates" / "report.html").read_text(encoding="utf-8")
    return Template(text, autoescape=True, undefined=StrictUndefined, trim_blocks=True).render(
        title=tr("Group analysis of {source}").format(source=Path(analysis.dataset.source.name).name),
        made=tr("Made by Fishstation, {time}.").format(time=f"{datetime.now():%Y-%m-%d %H:%M}"),
        headings={"score": tr("Telling the groups apart"), "traits": tr("Traits"), "data": tr("Data and settings")},
        verdict=verdict(analysis),
        warnings=analysis.confounding,
        findings=findings(analysis),
        account=account(analysis),
        figures=figures,
        sheets=sheets(analysis),
        most_rows=MOST_ROWS_SHOWN,
        cut_short=tr("The first {count} are shown. The exported table has them all.").format(count=MOST_ROWS_SHOWN),
    )


def exported_files(analysis: Analysis, progress: Progress = no_progress) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    tables = sheets(analysis)
    notes = [f"{name}.csv: {sheet.note}" for name, sheet in tables.items() if sheet.note]
    lines = [verdict(analysis), *analysis.confounding, *findings(analysis), *account(analysis), *notes, ""]
    yield "summary.txt", "\n".join(lines).encode()
    for name, sheet in tables.items():
        yield f"{name}.csv", sheet.as_csv().encode("utf-8-sig")
    all_charts = charts(analysis)
    for done, (name, chart) in enumerate(all_charts.items()):
        progress(done, len(all_charts))
        for kind in ("svg", "png"):
            yield f"{name}.{kind}", _draw(analysis, chart, kind)


def _draw(analysis: Analysis, chart: Chart, kind: str) -> bytes:
    return draw(chart, kind, tr("simulated") if analysis.dataset.count_yes("simulated") else "")
