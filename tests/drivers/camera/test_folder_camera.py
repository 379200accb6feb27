import numpy as np
import pytest

from drivers.camera.folder_camera import FolderCamera
from drivers.clock import ManualClock
from drivers.device import DeviceState
from drivers.photos import encode_jpeg


def photo(seed):
    return encode_jpeg(np.random.default_rng(seed).integers(0, 255, (48, 64, 3), np.uint8))


def frames(camera, duration_s=1):
    seen = [camera.latest()]
    for _ in range(round(duration_s * 10)):
        camera.clock.sleep(0.1)
        camera.poll()
        if camera.latest() not in seen:
            seen.append(camera.latest())
    return [frame for frame in seen[1:] if frame]


@pytest.fixture
def camera(tmp_path):
    (tmp_path / "照片").mkdir()
    (tmp_path / "照片" / "old.jpg").write_bytes(photo(0))
    camera = FolderCamera(tmp_path / "照片", ManualClock())
    camera.poll()
    return camera


def test_each_new_photo_comes_once_byte_for_byte(camera):
    (camera.folder / "notes.txt").write_text("no photo")
    (camera.folder / "old.jpg").rename(camera.folder / "renamed.jpg")
    assert not frames(camera)
    (camera.folder / "鱼1.JPG").write_bytes(photo(1))
    (camera.folder / "鱼2.jpg").write_bytes(photo(2))
    assert {frame.file_bytes for frame in frames(camera)} == {photo(1), photo(2)}
    (camera.folder / "鱼2.jpg").write_bytes(photo(3))
    assert [frame.file_bytes for frame in frames(camera)] == [photo(3)]


@pytest.mark.parametrize("reserved", [False, True])
def test_a_slow_write_is_waited_for_and_stamped_at_its_start(camera, reserved):
    path, data = camera.folder / "new.jpg", photo(1)
    path.write_bytes(data[:2000].ljust(len(data) * reserved, b"\0"))
    assert not frames(camera, 2)
    path.write_bytes(data)
    assert [(frame.file_bytes, frame.arrived_s) for frame in frames(camera)] == [(data, 0.1)]


def test_a_damaged_photo_is_named_and_the_next_is_taken(camera):
    (camera.folder / "bad.jpg").write_bytes(photo(1)[:2000])
    assert not frames(camera, 4)
    assert "bad.jpg" in camera.status.advice
    (camera.folder / "good.jpg").write_bytes(photo(2))
    assert len(frames(camera)) == 1


def test_a_lost_folder_is_watched_again_and_what_came_meanwhile_is_old(camera):
    away = camera.folder.rename(camera.folder.with_name("away"))
    frames(camera)
    assert camera.status.state is DeviceState.DISCONNECTED
    (away / "meanwhile.jpg").write_bytes(photo(1))
    away.rename(camera.folder)
    assert not frames(camera, 2)
    assert camera.status.state is DeviceState.READY
