"""A camera that OpenCV can read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2

from drivers.camera.backends import BACKENDS, Backend
from drivers.camera.base import Camera
from drivers.camera.discovery import CameraInfo, choose_camera, find_cameras
from drivers.camera.settings import CameraSettings
from drivers.clock import Clock
from drivers.device import DeviceError, DeviceState, DeviceStatus
from resources.messages import tr

LARGEST_PX = (10000, 10000)  # drivers answer with the nearest size that they have
FRAMES_PER_S = 30
TEMPERATURE_TOLERANCE_K = 100


@dataclass(frozen=True)
class ReadBack:
    """What the camera reports after it was set, since setting can succeed and do nothing. None where it does not."""

    size_px: tuple[int, int]
    exposure_ms: float | None
    white_balance_k: int | None
    refusals: tuple[str, ...]


class OpenCvCamera(Camera):
    pause_s = 0.002  # the read itself waits for the next frame; a longer pause would let old frames queue up

    def __init__(
        self,
        settings: CameraSettings,
        clock: Clock,
        open_capture: Callable[[int, int], Any] = cv2.VideoCapture,
        list_cameras: Callable[[], list[CameraInfo]] = find_cameras,
    ) -> None:
        super().__init__(settings.name, clock)
        self.settings = settings
        self.read_back: ReadBack | None = None
        self._open_capture = open_capture
        self._list_cameras = list_cameras
        self._capture: Any = None

    def _connect(self) -> None:
        camera = choose_camera(self.settings, self._list_cameras())
        self._backend = BACKENDS[camera.backend]
        self._capture = self._open_capture(camera.index, self._backend.api)
        if not self._capture.isOpened():
            raise DeviceError(
                tr(
                    "Cannot open the camera {name}. Close any other program that uses it, and allow camera access "
                    "in the system's privacy settings."
                ).format(name=self.name)
            )
        self._set_size(self._backend)
        self._set_exposure(self._backend)
        self._set_white_balance(self._backend)
        self.status = DeviceStatus(DeviceState.CONNECTING)

    def _read(self) -> None:
        try:
            delivered, pixels = self._capture.read()
        except cv2.error:  # a cut-off MJPG frame
            delivered, pixels = False, None
        if delivered and self.read_back is None:
            self.read_back = self._read_back((pixels.shape[1], pixels.shape[0]))
        self._deliver(pixels if delivered else None)

    def _disconnect(self) -> None:
        capture, self._capture = self._capture, None
        # `_frame` stays, so that a camera that goes on repeating it after reopening is still seen to be frozen.
        self._fresh_at_s = self.read_back = None
        if self.status.state is DeviceState.READY:
            self.status = DeviceStatus(DeviceState.DISCONNECTED)
        if capture is not None:
            capture.release()

    def _set_size(self, backend: Backend) -> None:
        width, height = self.settings.size_px or LARGEST_PX
        size = [(cv2.CAP_PROP_FRAME_WIDTH, width), (cv2.CAP_PROP_FRAME_HEIGHT, height)]
        rate = (cv2.CAP_PROP_FPS, FRAMES_PER_S)
        # Uncompressed, 3 MP over USB 2 comes at a few frames a second.
        mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        for key, value in [mjpg, *size, rate] if backend.mjpg_before_size else [rate, *size, mjpg]:
            self._capture.set(key, value)

    def _set_exposure(self, backend: Backend) -> None:
        if backend.exposure is None:
            return
        if self.settings.exposure_ms is None:
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, backend.exposure.automatic)
            return
        if backend.exposure.manual is not None:
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, backend.exposure.manual)
        self._capture.set(cv2.CAP_PROP_EXPOSURE, backend.exposure.from_ms(self.settings.exposure_ms))

    def _set_white_balance(self, backend: Backend) -> None:
        if backend.temperature_properties:
            self._capture.set(cv2.CAP_PROP_AUTO_WB, int(self.settings.white_balance_k is None))
        if self.settings.white_balance_k is not None:
            for key in backend.temperature_properties:
                self._capture.set(key, self.settings.white_balance_k)

    def _read_back(self, size_px: tuple[int, int]) -> ReadBack:
        wanted, exposure = self.settings, self._backend.exposure
        value = self._capture.get(cv2.CAP_PROP_EXPOSURE)
        # OpenCV answers -1 or 0 for a property that the camera lacks. No fish is shot at half a second.
        exposure_ms = exposure.to_ms(value) if exposure and value not in (-1, 0) else None
        temperatures_k = (self._capture.get(key) for key in self._backend.temperature_properties)
        white_balance_k = next((round(kelvin) for kelvin in temperatures_k if kelvin > 0), None)
        refusals = []
        if wanted.size_px and wanted.size_px != size_px:
            refusals.append(tr("The camera does not offer that resolution. Choose the one that it gives."))
        if wanted.exposure_ms and not (exposure and round(value) == exposure.from_ms(wanted.exposure_ms)):
            refusals.append(tr("The camera did not take that exposure. Try another, or set it in the maker's program."))
        if wanted.white_balance_k and abs((white_balance_k or 0) - wanted.white_balance_k) > TEMPERATURE_TOLERANCE_K:
            refusals.append(
                tr("The camera did not take that white balance. Try another, or set it in the maker's program.")
            )
        return ReadBack(size_px, exposure_ms, white_balance_k, tuple(refusals))
