"""Which of a table's rows are one fish. An id that stands for several fish is told apart, or asked about."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from pathlib import Path

from analysis.tables.headers import names_occasion, plain, read_header
from app.study.importing import cells
from app.study.importing.details import Entry
from app.study.importing.finding import photo_stem
from app.study.importing.histories import FEW_SLIPS, check_history
from app.study.importing.roles import Question
from app.study.notes import Notes, some
from resources.messages import UserError, tr

LIFELONG = ("tag", "family", "group", "sire", "dam", "hatch_date")
_VISIT = re.compile(
    r"(sampling|measure(ment)?)?(time(point)?|days?|dp[hf]|weeks?|months?|age\w*|visit|occasion|period|round|stage|rep(eat)?"
    r"|session|date)(no|number)?|[日月周年]龄|时间点?|天数|次数|阶段|月份|日期"
)
_CODED = re.compile(
    r"id$|no\.?$|code|site|station|net|haul|batch|lot|^rep|block|trial|号|批|站|重复|平行", re.IGNORECASE
)
_MOST_PAIRED = 10
_MOST_SUMS = 6
_YEAR = re.compile("year|yr|yearclass|cohort|年份?|年度")

_Part = Callable[[Entry], str]
_Qualifier = tuple[str, _Part, bool]
"""What may tell rows with one id apart: its title, its value, and whether the rows are then still one fish."""


def identify(path: Path, entries: list[Entry], ids_chosen: bool, notes: Notes) -> list[Entry]:
    """Gives every entry an id that stands for one fish, and joins the entries of one fish and day.

    `ids_chosen`: the user has said which columns make the id, so one id on several days is one fish.
    """
    entries = _named(path, entries, notes)
    _share_spellings(entries, notes)
    _share_ids_by_tag(path, entries, notes)
    if (clashes := _clashes(entries)) and all(_same_size(*pair) for pair in clashes):
        _keep_as_remarks(clashes, notes)
    elif clashes:
        _tell_apart(path, entries, clashes, notes)
    if not ids_chosen:
        check_history(path, entries, notes)
    joined: dict[tuple[str, str, str], Entry] = {}
    for entry in entries:
        first = joined.setdefault((entry.id, entry.day, entry.visit), entry)
        if first is not entry:
            if (first.sheet, first.mass_g, first.own) == (entry.sheet, entry.mass_g, entry.own):
                notes.add(tr("Rows that repeat an earlier one were read once: {names}."), entry.place)
            first.details, first.own = entry.details | first.details, entry.own | first.own
            first.mass_g, first.marking = first.mass_g or entry.mass_g, first.marking or entry.marking
            first.remarks = tuple(dict.fromkeys(first.remarks + entry.remarks))
    return list(joined.values())


def _named(path: Path, entries: list[Entry], notes: Notes) -> list[Entry]:
    kept, rounded = [], []
    for entry in entries:
        tag = entry.details.get("tag", "")
        if lost := next(filter(cells.is_rounded, (entry.id, tag)), None):
            rounded.append(tr("line {line} ({text})").format(line=entry.place, text=lost))
        else:
            entry.named = bool(entry.id or entry.photo)
            entry.id = entry.id or (photo_stem(entry.photo) if entry.photo else tag)
            kept.append(entry)
    if rounded:
        refusal = tr(
            "{path}: rows whose id or tag a spreadsheet has rounded were refused ({count}): {names}. "
            "Format the column as text, enter them again from their source, and import the file again."
        ).format(path=path.name, count=len(rounded), names=some(list(dict.fromkeys(rounded))))
        if not kept:
            raise UserError(refusal)
        notes.add(refusal)
    mostly_named = sum(bool(entry.id) for entry in kept) > len(kept) / 2
    last_named = {entry.sheet: entry.line for entry in kept if entry.id}
    at_the_foot = Counter(entry.sheet for entry in kept if entry.line > last_named.get(entry.sheet, 0))
    blocks: Counter[str] = Counter()
    for before, entry in zip([None, *kept], kept, strict=False):
        if entry.id:
            continue
        if before and before.id and (before.line, before.sheet) == (entry.line, entry.sheet) and entry.visit:
            entry.id = before.id
        elif (
            mostly_named
            and entry.line > last_named.get(entry.sheet, 0)
            and _may_be_a_sum(entry, at_the_foot[entry.sheet])
        ):
            notes.add(tr("Rows without an id at the foot were left out: {names}."), f"{path.name}:{entry.place}")
        else:
            blocks[entry.place] += 1  # those that stand side by side share their lines
            block = str(blocks[entry.place]) if blocks[entry.place] > 1 else ""
            entry.id = "-".join(filter(None, (path.stem, entry.sheet, str(entry.line), block)))
            notes.add(tr("Rows without an id are named after their line ({count}): {names}."), entry.id)
    return [entry for entry in kept if entry.id]


def _may_be_a_sum(entry: Entry, rows_at_the_foot: int) -> bool:
    """Below named fish, a few rows of bare numbers are more likely sums than fish."""
    has_words = entry.details or (entry.mass_g and entry.remarks) or str in map(type, entry.own.values())
    return not has_words and rows_at_the_foot <= _MOST_SUMS


def _share_spellings(entries: list[Entry], notes: Notes) -> None:
    """001 on one day and 1 on another are one fish, as are f1 and F1. Side by side, they are two."""
    spellings: dict[str, dict[str, set[tuple[str, str]]]] = defaultdict(lambda: defaultdict(set))
    for entry in entries:
        spellings[cells.loose_id(entry.id)][entry.id].add((entry.sheet, entry.day[:10]))
    usual: dict[str, str] = {}
    for first, *others in (own.items() for own in spellings.values() if len(own) > 1):
        if not any(one[1] & other[1] for one, other in combinations([first, *others], 2)):
            usual |= {other: first[0] for other, _ in others}
    for pair in usual.items():
        notes.add(tr("Ids that differ only in capitals or leading zeros are one fish: {names}."), " = ".join(pair))
    for entry in entries if usual else ():
        entry.id = usual.get(entry.id, entry.id)


def _share_ids_by_tag(path: Path, entries: list[Entry], notes: Notes) -> None:
    """A tag outlives an id that was only the day's running number. On one day, it can be on one fish only."""
    carriers: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if tag := entry.details.get("tag"):
            carriers[tag].append(entry)
    for tag, own in carriers.items():
        if len({entry.id for entry in own}) == 1:
            continue
        # Other kinds of tag are used again on another fish, which then has a name of its own.
        one_fish = cells.is_pit_tag(tag) or all(entry.id.isdecimal() or not entry.named for entry in own)
        apart = len({(entry.day, entry.sheet) for entry in own}) == len(own)
        if apart and one_fish:
            for entry in own[1:]:
                notes.add(tr("Ids were matched by their tag: {names}."), f"{entry.id} = {own[0].id}")
                entry.id = own[0].id
        elif apart or len(own) <= FEW_SLIPS * len(entries):
            for entry in own:
                entry.remarks += (f"tag: {entry.details.pop('tag')}",)
            notes.add(tr("Tags that stand on two fish were given to neither, and are kept as notes: {names}."), tag)
        else:
            other = next(entry for entry in own if entry.id != own[0].id)
            text = tr("{path}: lines {first} and {line} give the tag {tag} to two fish. Fix one of them.")
            raise Question(text.format(path=path, first=own[0].place, line=other.place, tag=tag))


