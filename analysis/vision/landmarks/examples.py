"""A marked fish, cut out of its photo, and a set of them brought into one frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis.vision.landmarks.geometry import Floats, Points, Pose, fit_pose, square_grid, widest_pair
from analysis.vision.landmarks.pictures import Pixels, Pyramid, describe

CUTOUT_SPAN_PX = 384
_MARGIN = 0.3
_MIN_SPAN_PX = 16


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    cutout: Pixels
    points_px: Points  # in the cutout; NaN where absent


def make_example(pixels: Pixels, points_px: Floats) -> Example | None:
    """`points_px` is (landmark, 2), NaN where absent. None unless two of them lie apart in the photo."""
    points = points_px[:, 0] + 1j * points_px[:, 1]
    if np.isfinite(points).sum() < 2:
        return None
    first, second = widest_pair(points)
    if abs(second - first) < _MIN_SPAN_PX:
        return None
    pose = Pose((first + second) / 2, second - first)
    shape = pose.undo(points)
    cutout, within = cut_out(Pyramid(pixels), pose, shape)
    return Example(cutout, within.place(shape))


def cut_out(photo: Pyramid, pose: Pose, shape: Points) -> tuple[Pixels, Pose]:
    """The fish and its surroundings at one fixed size, and the fish's pose there."""
    corner = complex(np.nanmin(shape.real) - _MARGIN, np.nanmin(shape.imag) - _MARGIN)
    size = (complex(np.nanmax(shape.real) + _MARGIN, np.nanmax(shape.imag) + _MARGIN) - corner) * CUTOUT_SPAN_PX
    within = Pose(-corner * CUTOUT_SPAN_PX, CUTOUT_SPAN_PX)
    pixels, scale = photo.level(abs(pose.axis) / CUTOUT_SPAN_PX)
    origin, right, down = pose.scaled(scale).place(within.undo(np.array([0, 1, 1j])))
    columns = np.array([right - origin, down - origin, origin])
    cutout = cv2.warpAffine(
        pixels,
        np.stack([columns.real, columns.imag]),
        (round(size.real), round(size.imag)),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return np.asarray(cutout), within


@dataclass(frozen=True, slots=True)
class Aligned:
    picture: Pyramid
    pose: Pose
    shape: Points


def align(examples: list[Example]) -> list[Aligned]:
    """Into the frame of the most complete one. An example that shares under two points with the others is left out."""
    first, *rest = sorted(examples, key=lambda example: np.isnan(example.points_px).sum())
    start, end = widest_pair(first.points_px)
    pose = Pose((start + end) / 2, end - start)
    aligned = [Aligned(Pyramid(first.cutout), pose, pose.undo(first.points_px))]
    for example in rest:
        mean = mean_shape(aligned)
        shared = np.isfinite(mean + example.points_px)
        if min(len(set(mean[shared])), len(set(example.points_px[shared]))) < 2:
            continue
        picture = Pyramid(example.cutout)
        poses = [fit_pose(mean, example.points_px, mirrored) for mirrored in (False, True)]
        sides = [Aligned(picture, pose, pose.undo(example.points_px)) for pose in poses]
        misfits = [np.nanmean(np.abs(side.shape - mean)) for side in sides]
        if max(misfits) < 2 * min(misfits) + 0.02:
            # Points along a line do not tell which side is up; the picture does.
            misfits = [-np.vdot(_glance(side), _glance(aligned[0])) for side in sides]
        aligned.append(sides[int(np.argmin(misfits))])
    return aligned


def mean_shape(aligned: list[Aligned]) -> Points:
    """NaN where no example has the point."""
    shapes = np.array([one.shape for one in aligned])
    counts = np.isfinite(shapes).sum(0)
    return np.where(counts > 0, np.nansum(shapes, axis=0) / np.maximum(counts, 1), complex(np.nan, np.nan))


def _glance(one: Aligned) -> Floats:
    return describe(one.picture.sample(one.pose, square_grid(48)[12:37] / 40, 40))
