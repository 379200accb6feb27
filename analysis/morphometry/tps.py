"""TPS landmark files, as tpsDig and its relatives write them. Coordinates here are the file's: y counts up."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from analysis.morphometry.traits import Floats
from analysis.text import read_text
from resources.messages import Progress, UserError, no_progress, tr

MAX_TPS_BYTES = 200_000_000
MAX_TPS_RECORDS = 250_000
MAX_TPS_KEYS = 16 * MAX_TPS_RECORDS
MAX_LISTED_POINTS = 100_000  # under one LM= or POINTS=
MAX_COMMENT_CHARACTERS = 10_000
MAX_COORDINATE = 1e9

_KEY_LINE = re.compile(r"\n[^\S\n]*([A-Za-z]\w*)[^\S\n]*=([^\n]*)")
_NUMBER_LINE = re.compile(r"^[-+\d., \t]*\d[ \t]*$", re.MULTILINE)
_KEYWORD = re.compile("LM|ID|SCALE|IMAGE|CURVES|POINTS")
_PLAIN_PAIRS = re.compile(r"(?:\n-?[0-9]{1,9}+(?:\.[0-9]*+)?+[ \t]++-?[0-9]{1,9}+(?:\.[0-9]*+)?+[ \t]*+)*+\n*")
_UNIT = re.compile(r"(?:\bunits?|\bscale|单位)\W{0,3}(?:in |is )?(mm|cm)\b|^\s*(mm|cm)\s*$", re.IGNORECASE)


@dataclass(slots=True)
class TpsRecord:
    points: Floats  # (landmark, 2), NaN where missing
    id: str = ""
    image: str = ""
    scale: float | None = None
    comment: str = ""
    curves: list[Floats] = field(default_factory=list)
    line: int = 0
    # The rest is for other programs' files.
    names: tuple[str, ...] = ()  # of the points
    in_order: bool = True  # or else only the names say which point is which
    sparse: bool = False  # a point that was not placed is not listed
    animal: str = ""  # where the file says that a photo has several
    marked_by: str = ""
    predicted: bool = False  # by a model, and not placed by a person
    remarks: tuple[tuple[str, str], ...] = ()  # on what was left out: a sentence, and a name for its {names}
    # How the points lie on the photo.
    y_down: bool = False  # from the top of the photo
    y_assumed: bool = False  # the format does not fix which way y counts
    ignores_exif: bool = False  # the program shows a photo as it is stored, not upright
    size_px: tuple[int, int] | None = None  # of the picture that was marked
    in_units: bool = False  # such as millimetres, which lie on no photo
    to_photo: Floats | None = None  # (2, 3), where the photo shows that the coordinates must be moved to lie on it

    @property
    def unit(self) -> str:
        """Of the scale, where the comment names it: "mm", "cm" or empty."""
        named = self.comment and _UNIT.search(self.comment)
        return (named[1] or named[2]).lower() if named else ""


class _Fault(Exception):
    """The cause, and how many lines below its key it lies."""

    def __init__(self, cause: str, lines_below: int = 0) -> None:
        self.cause, self.lines_below = cause, lines_below


def read_tps(path: Path, progress: Progress = no_progress) -> list[TpsRecord]:
    return parse_tps(read_text(path, MAX_TPS_BYTES), str(path), progress)


def parse_tps(text: str, source: str, progress: Progress = no_progress) -> list[TpsRecord]:
    # Files joined end to end keep their byte-order marks, and DOS's end mark.
    text = "\n" + text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\x1a", "")
    if text.count("=") > MAX_TPS_KEYS:
        raise UserError(
            tr("{source} has over {limit} keys such as LM= and POINTS=. Split it.").format(
                source=source, limit=MAX_TPS_KEYS
            )
        )
    records: list[TpsRecord] = []
    for line, key, value, below, offset in _entries(text):
        try:
            if key == "LM":
                if len(records) % 1000 == 0:
                    progress(offset, len(text))
                if len(records) == MAX_TPS_RECORDS:
                    raise _Fault(tr("the file has over {limit} records; split it").format(limit=MAX_TPS_RECORDS))
                records.append(TpsRecord(_points(value, below), line=line))
            elif key == "LM3":
                raise _Fault(tr("these landmarks have three dimensions, and only two can be read"))
            elif records:
                _set(records[-1], key, value, below)
            elif key in ("ID", "IMAGE", "SCALE") or _NUMBER_LINE.search(below):
                raise _Fault(tr("a record must begin with LM="))
        except _Fault as fault:
            raise UserError(
                tr("{source}, line {line}: {cause}. Fix it in tpsDig or a text editor.").format(
                    source=source, line=line + fault.lines_below, cause=fault.cause
                )
            ) from None
    if not records:
        raise UserError(tr("{source} has no LM= line, so it is no TPS file. Choose another.").format(source=source))
    return records


def parse_pairs(text: str, source: str) -> Floats:
    """Lines of x and y, with nothing else."""
    rows = text.rstrip("\x1a").splitlines()
    try:
        return _points(str(sum(row.strip()[:1] not in "#" for row in rows)), "\n".join(["", *rows]))
    except _Fault as fault:
        message = tr("{path}, line {line}: {cause}. Fix that line.")
        raise UserError(message.format(path=source, line=max(fault.lines_below, 1), cause=fault.cause)) from None


def as_points(numbers: ArrayLike) -> Floats:
    """(n, 2) from x and y in turn."""
    points = np.array(numbers, float).reshape(-1, 2)
    if (np.abs(points) >= MAX_COORDINATE).any():
        raise ValueError(tr("a coordinate is too large"))
    return points


def without_placeholders(points: Floats, missing: Sequence[float] = ()) -> Floats:
    """NaN for a point with a `missing` code, at -1 -1, or for several at 0 0. None at all if they lie in one place."""
    total = points.sum()
    spread = len(points) > 1 and total == total and points[0, 0] != points[1, 0]
    if spread and {0, -1, *missing}.isdisjoint(points.ravel().tolist()):
        return points  # the usual record, told quickly
    zeros = (points == 0).all(axis=1)
    absent = np.isnan(points).any(axis=1) | np.isin(points, missing).any(axis=1) | (points == -1).all(axis=1)
    absent |= zeros & (zeros.sum() > 1)
    placed = points[~absent]
    if not len(placed) or (len(placed) > 1 and (placed == placed[0]).all()):
        return points[:0]
    return np.where(absent[:, None], np.nan, points)


def without_keywords(key: str, value: str) -> str:
    """geomorph takes any line that holds LM, ID or SCALE in capitals for that key's line, as in SALMON or TRIPLOID."""
    value = re.sub("(?i)(lm|id|image|scale|comment)=", r"\1-", value)  # with =, it finds small letters too
    return _KEYWORD.sub(lambda word: word[0] if word[0] == key else word[0].lower(), value)


