"""An import: read and check every file, copy the photos, then write all rows in one transaction."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from analysis.morphometry.coordinate_tables import point_records
from analysis.morphometry.landmark_files import read_landmarks
from analysis.morphometry.protocol import numbered_protocol_text, parse_protocol, shipped_protocol_text
from app.study.importing.copying import copied
from app.study.importing.detail_records import TableImport, store_group
from app.study.importing.finding import find_files
from app.study.importing.landmark_placing import place_on_photos
from app.study.importing.landmark_records import LandmarkImport
from app.study.importing.landmarks import (
    are_numbered,
    fits_protocol,
    fitted_points,
    named_protocol_text,
    point_names,
    usual_count,
)
from app.study.importing.ledger import Ledger
from app.study.importing.options import ImportOptions
from app.study.importing.roles import SAMPLE_ROWS
from app.study.importing.sources import Sources, read_sources
from app.study.importing.tables import Reading, read_sheets, remember
from app.study.notes import Notes
from app.study.storage import imports
from app.study.storage.exports import fish_count
from app.study.store import Study
from resources.messages import Progress, UserError, no_progress, tr

__all__ = ["ImportOptions", "ImportReport", "import_files", "import_into_folder", "needs_scale_unit"]


@dataclass(frozen=True)
class ImportReport:
    record_keys: list[int]  # the records that were added or changed
    summary: str
    notes: list[str]
    readings: list[Reading]  # how each sheet was read


class _DryRun(Exception):
    """Rolls the transaction back."""


def import_files(
    study: Study, paths: Sequence[Path], options: ImportOptions, progress: Progress = no_progress
) -> ImportReport:
    """All or nothing. A study in which nothing is marked or captured yet may get the files' protocol."""
    notes = Notes()
    sources = read_sources(study, paths, options, notes, progress)
    place_on_photos(study, sources.landmark_files, notes)
    protocol_text = _protocol_text(study, sources, options, notes)
    protocol, names = parse_protocol(protocol_text, str(study.folder)), point_names(sources.landmark_files)
    fitted = [fitted_points(file, protocol, names, notes) for file in sources.landmark_files]
    readings = [reading for table in sources.tables for reading in table.readings]
    photos = copied(study, sources.all_photos, options.dry_run, notes, progress)
    with suppress(_DryRun), photos as stored, study.database.transaction():
        if protocol != study.protocol:
            study.set_protocol(protocol_text)
        had_group, had_fish = imports.fish_with_group(study.database), study.fish.count()
        ledger = Ledger(study, options, stored, notes)
        known_markings = imports.records_by_marking(study.database) if fitted else {}
        for file, points in zip(sources.landmark_files, fitted, strict=True):
            LandmarkImport(ledger, file, known_markings).store(points, progress)
        for photo in sources.photos:
            ledger.add_photo(photo)
        ledger.write_edits()
        for table in sources.tables:
            ledger.read_photo_names()
            TableImport(ledger, table).store(progress)
        if group := options.group.strip():
            store_group(ledger, group, had_group)
        remember(study, readings)
        report = _report(ledger, study.fish.count() - had_fish, readings)
        if options.dry_run:
            raise _DryRun
    return report


def import_into_folder(
    folder: Path, paths: Sequence[Path], options: ImportOptions, progress: Progress = no_progress
) -> ImportReport:
    """Makes the study if need be, and leaves none behind if the import fails or is a dry run."""
    with Study.open_or_create(folder, options.protocol_text) as study:
        report = import_files(study, paths, options, progress)
        if options.dry_run:
            study.abandon()
        return report


def preview_tables(study: Study, paths: Sequence[Path], options: ImportOptions) -> list[Reading]:
    """How the tables among `paths` would be read, from their first rows."""
    tables = find_files([path for path in paths if not path.is_dir()], Notes()).tables
    sheets = (read_sheets(study, path, options, Notes(), no_progress, SAMPLE_ROWS + 100)[0] for path in tables)
    return [reading for readings in sheets for reading in readings if not point_records(reading.table, "")]


def needs_scale_unit(paths: Sequence[Path]) -> bool:
    """Whether some file has a scale and names no unit. Faults in the files are left for the import to report."""
    with suppress(UserError):
        files = find_files(paths, Notes()).landmarks
        return any(record.scale and not record.unit for path in files for record in read_landmarks(path))
    return False


def _protocol_text(study: Study, sources: Sources, options: ImportOptions, notes: Notes) -> str:
    if options.protocol_text:
        if parse_protocol(options.protocol_text, str(study.folder)) != study.protocol:
            notes.add(tr("The study now uses the protocol that you gave."))
        return options.protocol_text
    count, names = usual_count(sources.landmark_files), point_names(sources.landmark_files)
    own = imports.protocol_in_use(study.database) or study.protocol_text != shipped_protocol_text()
    if own or not count or fits_protocol(sources.landmark_files, study.protocol):
        return study.protocol_text
    if not are_numbered(names):
        notes.add(
            tr("The study has the files' landmarks and no traits. To get lengths, add distances on the Data page.")
        )
        return named_protocol_text(names)
    notes.add(
        tr(
            "The study has {count} numbered landmarks and no traits. To get lengths, import with a protocol "
            "that defines traits between point_1 to point_{count}."
        ).format(count=count)
    )
    return numbered_protocol_text(count)


def _report(ledger: Ledger, new_fish: int, readings: list[Reading]) -> ImportReport:
    database, notes = ledger.study.database, ledger.notes
    for fish_id, binned, unit_missing in imports.binned_or_lacking_unit(database, ledger.met):
        if binned:
            notes.add(tr("Fish that are in the bin stay there: {names}."), fish_id)
        if unit_missing:
            notes.add(
                tr(
                    "SCALE= names no unit, so millimetre columns stay empty for {count} fish. "
                    "Name it on the Data page, or import the file again with --scale-unit mm or cm."
                ),
                fish_id,
            )
    keys = sorted(ledger.added | ledger.changed)
    changed = fish_count(database, keys) - new_fish
    counts = {
        "added": new_fish,
        "changed": changed,
        "same": fish_count(database, list(ledger.met)) - new_fish - changed,
    }
    if keys:
        database.log("import", by=ledger.options.operator, **counts)
    if ledger.options.dry_run:
        summary = tr("{added} fish would be added and {changed} updated; {same} are already in the study.")
    else:
        summary = tr("{added} fish added, {changed} updated, {same} already in the study.")
    if len(ledger.added) > new_fish:
        summary += " " + tr("New measurements: {count}.").format(count=len(ledger.added))
    return ImportReport([] if ledger.options.dry_run else keys, summary.format(**counts), notes.sentences(), readings)
