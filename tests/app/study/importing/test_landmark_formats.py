"""One made-up fish in each program's format. Its points lie at POINTS_PX on a photo 200 pixels high."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from app.study.exporting.files import export_study
from app.study.importing.files import ImportOptions, import_files
from app.study.storage.markings import ABSENT
from app.study.store import Study
from drivers.photos import decode_photo
from resources.messages import UserError
from tests.app.study.importing.test_importing import photo, text

POINTS_PX = [[10, 150], [100, 120], [190, 160]]
NAMED = dict(zip(("snout", "fin", "tail"), POINTS_PX, strict=True))
FILES = {
    "a.tps": "LM=3\n10 50\n100 80\n190 40\nID=F1.JPG\n",
    "xy.csv": "id,X1,Y1,X2,Y2,X3,Y3\nF1,10,50,100,80,190,40\n",
    "named.csv": "photo;snout_x;snout_y;fin_x;fin_y;tail_x;tail_y\nF1.JPG;10,0;50;100;80;190;40\n",
    "morphoj.txt": "F1\t10\t50\t100\t80\t190\t40\n",
    "raw.txt": "Id\t" + "\t".join(f"RawCoord{one}" for one in range(1, 7)) + "\nF1\t10\t50\t100\t80\t190\t40\n",
    "a.nts": '" a comment\n1 1L 6 0 DIM=2\nF1\n10 50\n100 80 190 40\n',
    "F1.txt": "<shapes type=list>\n\t<landmarks.pixel type=matrix rownames=TRUE nrow=3 ncol=2 >\n"
    + "".join(f"\t\t{name}\t{x}\t{y}\n" for name, (x, y) in NAMED.items())
    + "\t</landmarks.pixel>\n</shapes>\n",
    "points/F1.txt": "".join(f"{x}.00\t{y}.00\n" for x, y in POINTS_PX),
    "Results.csv": " ,Label,Area,Mean,X,Y\n" + "".join(f"{x},F1.JPG,0,9,{x},{y}\n" for x, y in POINTS_PX),
    "Results.xls": " \tLabel\tArea\tX\tY\tCirc.\tSlice\n"
    + "".join(f"1\tStack:0150-0010:F1\t0\t{x},000\t{y},000\t0,000\t2\n" for x, y in POINTS_PX)
    + "4\tMean\t0\t100\t143\t0\t2\n",
    "F1.JPG_.csv": " ,Area,Mean,X,Y,species\n" + "".join(f"1,0,9,{x},{y},carp\n" for x, y in POINTS_PX),
    "long.csv": "specimen_id,coord_id,x,y\nF1,0,10,50\nF1,2,190,40\nF1,1,100,80\n",
    "nts.txt": '" a comment\n1 1E 6 0 dim = 2\n10 50 100 80 190 40 F1\n',
    "titled.txt": "Carp, 2026\nF1;10,0;50;100;80;190;40\nMean;10;50;100;80;190;40\n",
    "both.csv": "Id,"
    + ",".join(f"{kind}Coord{one}" for kind in ("Proc", "Raw") for one in range(1, 7))
    + "\nF1,-0.7,0,0,0.1,0.7,-0.1,10,50,100,80,190,40\n",
    "dlc.csv": "scorer,,,Li,Li,Li,Li,Li,Li\nbodyparts,,,snout,snout,fin,fin,tail,tail\ncoords,,,x,y,x,y,x,y\n"
    "labeled-data,v,F1.JPG,10,150,100,120,190,160\n",
    "dlib.xml": "<?xml version='1.0' encoding='ISO-8859-1'?><dataset><images><image file='train/F1.JPG'><box>"
    "<part name='0' x='10' y='150'/><part name='10' x='190' y='160'/><part name='2' x='100' y='120'/>"
    "</box></image></images></dataset>",
    "labelme.json": json.dumps(
        {
            "shapes": [{"label": str(one), "points": [POINTS_PX[one]], "shape_type": "point"} for one in (2, 0, 1)],
            "imagePath": "F1.JPG",
        }
    ),
    "coco.json": json.dumps(
        {
            "images": [{"id": 4, "file_name": "F1.JPG"}],
            "annotations": [{"image_id": 4, "category_id": 1, "keypoints": [10, 150, 2, 100, 120, 1, 190, 160, 2]}],
            "categories": [{"id": 1, "keypoints": list(NAMED)}],
        }
    ),
}


@pytest.fixture
def study(tmp_path):
    with Study.create(tmp_path / "study") as study:
        yield study


def run(study, *paths, **options):
    return import_files(study, paths, ImportOptions(operator="whoever is at the PC", **options))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("photo_comes", ["with it", "later"])
def test_points_lie_on_the_fish(study, tmp_path, name, photo_comes):
    saved = FILES[name].replace("\n", "\r\n"), "utf-16" if photo_comes == "later" else "utf-8-sig"
    path, picture = text(tmp_path / "marks" / name, *saved), photo(tmp_path / "elsewhere" / "F1.JPG")
    for paths in [[path, picture]] if photo_comes == "with it" else [[path], [picture]]:
        run(study, *paths)
    (record,), found = study.records.last(9), study.markings.points([1])
    assert (record.id, bool(record.photo), record.operator) == ("F1", True, "")
    assert found.points_px.tolist() == [POINTS_PX] and found.marked_by[0] in (path.name, "Li")
    assert run(study, path, picture).record_keys == []


def test_a_folder_of_shape_files_is_matched_by_name(study, tmp_path):
    text(tmp_path / "Shapes" / "F1.txt", FILES["F1.txt"])
    text(tmp_path / "Shapes" / "F2.txt", FILES["F1.txt"].replace("\t\tfin\t100\t120\n", ""))
    photo(tmp_path / "Images" / "F2.jpg")
    run(study, tmp_path / "Shapes")
    assert study.markings.get(2)["fin"] == ABSENT and study.markings.get(2)["tail"].x_px == 190
    assert [bool(record.photo) for record in study.records.get_many([1, 2])] == [False, True]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.txt", "out.json", "out.tps"])
def test_an_export_comes_back(study, tmp_path, name):
    run(
        study, text(tmp_path / "a.tps", "LM=4\n10 50\n-1 -1\n100 80\n190 40\nID=SALMON 1\nSCALE=0.5\n"), scale_unit="mm"
    )
    export_study(study, tmp_path / name, landmarks=True)
    with Study.create(tmp_path / "other") as other:
        run(other, tmp_path / name)
        record, points = other.records.get(1), other.markings.points([1]).points_px[0]
    assert record.id == "SALMON 1"
    np.testing.assert_allclose((points - points[0]) * record.mm_per_px, [[0, 0], [np.nan] * 2, [45, -15], [90, 5]])


def test_a_tps_export_has_no_line_that_geomorph_takes_for_another(study, tmp_path):
    run(study, text(tmp_path / "a.tps", "LM=3\n1 5\n-1 -1\n9 8\nIMAGE=TRIPLOID/SCALES-FILM.jpg\nSCALE=2\n"))
    export_study(study, tmp_path / "out.tps")
    lines = [line for line in (tmp_path / "out.tps").read_text().splitlines() if "COMMENT=" not in line]
    assert [sum(word in line for line in lines) for word in ("LM", "ID", "SCALE", "IMAGE", "NA NA")] == [1] * 5


@pytest.mark.parametrize("count", [2, 60])
def test_many_records_are_stored_as_few_are_and_placeholders_are_unmarked(study, tmp_path, count):
    records = "".join(f"LM=3\n{one} 5\n-1 -1\n99 8\nID=f{one}\nSCALE=2\n" for one in range(1, count))
    path = text(tmp_path / "a.tps", records + "LM=3\n0 0\n0 0\n0 0\nID=none\n")
    run(study, path)
    first, last = study.records.get_many([1, count])
    assert (first.id, first.marked, first.units_per_px, last.id, last.marked) == ("f1", True, 2, "none", False)
    assert study.markings.get(1)["point_1"][:2] == (1, -5) and study.markings.get(1)["point_2"] == ABSENT
    assert run(study, path).record_keys == []
    study.require_intact()


def test_many_fish_on_one_photo_are_told_from_repeats(study, tmp_path):
    lefts = [*range(0, 4000, 100), 3501]
    run(study, text(tmp_path / "a.tps", "".join(f"LM=2\n{x} 5\n{x + 50} 8\nIMAGE=a.jpg\n" for x in lefts)))
    assert study.fish.count() == 40


@pytest.mark.parametrize("name", ["a.nts", "F1.txt", "dlib.xml", "coco.json", "labelme.json"])
def test_a_file_that_is_cut_short_is_refused(study, tmp_path, name):
    with pytest.raises(UserError, match=name):
        run(study, text(tmp_path / name, FILES[name][:-8]))


@pytest.mark.parametrize(("kind", "white"), [(np.uint16, 4095), (np.uint16, 65535), (np.float32, 1), (np.float32, 255)])
@pytest.mark.parametrize("colours", [(), (3,)])
def test_a_deep_photo_is_as_bright_as_a_plain_one(kind, white, colours):
    pixels = np.full((16, 24, *colours), 0.8 * white, kind)
    data = cv2.imencode(".tif", pixels, [cv2.IMWRITE_TIFF_COMPRESSION, 1])[1].tobytes()
    assert (decode_photo(data, "a") == 204).all() and decode_photo(data, "a", 8).shape == (2, 3, 3)


def test_a_heic_photo_has_its_size_and_colour():
    pixels = decode_photo(Path(__file__).with_name("orange.heic").read_bytes(), "a")
    np.testing.assert_allclose(pixels, np.full((32, 64, 3), (20, 100, 200)), atol=4)


@pytest.mark.parametrize(("kind", "usual", "hot"), [(np.uint16, 3276, 65535), (np.float32, 0.8, 3.5)])
def test_a_hot_pixel_does_not_darken_a_deep_photo(kind, usual, hot):
    pixels = np.full((60, 80), usual, kind)
    pixels[0, 0] = hot
    assert (decode_photo(cv2.imencode(".tif", pixels)[1].tobytes(), "a")[1:] == 204).all()


def test_a_heic_photo_with_a_garbled_item_is_called_damaged():
    data = Path(__file__).with_name("orange.heic").read_bytes()
    with pytest.raises(UserError, match="damaged"):
        decode_photo(data.replace(b"hvc1", b"h\xeac1"), "a")
