"""Time as an argument, so that simulations and tests need not wait."""

import time


class Clock:
    """Monotonic seconds: setting the PC's clock back changes no order of events."""

    def now_s(self) -> float:
        return time.perf_counter()

    def sleep(self, duration_s: float) -> None:
        time.sleep(duration_s)


class ManualClock(Clock):
    """Moves only when it is slept on."""

    def __init__(self) -> None:
        self._now_s = 0.0

    def now_s(self) -> float:
        return self._now_s

    def sleep(self, duration_s: float) -> None:
        self._now_s += duration_s
