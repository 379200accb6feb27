"""`fishstation count-seeds`"""

import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from app.cli.output import print_json, print_note, progress_bar
from app.files import write_file
from resources.messages import UserError, tr

if TYPE_CHECKING:
    from analysis.seeds.counting import Count

MAX_MASS_G = 1_000_000


def run(
    photos: Annotated[list[Path], Argument(metavar="PHOTO...", help="Seeds in one layer on a plain background.")],
    mass_g: Annotated[
        float | None, Option(metavar="X", help="The mass of the seeds of all the photos together, in grams.")
    ] = None,
    overlay: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write a picture of each count here. No file is replaced.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Count seeds, touching or not, flag fragments, and give the thousand-grain weight."""
    from analysis.seeds.counting import count_seeds
    from analysis.seeds.overlay import draw_overlay
    from drivers.photos import encode_jpeg, list_photos, read_photo

    if mass_g is not None and not 0 < mass_g <= MAX_MASS_G:
        raise UserError(
            tr("--mass-g is {mass}. Give a mass in grams above 0 and up to {limit}.").format(
                mass=mass_g, limit=MAX_MASS_G
            )
        )
    named = _named(list_photos(photos))
    if not named:
        raise UserError(
            tr("There is no photo in {folder}. Choose photos, or a folder of them.").format(folder=photos[0])
        )
    counts, pictures = {}, {}
    with progress_bar(tr("Counting seeds")) as progress:
        for done, (name, path) in enumerate(named.items()):
            progress(done, len(named))
            pixels = read_photo(path)
            counts[name] = count_seeds(pixels, str(path))
            if overlay:
                pictures[name] = encode_jpeg(draw_overlay(pixels, counts[name]))
    result = _result(counts, mass_g)
    # Written last, so that a bad photo leaves nothing behind.
    if overlay:
        result["overlays"] = {name: str(_save_new(overlay, named[name].stem, data)) for name, data in pictures.items()}
    if as_json:
        print_json(result)
    else:
        _print_result(result)
    for name, count in counts.items():
        _print_cautions(name, count)


def _named(photos: list[Path]) -> dict[str, Path]:
    """By file name, or by the path as typed where names clash. A file given twice is counted once."""
    distinct = {path.resolve(): path for path in photos}.values()
    uses = Counter(path.name for path in distinct)
    return {path.name if uses[path.name] == 1 else str(path): path for path in distinct}


def _save_new(folder: Path, stem: str, jpeg: bytes) -> Path:
    path, number = folder / f"{stem}-counted.jpg", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-counted-{number}.jpg"
    write_file(path, jpeg, make_folder=True)
    return path


def _result(counts: dict[str, "Count"], mass_g: float | None) -> dict[str, Any]:
    from analysis.seeds.counting import thousand_grain_weight_g

    total = sum(count.seeds for count in counts.values())
    result: dict[str, Any] = {
        "counts": {name: count.seeds for name, count in counts.items()},
        "total": total,
        "fragments": {name: count.fragments for name, count in counts.items()},
        "at_edge": {name: count.at_edge for name, count in counts.items()},
        "estimated": {name: count.estimated for name, count in counts.items()},
    }
    if mass_g is None:
        return result
    if not total:
        raise UserError(
            tr(
                "No seeds were found in {names}, so the mass gives no weight. Use a background of another colour."
            ).format(names=", ".join(counts))
        )
    whole_seeds = sum(count.whole_seeds for count in counts.values())
    return result | {
        "mass_g": mass_g,
        "thousand_grain_weight_g": thousand_grain_weight_g(mass_g, total),
        "whole_thousand_grain_weight_g": thousand_grain_weight_g(mass_g, whole_seeds),
    }


def _print_result(result: dict[str, Any]) -> None:
    for name, seeds in result["counts"].items():
        line = tr("{name}: {seeds} (fragments among them: {fragments})")
        print(line.format(name=name, seeds=seeds, fragments=result["fragments"][name]))
    print(tr("Total: {seeds}").format(seeds=result["total"]))
    if "mass_g" in result:
        print(tr("Thousand-grain weight: {weight:.5g} g").format(weight=result["thousand_grain_weight_g"]))
        if any(result["fragments"].values()):
            line = tr("With each fragment as a part of a seed, by its area: {weight:.5g} g")
            print(line.format(weight=result["whole_thousand_grain_weight_g"]))
    for path in result.get("overlays", {}).values():
        print(tr("Wrote {path}").format(path=path))


def _print_cautions(name: str, count: "Count") -> None:
    if not count.seeds:
        print_note(tr("{name}: no seeds found. They must stand out from a plain background.").format(name=name))
    for number, caution in (
        (count.at_edge, tr("{name}: counted though at the edge: {number}. More may lie outside the photo.")),
        (count.estimated, tr("{name}: estimated from the area of heaps: {number}. Spread them for an exact count.")),
        (count.foreign, tr("{name}: large objects left out as no seeds: {number}. Check them with --overlay.")),
    ):
        if number:
            print_note(caution.format(name=name, number=number))
