"""A comparison's charts, its HTML report, and its tables and figures as files."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from importlib.resources import files
from pathlib import Path

import numpy as np
from jinja2 import StrictUndefined, Template

from analysis.recognition.comparison import Comparison, Trial
from analysis.recognition.methods import method_title
from analysis.recognition.results import account, confusion_sheet, curves_sheet, findings, methods_sheet, verdict
from analysis.reporting.charts import Chart, Matrix, Plot, Series, _label
from analysis.reporting.figures import draw
from analysis.reporting.report import MOST_ROWS_SHOWN
from analysis.reporting.sheets import Sheet
from resources.messages import tr


def charts(comparison: Comparison) -> dict[str, Chart]:
    """By the stem of their file."""
    methods, axes, right = comparison.trial.protocol.methods, comparison.by_components, tr("% recognized")
    accuracy, *spans = 100 * np.array([[score.accuracy, score.low, score.high] for score in comparison.scores]).T
    names = [_label(name) for name in comparison.data.class_names]

    def curve(title: str, x_label: str, y_label: str, trials: dict[int, Trial], errors: bool = False) -> Plot:
        means = np.array([(one.errors if errors else 100 * one.accuracies).mean(axis=1) for one in trials.values()])
        series = [
            Series(method_title(key), np.array(list(trials), float), values, methods.index(key), joined=True)
            for key, values in zip(next(iter(trials.values())).protocol.methods, means.T, strict=True)
        ]
        return Plot(title, x_label, y_label, series, counts_on_x=True)

    found: dict[str, Chart] = {
        "methods": Plot(
            tr("Methods, with 95% intervals"),
            tr("% placed right (dashed: chance)"),
            "",
            [Series("", accuracy, np.arange(len(methods), dtype=float), large=True, spans=np.array(spans))],
            categories=[f"{method_title(key)}  {value:.1f}" for key, value in zip(methods, accuracy, strict=True)],
            line_x=100 * comparison.headline.chance,
        ),
        "confusion": Matrix(
            tr("Confusion, %"), tr("Placed in"), tr("True class"), names, 100 * comparison.headline.shares
        ),
    }
    if axes:
        found["accuracy-by-axes"] = curve(tr("Accuracy"), tr("Axes"), right, axes)
        found["reconstruction"] = curve(tr("Reconstruction"), tr("Axes"), tr("Reconstruction error"), axes, errors=True)
    if sizes := comparison.by_training_size:
        found["accuracy-by-training-size"] = curve(tr("Accuracy"), tr("Training images a class"), right, sizes)
    return found


def report_html(comparison: Comparison) -> str:
    """In the layout of the group analysis, with the curves where that has its traits."""
    tables = _sheets(comparison)
    text = (files("resources") / "templates" / "report.html").read_text(encoding="utf-8")
    return Template(text, autoescape=True, undefined=StrictUndefined, trim_blocks=True).render(
        title=tr("Recognition of {source}").format(source=Path(comparison.data.source).name),
        made=tr("Made by Fishstation, {time}.").format(time=f"{datetime.now():%Y-%m-%d %H:%M}"),
        headings={"score": tr("Telling the classes apart"), "traits": tr("Curves"), "data": tr("Data and settings")},
        verdict=verdict(comparison),
        warnings=[],
        findings=findings(comparison),
        account=account(comparison),
        figures={
            name: {"title": chart.title, "svg": b64encode(_draw(comparison, chart, "svg")).decode()}
            for name, chart in charts(comparison).items()
        },
        sheets=tables | {"traits": tables["curves"], "rows-left-out": Sheet("", [], [])},
        most_rows=MOST_ROWS_SHOWN,
    )


def exported_files(comparison: Comparison) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    sentences = [verdict(comparison), *findings(comparison), *account(comparison), ""]
    yield "summary.txt", "\n".join(sentences).encode()
    for name, sheet in _sheets(comparison).items():
        yield f"{name}.csv", sheet.as_csv().encode("utf-8-sig")
    for name, chart in charts(comparison).items():
        for kind in ("svg", "png"):
            yield f"{name}.{kind}", _draw(comparison, chart, kind)


def _sheets(comparison: Comparison) -> dict[str, Sheet]:
    return {
        "methods": methods_sheet(comparison),
        "confusion": confusion_sheet(comparison),
        "curves": curves_sheet(comparison),
    }


def _draw(comparison: Comparison, chart: Chart, kind: str) -> bytes:
    return draw(chart, kind, "" if comparison.trial.protocol.noise == "none" else tr("simulated noise"))
