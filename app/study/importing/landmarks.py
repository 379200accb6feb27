"""Fitting a TPS file's points to a protocol."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analysis.morphometry.anatomy import misplaced_pairs, out_of_order
from analysis.morphometry.protocol import MAX_LANDMARKS, Protocol
from analysis.morphometry.tps import TpsRecord
from analysis.morphometry.traits import Floats
from app.study.importing.sources import TpsFile
from app.study.notes import Notes
from resources.messages import UserError, tr


def usual_count(files: Sequence[TpsFile]) -> int:
    """How many landmarks most records have, or failing that how many curve points all have; else 0."""
    records = [record for file in files for record in file.records]
    if counts := Counter(len(record.points) for record in records if len(record.points)):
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


def fitted_points(file: TpsFile, protocol: Protocol, notes: Notes) -> list[Floats]:
    """Each record's points in protocol order, or none at all where it has LM=0."""
    count = len(protocol.landmarks)
    fitted = []
    for record in file.records:
        points = record.points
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
                tr("Records with no landmarks (LM=0) leave their fish unmarked ({count}): {names}."), file.path.name
            )
        fitted.append(points)
    _require_anatomical_order(file, fitted, protocol, notes)
    return fitted


def _total(record: TpsRecord) -> int:
    return len(record.points) + sum(map(len, record.curves))


def _require_anatomical_order(file: TpsFile, fitted: list[Floats], protocol: Protocol, notes: Notes) -> None:
    marked = [place for place, points in enumerate(fitted) if not np.isnan(points).all()]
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
