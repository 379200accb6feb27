"""The units of masses and lengths whose headers name none: from the file's remarks, or from the build of a fish."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from analysis.breeding.growth import fulton
from analysis.morphometry.traits import Floats
from analysis.tables.headers import GRAMS, MILLIMETRES, UNIT_OF, Header, read_header
from analysis.tables.numbers import read_numbers
from analysis.tables.table import Table
from app.study.importing.explanations import stated_unit
from resources.messages import UserError, tr

_CONDITION = (0.1, 5)  # Fulton's, from an eel to a sunfish
_SLENDER = 0.3  # a pike has 0.6, an eel 0.2
_POSSIBLE = (0.02, 20)  # a wrong unit is out by a thousand
_WHOLE_CONDITION = (0.5, 4)  # less could be an organ's
_USUAL_CONDITION = (0.5, 1.7)  # pounds or jin taken for kilograms would double it
_LONGEST_CM = 180  # fish that are longer than this number were measured in millimetres
_HEAVIEST_MG = 1000  # fish of over a gram are weighed in grams
_HEAVIEST_KG = 10  # with no lengths, small numbers could be fry in grams or grown fish in kilograms


class MassUnit(NamedTuple):
    unit: str  # empty if only the user can know
    sentence: str = ""  # how it was found, with {names}; or else why it was not, with {header}


def named_unit(table: Table, header: str, units: Collection[str]) -> str:
    return _written_unit(table, header, units) or stated_unit(table, header, units)


def _written_unit(table: Table, header: str, units: Collection[str]) -> str:
    """After each number, in the header, or in a column of its own to the right."""
    named = UNIT_OF.get(read_numbers(table, header).unit) or read_header(header).unit
    if named in units:
        return named
    headers = list(table.columns)
    for other in headers[headers.index(header) + 1 :][:1]:
        beside = {UNIT_OF.get(text.lower(), "?") for text in set(table.columns[other].tolist()) - {"", "NA"}}
        if len(beside) > 1 and beside <= GRAMS.keys() and units is GRAMS:
            text = tr("{path}: the column {header} gives several units of mass. Convert the masses to one unit.")
            raise UserError(text.format(path=table.source, header=other))
        if len(beside) == 1 and beside <= {*units} - {"m"}:  # M is more likely a male
            return beside.pop()
    return ""


def mass_unit(table: Table, header: str) -> MassUnit:
    if unit := _written_unit(table, header, GRAMS):
        return MassUnit(unit)
    if unit := stated_unit(table, header, GRAMS):
        # A remark may be older than the numbers, or about something else.
        conditions = _conditions(table, header) if any(read_header(one).length for one in table.columns) else []
        if conditions and not any(_within(one, _POSSIBLE) for one in conditions):
            return MassUnit("", tr("The unit that the file states for {header} does not fit the lengths."))
        return MassUnit(unit, tr("Units were taken from the file's titles and remarks: {names}."))
    grams = MassUnit("g", tr("Columns that name no unit were read as grams: {names}."))
    unclear = MassUnit("", tr("{header} names no unit, and could be in grams or in kilograms."))
    masses = read_numbers(table, header).values
    if np.isnan(masses).all():
        return MassUnit("g")  # each cell names its own unit, or there are none
    for length in _length_columns(table, header):
        lengths, length_unit = read_numbers(table, length).values, named_unit(table, length, MILLIMETRES)
        if np.isnan(condition := _condition(masses, lengths * MILLIMETRES[length_unit or "mm"])):
            continue
        if _within(1000 * condition, _USUAL_CONDITION):
            return MassUnit("kg", tr("The lengths show that columns with no unit are in kg: {names}."))
        if _within(condition, _CONDITION):
            # 1.2 g at 45 mm is the build of 1.2 kg at 45 cm.
            return grams if length_unit or np.nanpercentile(lengths, 90) >= _LONGEST_CM else unclear
        others = [] if length_unit else [condition / MILLIMETRES[one] ** 3 for one in ("cm", "in")]
        if any(_within(one, (_SLENDER, _CONDITION[1])) for one in others):
            return _grams_or_milligrams(masses, lengths) or grams
        if any(_within(one, _CONDITION) for one in others):
            # An eel of 180 g at 49 cm, or a small fish of 1.8 g at 49 mm that was written without its point.
            return MassUnit("", tr("{header} names no unit, and in grams the fish would be as thin as eels."))
        if read_header(length).length:
            return MassUnit("", tr("{header} names no unit, and the lengths show that it is not in grams."))
    weighed = masses[masses > 0]
    return unclear if len(weighed) > 2 and np.median(weighed) < _HEAVIEST_KG and (weighed % 1).any() else grams


def _grams_or_milligrams(masses: Floats, lengths: Floats) -> MassUnit | None:
    """300 g at 25 cm is the build of 300 mg at 25 mm. But no measuring board reads hundredths of a centimetre."""
    tenths = 10 * lengths[lengths > 0]
    if np.nanmedian(masses) < _HEAVIEST_MG and np.mean(abs(tenths - np.round(tenths)) > 1e-6) > 0.5:
        return MassUnit("", tr("{header} names no unit, and could be in grams or in milligrams."))
    return None


def length_unit(table: Table, header: str, masses_g: Floats | None) -> str:
    """Empty if nothing shows it."""
    if (unit := named_unit(table, header, MILLIMETRES)) or masses_g is None:
        return unit
    condition = _condition(masses_g, read_numbers(table, header).values)
    return next((unit for unit in ("mm", "cm", "in") if _within(condition / MILLIMETRES[unit] ** 3, _CONDITION)), "")


def fits_lengths(table: Table, header: str) -> bool:
    """Whether a column of weights could be the whole bodies of fish of the table's lengths."""
    return any(_within(one, _WHOLE_CONDITION) for one in _conditions(table, header))


