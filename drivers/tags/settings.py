"""Which serial tag reader to listen to. A keyboard-style reader needs no settings."""

from pydantic import BaseModel, ConfigDict, Field


class ReaderSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    port: str = ""  # a device or a pyserial URL; empty for none
    adapter: str = ""  # the USB adapter's identity, by which it is found in another socket
    baud: int = Field(default=9600, gt=0)
