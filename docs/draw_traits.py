"""Draws images/traits.svg from the default protocol. Run `python docs/draw_traits.py`."""

from collections.abc import Iterable
from pathlib import Path

from analysis.morphometry.protocol import DEFAULT_PROTOCOL, parse_protocol, shipped_protocol_text
from app.gui.mark.geometry import body_axis, trait_line

ZOOM = 7
# Where each length's dimension line runs, in the outline's units: a y along the fish, an x across it.
LANES = {"TL": 36, "BL": 31, "HL": 26, "KL": 17, "CPL": 21, "BH": 55, "TH": -6, "CPH": 92}
BLUE, RED, GREY = "#1d62b0", "#b3261e", "#566270"


def line(places: Iterable[complex], colour: str, width: float = 1.5, extra: str = "") -> str:
    points = " ".join(f"{place.real * ZOOM:.1f},{place.imag * ZOOM:.1f}" for place in places)
    return f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" {extra}/>'


def text(place: complex, words: str, colour: str) -> str:
    return f'<text x="{place.real * ZOOM:.1f}" y="{place.imag * ZOOM + 5:.1f}" fill="{colour}">{words}</text>'


def dimension(name: str, points: list[complex], across: bool) -> list[str]:
    ends = [complex(LANES[name], point.imag) if across else complex(point.real, LANES[name]) for point in points]
    tick, label = (0.7, ends[0] * 0.7 + ends[1] * 0.3 - 3) if across else (0.7j, sum(ends) / 2 - 1.6j)
    return [
        *(line(pair, BLUE, 0.6, 'stroke-dasharray="2 3"') for pair in zip(points, ends, strict=True)),
        *(line([end - tick, end + tick], BLUE) for end in ends),
        line(ends, BLUE),
        text(label, name, BLUE),
    ]


def figure() -> str:
    protocol = parse_protocol(shipped_protocol_text(), DEFAULT_PROTOCOL)
    places = {landmark.name: landmark.diagram for landmark in protocol.landmarks if landmark.diagram}
    axis = body_axis(protocol, places, {})
    assert axis
    parts = [line((complex(*place) for place in one), GREY) for one in protocol.outline]
    parts.append(line([axis.head, axis.tail], GREY, 0.8, 'stroke-dasharray="9 4"'))
    parts.append(text(70 - 1.6j, "body axis", GREY))
    for name in LANES:
        trait = protocol.trait[name]
        parts += dimension(name, [complex(*places[point]) for point in trait.points], trait.kind == "across")
    parts += [line(trait_line(protocol.trait["HC"], places, axis), BLUE, 3), text(15 - 14j, "HC = 1/HR", BLUE)]
    for number, (x, y) in enumerate(places.values(), 1):
        parts.append(f'<circle cx="{x * ZOOM:g}" cy="{y * ZOOM:g}" r="4" fill="{RED}"/>')
        parts.append(
            text(complex(x + (2 if x > 95 else -1.8), y + (2.2 if y > 0 or number == 2 else -2)), str(number), RED)
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-90 -185 990 460" width="990" height="460" '
        'font-family="sans-serif" font-size="15" text-anchor="middle">\n'
        '<rect x="-90" y="-185" width="990" height="460" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


if __name__ == "__main__":
    (Path(__file__).parent / "images" / "traits.svg").write_text(figure(), encoding="utf-8")
