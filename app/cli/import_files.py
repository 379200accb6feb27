"""`fishstation import`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.output import print_note, progress_bar
from resources.messages import tr


def run(
    study: Annotated[Path, typer.Argument(metavar="STUDY", help="The study's folder; it is made if need be.")],
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Photos, folders, TPS files or tables.")],
    calibration: Annotated[Path | None, typer.Option(metavar="FILE", help="The calibration of the photos.")] = None,
    mm_per_px: Annotated[float | None, typer.Option(metavar="X", help="One flat scale for the photos.")] = None,
    scale_unit: Annotated[str, typer.Option(metavar="mm|cm", help="The unit of SCALE= in a TPS file.")] = "",
    protocol: Annotated[
        Path | None,
        typer.Option(
            metavar="NAME|FILE",
            help="The landmarks and traits: large-yellow-croaker, fork-tailed, truss, or a TOML file.",
        ),
    ] = None,
    group: Annotated[str, typer.Option(metavar="NAME", help="The group of fish that have none.")] = "",
) -> None:
    """Add photos, landmarks and fish details to a study."""
    from analysis.morphometry.protocol import read_protocol_text
    from app.study.importing.files import ImportOptions, import_into_folder
    from calibration.model import Calibration

    options = ImportOptions(
        calibration=Calibration.load(calibration) if calibration else None,
        mm_per_px=mm_per_px,
        scale_unit=scale_unit.lower(),
        protocol_text=read_protocol_text(protocol) if protocol else None,
        group=group,
    )
    with progress_bar(tr("Importing")) as progress:
        report = import_into_folder(study, files, options, progress)
    for note in report.notes:
        print_note(note)
    print(report.summary)
