"""Which of the study's fish and photos a table's rows are about."""

from collections import defaultdict

from app.study.importing.cells import loose_id
from app.study.importing.details import Entry
from app.study.importing.finding import PhotoFinder, photo_stem
from app.study.importing.histories import SHRUNK, shrinking
from app.study.importing.ledger import Ledger
from app.study.importing.roles import Question
from app.study.importing.tables import TableFile
from app.study.storage import imports
from app.study.storage.fish import Fish
from app.study.storage.photos import digest
from app.study.storage.records import Record
from drivers.photos import PHOTO_SUFFIXES, read_photo_bytes
from resources.messages import tr


def find_photo_records(ledger: Ledger, file: TableFile) -> dict[int, int]:
    """Record keys by the entry's place, for rows that name a photo or bring their own landmarks.

    Cameras use the same names again, so one name may stand for photos of several days.
    """
    finder, found = PhotoFinder([]), {}
    for place, entry in enumerate(file.entries):
        if entry.marking and id(entry.marking) in ledger.marked:
            found[place] = ledger.marked[id(entry.marking)]
            continue
        name = entry.photo or entry.id
        records = [record for record in ledger.named_like(name) if record.photo or entry.photo]
        if entry.named and entry.day and len({record.fish_key for record in records}) == 1 and not entry.photo:
            continue  # the day tells which of the fish's measurements it is
        several = len({record.photo_sha256 for record in records}) > 1
        beside = records and finder.find(name, file.path.parent)
        if beside and any(record.photo for record in records):
            sha256 = digest(read_photo_bytes(beside))
            records = [record for record in records if record.photo_sha256 == sha256]
            if not records:
                text = tr(
                    "{path}, line {line}: the study's photo named {name} is not the one beside this table. "
                    "Import the table together with its own photos."
                )
                raise Question(text.format(path=file.path, line=entry.place, name=name))
        elif several:
            records = _of_this_table(ledger, file, entry, records)
        if records and (several or entry.photo):
            found[place] = next((one for one in records if one.id == entry.id), records[0]).key
    return found


def _of_this_table(ledger: Ledger, file: TableFile, entry: Entry, records: list[Record]) -> list[Record]:
    for narrowed in (
        [record for record in records if record.key in ledger.met],
        [record for record in records if entry.day and record.taken_at[:10] == entry.day[:10]],
        [record for record in records if entry.mass_g and record.mass_g == entry.mass_g],
        [record for record in records if entry.photo and record.id == entry.id != photo_stem(entry.photo)],
    ):
        if len({record.photo_sha256 for record in narrowed}) == 1:
            return narrowed
    text = tr(
        "{path}, line {line}: the study has several photos named like {image}. "
        "Put the file beside its own photos and import it from there."
    )
    raise Question(text.format(path=file.path, line=entry.place, image=entry.photo or entry.id))


def find_fish(ledger: Ledger, file: TableFile, pinned: dict[int, int]) -> dict[str, int]:
    """Fish keys by the entries' ids. The fish that the study lacks are added."""
    study, entries = ledger.study, file.entries
    stored = {fish.id: fish for fish in study.fish.all()}
    records = study.records.get_many(pinned.values())
    keys = _by_id(ledger, stored, {entry.id for entry in entries if entry.named or entry.id in stored})
    keys |= {entries[place].id: record.fish_key for place, record in zip(pinned, records, strict=True)}
    _match_tags(ledger, entries, stored, keys)
    _require_same_fish(file, {fish.key: fish for fish in stored.values()}, keys, ledger.options.group.strip())
    new: dict[str, str] = {}
    for entry in entries:
        if entry.id not in keys and entry.id not in new:
            name = photo_stem(entry.id) if "/" not in entry.id and "\\" not in entry.id else entry.id
            new[entry.id] = name if name and name not in stored else entry.id
            stored.setdefault(new[entry.id], None)  # type: ignore[arg-type]
    if len(stored) > len(new):
        for fish_id in new:
            ledger.notes.add(tr("Ids that were not in the study became new fish ({count}): {names}."), fish_id)
    return keys | dict(zip(new, imports.add_fish(study.database, list(new.values())), strict=True))