def _clashes(entries: Iterable[Entry], part: Callable[[Entry], object] = lambda _: "") -> list[tuple[Entry, Entry]]:
    """Pairs that have one id and one `part`, but cannot be one fish."""
    by_id, found = defaultdict(list), []
    for entry in entries:
        by_id[entry.id, part(entry)].append(entry)
    for own in by_id.values():
        seen: dict[object, tuple[object, Entry]] = {}
        for entry in own if len(own) > 1 else ():
            when = entry.day, entry.visit
            values = {"mass": entry.mass_g, "points": entry.marking and entry.marking.points.tobytes()}
            claims: dict[object, object] = {
                (when, name): value for name, value in (entry.own | values).items() if value
            }
            claims |= {name if name in LIFELONG else (when, name): text for name, text in entry.details.items()}
            earlier = [seen.setdefault(name, (value, entry)) for name, value in claims.items()]
            rivals = [other for (old, other), new in zip(earlier, claims.values(), strict=True) if old != new]
            found += [(other, entry) for other in rivals[:1]]
    return found


def _same_size(first: Entry, other: Entry) -> bool:
    """Two rows of one fish, such as one for each of its tags or scale rings."""

    def sizes(entry: Entry) -> list[object]:
        lengths = [value for name, value in entry.own.items() if read_header(name).length]
        return [*filter(None, [entry.mass_g]), *lengths]

    same_place = all(first.details.get(name) == other.details.get(name) for name in ("group", "family", "tank"))
    same_time = (first.day, first.sheet, first.visit) == (other.day, other.sheet, other.visit)
    enough = len(sizes(first)) > first.id.isdecimal()  # two fish numbered 1 may well share one size
    timed = any(_VISIT.fullmatch(plain(name)) and other.own.get(name) != value for name, value in first.own.items())
    return same_place and same_time and enough and sizes(first) == sizes(other) and not (first.marking or timed)


