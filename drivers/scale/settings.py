"""Which scale to read, and how."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

Unit = Literal["kg", "g", "lb"]
UNITS = get_args(Unit)
BAUD_RATES = (1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200)


class ScaleSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    port: str = ""  # a device or a pyserial URL; empty for no scale
    adapter: str = ""  # the USB adapter's identity, by which it is found in another socket
    baud: int = Field(default=9600, gt=0)
    format: str | None = None  # None: recognise it from the stream
    polling: bool | None = None  # ask for each reading; None: start asking when the scale is silent
    unit: Unit = "kg"  # for formats that send none
    address: int = Field(default=1, ge=1, le=26)  # for yaohua-addressed
    steady_divisions: int = Field(default=1, ge=1, le=20)  # how far a steady reading may flicker either way
