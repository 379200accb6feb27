"""A study: a folder with `study.sqlite` and `photos/`, open for writing in one program at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from analysis.morphometry.protocol import Protocol, parse_protocol, shipped_protocol_text
from app.study.calibrations import Calibrations
from app.study.database import Database, new_uuid
from app.study.fish import FishList
from app.study.markings import Markings
from app.study.outlines import Outlines
from app.study.photos import PHOTOS, Photos
from app.study.records import NOT_TRIED, Records
from app.study.renaming import rename_in_order
from app.study.schema import APPLICATION_ID, FORMAT_VERSION, STEPS
from resources.messages import UserError, tr

DATABASE = "study.sqlite"
LOCK = "study.lock"
_UNFINISHED = "study.sqlite.new"
_IGNORED_FILES = {LOCK, _UNFINISHED, f"{_UNFINISHED}-journal", ".DS_Store", "desktop.ini", "Thumbs.db"}


def is_study(folder: Path) -> bool:
    return (folder / DATABASE).is_file()


class Study:
    """Every change is on disk when its call returns. Any thread may use it."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        """Open an existing study. Any number of readers may join the one writer."""
        if not is_study(folder):
            raise UserError(
                tr(
                    "{folder} is not a study: it has no study.sqlite. Choose a study's folder, or make a new study."
                ).format(folder=folder)
            )
        self.folder = folder.resolve()
        with ExitStack() as stack:
            if not read_only:
                stack.enter_context(_locked(self.folder))
            self.database = stack.enter_context(closing(Database(self.folder / DATABASE, read_only)))
            _require_known_format(self.database)
            self.photos = Photos(self.folder)
            self.fish = FishList(self.database)
            self.records = Records(self.database)
            self.markings = Markings(self.database, parse_protocol(self.protocol_text, str(self.database.path)))
            self.outlines = Outlines(self.database)
            self.calibrations = Calibrations(self.database, self.records)
            self._open = stack.pop_all()

    @classmethod
    def create(cls, folder: Path, protocol_text: str | None = None) -> Self:
        protocol_text = protocol_text or shipped_protocol_text()
        parse_protocol(protocol_text, str(folder))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(path.name not in _IGNORED_FILES for path in folder.iterdir()):
                raise UserError(
                    tr("{folder} holds other files. Choose a new or empty folder for a new study.").format(
                        folder=folder
                    )
                )
            with _locked(folder):
                _write_new_database(folder, protocol_text)
            (folder / PHOTOS).mkdir()
        except OSError as error:
            raise _unwritable(folder, error) from error
        return cls(folder)

    @classmethod
    def open_or_create(cls, folder: Path, protocol_text: str | None = None) -> Self:
        return cls(folder) if is_study(folder) else cls.create(folder, protocol_text)

    @property
    def protocol(self) -> Protocol:
        return self.markings.protocol

    @property
    def protocol_text(self) -> str:
        return self.database.setting("protocol") or ""

    def set_protocol(self, text: str) -> None:
        """Traits, ratios and heights may change and landmarks may be added. No stored mark may lose its landmark."""
        protocol = parse_protocol(text, str(self.folder))
        with self.database.transaction():
            rename_in_order(self.database, self.protocol, protocol)
            stored = self.database.query("SELECT DISTINCT name FROM landmark WHERE state != 'suggested'")
            if lost := [name for (name,) in stored if name not in protocol.index]:
                raise UserError(
                    tr(
                        "The new protocol lacks the landmark {name}, which is marked in {folder}. "
                        "Keep that landmark, or start a new study."
                    ).format(name=lost[0], folder=self.folder)
                )
            self.database.log("change protocol", before=self.protocol_text)
            self.database.set_setting("protocol", text)
            if protocol.index.keys() != self.protocol.index.keys():
                self.database.query("DELETE FROM landmark WHERE state = 'suggested'")
                keys = self.database.query("UPDATE measurement SET suggested_with = ? RETURNING key", [NOT_TRIED])
                Markings(self.database, protocol).summarise(key for (key,) in keys)
        self.markings.protocol = protocol

    def close(self) -> None:
        self._open.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def has_stale_lock(folder: Path) -> bool:
    """Whether the last writer ended without closing the study."""
    if not (folder / LOCK).exists():
        return False
    try:
        with FileLock(folder / LOCK, timeout=0):
            return True
    except OSError:
        return False


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system frees this lock when its program dies, so a lock file that is left behind blocks nobody."""
    lock = FileLock(folder / LOCK, timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise UserError(
            tr(
                "{folder} is already open for writing in another Fishstation window or command. Close that one first."
            ).format(folder=folder)
        ) from error
    except OSError as error:
        raise _unwritable(folder, error) from error
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / LOCK).unlink()
        lock.release()


def _write_new_database(folder: Path, protocol_text: str) -> None:
    """Built under another name, so that a crash leaves no half-made study."""
    unfinished = folder / _UNFINISHED
    unfinished.unlink(missing_ok=True)
    with closing(Database(unfinished, read_only=False)) as database, database.transaction():
        for statement in ";".join(STEPS).split(";"):
            database.query(statement)
        database.query(f"PRAGMA application_id={APPLICATION_ID}")
        database.query(f"PRAGMA user_version={FORMAT_VERSION}")
        database.set_setting("uuid", new_uuid())
        database.set_setting("protocol", protocol_text)
    unfinished.rename(folder / DATABASE)


def _require_known_format(database: Database) -> None:
    if database.value("PRAGMA application_id") != APPLICATION_ID:
        raise UserError(tr("{path} is no Fishstation database. Restore it from a backup.").format(path=database.path))
    if database.value("PRAGMA user_version") > FORMAT_VERSION:
        raise UserError(
            tr("{path} was written by a newer Fishstation. Update this one to open it.").format(path=database.path)
        )


def _unwritable(folder: Path, error: OSError) -> UserError:
    return UserError(
        tr("Cannot write in {folder}: {cause}. Use a folder that is not read-only, on a disk with room.").format(
            folder=folder, cause=error.strerror
        )
    )
