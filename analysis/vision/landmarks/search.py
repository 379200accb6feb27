"""A first look over the whole photo for anything with the examples' edges, at every size, angle and side."""

import cv2
import numpy as np
from scipy import fft

from analysis.vision.landmarks.examples import Aligned
from analysis.vision.landmarks.geometry import Floats, Points, Pose, as_pairs, square_grid
from analysis.vision.landmarks.pictures import Pyramid, describe

_SPAN_CELLS = 18
_SIDE = 28
_SHEET = (192, 256)
_ANGLES = 24
_SIZE_STEP = 1.17
_GAP = 5
Q = dict(blur=1.2, floor=0.02, norm=0.5)


class Search:
    def __init__(self, examples: list[Aligned], body: Points) -> None:
        grid = square_grid(2 * _SIDE)
        edges = np.mean(
            [describe(one.picture.sample(one.pose, grid / (2 * _SPAN_CELLS), 2 * _SPAN_CELLS))[:2] for one in examples],
            axis=0,
        )
        inside = np.zeros(grid.shape, np.uint8)
        cv2.fillConvexPoly(inside, np.round(as_pairs(body) * 2 * _SPAN_CELLS + _SIDE).astype(np.int32), 1)
        mask = cv2.GaussianBlur(cv2.dilate(inside, np.ones((5, 5), np.uint8)).astype(np.float32), (0, 0), 1)
        edges = edges - Q.get("dc", 0.5) * (edges * mask).sum((1, 2), keepdims=True) / mask.sum()
        template = cv2.GaussianBlur(np.dstack(list(edges * mask)), (0, 0), Q["blur"])
        template /= np.linalg.norm(template)
        self._poses = [
            Pose(0, np.exp(2j * np.pi * turn / _ANGLES), mirrored)
            for mirrored in (False, True)
            for turn in range(_ANGLES)
        ]
        kernels = []
        for pose in self._poses:
            at = as_pairs(pose.undo(2 * square_grid(_SIDE))).astype(np.float32) + _SIDE
            turned = cv2.remap(template, at, None, cv2.INTER_LINEAR).view(np.complex64)[..., 0]
            turned = (turned.conj() if pose.mirrored else turned) * pose.axis**2
            kernels.append([turned.real, turned.imag])
        self._spectra = fft.rfft2(np.array(kernels, np.float32), _SHEET).conj()

    def candidates(self, photo: Pyramid, size_px: tuple[int, int], count: int) -> list[Pose]:
        height, width = size_px
        sheet = np.zeros((*_SHEET, 2), np.float32)
        places = _layout(height, width)
        for top, left, rows, columns in places:
            source, _ = photo.level(width / (2 * columns))
            small = cv2.resize(source, (2 * columns, 2 * rows), interpolation=cv2.INTER_LINEAR)
            edges = cv2.GaussianBlur(cv2.merge(list(describe(small)[:2])), (0, 0), Q.get("b2", 0.7))
            sheet[top : top + rows, left : left + columns] = cv2.resize(
                edges, (columns, rows), interpolation=cv2.INTER_AREA
            )
        spectrum = fft.rfft2(np.roll(sheet, _SIDE // 2, (0, 1)).transpose(2, 0, 1))
        scores = np.stack([fft.irfft2(spectrum[0] * kernel[0] + spectrum[1] * kernel[1]) for kernel in self._spectra])
        busy = cv2.GaussianBlur(sheet[..., 0] ** 2 + sheet[..., 1] ** 2, (0, 0), _SPAN_CELLS / 4)
        gain = (busy + Q["floor"]) ** -Q["norm"]
        found = []
        # A fish looks much like itself end for end or belly up, so each side and half turn has its own peaks.
        for start in range(0, len(scores), _ANGLES // 2):
            group = scores[start : start + _ANGLES // 2]
            best = group.max(0) * gain
            peaks = np.where(best == cv2.dilate(best, np.ones((5, 5), np.uint8)), best, 0)
            for top, left, rows, columns in places:
                level = peaks[top : top + rows, left : left + columns]
                for index in np.argsort(-level, axis=None)[:3]:
                    row, column = divmod(int(index), columns)
                    pose = self._poses[start + int(group[:, top + row, left + column].argmax())]
                    centre = complex((column + 0.5) * width / columns - 0.5, (row + 0.5) * height / rows - 0.5)
                    found.append(
                        (
                            level[row, column],
                            Pose(centre, complex(pose.axis) * _SPAN_CELLS * width / columns, pose.mirrored),
                        )
                    )
        return [pose for _, pose in sorted(found, key=lambda pair: -pair[0])[:count]]


def _layout(height: int, width: int) -> list[tuple[int, int, int, int]]:
    """Top, left, rows and columns of ever smaller copies of the photo, as many as fit on one sheet."""
    longest = _SPAN_CELLS * 0.85
    best: list[tuple[int, int, int, int]] = []
    sizes: list[tuple[int, int]] = []
    while True:
        sizes.insert(
            0,
            (max(round(longest * height / max(height, width)), 1), max(round(longest * width / max(height, width)), 1)),
        )
        free = [(0, 0, *_SHEET)]
        places = []
        for rows, columns in sizes:
            tall, wide = rows + _GAP, columns + _GAP
            fitting = [space for space in free if space[2] >= tall and space[3] >= wide]
            if not fitting:
                return best
            top, left, high, broad = space = min(fitting, key=lambda space: space[2] * space[3])
            free.remove(space)
            free += [(top, left + wide, tall, broad - wide), (top + tall, left, high - tall, broad)]
            places.append((top, left, rows, columns))
        best = places
        longest *= _SIZE_STEP
