"""Rough landmarks before any fish has been marked: the protocol's diagram, stretched over the outline."""

import numpy as np

from analysis.morphometry.protocol import Protocol
from analysis.vision.outline.diagram import Diagram, read_diagram
from analysis.vision.outline.eye import Eye, find_eye, grey_along
from analysis.vision.outline.regions import Image, reduced
from analysis.vision.outline.shape import Floats, Places, Profile, profile

SNAPPED_CONFIDENCE = 0.3  # on the outline or the eye
STRETCHED_CONFIDENCE = 0.1
_LOOK_SIZE_PX = 1024
_CLEAR_EYE = 0.15
_TOUCHING = 0.012  # of the length, as are the places below
_FIN_SEARCH = 0.12


def first_guess(pixels: Image, polygon: Floats, protocol: Protocol) -> tuple[Floats, Floats] | None:
    """Points (landmark, 2) in pixels and their confidences; None for a protocol without a diagram."""
    drawn = [complex(*landmark.diagram) for landmark in protocol.landmarks if landmark.diagram is not None]
    diagram = read_diagram(protocol.outline)
    if diagram is None or len(drawn) < len(protocol.landmarks):
        return None
    small = reduced(pixels, _LOOK_SIZE_PX)
    scale = small.shape[1] / pixels.shape[1]
    corners = (polygon + 0.5) * scale - 0.5
    fish, eye, sureness = facing(small, corners)
    rim = fish.from_photo(corners @ np.array([1, 1j]))
    places, snapped = _stretched(diagram.whole.from_photo(np.array(drawn)), diagram, fish, rim, eye)
    points = fish.to_photo(places)
    points_px = (np.column_stack([points.real, points.imag]) + 0.5) / scale - 0.5
    confidence = np.where(snapped, SNAPPED_CONFIDENCE, STRETCHED_CONFIDENCE) * sureness
    return np.clip(points_px, 0, np.array(pixels.shape[1::-1]) - 1), confidence


def facing(pixels: Image, polygon: Floats) -> tuple[Profile, Eye, float]:
    """The profile that starts at the snout and has the back on its low side, its eye, and how sure that is (0 to 1)."""
    one_way = profile(polygon)
    ways = one_way, profile(polygon, -one_way.axis)
    eyes = [find_eye(pixels, way) for way in ways]
    head_votes = _head_votes(ways[0], eyes[0]) - _head_votes(ways[1], eyes[1])
    fish, eye = (ways[0], eyes[0]) if head_votes >= 0 else (ways[1], eyes[1])
    back_votes = _back_votes(pixels, fish, eye)
    if back_votes < 0:
        fish, eye = fish.mirrored(), Eye(eye.place.conjugate(), eye.clarity)
    return fish, eye, float(np.interp(min(abs(head_votes), abs(back_votes)), [0, 1], [0.3, 1]))


def _head_votes(fish: Profile, eye: Eye) -> float:
    """High if the front has an eye, and the rear narrows to a stalk and then widens again."""
    rear = fish.depth[fish.along > 0.7] + 1e-6
    flare = (np.maximum.accumulate(rear[::-1])[::-1] - rear).max() / fish.depth.max()
    return float(8 * eye.clarity - 2 * np.log(rear[: len(rear) * 3 // 5].mean()) + 15 * min(flare, 0.2))


def _back_votes(pixels: Image, fish: Profile, eye: Eye) -> float:
    """Above 0 if the back is on the low side: it is darker than the belly, and the eye is nearer to it."""
    trunk = (fish.along > 0.15) & (fish.along < 0.7)
    shares = np.linspace(0.1, 0.38, 6)[:, None] * fish.depth[trunk]
    low_side, high_side = (
        grey_along(pixels, fish, fish.along[trunk] + 1j * (fish.middle[trunk] + side * shares)).mean() + 10
        for side in (-1, 1)
    )
    low, high = fish.edges_at(eye.place.real)
    eye_height = ((low + high) / 2 - eye.place.imag) / (high - low + 1e-6)
    return float(4 * np.log(high_side / low_side) + 8 * eye_height * min(1, eye.clarity / (2 * _CLEAR_EYE)) ** 3)


def _stretched(drawn: Places, diagram: Diagram, fish: Profile, rim: Places, eye: Eye) -> tuple[Places, list[bool]]:
    """Each place of the diagram on the fish, and whether something in the photo holds it there."""
    knots = [0, _waist(diagram.whole), 1], [0, _waist(fish), 1]
    body = _body(diagram, fish, np.interp(fish.along, knots[1], knots[0]))
    places, snapped = [], []
    for place in drawn:
        along = float(np.interp(place.real, *knots))
        drawn_low, drawn_high = diagram.body.edges_at(place.real)
        if diagram.eye is not None and eye.clarity > _CLEAR_EYE and abs(place - diagram.eye) < 1.3 * diagram.eye_radius:
            moved, held = eye.place + place - diagram.eye, True
        elif not _TOUCHING < place.real < 1 - _TOUCHING and abs(place.imag - (drawn_low + drawn_high) / 2) < _TOUCHING:
            moved, held = _end(rim, along), True
        elif not drawn_low - _TOUCHING < place.imag < drawn_high + _TOUCHING:
            moved, held = _fin_tip(fish, body, along, on_back=place.imag < drawn_low), False
        else:
            low, high = body.edges_at(along)
            across = float(np.interp(place.imag, [drawn_low, drawn_high], [low, high]))
            moved, held = complex(along, across), min(abs(across - edge) for edge in fish.edges_at(along)) < 0.002
        places.append(moved)
        snapped.append(held)
    return np.array(places), snapped


def _end(rim: Places, along: float) -> complex:
    """The snout or the tail's tip, which on a forked tail is that of the longer lobe."""
    off = np.abs(rim.real - round(along))
    tip = rim[off.argmin()]
    return complex(rim[(off < off.min() + 0.003) & (np.abs(rim - tip) < 0.04)].mean())


def _waist(fish: Profile) -> float:
    """The middle of the tail stalk's narrowest stretch."""
    rear = (fish.along > 0.65) & (fish.along < 0.9)
    return float(np.average(fish.along[rear], weights=(fish.depth[rear] + 1e-6) ** -12))


def _body(diagram: Diagram, fish: Profile, drawn_along: Floats) -> Profile:
    """The fish less its fins, which may be spread or folded: the drawn body, fitted where the diagram has no fins."""
    low, high = diagram.body.edges_at(drawn_along)
    outer_low, outer_high = diagram.whole.edges_at(drawn_along)
    bare = (outer_high - outer_low) - (high - low) < 0.004
    bare[[0, -1]] = True
    scale = np.interp(fish.along, fish.along[bare], (fish.depth / (high - low + 1e-6))[bare])
    offset = fish.middle - scale * (low + high) / 2
    middle = np.polyval(np.polyfit(fish.along, offset, 3, w=np.where(bare, 1, 0.1)), fish.along)
    low, high = (
        np.where(bare, outer, np.clip(middle + scale * edge, fish.low, fish.high))
        for edge, outer in ((low, fish.low), (high, fish.high))
    )
    return Profile(fish.origin, fish.axis, low, high, fish.is_mirrored)


def _fin_tip(fish: Profile, body: Profile, along: float, on_back: bool) -> complex:
    """The point of the outline near `along` that stands farthest from the midline."""
    edge = fish.low if on_back else fish.high
    reach = np.where(np.abs(fish.along - along) < _FIN_SEARCH, np.abs(edge - body.middle), -1)
    return complex(fish.along[reach.argmax()], edge[reach.argmax()])
