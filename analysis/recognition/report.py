"""A comparison's charts and its report."""

from pathlib import Path

import numpy as np

from analysis.recognition.comparison import Comparison, Trial
from analysis.recognition.methods import method_title
from analysis.recognition.results import account, confusion_sheet, curves_sheet, findings, methods_sheet, verdict
from analysis.reporting.charts import Chart, Matrix, Plot, Series, short_label
from analysis.reporting.document import Document
from resources.messages import tr


def charts(comparison: Comparison) -> dict[str, Chart]:
    """By the stem of their file."""
    methods, axes, right = comparison.trial.protocol.methods, comparison.by_components, tr("% recognized")
    accuracy, *spans = 100 * np.array([[score.accuracy, score.low, score.high] for score in comparison.scores]).T
    names = [short_label(name) for name in comparison.data.class_names]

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


def report(comparison: Comparison) -> Document:
    return Document(
        title=tr("Recognition of {source}").format(source=Path(comparison.data.source).name),
        score_heading=tr("Telling the classes apart"),
        detail_heading=tr("Curves"),
        verdict=verdict(comparison),
        findings=findings(comparison),
        account=account(comparison),
        charts=charts(comparison),
        sheets={
            "methods": methods_sheet(comparison),
            "confusion": confusion_sheet(comparison),
            "curves": curves_sheet(comparison),
        },
        caption="" if comparison.trial.protocol.noise == "none" else tr("simulated noise"),
    )
