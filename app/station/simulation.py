"""A simulated technician at the simulated rig, working through the real station."""

from collections.abc import Iterator

from app.station.calibrating import calibrate_simulated_rig
from app.station.states import Refused, Saved, State
from app.station.station import Station
from app.study.markings import Mark
from app.study.records import Record
from app.study.store import Study
from drivers.clock import ManualClock
from drivers.simulated.anatomy import ROW
from drivers.simulated.fish import SimulatedFish
from drivers.simulated.rig import SimulatedRig
from resources.messages import UserError, tr

SIMULATOR = "simulator"
GROUPS = ("F2", "F3")
EMPTY_S = 0.6
LIFT_AFTER_S = 0.3
STEP_S = 0.35  # the longest step in which the station still sees every event, for the fewest frames


class SimulatedTechnician:
    """Lays a fish on the empty plate and lifts it once it is saved. The key is someone else's to press."""

    def __init__(self, rig: SimulatedRig, station: Station, slowness: float = 1) -> None:
        self.fish: SimulatedFish | None = None
        self._rig, self._station, self._slowness = rig, station, slowness
        self._state = station.view.state
        self._since_s = rig.camera.clock.now_s()

    def step(self) -> None:
        now_s, state = self._rig.camera.clock.now_s(), self._station.view.state
        if state is not self._state:
            self._state, self._since_s = state, now_s
        waited_s = (now_s - self._since_s) / self._slowness
        if self.fish is None and state is State.EMPTY and waited_s >= EMPTY_S and self._station.knows_empty_plate:
            self.fish = self._rig.new_fish("F3" if self._station.group == "F3" else "F2")
            self._rig.place(self.fish)
        elif self.fish and state is State.SAVED and waited_s >= LIFT_AFTER_S:
            self.lift()

    def lift(self) -> None:
        self.fish = None
        self._rig.clear()


def simulate(study: Study, count: int, seed: int = 0, marked: bool = True) -> Iterator[Record]:
    """Capture simulated fish of the two groups in turn, yielding each once it is on disk."""
    if not ROW.keys() <= study.protocol.index.keys():
        raise UserError(
            tr("{folder} has another protocol than the simulated croaker's. Simulate into a new study.").format(
                folder=study.folder
            )
        )
    earlier = sum(record.key for record in study.records.last(1))
    clock = ManualClock()
    rig = SimulatedRig(clock, seed + (earlier << 32))  # adding to a study gives new fish
    if study.calibrations.newest_key(simulated=True) is None:
        study.calibrations.add(calibrate_simulated_rig(rig))
    station = Station(study, rig.camera, rig.scale, clock)
    station.operator = SIMULATOR
    technician = SimulatedTechnician(rig, station)
    for number in range(earlier, earlier + count):
        station.group = GROUPS[number % 2]
        while not station.events:
            for _ in range(3):
                clock.sleep(STEP_S / 3)
                rig.scale.poll()
            rig.camera.poll()
            if technician.fish and not station.view.requested and station.view.state is State.SETTLING:
                station.save()
            station.step()
            if station.has_unsaved_fish:
                raise UserError(station.view.advice)
            technician.step()
        event = station.events.popleft()
        if isinstance(event, Refused):
            raise UserError(event.reason)
        assert isinstance(event, Saved) and technician.fish
        if marked:
            marks = {name: Mark(*point_px) for name, point_px in rig.landmarks_px(technician.fish).items()}
            study.markings.add(event.record.key, marks, SIMULATOR)
        technician.lift()
        yield event.record
