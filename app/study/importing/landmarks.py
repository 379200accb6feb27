"""Naming a landmark file's fish, and fitting its points to a protocol."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from analysis.morphometry.anatomy import misplaced_pairs, out_of_order
from analysis.morphometry.protocol import MAX_LANDMARKS, Protocol
from analysis.morphometry.tps import TpsRecord
from analysis.morphometry.traits import Floats
from analysis.tables.headers import plain
from app.study.exporting.tps_comment import Comment
from app.study.importing.finding import photo_stem
from app.study.importing.sources import LandmarkFile
from app.study.notes import Notes, some
from drivers.photos import PHOTO_SUFFIXES
from resources.messages import UserError, tr

_OTHER_SCHEME_SHARE = 0.9  # of fish out of order; with fewer, the scheme is ours and the file has faults


def fish_ids(file: LandmarkFile) -> list[str]:
    """For each record: its photo's name, else the file's own id, else its place in the file."""
    ids = []
    for place, (record, name) in enumerate(zip(file.records, file.photo_names, strict=True), 1):
        if (comment := Comment.parse(record.comment)).origin:
            ids.append(comment.fish_id or record.id)
            continue
        found = file.photos.get(name)
        by_photo = photo_stem(found.path.name if found else name) if record.image or found or name != record.id else ""
        own = record.id if file.of_table or not by_photo else by_photo
        own = (photo_stem(own) if own.lower().endswith(PHOTO_SUFFIXES) else own) or f"{file.path.stem}-{place}"
        ids.append(f"{own}-{record.animal}" if record.animal else own)
    return ids


def usual_count(files: Sequence[LandmarkFile]) -> int:
    """How many landmarks most records have, or failing that how many curve points all have; else 0."""
    records = [record for file in files for record in file.records]
    counts, names = Counter[int](), point_names(files)
    for file in files:
        named = len(_names_in(file, names))
        counts.update(named if record.names else len(record.points) for record in file.records if len(record.points))
    if counts:
        count = counts.most_common(1)[0][0]
        if count > MAX_LANDMARKS:
            raise UserError(
                tr("{path} has {count} landmarks a fish, and the limit is {limit}. Thin them out.").format(
                    path=files[0].path, count=count, limit=MAX_LANDMARKS
                )
            )
        return count
    totals = {_total(record) for record in records} - {0}
    return max(totals) if len(totals) == 1 and max(totals) <= MAX_LANDMARKS else 0


def fits_protocol(files: Sequence[LandmarkFile], protocol: Protocol) -> bool:
    """Unnamed points must also lie in its anatomical order: another scheme may have as many."""
    names, count = point_names(files), usual_count(files)
    if not are_numbered(names):
        return _places(tuple(names), tuple(protocol.index)) is not None
    if count != len(protocol.index):
        return False
    points = [one for file in files for one in _points_of(file, protocol, names, Notes()) if len(one)]
    return not points or out_of_order(protocol, np.array(points)).mean() < _OTHER_SCHEME_SHARE


def fitted_points(file: LandmarkFile, protocol: Protocol, names: list[str], notes: Notes) -> list[Floats]:
    """Each record's points in protocol order, or none at all where it has LM=0."""
    fitted = _points_of(file, protocol, names, notes)
    _require_anatomical_order(file, fitted, protocol, notes)
    for sentence, name in dict.fromkeys(remark for record in file.records for remark in record.remarks):
        notes.add(sentence, name)
    return fitted


def _points_of(file: LandmarkFile, protocol: Protocol, names: list[str], notes: Notes) -> list[Floats]:
    count, fitted, places = len(protocol.landmarks), [], None
    for record in file.records:
        points = record.points
        if record.names and len(points):
            places = places or _places_of(file, record, protocol, _names_in(file, names), notes)
            points = _by_name(file, record, places, count)
        if record.curves and _total(record) == count:
            points = np.concatenate([points, *record.curves])
            notes.add(tr("The points of the curves were imported as landmarks."))
        elif len(points) not in (0, count):
            raise UserError(
                tr(
                    "{path}, line {line}: the record has {found} landmarks, and the protocol has {count}. "
                    "Give a missing point as -1 -1, or import into a new study."
                ).format(path=file.path, line=record.line, found=len(points), count=count)
            )
        elif record.curves:
            notes.add(tr("Curves are kept for TPS exports, and give no traits: {names}."), file.path.name)
        if not (len(points) or record.curves):
            notes.add(
                tr(
                    "Records with no landmarks, or with all in one place, leave their fish unmarked ({count}): {names}."
                ),
                file.path.name,
            )
        fitted.append(points)
    return fitted


