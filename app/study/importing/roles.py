"""What each column of a table is for: guessed from its header and its values, unless the user has said."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import numpy as np

from analysis.morphometry.coordinate_tables import coordinate_columns
from analysis.morphometry.traits import Floats
from analysis.tables.dates import ORDERS, is_date, read_dates
from analysis.tables.headers import GRAMS, Header, mentions_a_fish, plain
from analysis.tables.numbers import read_numbers
from analysis.tables.table import SECTION, Table
from app.study.importing import cells
from app.study.importing.explanations import explained_header
from app.study.importing.units import fits_lengths, mass_unit
from app.study.measurements.columns import detail_titles, life_titles
from app.study.notes import Notes
from drivers.photos import PHOTO_SUFFIXES
from resources.messages import UserError, tr

FIELD, SKIP, COORDINATE = "field", "skip", "coordinate"
SAMPLE_ROWS = 2000
_MOST = 0.8
_SAMPLE = re.compile("sample|amostra|muestra|样")  # one that repeats is a batch of fish
_OTHER_DAY = re.compile(
    r"stock|recap|start|^end|first|last|spawn|fertil|death|dead|mort|enter|updat|creat|modif|放|产|受精|死|录入"
)


class Question(UserError):
    """The file can be read in two ways. Choosing a column's role answers it; the flag for that is in brackets."""


def without_flags(text: str) -> str:
    """For the window, where a column's role is chosen from a list."""
    return re.sub(r""" ?[(（]--column(?:"[^"]*"|[^)）])*[)）]""", "", text)


def role_titles() -> dict[str, str]:
    return {
        "id": tr("Id"),
        "date": tr("Measured on"),
        "mass": tr("Mass"),
        **detail_titles(),
        **life_titles(),
        "photo": tr("Photo file"),
        "operator": tr("Operator"),
        "year": tr("Year"),
        "month": tr("Month"),
        "day": tr("Day of the month"),
        COORDINATE: tr("Landmark coordinate"),
        FIELD: tr("A column of your own"),
        SKIP: tr("Leave out"),
    }


def units_of(role: str) -> Collection[str]:
    """A date's unit is the order of its day, month and year."""
    return GRAMS if role == "mass" else ORDERS if role.endswith("date") or role == FIELD else ()


@dataclass(frozen=True)
class Role:
    name: str
    unit: str = ""

    @classmethod
    def parse(cls, text: str) -> "Role":
        """Such as id, mass_kg or date_dmy."""
        text = text.strip().lower().replace("weight", "mass").replace("ignore", SKIP).replace("-", "_")
        name, _, unit = text.rpartition("_")
        if text in role_titles():
            return cls(text)
        if name in role_titles() and unit in units_of(name):
            return cls(name, unit)
        message = tr("{role} is no role for a column. Choose one of: {roles}.")
        raise UserError(message.format(role=text, roles=", ".join([*role_titles(), "mass_kg", "date_dmy", "date_mdy"])))

    def __str__(self) -> str:
        return f"{self.name}_{self.unit}" if self.unit else self.name


def assign_roles(table: Table, chosen: Mapping[str, Role], notes: Notes) -> tuple[dict[str, Role], Question | None]:
    """By header, in the table's order; and what the user must still say.

    The first rows decide, so that a preview of them is true of the whole.
    """
    guess = _Guess(table.part(slice(SAMPLE_ROWS)), chosen, notes)
    return guess.all(), guess.question


