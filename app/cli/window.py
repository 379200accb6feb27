from pathlib import Path
from typing import Annotated

import typer


def run(study: Annotated[Path | None, typer.Argument(help="A study's folder.")] = None) -> None:
    """Open the window. The word `open` may be left out."""
    from app.study.store import Study

    opened = Study(study) if study else None
    from app.gui.launch import launch

    raise typer.Exit(launch(opened))
