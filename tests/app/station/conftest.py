import numpy as np
import pytest

from app.station.states import Saved
from app.station.station import Station
from app.study.store import Study
from drivers.clock import ManualClock
from drivers.simulated.rig import SimulatedRig


class Bench:
    """A station on the simulated rig, on a clock that the test moves."""

    def __init__(self, study, seed=0, with_scale=True):
        self.study = study
        self.clock = ManualClock()
        self.rig = SimulatedRig(self.clock, seed)
        self.station = Station(study, self.rig.camera, self.rig.scale if with_scale else None, self.clock)
        self.laid = []
        self.saved = []  # each record, with the fish that was on the plate
        self.other_events = []

    def run(self, duration_s, key=False, until=None):
        for _ in range(round(duration_s / 0.15)):
            self.clock.sleep(0.15)
            self.rig.poll()
            if key:
                self.station.save()
            self.station.step()
            while self.station.events:
                event = self.station.events.popleft()
                if isinstance(event, Saved):
                    self.saved.append((event.record, self.laid[-1]))
                else:
                    self.other_events.append(event)
            if self.state is until:
                return

    @property
    def state(self):
        return self.station.view.state

    def lay(self, fish=None, **pose):
        self.laid.append(fish or self.rig.new_fish("F2", **pose))
        self.rig.place(self.laid[-1])
        return self.laid[-1]

    def assert_rightly_paired(self):
        for record, fish in self.saved:
            photo = self.study.photos.read(record.photo, reduce_by=8).astype(int)
            self.rig.place(fish)
            self.clock.sleep(5)
            truth = self.rig.photograph().reshape(192, 8, 256, 8, 3).mean(axis=(1, 3))
            assert np.mean(np.abs(photo - truth).max(axis=2) > 12) < 0.002, f"{record.id} has another photo"
            assert record.mass_g == pytest.approx(fish.mass_g, abs=2)


@pytest.fixture
def new_bench(tmp_path):
    with Study.create(tmp_path / "study") as study:
        yield lambda **options: Bench(study, **options)


@pytest.fixture
def bench(new_bench):
    bench = new_bench()
    bench.run(3.6)
    return bench
