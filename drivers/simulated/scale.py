"""The real scale driver, wired to a simulated indicator."""

from typing import Generic, TypeVar

import numpy as np

from drivers.clock import Clock
from drivers.scale.serial_scale import SerialScale
from drivers.scale.settings import ScaleSettings
from drivers.simulated.indicator import Indicator
from resources.messages import tr

Value = TypeVar("Value")


class _OnIndicator(Generic[Value]):
    """An attribute that is the indicator's own of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, scale: "SimulatedScale", owner: type) -> Value:
        return getattr(scale.indicator, self._name)

    def __set__(self, scale: "SimulatedScale", value: Value) -> None:
        setattr(scale.indicator, self._name, value)


class SimulatedScale(SerialScale):
    simulated = True
    unplugged = _OnIndicator[bool]()
    drift_g_per_s = _OnIndicator[float]()
    line_noise = _OnIndicator[float]()  # the share of lines with one damaged byte

    def __init__(self, clock: Clock, rng: np.random.Generator, division_g: float) -> None:
        self.indicator = Indicator(clock, rng, division_g)
        super().__init__(ScaleSettings(port=tr("Simulated scale")), clock, self.indicator.open)
