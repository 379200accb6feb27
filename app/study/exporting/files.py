from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from app.study.store import Study
from resources.messages import Progress, no_progress


@dataclass(frozen=True)
class ExportReport:
    summary: str
    notes: list[str]


def export_study(
    study: Study, path: Path, keys: Sequence[int] | None = None, pixels: bool = False, progress: Progress = no_progress
) -> ExportReport:
    raise NotImplementedError