def point_names(files: Sequence[LandmarkFile]) -> list[str]:
    """All that the files give. Numbered ones go by number, and others as the fullest record has them."""
    lists = dict.fromkeys(record.names for file in files for record in file.records)
    spellings: dict[str, str] = {}
    for name in (name for names in sorted(lists, key=len, reverse=True) for name in names):
        spellings.setdefault(_key(name), name)
    names = list(spellings.values())
    if not are_numbered(names):
        return names
    names.sort(key=_number)
    if names and any(record.sparse for file in files for record in file.records):
        return _without_gaps(names)
    return names


def _without_gaps(names: list[str]) -> list[str]:
    """A number that no fish has is a missing point, and must not move the later ones up."""
    numbers = {_number(name): name for name in names}
    if len(numbers) < len(names) or max(numbers) > 2 * len(names):
        return names
    prefix = names[0].rstrip("0123456789")
    return [numbers.get(number, f"{prefix}{number}") for number in range(min(*numbers, 1), max(numbers) + 1)]


def _names_in(file: LandmarkFile, names: list[str]) -> list[str]:
    """Of all the files' `names`. Programs count from 0 or from 1, so a file that lists every point has its own."""
    own = point_names([file])
    return own if are_numbered(own) and not any(record.sparse for record in file.records) else names


def are_numbered(names: list[str]) -> bool:
    """As 1, 2, 3 and LM1, LM2, LM4 are, and angle_30, angle_60 are not."""
    kinds = {re.sub(r"\d{1,9}$", "0", _key(name)) for name in names}
    if len(kinds) != 1 or len(names) == 1:
        return not names or kinds == {"0"}
    return kinds == {"0"} or max(map(_number, names)) <= 2 * len(names)


def _number(name: str) -> int:
    return int(found[0]) if (found := re.search(r"\d{1,9}$", _key(name))) else 0


_key = lru_cache(4 * MAX_LANDMARKS)(plain)  # Snout, snout and snout. are one name


def named_protocol_text(names: list[str]) -> str:
    spelled = [
        re.sub(r"[^\w .-]", "_", unicodedata.normalize("NFKC", name)).lstrip(" .-")[:60] or "_" for name in names
    ]
    return "format = 1\nlandmarks = [\n" + "".join(f'    {{ name = "{name}" }},\n' for name in spelled) + "]\n"


def _places_of(
    file: LandmarkFile, record: TpsRecord, protocol: Protocol, names: list[str], notes: Notes
) -> dict[str, int]:
    """By the protocol's names if the files use them, else in the files' order."""
    if places := _places(tuple(names), tuple(protocol.index)):
        return places
    known = {plain(name): place for name, place in protocol.index.items()}
    agree = all(known.get(plain(name), place) == place for place, name in enumerate(names))
    if len(names) != len(protocol.index) or not (are_numbered(names) or (record.in_order and agree)):
        text = tr(
            "{path} has the landmarks {names}, and the protocol has {others}. "
            "Import into a new study, or give a protocol with those names."
        )
        raise UserError(text.format(path=file.path, names=some(names), others=some(list(protocol.index))))
    if not are_numbered(names):
        notes.add(tr("Landmarks were taken in the file's order: {names}.").format(names=", ".join(names)))
    return {_key(name): place for place, name in enumerate(names)}


def _by_name(file: LandmarkFile, record: TpsRecord, places: dict[str, int], count: int) -> Floats:
    rows = [places[_key(name)] for name in record.names]
    if not len(set(rows)) == len(rows) == len(record.points) or "" in record.names:
        text = tr("{path}, line {line}: a landmark is given twice, or has no name. Fix the file.")
        raise UserError(text.format(path=file.path, line=record.line))
    points = np.full((count, 2), np.nan)
    points[rows] = record.points
    return points


@lru_cache(1)
def _places(names: tuple[str, ...], known: tuple[str, ...]) -> dict[str, int] | None:
    places = {plain(name): place for place, name in enumerate(known)}
    return {plain(name): places[plain(name)] for name in names} if all(plain(one) in places for one in names) else None


def _total(record: TpsRecord) -> int:
    return len(record.points) + sum(map(len, record.curves))


def _require_anatomical_order(file: LandmarkFile, fitted: list[Floats], protocol: Protocol, notes: Notes) -> None:
    marked = [place for place, points in enumerate(fitted) if len(points)]
    if not marked:
        return
    points = np.array([fitted[place] for place in marked])
    wrong = out_of_order(protocol, points)
    if wrong.mean() > 0.5:
        first, second = max(misplaced_pairs(protocol, points).items(), key=lambda item: item[1].sum())[0]
        raise UserError(
            tr(
                "{path}: in {wrong} of {count} fish the points break the protocol's anatomical order, most often "
                "{first} against {second}. They were marked to another scheme: import them with a protocol for it."
            ).format(path=file.path, wrong=wrong.sum(), count=len(marked), first=first, second=second)
        )
    for row in np.flatnonzero(wrong):
        where = f"{file.path.name}:{file.records[marked[row]].line}"
        notes.add(tr("Check the fish whose points are out of anatomical order: {names}."), where)
