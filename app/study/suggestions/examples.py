"""The fish that suggestions learn from: the study's own confirmed ones, then any that it has borrowed."""

import json
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from analysis.morphometry.protocol import Protocol
from analysis.vision.landmarks.geometry import Floats
from analysis.vision.landmarks.suggester import MAX_EXAMPLES, Example, Suggester, make_example
from app.study.storage import review
from app.study.storage.markings import MIN_TAUGHT_POINTS
from app.study.storage.photos import digest
from app.study.storage.records import ROUGH, Record
from app.study.store import Study
from app.study.suggestions.examining import PhotoFile, reduced_points
from drivers.photos import Pixels, decode_photo, encode_jpeg
from resources.messages import Progress, UserError, no_progress, tr

BORROWED_SIDE_PX = 2048
MOST_BORROWED = 12  # and the study's own fish take their places one by one
_STALE_SHARE = 0.05  # of the examples: in the background, fewer changes are not worth learning again


class MarkedPhoto(NamedTuple):
    identity: bytes  # changes with the photo and with any point
    points_px: Floats
    by_hand: bool
    read: Callable[[], tuple[Pixels, int]]  # with the factor by which it is reduced


class Examples:
    """Each other choice of examples has a higher edition, by which a suggestion is known to be stale."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._lock = threading.Lock()
        self._made: dict[bytes, Example | None] = {}
        self._built: tuple[Protocol | None, int, Suggester | None] = None, ROUGH, None

    def edition(self) -> int:
        """Reads no photo."""
        return self._choose()[0]

    def count(self, most: int) -> int:
        """Counts no further than about `most`."""
        database = self._study.database
        return len(review.teaching(database, most, last_first=True)) + len(review.borrowed_points(database))

    def last_built(self) -> tuple[int, Suggester | None]:
        """Never waits."""
        protocol, edition, suggester = self._built
        return (edition, suggester) if suggester and protocol is self._study.protocol else (ROUGH, None)

    def suggester(
        self, progress: Progress = no_progress, exact: bool = True, helper: Executor | None = None
    ) -> tuple[int, Suggester | None]:
        """With its edition; ROUGH and None while no example is usable."""
        with self._lock:
            protocol = self._study.protocol
            edition, photos = self._choose()
            changes = len({one.identity for one in photos} ^ self._made.keys())
            stale = edition != self._built[1] and (exact or changes >= _STALE_SHARE * len(photos))
            if stale or protocol is not self._built[0]:
                self._made = dict(self._read(photos, progress))
                examples = [one for one in self._made.values() if one is not None]
                self._built = protocol, edition, Suggester(examples, protocol, progress, helper) if examples else None
            return self.last_built()

    def _choose(self) -> tuple[int, list[MarkedPhoto]]:
        study, database = self._study, self._study.database
        with database.transaction():
            photos = _own_photos(study, MAX_EXAMPLES)
            photos += _borrowed_photos(study)[: max(MOST_BORROWED - len(photos), 0)]
            if not photos:
                return ROUGH, []
            # Bounds and rules depend on the protocol too.
            choice = digest(b"".join([study.protocol_text.encode(), *(one.identity for one in photos)]))
            edition = int(database.setting("examples edition") or ROUGH)
            if choice != database.setting("examples"):
                edition += 1
                database.set_setting("examples", choice)
                database.set_setting("examples edition", str(edition))
            return edition, photos

    def _read(self, photos: list[MarkedPhoto], progress: Progress) -> Iterator[tuple[bytes, Example | None]]:
        for place, one in enumerate(photos):
            example = self._made.get(one.identity)
            if example is None:
                progress(place, len(photos))
                with suppress(UserError):
                    pixels, factor = one.read()
                    example = make_example(pixels, reduced_points(one.points_px, factor), one.by_hand)
            yield one.identity, example


def count_by_hand(study: Study) -> int:
    """Among the last fish to be confirmed."""
    return sum(one.by_hand for one in _own_photos(study, 200))


def photo_file(study: Study, record: Record) -> PhotoFile:
    return PhotoFile(study.photos.path(record.photo), (record.width_px or 0, record.height_px or 0))


def _own_photos(study: Study, most: int) -> list[MarkedPhoto]:
    """The last and the first to be confirmed, by turns.

    The last follow today's light and fish. The first keep the points from drifting as suggestions teach suggestions.
    """

    def read(record: Record, points_px: Floats) -> tuple[Pixels, int]:
        return photo_file(study, record).read_marked(points_px)

    ends = (review.teaching(study.database, most // 2, last_first) for last_first in (True, False))
    untouched = dict(chain.from_iterable(zip(*ends, strict=False)))  # a fish may be confirmed between the two reads
    keys, photos = list(untouched), []
    for record, points in zip(study.records.get_many(keys), study.markings.points(keys).points_px, strict=True):
        # A point that was only confirmed agrees with its suggestion too well to check the next one.
        by_hand = untouched[record.key] < len(points) / 2
        identity = record.photo_sha256.encode() + points.tobytes()
        photos.append(MarkedPhoto(identity, points, by_hand, partial(read, record, points)))
    return photos


def _borrowed_photos(study: Study) -> list[MarkedPhoto]:
    """They teach, but bounds are checked only on the study's own fish."""

    def read(sha256: str) -> tuple[Pixels, int]:
        return decode_photo(review.borrowed_photo(study.database, sha256), sha256), 1

    photos = []
    for sha256, text in review.borrowed_points(study.database):
        by_name = json.loads(text)
        points = np.array([by_name.get(name, (np.nan, np.nan)) for name in study.protocol.index], float)
        if np.isfinite(points[:, 0]).sum() >= MIN_TAUGHT_POINTS:
            photos.append(MarkedPhoto(sha256.encode() + points.tobytes(), points, False, partial(read, sha256)))
    return photos