def _conditions(table: Table, header: str) -> list[float]:
    """The usual condition factor in each pair of units that the masses and the lengths could have."""
    masses, of_mass = read_numbers(table, header).values, named_unit(table, header, GRAMS)
    found = []
    for length in _length_columns(table, header)[:1] or _growing_with(table, masses):
        lengths, of_length = read_numbers(table, length).values, named_unit(table, length, MILLIMETRES)
        for one, other in product([of_mass] if of_mass else ["g", "kg"], [of_length] if of_length else ["mm", "cm"]):
            found.append(_condition(masses * GRAMS[one], lengths * MILLIMETRES[other]))
    return [one for one in found if not np.isnan(one)]


def _growing_with(table: Table, masses: Floats) -> list[str]:
    """In an unknown language, the fish's length is the longest column in mm or cm, if the masses grow with it."""
    units = {one: unit for one in table.columns if (unit := read_header(one).unit) in ("mm", "cm")}
    sizes = {one: read_numbers(table, one).values * MILLIMETRES[unit] for one, unit in units.items()}
    if not sizes or any(read_header(one).length for one in table.columns):
        return []
    longest = max(sizes, key=lambda one: np.nansum(sizes[one]))
    both = (masses > 0) & (sizes[longest] > 0)
    logs = np.log([masses[both], sizes[longest][both]])
    return [longest] if both.sum() > 2 and np.ptp(logs, axis=1).all() and np.corrcoef(logs)[0, 1] > 0.8 else []


def _length_columns(table: Table, mass: str) -> list[str]:
    """Those of the mass's own day or occasion. With no other, those that only seem to be lengths."""
    (lengths, seeming), of_mass = _lengths_among(tuple(table.columns)), read_header(mass)
    same_day = [one for one, header in lengths.items() if header.date_text == of_mass.date_text]
    own = [one for one in same_day if lengths[one].occasion == of_mass.occasion]
    return (own or ([] if of_mass.is_timed else same_day)) if lengths else seeming


@lru_cache(1)
def _lengths_among(headers: tuple[str, ...]) -> tuple[dict[str, Header], list[str]]:
    """Every column of masses asks."""
    lengths = {one: header for one in headers if (header := read_header(one)).length}
    return lengths, [one for one in headers if "length" in one.lower()]


def _condition(masses_g: Floats, lengths_mm: Floats) -> float:
    both = (masses_g > 0) & (lengths_mm > 0)
    return float(np.median(fulton(masses_g[both], lengths_mm[both]))) if both.any() else np.nan


def _within(value: float, limits: tuple[float, float]) -> bool:
    return limits[0] <= value <= limits[1]
