import math
import sys

import cv2
import numpy as np
import pytest

from drivers.camera import discovery
from drivers.camera.discovery import choose_camera
from drivers.camera.opencv_camera import OpenCvCamera
from drivers.camera.settings import CameraInfo, CameraSettings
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


def test_media_foundation_is_not_judged_by_the_defaults_that_it_reports():
    capture = FakeCapture()
    capture.get = lambda key: -6
    camera = camera_on(capture, "Media Foundation", exposure_ms=8, white_balance_k=5000, focus=40)
    assert (camera.read_back.exposure_ms, camera.read_back.refusals, camera.latest().focus) == (None, (), 40)
    sent = [capture.values.get(key) for key in (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_TEMPERATURE, cv2.CAP_PROP_AUTO_WB)]
    assert sent == [-7, 5000, None]
    capture.set = lambda key, value: False
    assert len(camera_on(capture, "Media Foundation", exposure_ms=8, white_balance_k=5000).read_back.refusals) == 2


def test_the_focus_is_locked_kept_and_told_with_each_frame():
    capture = FakeCapture()
    capture.values = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_FOCUS: 35}
    camera = camera_on(capture)
    assert (capture.values[cv2.CAP_PROP_AUTOFOCUS], camera.latest().focus, camera.latest().camera) == (
        0,
        35,
        "SJM300C b",
    )
    capture.values |= {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_FOCUS: 0}
    run(camera, 1.2)
    assert (capture.values[cv2.CAP_PROP_AUTOFOCUS], capture.values[cv2.CAP_PROP_FOCUS]) == (0, 35)
    camera.refocus()
    run(camera, 1)
    assert math.isnan(camera.latest().focus)
    capture.values[cv2.CAP_PROP_FOCUS] = 60
    run(camera, 2.5)
    assert (capture.values[cv2.CAP_PROP_AUTOFOCUS], camera.latest().focus) == (0, 60)
    capture.obeys, capture.values[cv2.CAP_PROP_AUTOFOCUS] = False, 1
    run(camera, 1.2)
    assert math.isnan(camera.latest().focus)


def test_a_camera_is_never_swapped_for_another_of_its_name():
    settings = CameraSettings(name="USB", identity="B#{guid}\\global", backend="V4L2")
    first, second = (CameraInfo("USB", identity, "V4L2", index) for index, identity in enumerate("ab"))
    assert choose_camera(settings, [first, second]) is second
    for cameras in ([first], [CameraInfo("Laptop", "b", "V4L2", 0)]):
        with pytest.raises(DeviceError, match="USB"):
            choose_camera(settings, cameras)


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_linux_cameras_are_known_by_serial_number_or_else_by_socket(tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "VIDEO_DEVICES", tmp_path)
    for number, serial in enumerate(["A7", "SN0001", "SN0001", None]):
        (interface := tmp_path / f"1-{number}" / f"1-{number}:1.0").mkdir(parents=True)
        (tmp_path / f"video{number}").mkdir()
        (tmp_path / f"video{number}/device").symlink_to(interface)
        if serial:
            (interface.parent / "serial").write_text(serial, "utf-8")
    identities = discovery.linux_identities([f"/dev/video{number}" for number in range(4)])
    assert identities == ["A7", "socket 1-1:1.0", "socket 1-2:1.0", "socket 1-3:1.0"]


def test_a_back_end_that_this_version_lacks_does_not_stop_the_start():
    assert not OpenCvCamera(CameraSettings(name="Cam", backend="unknown"), ManualClock()).can_refocus
