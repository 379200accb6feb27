import pytest

from drivers.clock import ManualClock
from drivers.scale.serial_scale import SerialScale
from drivers.scale.settings import ScaleSettings


class Bench:
    """A scale, and the scripted port that it reads."""

    def __init__(self, **settings):
        self.clock = ManualClock()
        self.waiting = self.written = b""
        self.unplugged = False
        self.answer = lambda request: b""
        self.heard = []
        self.scale = SerialScale(ScaleSettings(port="COM9", **settings), self.clock, lambda: self)
        self.scale.on_reading = lambda reading, weight: self.heard.append(weight)
        self.scale.poll()

    def read(self, size):
        if self.unplugged:
            raise OSError("gone")
        data, self.waiting = self.waiting, b""
        return data

    def write(self, data):
        self.written += data
        self.waiting += self.answer(data)

    def close(self):
        pass

    def send(self, data, after_s=0.1):
        self.clock.sleep(after_s)
        self.waiting += data
        self.scale.poll()
        return self.scale.latest()

    def show(self, *masses_g, after_s=0.1):
        return [self.send(b"wn%07.3fkg\r\n" % (mass_g / 1000), after_s) for mass_g in masses_g]

    def wait(self, duration_s):
        return [self.send(b"", 0.05) for _ in range(round(duration_s / 0.05))][-1]


@pytest.fixture
def bench():
    return Bench
