"""Which files an import is about: those named, those in named folders, and the photos that a landmark file names."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from analysis.morphometry.landmark_files import LANDMARK_SUFFIXES, is_landmark_file
from analysis.tables.table import TABLE_SUFFIXES
from app.files import is_system_file
from app.study.notes import Notes
from app.study.store import DATABASE
from drivers.photos import PHOTO_SUFFIXES
from resources.messages import UserError, tr

MAX_FILES = 250_000
_PHOTO_FOLDER = re.compile(r"image|photo|picture|(?<![a-z])(img|pic)s?(?![a-z])|图|照片")
_MOST_STEPS_UP = 3


@dataclass(frozen=True)
class Found:
    photos: list[Path]
    landmarks: list[Path]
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
                raise UserError(tr("{path} holds no photo or landmark file. Choose another folder.").format(path=path))
            files.update(dict.fromkeys(inside))
        elif not os.path.isfile(path):  # noqa: PTH113
            raise UserError(tr("There is no file or folder {path}. Check the name.").format(path=path))
        elif path.suffix.lower() in (*PHOTO_SUFFIXES, *LANDMARK_SUFFIXES, *TABLE_SUFFIXES):
            files[path] = None
        else:
            raise UserError(
                tr("{path} cannot be imported. Choose photos, landmark files or tables: {endings}.").format(
                    path=path, endings=" ".join((*PHOTO_SUFFIXES, *LANDMARK_SUFFIXES, *TABLE_SUFFIXES))
                )
            )
    if garbled := [path for path in files if re.search(r"[\ud800-\udfff]", path.name)]:
        raise UserError(tr("The name of {path} is garbled, as by unzipping. Rename the file.").format(path=garbled[0]))
    found = Found([], [], [])
    for path in files:
        if path.suffix.lower() in PHOTO_SUFFIXES:
            found.photos.append(path)
        else:
            is_table = path.suffix.lower() in TABLE_SUFFIXES and not is_landmark_file(path)
            (found.tables if is_table else found.landmarks).append(path)
    return found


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
            if path.is_file() and (path.suffix.lower() in PHOTO_SUFFIXES or is_landmark_file(path)):
                yield path
            else:
                notes.add(tr("A folder gives its photos and landmark files only. Passed over: {names}."), name)


def _natural(name: str) -> list[str | int]:
    """fish2 comes before fish10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", name.casefold()))]


class PhotoFinder:
    """IMAGE= is often a path on another PC, in another letter case."""

    def __init__(self, named_photos: Sequence[Path]) -> None:
        self._listings: dict[Path, dict[str, list[Path]]] = {}
        self._parent = cache(lambda folder: folder.resolve().parent)
        self._near = cache(self._photo_folders)
        self._named = defaultdict(list)
        for path in named_photos:
            self._named[path.stem.casefold()].append(path)

    def find(self, image: str, folder: Path) -> Path | None:
        path = image.replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".")][-40:]
        # A path to another computer is not followed: opening a file must not reach out to the network.
        if not path.startswith("//") and os.path.isabs(path) and _is_photo(Path(path)):  # noqa: PTH117
            return Path(path)
        # DeepLabCut's paths start at the project's folder, and every video has frames of the same names.
        above = [[*[".."] * steps, *parts] for steps in range(1, _MOST_STEPS_UP + 1)] if parts[1:] else []
        for tried in [parts, *above, *(parts[start:] for start in range(1, len(parts)))]:
            if (found := self._below(folder, tried)) and _is_photo(found):
                return found
        has_ending = image.lower().endswith(PHOTO_SUFFIXES)
        names = parts[-1:] if has_ending else [photo_stem(image) + suffix for suffix in PHOTO_SUFFIXES]
        return self._first_of(names, [folder]) or self.among_given(image) or self._first_of(names, self._near(folder))

    def among_given(self, name: str) -> Path | None:
        named = self._named.get(photo_stem(name).casefold(), [])
        return named[0] if len(named) == 1 else None

    def _photo_folders(self, folder: Path) -> list[Path]:
        """In or beside the folder, as StereoMorph's and COCO's users keep them. Among several, only a plain name."""
        found = []
        for place in (folder, self._parent(folder)):
            named = {name: paths[0] for name, paths in self._listing(place).items() if _PHOTO_FOLDER.search(name)}
            named = {name: path for name, path in named.items() if os.path.isdir(path)}  # noqa: PTH112
            found += [path for name, path in named.items() if len(named) == 1 or name in ("images", "photos")]
        return found

    def _first_of(self, names: list[str], folders: list[Path]) -> Path | None:
        found = (self._below(folder, [name]) for folder in folders for name in names)
        return next((path for path in found if path and _is_photo(path)), None)

    def _below(self, folder: Path, parts: list[str]) -> Path | None:
        for part in parts:
            if part == "..":
                folder = self._parent(folder)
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
