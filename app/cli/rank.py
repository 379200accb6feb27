"""`fishstation rank`"""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from app.cli.output import print_json, print_note, progress_bar
from resources.messages import Progress, UserError, tr

if TYPE_CHECKING:
    from analysis.breeding.population import Population
    from analysis.breeding.selection import Selection
    from analysis.breeding.tables import Table

_ADJUST = "Numbers are covariates and text is a fixed effect; or `none`. [default: weighing day, age, sex and tank]"
_COLUMN = "Say which column of a table is the id, sire, dam, family, sex, tank, day, hatch_date, age or status."
_PRINTED_FISH = 20


def run(
    source: Annotated[Path, Argument(metavar="SOURCE", help="A study's folder, or a CSV, TSV or XLSX table.")],
    trait: Annotated[str, Option(metavar="COLUMN", help="What to rank by.")],
    adjust: Annotated[str | None, Option(metavar="A,B,...", help=_ADJUST)] = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Choose the best N living, measured fish.")] = None,
    lowest: Annotated[bool, Option("--lowest", help="The lowest values are the best.")] = False,
    index: Annotated[list[str] | None, Option(metavar="COLUMN=WEIGHT", help="Add a trait; --trait weighs 1.")] = None,
    per_family: Annotated[int, Option(min=0, metavar="N", help="Choose at most N fish from one family.")] = 0,
    column: Annotated[list[str] | None, Option(metavar="ROLE=HEADER", help=_COLUMN)] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the ranking as CSV or XLSX.")] = None,
    matings: Annotated[Path | None, Option(metavar="FILE", help="Write a mating list for the chosen fish.")] = None,
    json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Rank fish by breeding value, from their own records and their relatives'."""
    from analysis.breeding.mating import plan_matings
    from analysis.breeding.population import describe
    from analysis.breeding.selection import Criteria, select
    from analysis.breeding.tables import mating_table, ranking_table
    from app.study.analysing import require_outputs
    from app.study.exporting.files import save_rows

    require_outputs([out, matings], [source])
    for path in filter(None, (out, matings)):
        if path.suffix.lower() not in (".csv", ".xlsx"):
            raise UserError(tr("{path} names no format. End it in .csv or .xlsx.").format(path=path))
    if (per_family or matings) and not top:
        raise UserError(tr("Say with --top how many fish to choose."))
    weights = {name: _weight(text) for name, text in _pairs(index).items()}
    effects = None if adjust is None else [name.strip() for name in adjust.replace("，", ",").split(",")]
    effects = effects and [name for name in effects if name not in ("", "none")]
    with progress_bar(tr("Ranking")) as progress:
        population = _read(source, [trait, *weights], effects or [], _pairs(column), progress)
        criteria = Criteria(
            trait,
            not lowest,
            top or 100,
            percent=not top,
            index=tuple(weights.items()),
            family_cap=per_family,
            adjust=None if effects is None else tuple(effects),
        )
        selection = select(population, criteria, progress=progress)
        pairs = plan_matings(selection) if matings else None
    animals = selection.chosen if top else selection.everyone
    if not len(animals):
        raise UserError(tr("No living fish has a value of {trait}.").format(trait=trait))
    table = ranking_table(selection, animals)
    if out:
        save_rows(out, ["rank", *table.header], ((rank, *row) for rank, row in enumerate(table.file_rows(), 1)))
    if matings and pairs:
        listed = mating_table(selection, pairs)
        save_rows(matings, listed.header, listed.file_rows())
    words = selection.sentences({}) if top else [describe(one, name) for name, one in selection.evaluations.items()]
    words += [pairs.sentence()] if pairs else []
    if json:
        print_json(_as_json(selection, trait, table, bool(top)) | {"summary": " ".join(words)})
    else:
        print("\n".join(words))
        _print_best(table, top or _PRINTED_FISH)
    for note in selection.notes:
        print_note(note)


def _read(path: Path, traits: list[str], effects: list[str], roles: dict[str, str], progress: Progress) -> "Population":
    from analysis.breeding.table_population import table_population
    from app.study.analysing import read_source
    from app.study.breeding.stock import study_population
    from app.study.store import Study, is_study

    if not (path.is_dir() or is_study(path)):
        return table_population(read_source(path, progress), traits, effects, roles)
    if roles:
        raise UserError(tr("--column is for a table. A study knows its columns."))
    with Study(path, read_only=True) as study:
        study.require_intact()
        return study_population(study, traits, effects, progress)


def _pairs(options: list[str] | None) -> dict[str, str]:
    if wrong := [one for one in options or () if "=" not in one]:
        raise UserError(tr("“{text}” lacks an = sign. See fishstation rank --help.").format(text=wrong[0]))
    return {name.strip(): value.strip() for name, _, value in (one.partition("=") for one in options or ())}


def _weight(text: str) -> float:
    from app.study.typed import typed_number

    if (weight := typed_number(text)) is None:
        raise UserError(tr("The weight “{text}” is no number. Type one such as 0.5 or -1.").format(text=text))
    return weight


def _as_json(selection: "Selection", trait: str, table: "Table", chosen: bool) -> dict[str, Any]:
    evaluation = selection.evaluations[trait]
    keys = {"value": trait, "breeding_value": f"{trait} breeding_value", "accuracy": f"{trait} accuracy"}
    keys |= {
        key: name
        for key, name in (("adjusted_value", f"{trait} adjusted"), ("index", "index"))
        if name in table.numbers
    }
    columns = [
        table.numbers[name].tolist() if name in table.numbers else [math.nan] * len(table) for name in keys.values()
    ]
    return {
        "heritability": evaluation.model and evaluation.model.heritability,
        "heritability_se": evaluation.model and evaluation.model.heritability_se,
        "adjusted_for": evaluation.effects,
        **({"gain": selection.gains, "inbreeding": selection.inbreeding} if chosen else {}),
        "fish": [
            {"id": fish_id} | {key: None if math.isnan(cell) else cell for key, cell in zip(keys, cells, strict=True)}
            for fish_id, *cells in zip(table.texts["id"], *columns, strict=True)
        ],
        "notes": selection.notes,
    }


def _print_best(table: "Table", count: int) -> None:
    import pandas as pd

    shown = pd.DataFrame({"id": table.texts["id"], **table.numbers}, range(1, len(table) + 1)).head(count)
    print(shown.to_string(na_rep="", float_format="{:.5g}".format))
    if len(table) > count:
        print(tr("These are the best {count} of {fish}. Write all with --out.").format(count=count, fish=len(table)))
