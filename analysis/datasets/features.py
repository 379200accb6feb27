"""Choosing the columns to analyse, and reading them as a matrix."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.datasets.roles import (
    is_derived,
    is_from_station,
    is_in_pixels,
    is_mass,
    is_over_mass,
    is_ratio,
    station_ratios,
    why_no_feature,
)
from analysis.datasets.screening import mass_reason, unlike_traits
from analysis.datasets.settings import Settings, presets
from analysis.datasets.source import Floats, Ints, Source, listed
from resources.messages import UserError, tr

MAX_FEATURES = 500
MAX_VALUE = 1e30
LEAST_COMPLETE_SHARE = 0.75


class Matrix(NamedTuple):
    values: Floats  # (row, feature)
    problems: dict[int, str]  # why a row cannot be used


def default_features(source: Source, settings: Settings, groups: Ints) -> dict[str, str]:
    """For each column that has no other part to play: why it is no feature, or nothing if it is one."""
    taken = {source.match(name) for name in (settings.group, settings.divide_by, settings.fish)}
    ratios, reasons = station_ratios(source), {}
    is_export = is_from_station(source)
    from_station = bool(ratios) or is_export
    if ratios and not any(np.isfinite(source.numbers[header].values).any() for header in ratios):
        ratios, from_station = [], False  # no fish is marked, but fields of the user's own may hold measurements
    for header in source.headers:
        if header in taken:
            continue
        if header not in source.numbers:
            reasons[header] = tr("text")
        elif (from_station or is_export) and is_derived(header):
            reasons[header] = tr("area, condition and growth are not shape")
        elif from_station and (settings.divide_by or not ratios):
            is_length = header.endswith("_mm") and not header.endswith("_per_mm")
            why_no_length = why_no_feature(header, source.numbers[header].values, groups) if not ratios else ""
            reasons[header] = why_no_length if is_length else tr("not a length")
        elif ratios and header not in ratios:
            reasons[header] = tr("not a ratio")
        elif ratios and is_over_mass(header) and not settings.paper:
            reasons[header] = tr("a ratio with mass measures size, not shape")
        else:
            reasons[header] = why_no_feature(header, source.numbers[header].values, groups)
            if not reasons[header] and is_in_pixels(source, header):
                reasons[header] = tr("follows the photo's scale, so is probably in pixels")
            elif not reasons[header] and is_mass(header) and not is_ratio(header):
                reasons[header] = mass_reason()
    reasons |= too_gappy(source, [header for header, reason in reasons.items() if not reason], groups)
    candidates = [header for header, reason in reasons.items() if not reason]
    return reasons if from_station or not candidates else reasons | unlike_traits(source, candidates, groups)


def too_gappy(source: Source, headers: list[str], groups: Ints) -> dict[str, str]:
    """A gap costs its whole row, so the emptiest columns go until most rows are complete and no group is lost."""
    if not headers:
        return {}
    filled = np.array([np.isfinite(source.numbers[header].values) for header in headers])
    measured = filled.any(axis=0) & (groups >= 0)
    filled, groups = filled[:, measured], groups[measured]
    fullest_first = np.argsort(-filled.sum(axis=1), kind="stable")
    complete, reasons = filled[fullest_first[0]], {}
    present = len(np.unique(groups[complete]))
    for column in fullest_first[1:]:
        both = complete & filled[column]
        costs_rows = both.sum() < complete.sum()
        if costs_rows and (both.mean() < LEAST_COMPLETE_SHARE or len(np.unique(groups[both])) < min(2, present)):
            reasons[headers[column]] = tr("empty in {count} of {total} rows").format(
                count=np.sum(~filled[column]), total=len(groups)
            )
        else:
            complete = both
    return reasons


def named_features(source: Source, names: Sequence[str]) -> list[str]:
    headers = []
    for name in names:
        first, colon, last = name.partition(":")
        if name in presets() and not source.match(name):
            headers += presets()[name].columns
        elif colon and not source.match(name):
            start, end = sorted(source.headers.index(source.find(one)) for one in (first, last))
            headers += source.headers[start : end + 1]
        else:
            headers.append(name)
    return list(dict.fromkeys(map(source.find_numbers, headers)))


def read_matrix(source: Source, headers: Sequence[str], divide_by: str) -> Matrix:
    if len(headers) > MAX_FEATURES:
        raise UserError(
            tr("{source}: {count} features are over the limit of {limit}. Choose fewer.").format(
                source=source.name, count=len(headers), limit=MAX_FEATURES
            )
        )
    needed = [*headers, divide_by] if divide_by else list(headers)
    values = np.column_stack([source.numbers[header].values for header in needed])
    gaps = np.isnan(values)
    problems = {}
    sentences: dict[bytes, str] = {}
    for row in np.flatnonzero(gaps.any(axis=1)).tolist():
        pattern = gaps[row].tobytes()
        if pattern not in sentences:
            sentences[pattern] = _gap_sentence(source, needed, np.flatnonzero(gaps[row]))
        problems[row] = sentences[pattern]
    for header in reversed(needed):
        for row in source.numbers[header].stray.tolist():
            problems[row] = tr("{column} holds “{text}”, which is not plainly a number").format(
                column=header, text=source.texts[header][row][:80]
            )
    if divide_by:
        for row in np.flatnonzero(values[:, -1] <= 0).tolist():
            problems.setdefault(row, tr("{column} is not above zero").format(column=divide_by))
        with np.errstate(all="ignore"):
            values = values[:, :-1] / values[:, -1:]
    for row, column in np.argwhere(np.abs(values) > MAX_VALUE).tolist():
        problems.setdefault(row, tr("{column} is too large to be a measurement").format(column=headers[column]))
    return Matrix(values, problems)


def read_sizes(source: Source, header: str) -> Matrix:
    """One column, for the size correction."""
    sizes, problems = read_matrix(source, [header], "")
    for row in np.flatnonzero(sizes[:, 0] <= 0).tolist():
        problems.setdefault(row, tr("{column} is not above zero").format(column=header))
    return Matrix(sizes[:, 0], problems)


def feature_ranks(source: Source, columns: list[str], ranking: Sequence[str]) -> tuple[int, ...]:
    """Each column's place in the ranking, from 1. Those that it does not name share the last."""
    named = list(dict.fromkeys(source.match(name) or name for name in ranking))
    if strangers := [name for name in named if name not in columns]:
        raise UserError(
            tr("The ranking names {names}, but the features are: {features}. Rank only those.").format(
                names=listed(strangers), features=listed(columns)
            )
        )
    return tuple((named.index(column) if column in named else len(named)) + 1 for column in columns) if named else ()


def _gap_sentence(source: Source, headers: list[str], gaps: Ints) -> str:
    if len(gaps) == len(headers) > 1:
        return tr("not marked") if source.is_study else tr("no measurements")
    return tr("no value for {columns}").format(columns=listed(headers[column] for column in gaps))
