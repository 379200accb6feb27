"""`fishstation classify`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli.output import print_note, progress_bar
from resources.messages import tr


def run(
    model: Annotated[Path, Argument(metavar="MODEL", help="A file from `analyze --save-model`.")],
    source: Annotated[Path, Argument(metavar="SOURCE", help="A study's folder, or a CSV, TSV or XLSX table.")],
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the CSV here instead of printing it.")] = None,
) -> None:
    """Give each fish a group and a confidence, and flag those unlike any group."""
    from analysis.evaluation.classifying import classify
    from analysis.evaluation.model import read_model
    from analysis.reporting.sheets import classified_sheet
    from analysis.reporting.wording import classified_summary
    from app.study.analysing import read_source, require_outputs, save_sheet

    require_outputs([out], [model, source])
    with progress_bar(tr("Classifying")) as progress:
        result = classify(read_model(model), read_source(source, progress), progress)
    sheet = classified_sheet(result)
    if out:
        save_sheet(sheet, out)
    else:
        print(sheet.as_csv().replace("\r\n", "\n"), end="")
    for sentence in classified_summary(result):
        print_note(sentence)
