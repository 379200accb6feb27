"""What every device shares: a reading thread, a status, and reconnection."""

import logging
import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto

from drivers.clock import Clock
from resources.messages import UserError, tr

RETRY_S = 1.0
log = logging.getLogger(__name__)


class DeviceState(Enum):
    CONNECTING = auto()
    READY = auto()
    NO_DATA = auto()  # open, but silent, frozen, overloaded or unreadable
    DISCONNECTED = auto()


@dataclass(frozen=True)
class DeviceStatus:
    state: DeviceState
    advice: str = ""


class DeviceError(UserError):
    """The device cannot be opened, or was lost. It is closed and tried again."""


class Device(ABC):
    """Either `start()` it, or call `poll()` yourself under a `ManualClock`. Other methods never block."""

    simulated = False
    pause_s = 0.01

    def __init__(self, name: str, clock: Clock) -> None:
        self.name = name
        self.clock = clock
        self.status = DeviceStatus(DeviceState.CONNECTING)
        self._connected = False
        self._retry_at_s = clock.now_s()
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    @abstractmethod
    def _connect(self) -> None:
        """Open the device, or raise `DeviceError`."""

    @abstractmethod
    def _read(self) -> None:
        """Take in what has arrived and set `status`, or raise `DeviceError`."""

    @abstractmethod
    def _disconnect(self) -> None:
        """Let go of the device and forget what it last said. Safe to call twice."""

    def poll(self) -> None:
        if self.clock.now_s() < self._retry_at_s:
            return
        try:
            if not self._connected:
                self._connect()
                self._connected = True
            self._read()
        except DeviceError as error:
            self._give_up(str(error))

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name=self.name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            # A vendor's driver can hang in a read; the thread lets go when it returns.
            self._thread.join(timeout=3)
        else:
            self._disconnect()

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                self.poll()
            except Exception as error:
                log.exception("Reading %s failed", self.name)
                self._give_up(
                    tr("{name} failed: {error}. Unplug it and plug it in again.").format(name=self.name, error=error)
                )
            self._closing.wait(self.pause_s)
        self._disconnect()

    def _give_up(self, advice: str) -> None:
        self.status = DeviceStatus(DeviceState.DISCONNECTED, advice)
        self._connected = False
        self._retry_at_s = self.clock.now_s() + RETRY_S
        self._disconnect()
