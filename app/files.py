"""Writing a file so that a crash leaves the old one or the new one, never half of either."""

import errno
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from resources.messages import UserError, tr

PARTIAL_SUFFIX = ".partial"


@contextmanager
def replacing(path: Path, make_folder: bool = False) -> Iterator[BinaryIO]:
    """Yield a file that is synced and takes the place of `path` when the block ends well."""
    with replacing_path(path, make_folder) as partial, partial.open("xb") as file:
        yield file


@contextmanager
def replacing_path(path: Path, make_folder: bool = False) -> Iterator[Path]:
    """As `replacing`, for a writer that opens the file itself."""
    partial = path.parent / f".{uuid.uuid4().hex[:12]}{PARTIAL_SUFFIX}"
    try:
        if make_folder and not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
            _sync_folder(path.parent.parent)
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            text = tr("The disk that holds {path} is full. Free some room and try again.")
            raise UserError(text.format(path=path)) from error
        raise UserError(
            tr(
                "Cannot write {path}: {cause}. Close it if Excel or another program has it open, "
                "and check that the folder exists, can be written to and has room."
            ).format(path=path, cause=error.strerror or error)
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def write_file(path: Path, data: bytes, make_folder: bool = False) -> None:
    with replacing(path, make_folder) as file:
        file.write(data)


def is_system_file(name: str) -> bool:
    """Hidden, as our own partial files are, or left by a file manager."""
    return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini")


def _sync_folder(folder: Path) -> None:
    """Make the new name survive a power cut. Windows and some network drives cannot open or sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
