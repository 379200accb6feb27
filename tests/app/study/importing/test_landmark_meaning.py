"""What a landmark file does not say outright: which point is which, whose it is, and how it lies on the photo."""

import json

import cv2
import numpy as np
import pytest
from PIL import Image

from analysis.morphometry.landmark_files import is_landmark_file
from app.study.exporting.files import export_study
from app.study.store import Study
from drivers.photos import read_photo
from resources.messages import UserError
from tests.app.study.importing.test_importing import photo, text
from tests.app.study.importing.test_landmark_formats import FILES, POINTS_PX, run

NAN = [np.nan] * 2
_ANGLES = np.arange(12) * np.pi / 6
OUTLINE_PX = np.round(np.column_stack([170 + 120 * np.cos(_ANGLES), 90 + 45 * np.sin(_ANGLES)]))


@pytest.fixture
def study(tmp_path):
    with Study.create(tmp_path / "study") as study:
        yield study


def stored(study):
    keys = study.records.keys()
    return [record.id for record in study.records.get_many(keys)], study.markings.points(keys).points_px


def fish_photo(path, orientation=1):
    """400 x 300 as stored, with a dark fish inside OUTLINE_PX."""
    pixels = cv2.fillPoly(np.full((300, 400, 3), 220, np.uint8), [OUTLINE_PX.astype(np.int32)], (40, 40, 40))
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(pixels).save(path, exif=exif)
    return path


def pairs(points):
    return "".join(f"{x:g}\t{y:g}\n" for x, y in points)


def xy_table(points):
    header = ",".join(f"X{one},Y{one}" for one in range(1, len(points) + 1))
    return f"photo,{header}\nF1.jpg,{','.join(map(str, np.ravel(points)))}\n"


def labelme(shapes, **more):
    listed = [
        {"label": label, "points": points, "shape_type": "rectangle" if points[1:] else "point", "group_id": group}
        for label, points, group in shapes
    ]
    return json.dumps({"shapes": listed, "imagePath": "F1.jpg", **more})


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize(("name", "written"), [("F1.txt", pairs), ("xy.csv", xy_table)])
@pytest.mark.parametrize("photo_comes", ["with it", "before", "after"])
def test_the_photo_shows_which_way_y_counts(study, tmp_path, name, written, y_up, photo_comes):
    path = text(tmp_path / "a" / "b" / name, written(OUTLINE_PX * (1, -1) + (0, 300) if y_up else OUTLINE_PX))
    picture = fish_photo(tmp_path / "F1.jpg")
    for paths in {"with it": [], "before": [[picture], [path]], "after": [[path]]}[photo_comes]:
        run(study, *paths)
    run(study, path, picture)
    np.testing.assert_allclose(stored(study)[1], [OUTLINE_PX])
    assert run(study, path, picture).record_keys == []


@pytest.mark.parametrize("orientation", [3, 6, 8])
@pytest.mark.parametrize("name", ["F1.txt", "a.tps"])
def test_points_marked_on_a_photo_as_stored_turn_with_it(study, tmp_path, name, orientation):
    upright = read_photo(fish_photo(tmp_path / "F1.jpg", orientation))
    tps = f"LM=12\n{pairs(OUTLINE_PX * (1, -1) + (0, 300))}IMAGE=F1.jpg\n"
    run(study, text(tmp_path / name, tps if name == "a.tps" else pairs(OUTLINE_PX)))
    points_px = stored(study)[1][0]
    dark_px = np.argwhere(upright[..., 0] < 130)[:, ::-1]
    np.testing.assert_allclose([points_px.min(0), points_px.max(0)], [dark_px.min(0), dark_px.max(0)], atol=1)


def test_points_follow_a_smaller_copy_of_the_photo_but_not_a_cropped_one(study, tmp_path):
    fish_photo(tmp_path / "F1.jpg")
    shapes = [(str(number), [point], None) for number, point in enumerate((2 * OUTLINE_PX).tolist())]
    with pytest.raises(UserError, match="800 x 500"):
        run(study, text(tmp_path / "F1.json", labelme(shapes, imageWidth=800, imageHeight=500)))
    run(study, text(tmp_path / "F1.json", labelme(shapes, imageWidth=800, imageHeight=600)))
    np.testing.assert_allclose(stored(study)[1], [OUTLINE_PX])


@pytest.mark.parametrize("area", ["0.000", "0"])
def test_imagejs_calibrated_points_are_not_taken_for_pixels(study, tmp_path, area):
    fish_photo(tmp_path / "F1.jpg")
    rows = "".join(f"1,F1.jpg,{area},{x / 20},{y / 20}\n" for x, y in OUTLINE_PX)
    run(study, text(tmp_path / "Results.csv", " ,Label,Area,X,Y\n" + rows), mm_per_px=0.3, scale_unit="cm")
    record = study.records.get(1)
    assert (record.id, record.photo, record.mm_per_px) == ("F1", "", 10)


def test_a_point_that_no_fish_has_does_not_move_the_later_ones(study, tmp_path):
    shapes = [(label, [point], None) for label, point in zip(("4", "1", "2"), POINTS_PX, strict=True)]
    run(study, text(tmp_path / "F1.json", labelme(shapes)))
    np.testing.assert_array_equal(stored(study)[1], [[POINTS_PX[1], POINTS_PX[2], NAN, POINTS_PX[0]]])


