import pytest

from drivers.clock import ManualClock
from drivers.simulated.rig import SimulatedRig


@pytest.fixture
def rig():
    return SimulatedRig(ManualClock())


@pytest.fixture
def wait(rig):
    def poll_for(duration_s):
        for _ in range(round(duration_s / 0.1)):
            rig.camera.clock.sleep(0.1)
            rig.poll()

    return poll_for