def format_tps(record: TpsRecord, missing: str = "-1 -1") -> str:
    text = _listed("LM", record.points, missing)
    if record.curves:
        text += f"CURVES={len(record.curves)}\r\n" + "".join(
            _listed("POINTS", curve, missing) for curve in record.curves
        )
    scale = f"{record.scale:.15g}" if record.scale else ""
    for key, value in (("IMAGE", record.image), ("ID", record.id), ("SCALE", scale), ("COMMENT", record.comment)):
        if value:
            text += f"{key}={' '.join(value.splitlines())}\r\n"
    return text


def _listed(key: str, points: Floats, missing: str) -> str:
    points = np.where(np.isnan(points).any(axis=1, keepdims=True), np.nan, points)
    pairs = "%.13g %.13g\r\n" * len(points) % tuple(points.ravel().tolist())
    return f"{key}={len(points)}\r\n" + pairs.replace("nan nan", missing)


def _entries(text: str) -> Iterator[tuple[int, str, str, str, int]]:
    """Each key's line, name and value, the text below it, and where it ends. What precedes the first has no name."""
    line, key, value, start = 0, "", "", 0
    for match in _KEY_LINE.finditer(text):
        below = text[start : match.start()]
        yield max(line, 1), key, value, below, start
        line += below.count("\n") + 1
        key, value, start = match[1].upper(), match[2].strip(), match.end()
    if key:
        yield line, key, value, text[start:], start


def _set(record: TpsRecord, key: str, value: str, below: str) -> None:
    if key == "POINTS":
        record.curves.append(_points(value, below))
        return
    if key in ("ID", "IMAGE", "SCALE") and getattr(record, key.lower()):
        raise _Fault(tr("the record has {key}= twice, so an LM= line may be lost").format(key=key))
    if key == "ID":
        record.id = value
    elif key == "IMAGE":
        record.image = value.strip('"')
    elif key == "COMMENT":
        record.comment = f"{record.comment} {value}".strip()
        if len(record.comment) > MAX_COMMENT_CHARACTERS:
            raise _Fault(tr("the record's comment is over {limit} characters").format(limit=MAX_COMMENT_CHARACTERS))
    elif key == "SCALE" and value:
        record.scale = _number(value.replace(",", "."))
        if not 1e-12 < record.scale < MAX_COORDINATE:
            raise _Fault(tr("SCALE={value} is not a number above 0").format(value=value[:40]))
    if key in ("ID", "IMAGE", "SCALE", "COMMENT", "CURVES") and (stray := _NUMBER_LINE.search(below)):
        raise _Fault(tr("coordinates stand outside any LM= or POINTS="), below.count("\n", 0, stray.start()))


def _points(count: str, below: str) -> Floats:
    if not (count.isdecimal() and len(count) < 10):
        raise _Fault(tr("{value} is not a count of points").format(value=repr(count[:40])))
    if int(count) > MAX_LISTED_POINTS or len(below) > 100 * MAX_LISTED_POINTS:
        raise _Fault(tr("over {limit} points are announced or follow").format(limit=MAX_LISTED_POINTS))
    points = np.array(below.split() if _PLAIN_PAIRS.fullmatch(below) else (), float).reshape(-1, 2)
    if not len(points) or len(points) != int(count):
        pairs = [_pair(row, place) for place, row in enumerate(below.split("\n")) if row.strip()[:1] not in "#"]
        if len(pairs) != int(count):
            raise _Fault(tr("{count} points are announced, but {found} follow").format(count=count, found=len(pairs)))
        points = np.array(pairs, float).reshape(-1, 2)
    if "-" in below:
        points[(points == -1).all(axis=1)] = np.nan
    return points


def _pair(row: str, lines_below: int) -> tuple[float, float]:
    """Two numbers with decimal commas, with a comma or semicolon between them, or given as missing."""
    words = [word.strip(",") for word in row.replace(";", " ").split() if word != ","]
    words = words[0].split(",") if len(words) == 1 else [word.replace(",", ".") for word in words]
    if len(words) == 2:
        if any(word.lower() in ("na", "nan") for word in words):
            return math.nan, math.nan
        x, y = map(_number, words)
        if abs(x) < MAX_COORDINATE and abs(y) < MAX_COORDINATE:
            return x, y
    raise _Fault(tr("{text} is not a pair of coordinates").format(text=repr(row.strip()[:40])), lines_below)


def _number(word: str) -> float:
    try:
        return math.nan if "_" in word else float(word.replace("−", "-"))
    except ValueError:
        return math.nan
