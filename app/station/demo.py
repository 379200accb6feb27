"""The demo's sample study."""

from itertools import chain

from app.settings import home
from app.station.simulation import simulate
from app.study.store import Study
from resources.messages import Progress

MARKED_FISH = 60
UNMARKED_FISH = 4


def open_demo_study(progress: Progress) -> Study:
    """Made on first use, and finished if that was cut short. What the user does in it is kept."""
    study = Study.open_or_create(home() / "Simulated demo study")
    made = len(study.records.keys()) + len(study.records.keys(binned=True))
    total = MARKED_FISH + UNMARKED_FISH
    if made < total:
        marked = simulate(study, MARKED_FISH - made)
        unmarked = simulate(study, min(UNMARKED_FISH, total - made), marked=False)
        for done, _ in enumerate(chain(marked, unmarked), made + 1):
            progress(done, total)
    return study
