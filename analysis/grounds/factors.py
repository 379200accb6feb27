"""Which columns a forecast may learn from. Only the training rows have a say."""

import numpy as np
from scipy.stats import spearmanr

from analysis.datasets.source import Floats, Mask, Source, listed, plain
from analysis.grounds import columns as names
from analysis.grounds.cells import measured
from analysis.grounds.columns import Columns
from resources.messages import UserError, tr

MAX_FACTORS = 40
# A column of unknown name is taken for a fishing record past these rank correlations. Other species' catches follow
# the effort far more closely than the sea does.
_LIKE_CATCH, _LIKE_EFFORT = 0.9, 0.5
_COMPARED_ROWS = 5000


def choose_environment(
    source: Source, columns: Columns, given: tuple[str, ...], rates: Floats, training: Mask
) -> tuple[list[str], dict[str, str]]:
    """The environmental columns, and why each other column is left out."""
    if given:
        chosen, left_out = _named(source, columns, given), {}
    else:
        rows = np.flatnonzero(training)
        rows = rows[:: max(1, len(rows) // _COMPARED_ROWS)]
        records = [(rates[rows], _LIKE_CATCH)]
        for header, limit in (columns.catch, _LIKE_CATCH), (columns.effort, _LIKE_EFFORT):
            if header:
                records.append((measured(source, header)[rows], limit))
        others = [header for header in source.headers if header not in vars(columns).values()]
        reasons = {
            header: _why_not_by_name(source, header)
            or _why_not_by_values(header, measured(source, header)[rows], records)
            for header in others
        }
        chosen = [header for header in others if not reasons[header]]
        left_out = {header: reason for header, reason in reasons.items() if reason}
    if len(chosen) > MAX_FACTORS:
        raise UserError(
            tr("{source} has over {limit} environmental columns. Choose some with --factors.").format(
                source=source.name, limit=MAX_FACTORS
            )
        )
    return chosen, left_out


def ranks(ranking: tuple[str, ...], factors: list[str]) -> list[int]:
    """Each factor's rank, latitude and longitude first. A=B ties two, and those not named share the last place."""
    places = {"latitude": 0, "lat": 0, "longitude": 1, "lon": 1}
    places |= {plain(factor): place for place, factor in enumerate(factors)}
    found: dict[int, int] = {}
    for rank, tied in enumerate(ranking, 1):
        for name in [tied] if plain(tied) in places else tied.split("="):
            place = factors.index(name) if name in factors else places.get(plain(name))
            if place is None or place in found:
                raise UserError(
                    tr("The ranking's {name} is repeated or is no factor. Rank these, each once: {names}.").format(
                        name=name, names=listed(factors)
                    )
                )
            found[place] = rank
    return [found.get(place, len(ranking) + 1) for place in range(len(factors))]


def _named(source: Source, columns: Columns, given: tuple[str, ...]) -> list[str]:
    headers = dict.fromkeys(map(source.find, given))
    chosen = [source.find_numbers(one) for one in headers if one not in (columns.latitude, columns.longitude)]
    for header in chosen:
        records = columns.catch, columns.effort, columns.cpue
        if header in records or (names.is_of_fishing(header) and not names.is_of_the_sea(header)):
            raise UserError(
                tr("{source}: {name} records catch or effort, which a forecast cannot know. Leave it out.").format(
                    source=source.name, name=header
                )
            )
    return chosen


def _why_not_by_name(source: Source, header: str) -> str:
    if names.is_place_or_time(header):
        return tr("another position or time")
    if header not in source.numbers:
        return tr("text")
    if names.is_of_fishing(header) or (names.is_of_the_fleet(header) and not names.is_of_the_sea(header)):
        return tr("named like a fishing record")
    return ""


def _why_not_by_values(header: str, values: Floats, records: list[tuple[Floats, float]]) -> str:
    known = np.isfinite(values)
    if known.mean() < 0.5:
        return tr("mostly empty")
    if np.ptp(values[known]) == 0:
        return tr("the same in every row")
    if names.is_of_the_sea(header):
        return ""
    if len(set(values)) == len(values) and not (values % 1).any():
        return tr("an id or a running number")
    for record, limit in records:
        both = known & np.isfinite(record)
        varying = len(set(record[both])) > 1 and len(set(values[both])) > 1
        if varying and abs(spearmanr(values[both], record[both]).statistic) > limit:
            return tr("follows the catch or the effort too closely")
    return ""
