from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from app.study.store import Study
from calibration.model import Calibration
from resources.messages import Progress, no_progress


@dataclass(frozen=True)
class ImportOptions:
    calibration: Calibration | None = None
    mm_per_px: float | None = None
    scale_unit: str = ""
    protocol_text: str | None = None
    group: str = ""
    operator: str = ""


@dataclass(frozen=True)
class ImportReport:
    record_keys: list[int]
    summary: str
    notes: list[str]


def import_files(
    study: Study, paths: Sequence[Path], options: ImportOptions, progress: Progress = no_progress
) -> ImportReport:
    raise NotImplementedError


def needs_scale_unit(paths: Sequence[Path]) -> bool:
    raise NotImplementedError
