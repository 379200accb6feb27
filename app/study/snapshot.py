"""A study's database at one moment, in a scratch folder."""

from pathlib import Path

from app.study.database import DamagedDatabase
from app.study.store import DATABASE, Study
from resources.messages import Progress


def snapshot(study: Study, scratch: Path, progress: Progress) -> Study:
    study.database.copy_to(scratch / DATABASE, progress)
    try:
        return open_sound(scratch)
    except DamagedDatabase as error:
        raise DamagedDatabase(study.folder / DATABASE) from error


def open_sound(folder: Path) -> Study:
    """For reading, once every page of its database has been checked."""
    study = Study(folder, read_only=True)
    try:
        study.database.require_sound()
    except BaseException:
        study.close()
        raise
    return study
