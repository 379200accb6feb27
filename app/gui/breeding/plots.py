"""The Analyse page's plot, which here also draws bare lines and fish."""

import pyqtgraph as pg
from PySide6.QtCore import QBuffer
from PySide6.QtWidgets import QWidget

from analysis.breeding.views import Drawing, Line
from analysis.reporting.charts import Plot, Series
from app.gui.widgets.plots import PlotView


def png(widget: QWidget) -> bytes:
    buffer = QBuffer()
    widget.grab().save(buffer, "PNG")
    return bytes(buffer.data().data())


class BreedingPlot(PlotView):
    def draw(self, plot: Plot) -> None:
        is_drawing = isinstance(plot, Drawing)
        self.getAxis("left").setTicks(None)
        self.getAxis("left").setWidth(None)
        self.showGrid(y=False)
        self.plotItem.invertY(is_drawing)
        self.setAspectLocked(is_drawing)
        super().draw(plot)
        for side in ("left", "bottom"):
            self.showAxis(side, not is_drawing)

    def _add(self, series: Series, crowded: bool) -> pg.ScatterPlotItem:
        if not isinstance(series, Line):
            return super()._add(series, crowded)
        pen = pg.mkPen(series.colour, width=1.5)
        self.addItem(pg.PlotCurveItem(series.x, series.y, connect="finite", pen=pen, antialias=True))
        return pg.ScatterPlotItem()
