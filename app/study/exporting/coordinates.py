"""Landmarks for other programs: an X,Y table, MorphoJ's text and COCO keypoints. Each fish's first marking only."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from analysis.morphometry.coordinate_tables import MISSING_CODES
from analysis.morphometry.traits import Floats
from analysis.tables.writing import guarded
from app.study.exporting.columns import note_provenance
from app.study.exporting.tps_comment import Comment
from app.study.exporting.tps_file import photo_path
from app.study.measurements.measuring import measure_in_batches
from app.study.notes import Notes
from app.study.storage.exports import measurement_uuids
from app.study.storage.records import Record
from app.study.store import Study
from resources.messages import Progress, UserError, tr

_VISIBLE = 2  # COCO's code for a point that is placed and can be seen


class Coordinates:
    """The marked fish among some records."""

    def __init__(self, study: Study, keys: Sequence[int], notes: Notes, progress: Progress) -> None:
        self._study, self._notes = study, notes
        self.records: list[Record] = []
        parts = []
        for batch in measure_in_batches(study, keys, progress):
            note_provenance(batch, notes)
            marked = np.any(~np.isnan(batch.marks.points_px[..., 0]), axis=1)
            for record, has_points in zip(batch.records, marked, strict=True):
                if has_points:
                    self.records.append(record)
                else:
                    notes.add(tr("{count} fish are not marked and were left out: {names}."), record.id)
            arrays = batch.marks.points_px, batch.measured.points, batch.measured.in_mm, batch.marks.accepted
            parts.append([array[marked] for array in arrays])
        if not self.records:
            raise UserError(tr("No fish is marked, so there are no landmarks to export."))
        self._points_px, self._points, self._in_mm, self._accepted = map(np.concatenate, zip(*parts, strict=True))

    def table(self, pixels: bool) -> tuple[list[str], Iterator[list[Any]]]:
        """The header and the rows, with y upwards. One unit holds for all: millimetres only if every fish has them."""
        in_mm = self._in_mm.all() and not pixels
        if self._in_mm.any() and not (in_mm or pixels):
            self._notes.add(tr("Only some fish have millimetres, so all points are in pixels."))
        heights_px = np.array([record.height_px or 0 for record in self.records], float)
        points: Floats = (self._points if in_mm else self._points_px) * (1, -1)
        points[..., 1] += np.ceil(-np.nanmin(points[..., 1], axis=1, keepdims=True)) if in_mm else heights_px[:, None]
        header = [f"{axis}{number + 1}{'_mm' * int(in_mm)}" for number in range(points.shape[1]) for axis in "XY"]
        rows = zip(self.records, points.reshape(len(points), -1), strict=True)
        return ["id", "group", *header], ([record.id, record.group, *row.tolist()] for record, row in rows)

    def write_morphoj(self, file: BinaryIO, pixels: bool) -> None:
        """Tabs, one label and the coordinates, below a row of headers."""
        header, rows = self.table(pixels)
        with io.TextIOWrapper(file, "utf-8", newline="") as text:
            writer = csv.writer(text, delimiter="\t")
            writer.writerow(["Id", *header[2:]])
            for fish_id, _, *numbers in rows:
                label = re.sub(r'[,;\t\r\n"]', "_", fish_id)  # MorphoJ splits at each, and knows no quoting
                if label != fish_id:
                    self._notes.add(tr("Ids have _ in place of signs that MorphoJ cannot read: {names}."), label)
                writer.writerow(
                    [guarded(label), *(f"{one:.9g}" if one == one else MISSING_CODES[0] for one in numbers)]
                )

    def write_coco(self, file: BinaryIO, folder: Path) -> None:
        """In pixels from the photo's top left. The key `fishstation` holds what COCO has no place for."""
        images: dict[str, dict[str, Any]] = {}
        annotations: list[dict[str, Any]] = []
        uuids = measurement_uuids(self._study.database, [record.key for record in self.records])
        for record, points_px, accepted in zip(self.records, self._points_px, self._accepted, strict=True):
            name = photo_path(self._study, record, folder).replace("\\", "/") or record.id
            size = {"width": record.width_px or 0, "height": record.height_px or 0}
            image = images.setdefault(name, {"id": len(images) + 1, "file_name": name, **size})
            placed = ~np.isnan(points_px[:, 0])
            corner, sides = points_px[placed].min(axis=0), np.ptp(points_px[placed], axis=0)
            comment = Comment(uuids[record.key], accepted=bool(accepted), simulated=record.simulated)
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": image["id"],
                    "category_id": 1,
                    "keypoints": np.column_stack([np.nan_to_num(points_px), _VISIBLE * placed]).ravel().tolist(),
                    "num_keypoints": int(placed.sum()),
                    "bbox": [*corner.tolist(), *sides.tolist()],
                    "area": float(sides.prod()),
                    "iscrowd": 0,
                    "fishstation": {
                        "id": record.id,
                        "mm_per_px": record.mm_per_px or 0,
                        "comment": comment.text("mm" if record.mm_per_px else "pixels", repeat=False),
                    },
                }
            )
        fish = {"id": 1, "name": "fish", "keypoints": list(self._study.protocol.index), "skeleton": []}
        document = {"info": {}, "images": list(images.values()), "annotations": annotations, "categories": [fish]}
        file.write(json.dumps(document).encode())
