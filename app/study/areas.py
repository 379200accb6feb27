"""Side area, derived each time from the stored outline and the photo's calibration or scale."""

from collections.abc import Sequence

import numpy as np

from analysis.morphometry.traits import Floats, trait_values
from analysis.vision.outline.shape import area
from app.study.records import Record
from app.study.store import Study

SIDE_AREA = "side_area_mm2"
OUTLINE_HEIGHT = 0.5  # share of the fish's thickness
# Millimetres a pixel change so slowly across a photo that a coarse polygon gives their mean.
_COARSE_VERTICES = 24
_SLACK = 0.05
_LEAST_SPAN = 0.7


def side_areas_mm2(study: Study, records: Sequence[Record], points_px: Floats, points_mm: Floats) -> Floats:
    """NaN without a scale, and until marked landmarks show that the outline is this fish's."""
    areas = np.full(len(records), np.nan)
    polygons = study.outlines.get_many([record.key for record in records])
    rows = np.array([row for row, record in enumerate(records) if record.key in polygons], int)
    if not len(rows):
        return areas
    outlines = [polygons[records[row].key] for row in rows]
    coarse_px = np.array([one[np.arange(_COARSE_VERTICES) * len(one) // _COARSE_VERTICES] for one in outlines])
    mm2_per_px = np.array([records[row].mm_per_px for row in rows], float) ** 2
    calibration_keys = np.array([records[row].calibration_key or 0 for row in rows])
    height_mm = OUTLINE_HEIGHT * _thickness_mm(study, points_mm[rows])
    for key in set(calibration_keys.tolist()) - {0}:
        which = calibration_keys == key
        on_glass_mm, slope = study.calibrations.get(key).rays(coarse_px[which])
        lifted_mm = on_glass_mm + slope * height_mm[which, None, None]
        mm2_per_px[which] = [
            area(mm) / (area(px) or np.nan) for mm, px in zip(lifted_mm, coarse_px[which], strict=True)
        ]
    areas[rows] = np.where(_agree(outlines, points_px[rows]), mm2_per_px * list(map(area, outlines)), np.nan)
    return areas


def _thickness_mm(study: Study, points_mm: Floats) -> Floats:
    protocol, thickness = study.protocol, study.protocol.thickness
    if thickness is None or not thickness.ratio:
        return np.zeros(len(points_mm))
    return thickness.ratio * trait_values(protocol, protocol.trait[thickness.of], points_mm)


def _agree(outlines: list[Floats], points_px: Floats) -> Floats:
    """Not so if the outline lacks a part of the fish, or has taken in a ruler or a second fish."""
    starts, vertices = np.cumsum([0, *map(len, outlines[:-1])]), np.concatenate(outlines)
    low, high = np.minimum.reduceat(vertices, starts), np.maximum.reduceat(vertices, starts)
    first, last = np.fmin.reduce(points_px, axis=1), np.fmax.reduce(points_px, axis=1)
    size = np.hypot(*(high - low).T)
    beyond = np.maximum(low - first, last - high).max(axis=1)
    return (beyond <= _SLACK * size) & (np.hypot(*(last - first).T) >= _LEAST_SPAN * size)
