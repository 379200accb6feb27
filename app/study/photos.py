"""The study's photo files: written once, synced, and never changed."""

import hashlib
import re
import uuid
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from app.files import write_file
from drivers.photos import Pixels, read_photo
from resources.messages import UserError, tr

PHOTOS = "photos"


@dataclass(frozen=True)
class StoredPhoto:
    path: str  # from the study's folder, with forward slashes
    sha256: str
    width_px: int
    height_px: int


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Photos:
    def __init__(self, study_folder: Path) -> None:
        self._study_folder = study_folder

    def add(self, data: bytes, fish_id: str, suffix: str, size_px: tuple[int, int]) -> StoredPhoto:
        """A folder a day keeps a file manager quick; the random part keeps any two stations' names apart."""
        stem = re.sub(r"[^\w-]", "_", fish_id)[:40]
        photo = f"{PHOTOS}/{date.today().isoformat()}/{stem}_{uuid.uuid4().hex[:8]}{suffix.lower()}"
        write_file(self.path(photo), data, make_folder=True)
        return StoredPhoto(photo, digest(data), *size_px)

    def path(self, photo: str) -> Path:
        first, *rest = photo.split("/")
        if first != PHOTOS or not rest or any(not part.strip(". ") or re.search(r"[\\:\0]", part) for part in rest):
            raise UserError(
                tr("The study names a photo outside its photos folder: {photo}. Restore it from a backup.").format(
                    photo=photo
                )
            )
        return self._study_folder.joinpath(first, *rest)

    def read(self, photo: str, reduce_by: int = 1) -> Pixels:
        return read_photo(self.path(photo), reduce_by)
