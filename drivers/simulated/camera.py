"""The simulated camera, and the ways in which a real one fails."""

from collections.abc import Callable

from drivers.camera.base import Camera
from drivers.clock import Clock
from drivers.device import DeviceError
from drivers.photos import Pixels
from resources.messages import tr

FRAME_S = 0.1


class SimulatedCamera(Camera):
    simulated = True

    def __init__(self, clock: Clock, photograph: Callable[[float], Pixels]) -> None:
        """`photograph` gives the scene as it was so many seconds ago."""
        super().__init__(tr("Simulated camera"), clock)
        self.lag_s = 0.0
        self.frozen = False
        self.unplugged = False
        self._photograph = photograph
        self._sent: Pixels | None = None
        self._sent_at_s = float("-inf")

    def _connect(self) -> None:
        if self.unplugged:
            raise DeviceError(tr("{name} is unplugged. Plug it in again.").format(name=self.name))

    def _read(self) -> None:
        self._connect()
        now_s = self.clock.now_s()
        # A little slack, so that polls one frame apart never miss by rounding.
        if now_s - self._sent_at_s < 0.95 * FRAME_S:
            return
        self._sent_at_s = now_s
        if not self.frozen:
            self._sent = self._photograph(self.lag_s)
        self._deliver(self._sent)

    def _disconnect(self) -> None:
        self._frame = self._fresh_at_s = self._sent = None
