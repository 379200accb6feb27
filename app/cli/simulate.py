from pathlib import Path
from typing import Annotated

import typer


def run(
    study: Annotated[Path, typer.Argument(help="A study's folder; made if need be.")],
    fish: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many fish to capture.")],
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Capture simulated fish of groups F2 and F3, with their true landmarks."""
    from app.station.simulation import simulate
    from app.study.store import Study

    with Study.open_or_create(study) as opened:
        for record in simulate(opened, fish, seed):
            print(f"saved {record.id}", flush=True)
