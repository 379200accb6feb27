"""Recorded shifts of real fish, clean and with one fault each, replayed and checked against the truth.

python -m benchmarks.real_shifts [FAULT...] [--sets tambaqui guppy outlines] [--first N] [--stay S] [--gap S] [-v]

Only the tambaqui have real weights. The others get one from their area, with 5% of scatter.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from app.station.recording.events import read_recording
from app.station.recording.replay import Outcome, replay
from app.study.storage.records import Mass
from app.study.store import Study
from benchmarks.shift_faults import FAULTS
from benchmarks.shift_script import AT, CUTOUTS, Script

TOLD_WITHIN_S = 3.0  # of the lift


def audit(shift: Script, study: Study, outcome: Outcome) -> tuple[list[str], list[int]]:
    """What is wrong, and the fish that were neither saved nor refused while they were at hand."""
    wrong = ["a saved fish was put in the bin"] * (len(outcome.saved_at_s) - len(outcome.saved))
    saved: set[int] = set()
    for record in outcome.saved:
        index = shift.shown(study.photos.read(record.photo))
        index = AT if index == len(shift.plates) - 1 else index
        truth, flags = shift.truths.get(index), set(record.flags.split()) - {"blurred", "glare"}
        if truth is None:
            wrong.append(f"{record.id} shows no fish")
        elif abs((record.mass_g or 0) - truth.mass_g) > 0.51 * shift.step_g:
            wrong.append(f"fish {index}: {truth.mass_g:g} g saved as {record.mass_g:g} g, flags {sorted(flags)}")
        elif record.tag != truth.tag and (record.tag or truth.tag_in_time):
            wrong.append(f"fish {index}: tag '{truth.tag}' saved as '{record.tag}', flags {sorted(flags)}")
        elif index in saved and "maybe_repeat" not in flags:
            wrong.append(f"fish {index}: saved twice with no flag")
        elif truth.needs_flag and not flags:
            wrong.append(f"fish {index}: saved with no flag")
        saved.add(index)
    times_s, missed = [time_s for time_s, _ in outcome.refusals], []
    for index, truth in shift.truths.items():
        if index not in saved:
            told = [time_s for time_s in times_s if truth.laid_s <= time_s <= truth.lifted_s + TOLD_WITHIN_S]
            if told:
                times_s.remove(told[0])  # one refusal tells of one fish
            else:
                missed.append(index)
    return wrong, missed


def run(shift: Script, title: str, verbose: bool) -> bool:
    shift.write()
    with Study.create(shift.folder / "study") as study:
        for tag, mass_g in shift.earlier.items():
            study.records.add(study.fish.add_next(tag=tag), None, Mass(mass_g, "typed"), taken_at="2020-01-01")
        outcome = replay(read_recording(shift.folder), study)
        wrong, missed = audit(shift, study, outcome)
    flags = Counter(flag for record in outcome.saved for flag in record.flags.split())
    print(
        f"{title:34} {len(shift.truths):2} fish: {len(outcome.saved):2} saved, {len(outcome.refusals):2} refused, "
        f"{len(wrong)} wrong, {len(missed)} silently missed {missed or ''} {dict(flags) or ''}".rstrip(),
        flush=True,
    )
    for text in wrong + [f"{time_s:.1f} s: {reason}" for time_s, reason in outcome.refusals if verbose]:
        print(f"    {text}")
    return not wrong and not missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("faults", nargs="*", help=f"of: {', '.join(FAULTS)}")
    parser.add_argument("--sets", nargs="+", default=["tambaqui", *CUTOUTS], choices=["tambaqui", *CUTOUTS])
    parser.add_argument(
        "--first", type=int, default=0, help="skip so many fish of each set, for other fish and species"
    )
    parser.add_argument("--stay", type=float, default=5.0, help="seconds that a fish lies still")
    parser.add_argument("--gap", type=float, default=2.0, help="seconds that the plate is empty")
    parser.add_argument("--key-at", type=int, default=0, help="the fish at which the one key is pressed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-v", "--verbose", action="store_true", help="print each refusal")
    options = parser.parse_args()
    if unknown := set(options.faults) - set(FAULTS):
        parser.error(f"no such fault: {', '.join(unknown)}")
    passed = True
    for name in options.sets:
        with TemporaryDirectory() as folder:
            base = Script(Path(folder) / "pictures", name, options)
            for title in options.faults or FAULTS:
                FAULTS[title](shift := base.fresh(Path(folder) / title))
                passed &= run(shift, f"{name} {title}", options.verbose)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
