"""Storing one captured fish: the photo on disk first, then its row."""

from dataclasses import dataclass, field

from app.study.photos import StoredPhoto
from app.study.records import Mass, Record
from app.study.store import Study
from app.study.tags import Carrier, carrier_of, empty_records, note_read
from drivers.camera.base import Frame
from drivers.photos import Pixels, encode_jpeg
from drivers.tags.spelling import TagRead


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
    tag: TagRead | None = None
    binned: list[int] = field(default_factory=list)  # the records whose place it took, once it is stored


def save_capture(study: Study, capture: Capture) -> Record:
    """A retake bins the measurement that it replaces. After a failure, call it again with the same capture."""
    frame, replaces = capture.frame, capture.replaces
    carrier = carrier_of(study, capture.tag.tag) if capture.tag else None
    if capture.photo is None:
        data = frame.file_bytes or encode_jpeg(frame.pixels)
        fish_id = known.id if (known := carrier or replaces) else study.fish.next_id()
        capture.photo = study.photos.add(data, fish_id, frame.file_suffix, frame.size_px)
    with study.database.transaction():
        fish_key = _fish_key(study, capture, carrier)
        capture.binned = [*([replaces.key] if replaces else []), *empty_records(study, fish_key)]
        if capture.binned:
            study.records.set_binned(capture.binned, True)
        if capture.tag:
            note_read(study, fish_key, capture.tag)
        calibration_key = study.calibrations.key_for_capture(frame.size_px, capture.simulated)
        key = study.records.add(
            fish_key,
            capture.photo,
            capture.mass,
            operator=capture.operator,
            calibration_key=calibration_key if capture.calibration_holds else None,
            flags=capture.faults,
            simulated=capture.simulated,
        )
        return study.records.get(key)


def _fish_key(study: Study, capture: Capture, carrier: Carrier | None) -> int:
    tag = capture.tag.tag if capture.tag else ""
    if carrier:
        # A fish with no record outside the bin was discarded, perhaps for its wrong group.
        keeps_group = carrier.group and (carrier.last or empty_records(study, carrier.key))
        if not keeps_group and capture.group != carrier.group:
            study.fish.edit("group", {carrier.key: capture.group})
        return carrier.key
    if capture.replaces is None:
        return study.fish.add_next(group=capture.group, tag=tag)
    if tag:
        study.fish.edit("tag", {capture.replaces.fish_key: tag})
    return capture.replaces.fish_key