def _keep_as_remarks(clashes: list[tuple[Entry, Entry]], notes: Notes) -> None:
    for first, entry in clashes:
        pairs = (first.details | first.own).items()
        own = entry.details | entry.own
        entry.remarks += tuple(f"{name}: {own[name]}" for name, value in pairs if own.get(name, value) != value)
        notes.add(tr("Rows with one id and one size are one fish, and what differs is a note: {names}."), entry.id)


def _tell_apart(path: Path, entries: list[Entry], clashes: list[tuple[Entry, Entry]], notes: Notes) -> None:
    ids = {entry.id for entry, _ in clashes}
    involved = [entry for entry in entries if entry.id in ids]
    if len(clashes) <= FEW_SLIPS * len(entries):
        # A few slips in a long table. Between days they leave the fish one, and are reported when it is stored.
        counts: Counter[str] = Counter()
        for first, entry in clashes:
            if (first.day, first.visit) == (entry.day, entry.visit):
                counts[entry.id] += 1
                if entry.named and not entry.day:
                    entry.id = f"{entry.id}-{counts[entry.id] + 1}"
                    notes.add(tr("Ids that stand on two different rows got a suffix ({count}): {names}."), entry.id)
                else:
                    entry.visit = entry.place
                    notes.add(tr("Fish with two rows for one day keep both ({count}): {names}."), entry.id)
        return
    by_tag = all(not entry.named or cells.is_pit_tag(entry.id) for entry in involved)
    for title, part, is_visit in _with_pairs(list(_qualifiers(involved))):
        if not all(map(part, involved)) or len(_clashes(involved, part)) > FEW_SLIPS * len(involved):
            continue
        repeats = is_visit or by_tag
        for entry in involved if repeats or len(involved) < len(entries) / 5 else filter(part, entries):
            if repeats:
                entry.visit = part(entry)
            else:
                entry.id = f"{part(entry)}-{entry.id}"
        if repeats:
            text = tr("Rows with one id and another {column} are measurements of one fish. Growth needs their days.")
        else:
            text = tr("Ids repeat, so each now begins with its {column}, as in {id}.")
        notes.add(text.format(column=title, id=involved[0].id))
        if remaining := _clashes(entries):
            _tell_apart(path, entries, remaining, notes) if len(remaining) < len(clashes) else _ask(path, *remaining[0])
        return
    _ask(path, *clashes[0])


def _with_pairs(qualifiers: list[_Qualifier]) -> Iterable[_Qualifier]:
    """A trial may count its fish from 1 in each replicate of each treatment."""

    def both(first: _Part, second: _Part) -> _Part:
        return lambda entry: first(entry) and second(entry) and f"{first(entry)}-{second(entry)}"

    yield from qualifiers
    places = [(title, part) for title, part, is_visit in qualifiers if not is_visit][:_MOST_PAIRED]
    for (title, part), (other_title, other) in combinations(places, 2):
        yield f"{title}, {other_title}", both(part, other), False


def _qualifiers(entries: list[Entry]) -> Iterable[_Qualifier]:
    def own(name: str) -> _Part:
        return lambda entry: str(entry.own.get(name, "")).removesuffix(".0")

    def detail(name: str) -> _Part:
        return lambda entry: entry.details.get(name, "")

    names = list(entries[0].own)
    yield from ((name, detail(name), False) for name in ("group", "family", "tank"))
    yield from ((name, own(name), True) for name in names if _VISIT.fullmatch(plain(name)))
    yield tr("sheet"), lambda entry: entry.sheet, all(map(names_occasion, {entry.sheet for entry in entries}))
    yield from ((name, own(name), False) for name in names if _YEAR.fullmatch(plain(name)))
    yield tr("year"), lambda entry: entry.day[:4], False
    for name in names:
        value = entries[0].own[name]
        is_code = isinstance(value, str) or bool(_CODED.search(name))
        if is_code and len({*map(own(name), entries)}) <= len(entries) / 2:
            yield name, own(name), False
    yield tr("day"), lambda entry: entry.day[:10], False
    if len({entry.line for entry in entries}) < len(entries):  # females and males are listed side by side
        yield "sex", detail("sex"), False


def _ask(path: Path, first: Entry, other: Entry) -> None:
    raise Question(
        tr(
            "{path}: lines {first} and {line} give different details for {id}. If they are two fish, give the role id "
            "also to the column that tells them apart (--column id=HEADER, once for each). "
            "If every row is another fish, make the ids a column of your own (--column field=HEADER). "
            "Otherwise keep one of the lines."
        ).format(path=path, first=first.place, line=other.place, id=first.id)
    )
