"""The test year's predicted classes, a panel a month."""

import io
import math
from functools import partial

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from analysis.datasets.source import Floats, Ints, Mask
from analysis.grounds.forecast import Forecast
from analysis.grounds.wording import bearing, class_names
from analysis.reporting.charts import COLOURS
from analysis.reporting.figures import style
from resources.messages import tr

_LOOKS = (("v", COLOURS[0]), ("o", COLOURS[6]), ("^", COLOURS[1]))
_PANEL_INCHES = 4.0
_PANELS_ACROSS = 3
_MOST_VECTOR_MARKS = 5000


def draw_map(forecast: Forecast, kind: str) -> bytes:
    """`kind` is svg or png. Shape tells the class as well as colour does, and a hollow mark is a wrong forecast."""
    with rc_context(style()):
        picture = io.BytesIO()
        map_figure(forecast).savefig(picture, format=kind, dpi=150, metadata={"Date": None})
    return picture.getvalue()


def map_figure(forecast: Forecast) -> Figure:
    records, predicted = forecast.records, forecast.predicted["extension"]
    places, months = records.values[records.tested, :2], records.months[records.tested]
    right = predicted == records.classes[records.tested]
    step = min(_grid_step(places[:, 0]), _grid_step(places[:, 1]))
    margin = max(step, 0.04 * np.ptp(places, axis=0).max())
    (south, west), (north, east) = places.min(axis=0) - margin, places.max(axis=0) + margin
    shape = float(np.clip((north - south) / (east - west), 0.3, 1.2))
    mark_points = float(np.clip(50 * _PANEL_INCHES * step / max(east - west, (north - south) / shape), 3, 9))

    shown = np.unique(months).tolist()
    across, down = min(len(shown), _PANELS_ACROSS), math.ceil(len(shown) / _PANELS_ACROSS)
    figure = Figure((_PANEL_INCHES * max(across, 2), down * (_PANEL_INCHES * shape + 0.4) + 0.8), layout="constrained")
    figure.suptitle(tr("Fishing grounds of {year}, as the extension network predicts").format(year=records.test_year))
    for panel, month in enumerate(shown, 1):
        axes = figure.add_subplot(down, across, panel, xlim=(west, east), ylim=(south, north), aspect="equal")
        title = tr("{year}-{month:02}: {share:.0%} right")
        _frame(axes, title.format(year=records.test_year, month=month, share=right[months == month].mean()))
        cells, classes, mostly_right = _by_place(*(part[months == month] for part in (places, predicted, right)))
        for one, (marker, colour) in enumerate(_LOOKS):
            for filled in False, True:
                y, x = cells[(classes == one) & (mostly_right == filled)].T
                axes.plot(
                    x,
                    y,
                    marker,
                    color=colour,
                    markerfacecolor=colour if filled else "none",
                    markersize=mark_points,
                    rasterized=len(places) > _MOST_VECTOR_MARKS,
                )
    keys = [Line2D([], [], marker=marker, color=colour, linestyle="") for marker, colour in _LOOKS]
    keys.append(Line2D([], [], marker="s", color="black", markerfacecolor="none", linestyle=""))
    names = [*class_names(), tr("Hollow: the catch fell in another class")]
    figure.legend(keys, names, loc="outside lower center", ncols=len(keys), frameon=False)
    return figure


def _by_place(places: Floats, predicted: Ints, right: Mask) -> tuple[Floats, Ints, Mask]:
    """Rows at one place share a mark, for their commonest class: drawn over each other, the last class would win."""
    cells, which = np.unique(places, axis=0, return_inverse=True)
    votes = np.zeros((len(cells), len(_LOOKS), 2))
    np.add.at(votes, (which.ravel(), predicted, right.astype(int)), 1)
    classes = votes.sum(axis=2).argmax(axis=1)
    wrong_rows, right_rows = votes[np.arange(len(cells)), classes].T
    return cells, classes, right_rows > wrong_rows


def _frame(axes: Axes, title: str) -> None:
    axes.set_title(title, loc="left", fontsize=9)
    for axis, sides in (axes.xaxis, "EW"), (axes.yaxis, "NS"):
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 3, 6, 10]))
        axis.set_major_formatter(partial(_tick_label, sides))
    axes.grid(color="0.9")


def _tick_label(sides: str, degrees: float, place: int) -> str:
    return bearing(degrees, sides)


def _grid_step(degrees: Floats) -> float:
    steps = np.diff(np.unique(degrees))
    return float(np.median(steps)) if len(steps) else 5.0