def test_programs_that_count_from_0_and_from_1_agree(study, tmp_path):
    run(
        study,
        text(tmp_path / "a.xml", FILES["dlib.xml"].replace("F1", "F2")),
        text(tmp_path / "b.csv", FILES["xy.csv"]),
    )
    assert stored(study)[1][..., 0].tolist() == [[10, 100, 190]] * 2


def test_names_match_in_any_spelling_and_never_by_a_contrary_order(study, tmp_path):
    other = FILES["F1.txt"].replace("snout", "Snout.")
    run(study, text(tmp_path / "F1.txt", FILES["F1.txt"]), text(tmp_path / "F2.txt", other))
    assert stored(study)[1].tolist() == [POINTS_PX] * 2
    with pytest.raises(UserError, match="has the landmarks"):
        run(study, text(tmp_path / "F3.txt", FILES["F1.txt"].replace("tail", "eye").replace("snout", "tail")))


def test_another_scheme_with_as_many_points_as_the_default_gets_its_own(study, tmp_path):
    count = len(study.protocol.index)
    run(study, text(tmp_path / "F1.txt", pairs(np.random.default_rng(0).integers(5, 900, (count, 2)))))
    assert list(study.protocol.index) == [f"point_{number + 1}" for number in range(count)]


@pytest.mark.parametrize("by", ["box", "group"])
def test_labelmes_fish_are_told_apart(study, tmp_path, by):
    points = [("snout", 10, 20), ("snout", 12, 120), ("tail", 190, 125), ("tail", 180, 25)]
    shapes = [(label, [[x, y]], y // 100 if by == "group" else None) for label, x, y in points]
    boxes = [("fish", [[12, top], [200, top + 50]], None) for top in (0, 100) if by == "box"]
    run(study, text(tmp_path / "F1.json", labelme(shapes + boxes)))
    ids, points_px = stored(study)
    assert ids == ["F1-1", "F1-2"] and points_px[..., 1].tolist() == [[20, 25], [120, 125]]


def test_deeplabcuts_animals_stay_apart_and_unseen_points_are_missing(study, tmp_path):
    columns = [(one, part) for one in "abc" for part in ("snout", "fin", "tail")] + [("single", "corner")]
    heads = {
        "scorer": ["DLC"] * 30,
        "individuals": np.repeat([one for one, _ in columns], 3),
        "bodyparts": np.repeat([part for _, part in columns], 3),
        "coords": ["x", "y", "likelihood"] * 10,
        "F1.jpg": [10, 50, 0.9, 3, 4, 0.1, 190, 40, 1, 12, 52, 0.9, 99, 60, 1, 188, 42, 1, *[-1] * 9, 5, 5, 1],
    }
    run(study, text(tmp_path / "a.csv", "".join(f"{name},{','.join(map(str, row))}\n" for name, row in heads.items())))
    ids, points_px = stored(study)
    assert ids == ["F1-a", "F1-b"] and study.markings.points([1, 2]).accepted.all()
    np.testing.assert_array_equal(points_px, [[[10, 50], NAN, [190, 40]], [[12, 52], [99, 60], [188, 42]]])


def test_a_models_coco_points_are_not_a_persons(study, tmp_path):
    run(
        study, text(tmp_path / "a.json", FILES["coco.json"].replace("150, 2", "150, 0.9").replace("120, 1", "120, 0.2"))
    )
    np.testing.assert_array_equal(stored(study)[1], [[POINTS_PX[0], NAN, POINTS_PX[2]]])
    assert study.markings.points([1]).accepted.all()


def test_a_second_file_finds_every_fish_of_a_photo(study, tmp_path):
    photo(tmp_path / "a.jpg")
    for shift in (0, 1):
        records = "".join(f"LM=2\n{10 + shift} {y}\n90 {y}\nIMAGE=a.jpg\n" for y in (20, 90, 160))
        run(study, text(tmp_path / f"{shift}.tps", records))
    assert study.fish.count() == 3


def test_frames_of_one_name_are_found_by_their_whole_path(study, tmp_path):
    photo(tmp_path / "labeled-data" / "v" / "F1.JPG")
    text(tmp_path / "labeled-data" / "w" / "F1.JPG", "not this one")
    run(study, text(tmp_path / "labeled-data" / "w" / "a.csv", FILES["dlc.csv"]))
    assert study.records.get(1).photo


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "table",
    [
        "编号" + ",体长" * 12 + "\nF1" + ",9,3" * 6,
        "id," + ",".join(f"{month}.{day}" for month in (5, 6, 7) for day in (1, 8, 15, 22)) + "\nF1" + ",9,3" * 6,
        " ,Label,Area,X,Y,Length\n1,F1.jpg,211,100,80,210.5",
    ],
)
def test_tables_of_traits_are_not_taken_for_landmarks(tmp_path, table, encoding):
    assert not is_landmark_file(text(tmp_path / "a.csv", table + "\n", encoding))


def test_a_morphoj_export_has_no_separator_in_a_label(study, tmp_path):
    run(study, text(tmp_path / "a.tps", "LM=3\n1 5\n4 7\n9 8\nID=A,1;b\n"))
    export_study(study, tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text().splitlines()[1].split("\t")[0] == "A_1_b"
