"""What the analyst asks for."""

import csv
from dataclasses import dataclass

from resources.messages import tr

PROCRUSTES = "procrustes"  # as the only feature: the aligned coordinates of a study's landmarks


@dataclass(frozen=True)
class Settings:
    group: str
    features: tuple[str, ...] = ()  # headers, FIRST:LAST ranges and presets; none means the default columns
    divide_by: str = ""
    size: str = ""
    fish: str = ""  # rows that share its value stay on one side of a split, as do those that share an id
    exact_groups: bool = False  # AA and Aa are two groups, and NA is one
    paper: bool = False
    all_methods: bool = False
    methods: tuple[str, ...] = ()  # keys; none means the quick methods, or all
    ranking: tuple[str, ...] = ()  # features, the most important first, for the extension network's weights
    correct_size: bool = False
    permutations: int = 0
    seed: int = 0


@dataclass(frozen=True)
class Preset:
    title: str
    columns: list[str]


def typed_names(text: str) -> tuple[str, ...]:
    """A list with commas, in which a name that holds one is quoted."""
    names = next(csv.reader([" ".join(text.replace("，", ",").split())], skipinitialspace=True))
    return tuple(filter(None, map(str.strip, names)))


def presets() -> dict[str, Preset]:
    return {
        "paper-loadings": Preset(
            tr("The paper's 8 ratios by loading"),
            ["TL/CPL", "BL/CPL", "CPL/CPH", "BH/BM", "TL/HL", "BL/HL", "TL/BL", "BL/KL"],
        ),
        "paper-spa": Preset(
            tr("The paper's 7 ratios by SPA"), ["TL/BL", "TL/HL", "TL/CPL", "BL/HL", "CPL/CPH", "TL/CPH", "BL/CPH"]
        ),
    }
