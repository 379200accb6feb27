import cv2
import numpy as np
import pytest

from analysis.morphometry.protocol import Landmark, Protocol, Trait, parse_protocol
from analysis.morphometry.tps import read_tps
from analysis.vision.landmarks.bounds import WIDEST_BOUND, ErrorModel, errors_percent
from analysis.vision.landmarks.fitting import Found
from analysis.vision.landmarks.pictures import Pyramid
from analysis.vision.landmarks.suggester import Suggester, make_example
from analysis.vision.outline.body import BodyTracer, is_bent
from analysis.vision.outline.regions import filled
from analysis.vision.outline.rules import placed_by_rule
from analysis.vision.outline.shape import area
from drivers.photos import read_photo

ENDS = (Landmark(name="snout"), Landmark(name="tail"))
PROTOCOL = Protocol(landmarks=ENDS, traits=(Trait(name="BL", points=("snout", "tail")),))
TRUE_PX = np.array([0, 100 + 0j])


def found(error, leeway=0.2, mismatch=0.1):
    return Found(np.array([0, 100 + error + 0j]), leeway * np.array([[0, 1], [0, -1]]), np.full(2, mismatch), None)


@pytest.mark.parametrize("count", [8, 15, 60])
def test_bounds_cover_95_percent_of_new_errors(count):
    rng, covered = np.random.default_rng(0), []
    for _ in range(60):
        model = ErrorModel(PROTOCOL, [(found(error), TRUE_PX) for error in rng.normal(0, 0.4, count)])
        covered.append(np.abs(rng.normal(0, 0.4, 200)) <= model.bounds(found(0))[0])
    assert 0.92 < np.mean(covered) < 0.98


def test_bounds_are_wide_from_few_fish_and_for_a_fish_that_fits_badly():
    few, many = (ErrorModel(PROTOCOL, [(found(0.2), TRUE_PX)] * count) for count in (3, 15))
    assert few.bounds(found(0))[0] > 1 > many.bounds(found(0))[0]
    assert many.bounds(found(0, mismatch=0.3))[0] > 1
    assert many.bounds(found(0, leeway=0.8)) == pytest.approx(2 * many.bounds(found(0)), rel=0.01)
    assert errors_percent(PROTOCOL, found(-2).points_px, TRUE_PX) == pytest.approx([2])


def test_each_trait_keeps_its_own_error_although_they_borrow_from_each_other():
    names, sds = "abcdef", np.array([0.2, 0.2, 0.3, 0.4, 1.2])
    protocol = Protocol(
        landmarks=tuple(Landmark(name=name) for name in names),
        traits=tuple(Trait(name=f"to_{name}", points=("a", name)) for name in names[1:]),
    )
    true_px, leeways = np.array([0, 100, 80, 60, 40, 20], complex), np.array([0, 0.1, 0.15, 0.1, 0.25, 0.5])
    rng, covered = np.random.default_rng(0), []

    def fish():
        return Found(true_px + np.append(0, rng.normal(0, sds)), np.array([leeways, -leeways]), np.ones(6), None)

    for _ in range(60):
        model = ErrorModel(protocol, [(fish(), true_px) for _ in range(15)])
        covered.append(np.abs(rng.normal(0, sds, (100, 5))) <= model.bounds(fish()))
    assert np.mean(covered, axis=(0, 1)).min() > 0.9 and np.mean(covered) < 0.98


def test_a_point_that_no_checked_fish_has_leaves_only_its_own_trait_unbounded():
    landmarks = (*ENDS, Landmark(name="fin"))
    protocol = Protocol(landmarks=landmarks, traits=(*PROTOCOL.traits, Trait(name="F", points=("snout", "fin"))))
    fish = Found(np.array([0, 100.2, 50 + 0j]), np.array([[0, 0.2, 0.2]]), np.ones(3), None)
    length, fin = ErrorModel(protocol, [(fish, np.append(TRUE_PX, np.nan))] * 15).bounds(fish)
    assert length < 1 and fin == WIDEST_BOUND


def test_a_farm_fish_passes_until_a_glove_hides_its_tail_base(shared_data):
    folder = shared_data / "fish" / "tambaqui"
    photos = [(read_photo(folder / one.image), one.points) for one in read_tps(folder / "landmarks.tps")[1:17]]
    *marked, (pixels, points_px) = [(pixels, points * (1, -1) + (0, len(pixels))) for pixels, points in photos]
    protocol = parse_protocol((folder / "protocol.toml").read_text(), "")
    suggester = Suggester([make_example(*one) for one in marked], protocol)
    gloved = cv2.circle(pixels.copy(), points_px[4].astype(int).tolist(), 40, (200, 130, 60), -1)
    clear, hidden = suggester.suggest(pixels), suggester.suggest(gloved)
    assert clear.largest_bound < 1 and not clear.outline.doubtful
    assert hidden.bounds["BL"] > 3 and hidden.outline.doubtful


def test_rules_find_the_deepest_place_on_a_body_without_its_fin():
    along = np.linspace(0, 1, 200)
    half = 0.04 * np.sqrt(along) + 0.13 * np.sin(np.pi * along**0.75) ** 1.5
    body = np.concatenate([along - 1j * half, (along + 1j * half)[::-1]]) * 600 + (100 + 300j)
    polygon = np.column_stack([body.real, body.imag])
    pixels = np.full((600, 800, 3), 220, np.uint8)
    cv2.fillPoly(pixels, [np.array([(380, 230), (440, 130), (500, 260)])], (90, 90, 120))
    cv2.fillPoly(pixels, [polygon.round().astype(np.int32)], (60, 70, 60))
    ruled = (Landmark(name="top", rule="greatest_depth"), Landmark(name="under", rule="outline", level_with="top"))
    protocol = Protocol(landmarks=ENDS + ruled, axis=("snout", "tail"))
    points_px = np.array([100 + 300j, 700 + 300j, body[70], body[-66]])
    outline = BodyTracer(protocol).trace(Pyramid(pixels), points_px)
    assert not outline.doubtful and not is_bent(outline.polygon_px)
    assert area(outline.polygon_px) == pytest.approx(area(polygon), rel=0.03)
    top, under = placed_by_rule(protocol, outline, points_px)[2:]
    assert abs(top - body[half.argmax()]) < 10 and abs(under.real - top.real) < 1
    assert BodyTracer(protocol).trace(Pyramid(np.full_like(pixels, 220)), points_px).doubtful


def test_straight_farm_fish_are_outlined_without_fins_or_shadow_and_are_not_bent(shared_data):
    folder = shared_data / "fish" / "tambaqui"
    photos = [(read_photo(folder / one.image), one) for one in read_tps(folder / "landmarks.tps")[:12]]
    marked = [(Pyramid(pixels), one.points @ [1, -1j] + 1j * len(pixels)) for pixels, one in photos]
    tracer = BodyTracer(parse_protocol((folder / "protocol.toml").read_text(), ""), marked[:8])
    for (_, one), fish in zip(photos[8:], marked[8:], strict=True):
        mask = read_photo(folder.with_name("tambaqui-masks") / one.image.replace("jpg", "png"))[..., 0] > 0
        outline = tracer.trace(*fish)
        traced = filled(outline.polygon_px.round(), mask.shape) > 0
        assert (traced & mask).sum() / (traced | mask).sum() > 0.94 and outline.bend_deg < 20
