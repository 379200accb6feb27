"""Which files an import is about: those named, those in named folders, and the photos that a TPS file names."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from analysis.tables.table import TABLE_SUFFIXES
from app.files import is_system_file
from app.study.notes import Notes
from app.study.store import DATABASE
from drivers.photos import PHOTO_SUFFIXES
from resources.messages import UserError, tr

MAX_FILES = 250_000
TPS_SUFFIX = ".tps"


@dataclass(frozen=True)
class Found:
    photos: list[Path]
    tps: list[Path]
    tables: list[Path]


def photo_stem(image: str) -> str:
    """Of a path as any system writes it."""
    name = image.replace("\\", "/").rpartition("/")[2]
    return (name.rpartition(".")[0] if name.lower().endswith(PHOTO_SUFFIXES) else name).strip()


def find_files(paths: Sequence[Path], notes: Notes) -> Found:
    files: dict[Path, None] = {}
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (false, not an error, for a name that the system refuses)
            inside = list(_walk(path, notes))
            if not inside:
                raise UserError(tr("{path} holds no photo or TPS file. Choose another folder.").format(path=path))
            files.update(dict.fromkeys(inside))
        elif not os.path.isfile(path):  # noqa: PTH113
            raise UserError(tr("There is no file or folder {path}. Check the name.").format(path=path))
        elif path.suffix.lower() in (*PHOTO_SUFFIXES, TPS_SUFFIX, *TABLE_SUFFIXES):
            files[path] = None
        else:
            raise UserError(
                tr("{path} cannot be imported. Choose photos, TPS files or tables: {endings}.").format(
                    path=path, endings=" ".join((*PHOTO_SUFFIXES, TPS_SUFFIX, *TABLE_SUFFIXES))
                )
            )
    if garbled := [path for path in files if re.search(r"[\ud800-\udfff]", path.name)]:
        raise UserError(tr("The name of {path} is garbled, as by unzipping. Rename the file.").format(path=garbled[0]))
    kinds = (PHOTO_SUFFIXES, (TPS_SUFFIX,), TABLE_SUFFIXES)
    return Found(*([path for path in files if path.suffix.lower() in suffixes] for suffixes in kinds))


def _walk(top: Path, notes: Notes) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UserError(
            tr("Cannot read {path}: {cause}. Check the name and the folder.").format(
                path=error.filename, cause=error.strerror
            )
        )

    seen = 0
    for folder, folders, names in os.walk(top, onerror=refuse):
        seen += len(names) + len(folders)
        if seen > MAX_FILES:
            raise UserError(
                tr("{path} holds over {limit} files. Import it in parts.").format(path=top, limit=MAX_FILES)
            )
        if DATABASE in names:
            notes.add(tr("Folders that are studies were passed over: {names}."), folder)
            folders.clear()
            continue
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=_natural)
        for name in sorted(names, key=_natural):
            path = Path(folder, name)
            if is_system_file(name) or name.startswith("~$"):
                continue
            if path.suffix.lower() in (*PHOTO_SUFFIXES, TPS_SUFFIX) and path.is_file():
                yield path
            else:
                notes.add(tr("A folder gives its photos and TPS files only. Passed over: {names}."), name)


def _natural(name: str) -> list[str | int]:
    """fish2 comes before fish10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", name.casefold()))]


class PhotoFinder:
    """IMAGE= is often a path on another PC, in another letter case."""

    def __init__(self, named_photos: Sequence[Path]) -> None:
        self._listings: dict[Path, dict[str, list[Path]]] = {}
        self._named = defaultdict(list)
        for path in named_photos:
            self._named[path.stem.casefold()].append(path)

    def find(self, image: str, tps_folder: Path) -> Path | None:
        path = image.replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".")][-40:]
        # A path to another computer is not followed: opening a file must not reach out to the network.
        if not path.startswith("//") and Path(path).is_absolute() and _is_photo(Path(path)):
            return Path(path)
        for start in range(len(parts)):
            if (found := self._below(tps_folder, parts[start:])) and _is_photo(found):
                return found
        named = self._named.get(photo_stem(image).casefold(), [])
        return named[0] if len(named) == 1 else None

    def _below(self, folder: Path, parts: list[str]) -> Path | None:
        for part in parts:
            if part == "..":
                folder = folder.resolve().parent
                continue
            alike = self._listing(folder).get(part.casefold())
            if not alike:
                return None
            folder = next((path for path in alike if path.name == part), alike[0])
        return folder

    def _listing(self, folder: Path) -> dict[str, list[Path]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with suppress(OSError):
                for path in sorted(folder.iterdir()):
                    listing.setdefault(path.name.casefold(), []).append(path)
        return self._listings[folder]


def _is_photo(path: Path) -> bool:
    return path.suffix.lower() in PHOTO_SUFFIXES and os.path.isfile(path)  # noqa: PTH113
