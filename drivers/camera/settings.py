"""Which camera to use, and how."""

from pydantic import BaseModel, ConfigDict, Field


class CameraSettings(BaseModel):
    """A `folder` is watched in place of a camera. With neither it nor a `name`, there is no camera."""

    model_config = ConfigDict(frozen=True)

    name: str = ""
    identity: str = ""  # tells two cameras of one name apart
    backend: str = ""  # a key of `backends.BACKENDS`; empty for this system's first
    size_px: tuple[int, int] | None = None  # None: the largest that the camera gives
    exposure_ms: float | None = Field(default=None, gt=0)  # None: automatic
    white_balance_k: int | None = Field(default=None, gt=0)  # None: automatic
    folder: str = ""
