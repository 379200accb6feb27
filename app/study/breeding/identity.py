"""Saying which records are one fish, where no tag says so."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from app.study.measurements.columns import columns
from app.study.storage.fields import Level, Value
from app.study.storage.fish import DETAILS, PARENTS, PEDIGREE
from app.study.storage.stock import move_records, record_days
from app.study.store import Study
from resources.messages import UserError, tr

_LIFELONG = ("tag", "family", "sex", "group", *PEDIGREE)


class Identities(NamedTuple):
    owners: Mapping[int, int]  # fish keys by record key
    details: Mapping[str, Mapping[int, str]]  # by column and fish key
    fields: Mapping[str, Mapping[int, Value | None]] = {}  # the study's own


def assign(study: Study, change: Identities) -> Identities:
    """One logged step. Passing back the result undoes it."""
    with study.database.transaction():
        before = {record.key: record.fish_key for record in study.records.get_many(change.owners)}
        move_records(study.database, change.owners)
        study.database.log("move measurements", before=before, after=dict(change.owners))
        details = {name: study.fish.edit(name, values) for name, values in change.details.items()}
        return Identities(before, details, {name: study.fields.set(name, own) for name, own in change.fields.items()})


def join(study: Study, keys: Sequence[int], fish_id: str) -> Identities:
    """All measurements of these records' fish become those of `fish_id`, which also gains the details it lacks."""
    with study.database.transaction():
        target = study.fish.find(fish_id)
        if target is None:
            raise UserError(tr("No fish has the id {id}. Type it as the table shows it.").format(id=fish_id))
        others = sorted({record.fish_key for record in study.records.get_many(keys)} - {target})
        if not others:
            raise UserError(tr("These records already belong to {id}. Type the other fish's id.").format(id=fish_id))
        visits = {key: record_days(study.database, key) for key in (target, *others)}
        _require_different_days(visits)
        latest_last = sorted(visits, key=lambda key: max(visits[key].values(), default=""))
        details = {name: {target: _joined_detail(study, name, latest_last)} for name in (*DETAILS, *PEDIGREE)}
        details["tag"] |= dict.fromkeys(others, "")  # or a reader would find the emptied fish
        old_ids, everyone = {one.id for one in study.fish.get_many(others)}, study.fish.all()
        for parent in PARENTS:  # offspring follow
            details[parent] |= {one.key: fish_id for one in everyone if getattr(one, parent) in old_ids}
        fields = {}
        for name, field in study.fields.all().items():
            if field.level is Level.FISH and (values := study.fields.values(name, visits)) and target not in values:
                fields[name] = {target: values[max(values, key=latest_last.index)]}
        owners = {key: target for other in others for key in visits[other]}
        return assign(study, Identities(owners, details, fields))


def separate(study: Study, keys: Sequence[int]) -> Identities:
    """Each record that shares its fish becomes a new fish, which keeps only the group and the tank."""
    with study.database.transaction():
        undo: dict[int, int] = {}
        for record in study.records.get_many(sorted(keys, reverse=True)):
            if len(record_days(study.database, record.fish_key)) > 1:
                ids = (f"{record.id}-{number}" for number in count(2))
                fish_id = next(one for one in ids if study.fish.find(one) is None)
                fish_key = study.fish.add(fish_id, group=record.group, tank=record.tank)
                undo.update(assign(study, Identities({record.key: fish_key}, {})).owners)
        if not undo:
            raise UserError(tr("Each selected record is already the only one of its fish."))
        return Identities(undo, {})


def _require_different_days(visits: Mapping[int, Mapping[int, str]]) -> None:
    """Two fish of one day may be one, laid down twice. More are a slip in selecting."""
    days = [day for own in visits.values() for day in set(own.values()) if day]
    if len(days) - len(set(days)) > 1:
        raise UserError(tr("Several of these fish were measured on the same day. Select the records of one fish only."))


def _joined_detail(study: Study, name: str, fish_keys: list[int]) -> str:
    values = [getattr(fish, name) for fish in study.fish.get_many(fish_keys)]
    values = [value for value in values if value]
    distinct = list(dict.fromkeys(values))
    if name in _LIFELONG and len(distinct) > 1:
        raise UserError(
            tr("These fish differ in {detail}: {first} and {second}. If they are one fish, fix that first.").format(
                detail=columns(study)[name].label, first=distinct[0], second=distinct[1]
            )
        )
    return values[-1] if name == "tank" and values else "; ".join(distinct)
