"""A camera that OpenCV can read."""

import math
from collections.abc import Callable
from typing import Any

import cv2

from drivers.camera.backends import BACKENDS, Backend, system_backends
from drivers.camera.base import Camera, ReadBack, refusals
from drivers.camera.discovery import choose_camera, find_usb_cameras
from drivers.camera.settings import CameraInfo, CameraSettings
from drivers.clock import Clock
from drivers.device import DeviceError, DeviceState, DeviceStatus
from resources.messages import tr

LARGEST_PX = (10000, 10000)  # drivers answer with the nearest size that they have
FRAMES_PER_S = 30
TEMPERATURE_TOLERANCE_K = 100
FOCUSING_S = 3.0
FOCUS_CHECK_S = 1.0  # another program can move the focus


class OpenCvCamera(Camera):
    pause_s = 0.002  # the read itself waits for the next frame; a longer pause would let old frames queue up

    def __init__(
        self,
        settings: CameraSettings,
        clock: Clock,
        open_capture: Callable[[int, int], Any] = cv2.VideoCapture,
        list_cameras: Callable[[], list[CameraInfo]] = find_usb_cameras,
    ) -> None:
        super().__init__(settings.name, clock)
        self.settings = settings
        self._open_capture = open_capture
        self._list_cameras = list_cameras
        self._capture: Any = None
        self._backend = BACKENDS.get(settings.backend) or BACKENDS[system_backends()[0]]
        self._locked_at = settings.focus  # a camera forgets its focus when it loses power
        self._focus_asked = self._focusing = False
        self._focus_due_s = 0.0
        self._taken: dict[int, bool] = {}

    @property
    def can_refocus(self) -> bool:
        return self._backend.reads_back and self.focus is not None

    def refocus(self) -> None:
        """Let autofocus work for a few seconds, then lock it again."""
        self._focus_asked = self.can_refocus

    def _connect(self) -> None:
        camera = choose_camera(self.settings, self._list_cameras())
        self.identity = f"{camera.name} {camera.identity}".strip()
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
        self._lock_focus()
        self.status = DeviceStatus(DeviceState.CONNECTING)

    def _read(self) -> None:
        self._watch_focus()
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
        self._set(cv2.CAP_PROP_EXPOSURE, backend.exposure.from_ms(self.settings.exposure_ms))

    def _set_white_balance(self, backend: Backend) -> None:
        if backend.temperature_properties and backend.switches_white_balance:
            self._capture.set(cv2.CAP_PROP_AUTO_WB, int(self.settings.white_balance_k is None))
        if self.settings.white_balance_k is not None:
            for key in backend.temperature_properties:
                self._set(key, self.settings.white_balance_k)

    def _lock_focus(self) -> None:
        """A moving focus changes the size of the picture, and so every length."""
        self._focusing, self._focus_due_s = False, self.clock.now_s() + FOCUS_CHECK_S
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        if not self._backend.reads_back:
            focus = self._locked_at or 0.0
            self.focus = focus if self._capture.set(cv2.CAP_PROP_FOCUS, focus) else None
            return
        if self._locked_at is not None:
            self._capture.set(cv2.CAP_PROP_FOCUS, self._locked_at)
        self.focus = self._reported_focus()
        if self._locked_at is None and self.focus is not None and not math.isnan(self.focus):
            self._locked_at = self.focus

    def _reported_focus(self) -> float | None:
        if self._capture.get(cv2.CAP_PROP_AUTOFOCUS) == 1:  # off is 0 in V4L2 and 2 in DirectShow
            return math.nan
        return focus if (focus := self._capture.get(cv2.CAP_PROP_FOCUS)) >= 0 else None

    def _watch_focus(self) -> None:
        now_s = self.clock.now_s()
        if self._focus_asked:
            self._focus_asked, self._focusing, self._focus_due_s = False, True, now_s + FOCUSING_S
            self.focus, self._locked_at = math.nan, None
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        elif self.can_refocus and now_s >= self._focus_due_s:
            self._focus_due_s = now_s + FOCUS_CHECK_S
            if self._focusing or self._reported_focus() != self._locked_at:
                self._lock_focus()

    def _set(self, key: int, value: float) -> None:
        self._taken[key] = self._capture.set(key, value)

    def _read_back(self, size_px: tuple[int, int]) -> ReadBack:
        wanted, backend, exposure = self.settings, self._backend, self._backend.exposure
        exposure_ms = white_balance_k = None
        if backend.reads_back:
            value = self._capture.get(cv2.CAP_PROP_EXPOSURE)
            # OpenCV answers -1 or 0 for a property that the camera lacks. No fish is shot at half a second.
            exposure_ms = exposure.to_ms(value) if exposure and value not in (-1, 0) else None
            temperatures_k = (self._capture.get(key) for key in backend.temperature_properties)
            white_balance_k = next((round(kelvin) for kelvin in temperatures_k if kelvin > 0), None)
            exposed = exposure and wanted.exposure_ms and round(value) == exposure.from_ms(wanted.exposure_ms)
            balanced = abs((white_balance_k or 0) - (wanted.white_balance_k or 0)) <= TEMPERATURE_TOLERANCE_K
        else:
            exposed = self._taken.get(cv2.CAP_PROP_EXPOSURE, False)
            balanced = any(map(self._taken.get, backend.temperature_properties))
        refused = refusals(
            size=wanted.size_px not in (None, size_px),
            exposure=bool(wanted.exposure_ms and not exposed),
            white_balance=bool(wanted.white_balance_k and not balanced),
        )
        return ReadBack(size_px, exposure_ms, white_balance_k, refused)