class _Guess:
    def __init__(self, table: Table, chosen: Mapping[str, Role], notes: Notes) -> None:
        self._table, self._notes = table, notes
        self.question: Question | None = None
        self._roles = {header: role for header, role in chosen.items() if header in table.columns}
        self._chosen = {role.name for role in self._roles.values()}
        for pair in coordinate_columns(table).values():
            self._roles = dict.fromkeys(pair, Role(COORDINATE)) | self._roles
        self._headers = {
            one: explained_header(table, one) for one in table.columns if self._roles.get(one) != Role(COORDINATE)
        }
        self._filled = {
            header: [text for text in table.columns[header].tolist() if not cells.is_missing(text)]
            for header in self._headers
        }

    def all(self) -> dict[str, Role]:
        for role in ("id", "tag", "photo", "sire", "dam", "group", "family", "tank", "sex", "note", "measurement_note"):
            self._take(role, [header for header in self._named(role) if self._suits(role, header)])
        self._take("operator", self._named("operator"))
        self._take("status", [one for one in self._named("status") if self._share(one, cells.status) >= _MOST])
        self._dates()
        if "mass" not in self._chosen:
            self._roles |= dict.fromkeys(self._masses(), Role("mass"))
        self._mass_units()
        self._by_values()
        return {header: self._roles.get(header, Role(FIELD)) for header in self._table.columns}

    def _free(self) -> list[str]:
        return [header for header in self._headers if header not in self._roles]

    def _named(self, role: str) -> list[str]:
        """The surest first."""
        named = [header for header in self._free() if role in self._headers[header].ranks]
        named.sort(key=lambda one: role == "id" and bool(_SAMPLE.search(plain(one))) and self._distinct(one) < 0.9)
        return sorted(named, key=lambda header: (not self._filled[header], self._headers[header].ranks[role]))

    def _has(self, role: str) -> bool:
        return any(one.name == role for one in self._roles.values())

    def _take(self, role: str, headers: list[str]) -> None:
        if headers and not self._has(role):
            self._roles[headers[0]] = Role(role)

    def _share(self, header: str, test: Callable[[str], object]) -> float:
        filled = self._filled[header][:200]
        return sum(bool(test(text)) for text in filled) / max(len(filled), 1)

    def _distinct(self, header: str) -> float:
        return len(set(self._filled[header])) / max(len(self._filled[header]), 1)

    def _suits(self, role: str, header: str) -> bool:
        """A column Sample may name a batch, a column Tag a colour, and a column Family the Salmonidae."""
        if role == "family":
            return self._share(header, lambda text: text.lower().endswith("idae")) < 0.5
        few = len(self._filled[header]) >= 8 and len(set(self._filled[header])) <= 3
        if role == "tag":
            return not few or self._share(header, cells.is_pit_tag) > 0
        if role == "id" and self._headers[header].ranks[role]:
            numbered = self._share(header, re.compile(r"\d").search) > _MOST and plain(header) != "sample"
            return numbered or (self._distinct(header) > 0.2 and not few)
        return role != "photo" or self._distinct(header) > 0.5

    def _holds_dates(self, header: str, named: bool) -> bool:
        numbered = read_dates((text for text in self._filled[header] if text[:5].isdigit()), "dmy") if named else {}
        return self._share(header, lambda text: text in numbered or is_date(text)) > (0.5 if named else _MOST)

    def _is_day_of_measuring(self, header: str, weighed: set[str]) -> bool:
        about = self._headers[header]
        return (
            not about.is_timed or about.occasion in weighed or not (weighed - {""} or _OTHER_DAY.search(plain(header)))
        )

    def _dates(self) -> None:
        for role in ("hatch_date", "status_date"):
            self._take(role, [header for header in self._named(role) if self._holds_dates(header, named=True)])
        if "date" in self._chosen:
            return
        named = [header for header in self._named("date") if self._holds_dates(header, named=True)]
        weighed = {one.occasion for one in self._headers.values() if "mass" in one.ranks}
        paired = {self._headers[one].occasion: one for one in reversed(named) if self._headers[one].occasion in weighed}
        if len(paired) > 1:
            self._roles |= dict.fromkeys(paired.values(), Role("date"))
            return
        # A day of stocking is not the day of weighing, unless the mass is the one at stocking.
        weighed = {""} if "" in weighed else weighed
        named = [*paired.values()] if paired and "" not in weighed else named
        self._take("date", [one for one in named if self._is_day_of_measuring(one, weighed)])
        parts = [self._named(role)[:1] for role in ("year", "month", "day")]
        if all(parts) and not self._has("date") and self._share(parts[0][0], re.compile(r"\d{4}").fullmatch) > _MOST:
            self._roles |= {part[0]: Role(role) for part, role in zip(parts, ("year", "month", "day"), strict=True)}
            return
        unnamed = [one for one in self._free() if self._holds_dates(one, False) and self._share(one, str.isdigit) < 0.5]
        if len(unnamed) == 1 and not named and not _OTHER_DAY.search(plain(unnamed[0])):
            self._take("date", unnamed)

    def _masses(self) -> list[str]:
        found = [one for one in self._named("mass") if self._holds_numbers(one)]
        for header in () if found else self._named("mass")[:1]:
            if self._headers[header].unit:
                text = tr("{path}: the column {header} holds words and not masses. Fix it, or give it the role field.")
                self.question = Question(text.format(path=self._table.source, header=header))
        occasions = {self._headers[header].occasion for header, role in self._roles.items() if role.name == "date"}
        several = occasions if len(occasions) > 1 else set()
        if dated := [one for one in found if self._headers[one].date_text or self._headers[one].occasion in several]:
            return dated
        surest = [one for one in found if self._headers[one].ranks["mass"] == self._headers[found[0]].ranks["mass"]]
        if len({self._headers[one].occasion for one in surest}) == 1:  # the same mass, perhaps in two units
            ounces = [
                one for one in surest if self._headers[one].unit == "oz" and self._numbers(one).max(initial=0) < 16
            ]
            return surest[:1] + (ounces[:1] if self._headers[surest[0]].unit == "lb" else [])
        if of_the_day := [one for one in surest if self._headers[one].occasion in occasions - {""}]:
            return of_the_day[:1]
        weights = [one for one in self._free() if self._headers[one].about_weight or one in found]
        weights = [one for one in weights if self._holds_numbers(one) and self._filled[one]]
        timed = [one for one in found if self._headers[one].is_timed and one in weights]
        bodies = [one for one in weights if not self._headers[one].date_text and fits_lengths(self._table, one)]
        if timed and not occasions and (last := self._heaviest(timed)):
            text = tr("Masses of several occasions have no days, so the last is the fish's mass: {names}.")
            self._notes.add(text, last[0])
            return last
        if not timed and (whole := self._heaviest(bodies)):
            self._notes.add(tr("The lengths show which column is the body mass: {names}."), whole[0])
            return whole
        for header in weights:
            sentence = tr(
                "It is not clear which column is the body mass, so these are kept as columns of your own: "
                "{names}. To use one, give it the role mass (--column mass=HEADER)."
            )
            self._notes.add(sentence, header)
        return []

    def _numbers(self, header: str) -> Floats:
        values = read_numbers(self._table, header).values
        return values[np.isfinite(values)]

    def _median(self, header: str) -> float:
        return float(np.median(values)) if len(values := self._numbers(header)) else np.nan

    def _heaviest(self, headers: list[str]) -> list[str]:
        grams = {one: self._median(one) * GRAMS[mass_unit(self._table, one).unit or "g"] for one in headers}
        return sorted((one for one in headers if grams[one] > 0), key=grams.__getitem__)[-1:]

    def _holds_numbers(self, header: str) -> bool:
        return not self._filled[header] or self._share(header, re.compile(r"\d").search) >= 0.4

    def _mass_units(self) -> None:
        """Columns of several days that name no unit share one, which any of them may show."""
        found = {one: mass_unit(self._table, one) for one, role in self._roles.items() if role == Role("mass")}
        shown = {one.unit for one in found.values()} | {one.unit for one in self._roles.values() if one.name == "mass"}
        shared = next(iter(shown - {""})) if len(shown - {""}) == 1 else ""
        for header, (unit, sentence) in found.items():
            self._roles[header] = Role("mass", unit or shared)
            if unit and sentence:
                self._notes.add(sentence, header)
            elif not (unit or shared):
                how = tr('Choose its unit (--column "mass_g={header}", or mass_kg, mass_mg, mass_lb or mass_jin).')
                self.question = Question(f"{self._table.source}: " + f"{sentence} {how}".format(header=header))

    def _by_values(self) -> None:
        self._take("tag", [one for one in self._free() if self._is_own_tag(one)])
        sexed = [one for one in self._free() if {*map(cells.sex, self._filled[one])} >= {"male", "female"}]
        self._take("sex", [one for one in sexed if self._share(one, cells.sex) >= _MOST])
        photos = [one for one in self._free() if self._share(one, lambda text: text.lower().endswith(PHOTO_SUFFIXES))]
        self._take("photo", photos)
        if SECTION in self._free():
            self._take("group", [SECTION])
        if not (self._has("id") or self._has("tag") or self._has("photo")):
            whole = [one for one in self._free() if len(self._filled[one]) >= _MOST * len(self._table)]
            code = re.compile(r"(?=.*\d)(?![-+]?[\d.,]+$)(?!\d+[:/]\d)\S+( \S+){0,4}").fullmatch
            coded = [one for one in whole[:3] if self._share(one, code) > _MOST and not self._holds_dates(one, False)]
            coded = [one for one in coded if np.isnan(self._median(one))]
            least = 0.05 if self._has("date") else 0.9
            self._take("id", [one for one in coded if self._distinct(one) > least and self._looks_like_ids(one)])
            self._take("id", [one for one in whole[:3] if self._seems_to_name_fish(one)])
            self._take("id", [one for one in self._named("row_number") if one in whole and self._counts_fish(one)])

    def _seems_to_name_fish(self, header: str) -> bool:
        """Such as LabFishNo: codes or rising numbers, under a header that mentions the fish and no size."""
        about, numbers = self._headers[header], self._numbers(header)
        named = mentions_a_fish(header) and not (about.ranks or about.about_weight or about.unit)
        rising = len(numbers) > 2 and bool((np.diff(numbers) > 0).all()) and not (numbers % 1).any()
        return named and self._distinct(header) > 0.8 and (rising or not len(numbers))

    def _counts_fish(self, header: str) -> bool:
        """Running numbers may begin again in each tank or group."""
        places = [one for one, role in self._roles.items() if role.name in ("group", "family", "tank")]
        rows = [
            row for row in zip(*(self._table.columns[one].tolist() for one in (header, *places)), strict=True) if row[0]
        ]
        return self._distinct(header) == 1 or (len(set(rows)) == len(rows) and not self._has("date"))

    def _is_own_tag(self, header: str) -> bool:
        of_parent = re.search("sire|dam|parent|male|old|父|母|亲|旧", plain(header))
        return not of_parent and self._distinct(header) > 0.1 and self._share(header, cells.is_pit_tag) >= _MOST

    def _looks_like_ids(self, header: str) -> bool:
        """Codes that repeat are fish only if none comes twice on one day."""
        days = [self._table.columns[one].tolist() for one, role in self._roles.items() if role.name == "date"]
        pairs = list(zip(self._table.columns[header].tolist(), *days[:1], strict=True))
        return len(set(pairs)) > 0.9 * len(pairs)


def occasion_of(header: Header, date_occasions: Collection[str]) -> str:
    """Which of a row's measurements a column belongs to, in a table with a column for each day. Else empty."""
    return header.date_text or (
        header.occasion if len(date_occasions) > 1 and header.occasion in date_occasions else ""
    )
