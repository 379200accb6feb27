from dataclasses import dataclass

from app.study.store import Study
from resources.messages import Progress, no_progress


@dataclass(frozen=True)
class CheckReport:
    problems: list[str]
    recoverable: list[str]


def check_study(study: Study, progress: Progress = no_progress) -> CheckReport:
    raise NotImplementedError
