"""What each column of a catch table is, going by its name."""

import re
from dataclasses import dataclass

from analysis.datasets.roles import header_words
from analysis.datasets.source import Source, listed
from resources.messages import UserError, tr

_RATE = r".*(cpue|catch (per|rate)|per (\d+ ?)*hook|尾 千钩|单位.*(渔获|产量)|渔获率|钓获率|上钩率).*"
_DEGREES = r" ?(\d+|deg(rees?)?|dd|mid|cent(er|re)|[nsew]|度|short)?"
# For each role, patterns of a header's words: the first that fits any column decides.
_NAMES = {
    "year": ["year|yr|yy|yyyy|年|年份|年度"],
    "month": ["month|mon|mo|mm|月|月份"],
    "date": [r"date|year ?month|日期|年月", r".*\bdate\b.*|.*日期|time|时间"],
    "latitude": ["lat|latitude|纬度", f"(lat|latitude|纬度){_DEGREES}"],
    "longitude": ["lon|long|lng|longitude|经度", f"(lon|long|lng|longitude|经度){_DEGREES}"],
    "catch": [
        "catch|渔获量?|产量",
        r".*\bcatch (n|no|num|number|count)|n ?fish|.*尾数.*|.*(渔获|产量).* 尾",
        r".*(\b(catch|landings?|yield)\b|渔获|产量).*",
        "[a-z]{3} n",  # a species code, as in ALB_N
    ],
    "effort": [
        r".*(hooks|钩数|钓钩|[投下放]钩).*",
        r".*(\beffort\b|努力量).*",
        "days|sets|hauls|(作业)?(天数|网次|次数)",
    ],
    "cpue": [_RATE],
}
_OF_FISHING = re.compile(
    rf"{_RATE}|.*(catch|hook|effort|\b(landings?|yield|discards?|harvest)\b|渔获|产量|尾数|钩|努力量|网次).*"
)
_OF_THE_SEA = re.compile(
    r".*(\b(ss[ths]|sla|adt|chl|mld|eke|o2|do\b|ph\b|npp|enso|soi\b|oni\b)|\btemp|temp\b|therm|salin|oxygen|depth|bathy|current|"
    r"wind|sea (surface|level|height)|温|盐|叶绿素|海面|海表|氧|深|流速|风).*"
)
_OF_THE_FLEET = re.compile(
    r"[a-z]{3} (c|n|no|mt)|.*(\b(days?|sets?|hauls?|trips?|hours|vessels?|boats?|fleet|flag|gear|fish|tuna|albacore|"
    r"yellowfin|bigeye|skipjack|alb|yft|bet|skj|swo|kg|mt|tons|tonnes|weight|count|number|price|value|class|grade|label|"
    r"id|code|quarter|qq|week)\b|鱼|船|作业|重量|等级|产区|号|季度).*|日|no|index|row|column \d+|unnamed \d+"
)
_HOOKS_IN_UNIT = [(r"hhooks|.*(hundred|\b100\b|百).*", 100), (r".*(thousand|\b1 ?000\b|千).*", 1000), (r"\D*", 1)]


@dataclass(frozen=True)
class Columns:
    """Headers, empty where unused: a year and month or a date, and a catch and effort or their ratio."""

    year: str = ""
    month: str = ""
    date: str = ""
    latitude: str = ""
    longitude: str = ""
    catch: str = ""
    effort: str = ""
    cpue: str = ""


def find_columns(source: Source, given: Columns) -> Columns:
    named = {role: source.find(name) for role, name in vars(given).items() if name}
    fitting = {role: [named[role]] if role in named else _fitting(source, role, named) for role in _NAMES}
    by_date = "date" in named or (fitting["date"] and not (fitting["year"] and fitting["month"]))
    one_ratio = len(fitting["catch"]) == len(fitting["effort"]) == 1
    by_rate = "cpue" in named or (fitting["cpue"] and not one_ratio and "catch" not in named)
    roles = [*(["date"] if by_date else ["year", "month"]), "latitude", "longitude"]
    roles += ["cpue"] if by_rate else ["catch", "effort"]
    if by_rate and len(fitting["effort"]) == 1:
        roles.append("effort")  # to tell which rows are withheld
    for role in roles:
        if len(fitting[role]) != 1:
            message = (
                tr("{source} has several columns that could be the {role}: {names}. Choose one with --{role}.")
                if fitting[role]
                else tr("{source}: no column was recognised as the {role}. Name it with --{role}. Columns: {names}.")
            )
            names = listed(fitting[role] or source.headers)
            raise UserError(message.format(source=source.name, role=role, names=names))
    found = {role: fitting[role][0] for role in roles}
    if len(set(found.values())) < len(found):
        raise UserError(
            tr("{source}: one column is used twice in {roles}. Name another.").format(
                source=source.name, roles=", ".join(f"--{role} {header}" for role, header in found.items())
            )
        )
    return Columns(**found)


def _fitting(source: Source, role: str, named: dict[str, str]) -> list[str]:
    free = [header for header in source.headers if header not in named.values()]
    if role in ("catch", "effort"):
        free = [header for header in free if header in source.numbers and not named_like(header, "cpue")]
        free = [header for header in free if not is_of_the_sea(header) and not is_place_or_time(header)]
    if role == "catch":
        free = [header for header in free if not named_like(header, "effort")]
    if role == "effort":
        free = [header for header in free if not re.search(r"\b(per|between)\b|每", header_words(header))]
    for pattern in _NAMES[role]:
        if headers := [header for header in free if re.fullmatch(pattern, header_words(header))]:
            return [header for header in headers if header in source.numbers] or headers
    return []


def named_like(header: str, *roles: str) -> bool:
    return any(re.fullmatch(pattern, header_words(header)) for role in roles for pattern in _NAMES[role])


def is_place_or_time(header: str) -> bool:
    return named_like(header, "year", "month", "date", "latitude", "longitude")


def is_of_fishing(header: str) -> bool:
    return bool(_OF_FISHING.fullmatch(header_words(header)))


def is_of_the_sea(header: str) -> bool:
    return bool(_OF_THE_SEA.fullmatch(header_words(header)))


def is_of_the_fleet(header: str) -> bool:
    return bool(_OF_THE_FLEET.fullmatch(header_words(header)))


def hooks_in_unit(effort: str) -> int | None:
    """None where the effort's name does not tell how many hooks it counts in."""
    name = header_words(effort)
    fitting = (hooks for pattern, hooks in _HOOKS_IN_UNIT if re.fullmatch(pattern, name))
    return next(fitting, None) if re.search("hooks|钩", name) else None
