import cv2
import numpy as np
import pytest

from drivers.camera.discovery import CameraInfo, choose_camera
from drivers.camera.opencv_camera import OpenCvCamera
from drivers.camera.settings import CameraSettings
from drivers.clock import ManualClock
from drivers.device import DeviceError, DeviceState


class FakeCapture:
    def __init__(self, obeys=True):
        self.obeys, self.values, self.opened = obeys, {}, []
        self.frozen = self.busy = False
        self.count = self.releases = 0

    def __call__(self, index, api):
        self.opened.append((index, api))
        return self

    def isOpened(self):
        return not self.busy

    def set(self, key, value):
        if self.obeys:
            self.values[key] = value
        return True

    def get(self, key):
        return self.values.get(key, -1)

    def read(self):
        self.count += not self.frozen
        return True, np.full((48, 64, 3), self.count % 256, np.uint8)

    def release(self):
        self.releases += 1


def camera_on(capture, backend="V4L2", **settings):
    cameras = [CameraInfo("Laptop", "a", backend, 0), CameraInfo("SJM300C", "b", backend, 1)]
    chosen = CameraSettings(name="SJM300C", backend=backend, **settings)
    camera = OpenCvCamera(chosen, ManualClock(), capture, lambda: cameras)
    camera.poll()
    return camera


def run(camera, duration_s):
    for _ in range(round(duration_s * 10)):
        camera.clock.sleep(0.1)
        camera.poll()


@pytest.mark.parametrize(
    ("backend", "sent", "exposure_ms", "temperature"),
    [
        ("V4L2", 80, 8, cv2.CAP_PROP_WB_TEMPERATURE),
        ("DirectShow", -7, 7.8125, cv2.CAP_PROP_WHITE_BALANCE_BLUE_U),
        ("Media Foundation", -7, 7.8125, cv2.CAP_PROP_TEMPERATURE),
    ],
)
def test_settings_go_out_in_the_back_ends_units_and_are_read_back(backend, sent, exposure_ms, temperature):
    capture = FakeCapture()
    given = camera_on(capture, backend, size_px=(64, 48), exposure_ms=8, white_balance_k=5000).read_back
    assert capture.opened[0][0] == 1
    assert (capture.values[cv2.CAP_PROP_EXPOSURE], capture.values[temperature]) == (sent, 5000)
    assert capture.values.get(cv2.CAP_PROP_AUTO_EXPOSURE) == (1 if backend == "V4L2" else None)
    assert (given.size_px, given.exposure_ms, given.white_balance_k, given.refusals) == (
        (64, 48),
        exposure_ms,
        5000,
        (),
    )


def test_settings_that_succeed_and_do_nothing_are_reported():
    given = camera_on(FakeCapture(obeys=False), size_px=(2048, 1536), exposure_ms=8, white_balance_k=5000).read_back
    assert (given.size_px, given.exposure_ms, given.white_balance_k, len(given.refusals)) == ((64, 48), None, None, 3)


def test_a_frozen_camera_gives_no_frame_and_is_opened_again():
    capture = FakeCapture()
    camera = camera_on(capture)
    capture.frozen = True
    run(camera, 1.2)
    assert camera.latest() is None
    for _ in range(80):
        run(camera, 0.1)
        assert camera.latest() is None
    assert capture.releases == 1 and len(capture.opened) == 2
    capture.frozen = False
    run(camera, 0.1)
    assert camera.latest()


def test_a_busy_camera_is_named_and_tried_again():
    capture = FakeCapture()
    capture.busy = True
    camera = camera_on(capture)
    assert camera.status.state is DeviceState.DISCONNECTED and "SJM300C" in camera.status.advice
    capture.busy = False
    run(camera, 1.2)
    assert camera.latest().size_px == (64, 48)


def test_a_camera_is_followed_to_another_socket_but_never_swapped_for_another():
    settings = CameraSettings(name="USB", identity="b", backend="V4L2")
    first, second, moved = (CameraInfo("USB", identity, "V4L2", index) for index, identity in enumerate("abc"))
    assert choose_camera(settings, [first, second]) is second
    assert choose_camera(settings, [moved]) is moved
    for cameras in ([first, moved], [CameraInfo("Laptop", "b", "V4L2", 0)]):
        with pytest.raises(DeviceError, match="USB"):
            choose_camera(settings, cameras)
