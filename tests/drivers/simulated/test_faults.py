import cv2
import numpy as np
import pytest

from drivers.clock import ManualClock
from drivers.device import DeviceState
from drivers.simulated.indicator import Indicator


def shows_a_fish(frame):
    blue, _, red = cv2.split(frame.pixels[::8, ::8])
    return (red > blue).any()


def test_a_lagging_camera_shows_the_past_under_a_new_stamp(rig, wait):
    rig.camera.lag_s = 2.0
    rig.place(rig.new_fish("F2"))
    wait(1.9)
    assert not shows_a_fish(rig.camera.latest())
    assert rig.camera.latest().arrived_s == rig.camera.clock.now_s()
    rig.clear()
    wait(0.2)
    assert shows_a_fish(rig.camera.latest())


def test_a_frozen_camera_gives_no_frame_until_it_thaws(rig, wait):
    wait(0.2)
    rig.camera.frozen = True
    rig.place(rig.new_fish("F2"))
    wait(1.2)
    assert rig.camera.status.state is DeviceState.NO_DATA
    for _ in range(80):
        wait(0.1)
        assert rig.camera.latest() is None
    rig.camera.frozen = False
    wait(1.2)
    assert shows_a_fish(rig.camera.latest())


def test_blur_and_glare_spoil_the_photo(rig):
    fish = rig.new_fish("F3")
    rig.place(fish)
    mask = rig.silhouette(fish)

    def sharpness_and_burnt_share():
        grey = cv2.cvtColor(rig.photograph(), cv2.COLOR_BGR2GRAY)
        return cv2.Laplacian(grey, cv2.CV_32F)[mask].std(), np.mean(grey[mask] > 250)

    sharpness, burnt = sharpness_and_burnt_share()
    assert burnt < 0.01
    rig.blur_px = 3
    assert sharpness_and_burnt_share()[0] < sharpness / 3
    rig.blur_px, rig.glare = 0, True
    assert sharpness_and_burnt_share()[1] > 0.2


def test_the_weight_settles_in_about_a_second(rig, wait):
    wait(1.5)
    fish = rig.new_fish("F2")
    rig.place(fish)
    wait(0.4)
    assert not rig.scale.latest().steady
    wait(0.9)
    assert rig.scale.latest().steady
    assert rig.scale.latest().mass_g == pytest.approx(fish.mass_g, abs=1)


def test_drift_moves_the_empty_reading(rig, wait):
    rig.scale.drift_g_per_s = 2.0
    wait(3)
    assert rig.scale.latest().mass_g == pytest.approx(6, abs=1)


def test_line_noise_damages_lines_but_no_steady_weight(rig):
    rig.scale.line_noise = 0.2
    rig.scale.indicator.load(150)
    weights = []
    for _ in range(600):
        rig.scale.clock.sleep(0.1)
        rig.scale.poll()
        weights.append(rig.scale.latest())
    assert {weight.mass_g for weight in weights if weight and weight.steady} == {150}
    rig.scale.clock.sleep(10)
    assert 60 < rig.scale.indicator.read(4096).count(b"ww000.150kg\r\n") < 95


def test_the_indicator_obeys_read_tare_and_zero():
    clock = ManualClock()
    indicator = Indicator(clock, np.random.default_rng(0), 1.0)
    indicator.streaming = False

    def answer(load_g, commands):
        indicator.load(load_g)
        clock.sleep(2)
        indicator.write(commands)
        return indicator.read(indicator.in_waiting)

    assert answer(1234, b"") == b""
    assert answer(1234, b"R") == b"ww001.234kg\r\n"
    assert answer(1234, b"TR") == b"wn000.000kg\r\n"
    assert answer(20, b"R") == b"wn-01.214kg\r\n"
    assert answer(20, b"ZR") == b"ww000.000kg\r\n"
