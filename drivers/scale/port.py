"""Finding and opening serial ports."""

import errno
import sys
from dataclasses import dataclass
from typing import Protocol

import serial
from serial.tools import list_ports

from drivers.device import DeviceError
from drivers.scale.settings import ScaleSettings
from resources.messages import tr

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)


class Port(Protocol):
    def read(self, size: int, /) -> bytes:
        """At most `size` bytes, without waiting."""

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class PortInfo:
    device: str
    description: str
    adapter: str  # empty unless it is a USB adapter


def find_ports() -> list[PortInfo]:
    """Slow on some PCs: call it off the UI thread."""
    return [
        PortInfo(
            port.device,
            "" if port.description == "n/a" else port.description,
            f"{port.vid:04x}:{port.pid:04x}:{port.serial_number or ''}" if port.vid else "",
        )
        for port in sorted(list_ports.comports())
    ]


def open_serial(settings: ScaleSettings) -> Port:
    name = _present_name(settings)
    try:
        port = serial.serial_for_url(name, settings.baud, timeout=0, write_timeout=1, exclusive=True, do_not_open=True)
        # Opening would throw away the frames that a serial server sends as soon as it is connected to.
        port.reset_input_buffer = port._reset_input_buffer = lambda: None
        port.open()
    except (*PORT_ERRORS, ValueError, TypeError, OverflowError) as error:
        raise DeviceError(_why_not(name, error)) from error
    return port


def _present_name(settings: ScaleSettings) -> str:
    """A USB adapter gets another name in another socket. Follow it unless there are two of its kind."""
    devices = [port.device for port in find_ports() if port.adapter == settings.adapter] if settings.adapter else []
    return devices[0] if len(devices) == 1 else settings.port


def _why_not(name: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives no code, and only the exception's name in its text is never translated.
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return tr("The port {port} is busy. Close the other program or Fishstation window that uses it.").format(
            port=name
        )
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return tr("The port {port} was not found. Plug in the scale's cable, or choose another port.").format(port=name)
    if code == errno.EACCES:
        return tr("No permission to use the port {port}. Join the dialout group, then log in again.").format(port=name)
    return tr("Cannot open the port {port}: {cause}. Check its name, the baud rate and the cable.").format(
        port=name, cause=error
    )
