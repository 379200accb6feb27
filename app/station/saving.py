"""Storing one captured fish: the photo on disk first, then its row."""

from dataclasses import dataclass

from app.study.photos import StoredPhoto
from app.study.records import Mass, Record
from app.study.store import Study
from drivers.camera.base import Frame
from drivers.photos import Pixels, encode_jpeg


@dataclass
class Capture:
    """All that is needed to store a fish, kept until that has worked."""

    frame: Frame
    mass: Mass
    group: str
    operator: str
    faults: list[str]
    simulated: bool
    replaces: Record | None = None
    photo: StoredPhoto | None = None
    calibration_holds: bool = True
    empty_plate: Pixels | None = None


def save_capture(study: Study, capture: Capture) -> Record:
    """A retake bins the measurement that it replaces. After a failure, call it again with the same capture."""
    frame, replaces = capture.frame, capture.replaces
    if capture.photo is None:
        data = frame.file_bytes or encode_jpeg(frame.pixels)
        fish_id = replaces.id if replaces else study.fish.next_id()
        capture.photo = study.photos.add(data, fish_id, frame.file_suffix, frame.size_px)
    with study.database.transaction():
        if replaces:
            study.records.set_binned([replaces.key], True)
        calibration_key = study.calibrations.key_for_capture(frame.size_px, capture.simulated)
        key = study.records.add(
            replaces.fish_key if replaces else study.fish.add_next(group=capture.group),
            capture.photo,
            capture.mass,
            operator=capture.operator,
            calibration_key=calibration_key if capture.calibration_holds else None,
            flags=capture.faults,
            simulated=capture.simulated,
        )
        return study.records.get(key)
