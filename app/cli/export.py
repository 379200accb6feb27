"""`fishstation export`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.output import print_note, progress_bar
from resources.messages import tr


def run(
    study: Annotated[Path, typer.Argument(metavar="STUDY", help="The study's folder.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write: .csv, .xlsx or .tps.")],
    pixels: Annotated[bool, typer.Option("--pixels", help="TPS only: calibrated fish too stay in pixels.")] = False,
) -> None:
    """Write a study's traits and ratios, or its landmarks."""
    from app.study.exporting.files import export_study
    from app.study.store import Study

    with Study(study, read_only=True) as opened, progress_bar(tr("Exporting")) as progress:
        report = export_study(opened, out, pixels=pixels, progress=progress)
    for note in report.notes:
        print_note(note)
    print(report.summary)
