"""What the analyst asks for."""

from dataclasses import dataclass

from resources.messages import tr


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
    permutations: int = 0
    seed: int = 0


@dataclass(frozen=True)
class Preset:
    title: str
    columns: list[str]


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