def _by_id(ledger: Ledger, stored: dict[str, Fish], ids: set[str]) -> dict[str, int]:
    """A table may spell an id as a photo's name, in another case, or without its zeros."""
    keys = {fish_id: stored[fish_id].key for fish_id in ids if fish_id in stored}
    unmatched, offered = defaultdict(list), defaultdict(list)
    for fish_id in stored.keys() - keys.keys():
        unmatched[_loose(fish_id)].append(fish_id)
    for fish_id in sorted(ids - keys.keys()) if unmatched else ():
        offered[_loose(fish_id)].append(fish_id)
    for loose, (fish_id, *rivals) in offered.items():
        if not rivals and len(unmatched[loose]) == 1:
            match = unmatched[loose][0]
            keys[fish_id] = stored[match].key
            if photo_stem(fish_id) != match:
                ledger.notes.add(tr("Ids were matched despite their spelling: {names}."), f"{fish_id} = {match}")
    return keys


def _match_tags(ledger: Ledger, entries: list[Entry], stored: dict[str, Fish], keys: dict[str, int]) -> None:
    """Adds to `keys` the fish that are known by their tag. An entry loses the tag of another fish."""
    carriers = {fish.tag: fish for fish in stored.values() if fish.tag}
    tags = {fish.key: tag for tag, fish in carriers.items()}
    for entry in entries:
        tag = entry.details.get("tag", "")
        if not (carrier := carriers.get(tag) or (None if entry.id in keys else carriers.get(entry.id))):
            continue
        # Where the id's fish has another tag, the id was only that day's running number.
        if entry.id not in keys or tags.get(keys[entry.id], tag) != tag:
            keys[entry.id] = carrier.key
            if entry.named and _loose(entry.id) != _loose(carrier.id):
                ledger.notes.add(tr("Ids were matched by their tag: {names}."), f"{entry.id} = {carrier.id}")
        elif keys[entry.id] != carrier.key:
            entry.remarks += (f"tag: {entry.details.pop('tag')}",)
            ledger.notes.add(tr("Tags that are on another fish were not given to: {names}."), entry.id)


def _require_same_fish(file: TableFile, stored: dict[int, Fish], keys: dict[str, int], group: str) -> None:
    """Another year's table may use the same ids for other fish."""
    if any(reading.ids_chosen for reading in file.readings):
        return
    met = {entry.id: (entry, stored[keys[entry.id]]) for entry in file.entries if entry.id in keys}
    for name in ("tag", "family", "group", "hatch_date"):
        default = group if name == "group" else ""
        pairs = [(fish, getattr(fish, name), entry.details.get(name, default)) for entry, fish in met.values()]
        others = [(fish, old, new) for fish, old, new in pairs if old and new and old.split() != new.split()]
        if len(others) > max(1, len(met) / 2):
            fish, old, new = others[0]
            text = tr(
                "{path}: most of its ids are in the study with another {detail}, such as {id} with {old} and not "
                "{new}. If they are other fish, give the role id also to a column that tells them apart "
                "(--column id=HEADER, once for each). If they are the same, give that role to the ids alone."
            )
            raise Question(text.format(path=file.path, detail=name, id=fish.id, old=old, new=new))


def require_growth(file: TableFile, fish_keys: dict[str, int], records: dict[int, list[Record]]) -> None:
    """As within one table: many fish that would have shrunk since a stored weighing are other fish."""
    steps = [
        sorted([(entry.day[:10], entry.mass_g, entry.id), (record.taken_at[:10], record.mass_g, entry.id)])
        for entry in file.entries
        if entry.day and entry.mass_g and entry.named and "tag" not in entry.details
        for record in records.get(fish_keys[entry.id], [])[-1:]
        if record.mass_g and record.taken_at[:10] not in ("", entry.day[:10]) and not record.binned
    ]
    shrunk = [(old, new) for old, new in steps if new[1] < SHRUNK * old[1]]
    if len(shrunk) > max(1, 0.1 * len(steps)) and not any(reading.ids_chosen for reading in file.readings):
        (_, before_g, fish_id), (_, after_g, _) = shrunk[0]
        raise shrinking(file.path, fish_id, before_g, after_g)


def _loose(fish_id: str) -> str:
    return loose_id(photo_stem(fish_id) if fish_id.lower().endswith(PHOTO_SUFFIXES) else fish_id)