def borrow_examples(study: Study, folder: Path, progress: Progress = no_progress) -> str:
    """In place of any borrowed before. They are copied, so the study can still be moved. Returns what to tell."""
    if folder.resolve() == study.folder:
        raise UserError(tr("{folder} is this study. Choose another to borrow examples from.").format(folder=folder))
    rows: list[tuple[str, str, bytes]] = []
    with Study(folder, read_only=True) as lender:
        shared = _shared_names(study.protocol, lender.protocol, folder)
        for photo in _own_photos(lender, 2 * MOST_BORROWED):
            if len(rows) < MOST_BORROWED:
                progress(len(rows), MOST_BORROWED)
                with suppress(UserError):
                    rows.append(_copy(photo, {name: lender.protocol.index[name] for name in shared}))
    if not rows:
        raise UserError(
            tr("{folder} has no confirmed fish with a readable photo. Mark one there, or choose another study.").format(
                folder=folder
            )
        )
    with study.database.transaction():
        review.set_borrowed(study.database, rows)
        study.database.log("borrow examples", source=folder.resolve().name, count=len(rows))
    return tr("Examples borrowed: {count}, with {shared} of this study's {total} landmarks.").format(
        count=len(rows), shared=len(shared), total=len(study.protocol.index)
    )


def forget_borrowed(study: Study) -> None:
    review.set_borrowed(study.database, [])


def _shared_names(own: Protocol, other: Protocol, folder: Path) -> list[str]:
    shared = [name for name in own.index if name in other.index]
    # A bare number means the same place only within one scheme.
    other_scheme = "point_1" in shared and len(own.index) != len(other.index)
    if len(shared) < MIN_TAUGHT_POINTS or other_scheme:
        raise UserError(
            tr(
                "{folder} is marked to another scheme. Choose a study that shares at least {count} landmark names "
                "with this one or, if they are numbered, has as many."
            ).format(folder=folder, count=MIN_TAUGHT_POINTS)
        )
    return shared


def _copy(marked: MarkedPhoto, places: dict[str, int]) -> tuple[str, str, bytes]:
    pixels, factor = marked.read()
    points = reduced_points(marked.points_px, factor)
    if (shrink := BORROWED_SIDE_PX / max(pixels.shape)) < 1:
        pixels = np.asarray(cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.uint8)
        points = reduced_points(points, 1 / shrink)
    by_name = {name: points[place].tolist() for name, place in places.items() if np.isfinite(points[place]).all()}
    photo = encode_jpeg(pixels)
    return digest(photo), json.dumps(by_name), photo
