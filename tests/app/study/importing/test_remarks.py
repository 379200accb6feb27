"""What people write around their numbers: keys, footnotes, comments, legends and slips. All are made up."""

import numpy as np
import openpyxl
import pytest
from openpyxl.comments import Comment

from analysis.morphometry.coordinate_tables import repeats_in
from analysis.morphometry.landmark_files import read_landmarks
from analysis.tables.numbers import read_numbers
from analysis.tables.table import NoTable, read_tables
from app.study.importing.files import ImportOptions, import_files
from app.study.importing.roles import Question
from tests.app.study.importing.test_importing import text
from tests.app.study.importing.test_workbooks import TAG, load, rows, study, workbook

__all__ = ["load", "study"]

# 1.2 g at 45 mm has the build of 1.2 kg at 45 cm.
UNCLEAR = [["id", "wt", "length"], ["a", 1.2, 45], ["b", 1.4, 47]]
FISH = np.array([[10, 50], [100, 20], [200, 40], [205, 60], [100, 80], [30, 55]], float)


@pytest.mark.parametrize(
    ("sheets", "mass_g"),
    [
        ({"README": [["Column", "Meaning", "Unit"], ["wt", "Round weight", "kg"], ["length", "Fork", "cm"]]}, "1200"),
        ({"Sheet2": [["data", "wt", "kg"], ["data", "length", "cm"], ["data", "id", "name"]]}, "1200"),
        ({"说明": [["1. 体重单位为克，体长单位为毫米。"]]}, "1.2"),
        ({"Notes": [["Weights are in kg, and feed weight in g."], ["Density 20 g/m3"]]}, "1200"),
        ({"Info": [["Species", "trout"], ["Weight unit", "g"]]}, "1.2"),
        ({"data": [*UNCLEAR, [], ["注：体重单位为kg"]]}, "1200"),
        ({"data": [["# wt: kg; length: cm"], *UNCLEAR]}, "1200"),
        ({"README": [["Total tank weight is in kg"], ["Fish were weighed to the nearest 0.1 g"]]}, "1.2"),
        ({"README": [["old", "wt", "g"], ["data", "wt", "kg"]], "old": [["empty"]]}, "1200"),
        ({"Units": [["wt", "as weighed"], ["length", "cm"]]}, "1200"),
    ],
)
def test_the_file_answers_the_question_of_the_unit(study, load, sheets, mass_g):
    load({"data": UNCLEAR} | sheets)
    assert rows(study, "mass_g")[0] == mass_g


@pytest.mark.parametrize(
    "remarks",
    [
        [["Feed weight is in kg."]],
        [["Bucket weight is in kg."]],
        [["wt", "G. Smith weighed them"]],
        [["Weights in g or kg"]],
        [["Fish weight and density in kg/m3"]],
        [["wt", "kg"], ["length", "mm"]],
    ],
)
def test_a_remark_that_does_not_fit_answers_nothing(load, remarks):
    with pytest.raises(Question, match="mass_g=wt"):
        load({"data": UNCLEAR, "README": remarks})


def test_a_key_explains_a_header_also_for_one_chosen_sheet(study, load):
    key = [["Name", "Meaning", "Unit"], ["An", "Animal ID"], ["HW", "Harvest weight", "kg"]]
    load({"Variables": key, "data": [["An", "HW"], [101, 0.52]]}, sheets=["data"])
    assert rows(study, "id,mass_g") == ["101,520"]


@pytest.mark.parametrize("in_format", [False, True])
def test_comments_and_number_formats_are_read(study, tmp_path, in_format):
    book = openpyxl.load_workbook(path := workbook(tmp_path, {"data": UNCLEAR}))
    book.active["B3"].comment = Comment("not tared", "Li")
    if in_format:
        book.active["B2"].number_format = book.active["B3"].number_format = '0.0" kg"'
    else:
        book.active["B1"].comment = Comment("in kg", "Li")
    book.save(path)
    import_files(study, [path], ImportOptions())
    assert rows(study, "mass_g,note") == ["1200,", "1400,wt: not tared"]


def test_formulas_with_no_result_are_named(load):
    assert "no saved result" in load({"data": [["id", "gross", "weight (g)"], ["a", 600, "=B2-500"]]})


def test_a_pivot_table_holds_no_fish_but_a_count_of_lice_may(study, load):
    pivot = [["Row Labels", "Average of weight"], ["F1", 105], ["F2", 210]]
    load({"Pivot": pivot, "data": [["id", "weight (g)", "Count of lice"], ["a1", 100, 2]]})
    assert rows(study, "id") == ["a1"]


def test_a_sheet_of_notes_on_single_fish_is_read(study, load):
    load({"data": [["id", "wt (g)"], ["1A", 10]], "Notes": [["id", "note"], ["1A", "scar"]]})
    assert rows(study, "mass_g,note") == ["10,scar"]


def test_a_sheet_whose_values_are_headers_elsewhere_is_no_key(study, load):
    load({"data": [["id", "diet"], *[[f"a{one}", "fed"] for one in range(4)]], "means": [["fed", "not"], [1, 2]]})
    assert study.fish.count() == 4


@pytest.mark.parametrize(
    ("table", "names", "expected"),
    [
        ("序号,体重/g\n1,150\n2,170\n平均值,160\n变异系数/%,8.8\n偏度,0.1\n", "id", ["1", "2"]),
        ("no,wt (g)\n1,30\n2,32\n\nMeasured by JS on 12 May 2024,\n", "id", ["1", "2"]),
        ("id,wt (g),,Legend\na,30,,red = dead\nb,31,,\nc,32,,\n", "id,mass_g", ["a,30", "b,31", "c,32"]),
        (
            "No,wt (g)\nControl,\n1,20\n2,22\nFed,\n1,30\nscale set to zero again here,\n2,31\n",
            "id,group",
            ["Control-1,Control", "Control-2,Control", "Fed-1,Fed", "Fed-2,Fed"],
        ),
        ("no,wt (g)\n1,20\nescaped,\n2,21\n", "id,group", ["1,", "2,"]),
        (
            "id,wt (g)\n2024-05-12,\na1,20\nWeighed on 2024-06-12,\na1,31\n",
            "group,taken_at",
            [",2024-05-12", ",2024-06-12"],
        ),
        ("id,Notes:,sex\na1,thin,M\na2,,F\n", "id,sex", ["a1,male", "a2,female"]),
        ("id,性别(1雄2雌)\na,1\nb,2\n", "sex", ["male", "female"]),
        ('id,"Sex (F=0, M=1)"\na,1\nb,0\n', "sex", ["male", "female"]),
        ("id,wt (g)\nC1,10\nC2,12\nx̄,11\ns,1.4\n", "id", ["C1", "C2"]),
        ("编号,体重(g)\n1,100\n2,110\n共2尾,210\n", "id", ["1", "2"]),
        ("name,wt (g)\nNemo,100\nDory,\nBob,120\n", "id", ["Nemo", "Dory", "Bob"]),
        ("id,wt (g)\na1,20\nPage 2,\nid,wt (g)\na2,21\n", "group", ["", ""]),
        ("id,wt (g)\nTank 1,\na1,20\nTank 2,\na2,21\n", "tank", ["Tank 1", "Tank 2"]),
        ("Form,,Date:,2024-05-12\n#,Wieght (g),Lenght (cm),Notes\n1,100,20,x\n2,,,\n3,,,\n", "id,mass_g", ["1,100"]),
        ("Fish,Body,Body\n,kg,cm\nID,weight,length\na,1.2,45\nb,1.4,47\n", "id,mass_g", ["a,1200", "b,1400"]),
        ("编号,池号,日期\n1,3,2024/5/12\n2,同上,〃\n", "tank,taken_at", ["3,2024-05-12"] * 2),
        ("編號,體重(公克),備註\nＡ０１,２５。５,缺鰭\n", "id,mass_g,note", ["A01,25.5,缺鰭"]),
        ("No,Boy (cm),Ağırlık (g)\n1,20,100\n2,21,110\n3,22,125\n", "mass_g", ["100", "110", "125"]),
        ("No,Boy (cm),Karaciğer (g)\n1,20,1\n2,21,1.1\n3,22,1.3\n", "mass_g", [""] * 3),
        ("id,Weight (kg) whole,Length_cm_fork\na,1.25,50\n", "mass_g,condition_K_FL", ["1250,1"]),
        ("id,weight before (g),weight after (g)\na,100,150\n", "mass_g", ["150"]),
        ('id,weight (g)\na,"1,250"\nb,980\n', "mass_g", ["1250", "980"]),
        ("id,weight (g)\na,9999\nb,120\n", "mass_g,note", [",weight (g): 9999", "120,"]),
        ("id,weight (g)\na,999\nb,820\n", "mass_g", ["999", "820"]),
        ("2024年草鱼,\n编号,日期\nA1,5月12日\nA2,6月2日\n", "taken_at", ["2024-05-12", "2024-06-02"]),
        ("2024年草鱼,\n编号,日期\nA1,12月12日\nA2,1月2日\n", "taken_at", ["", ""]),
        ("编号,日期\na,240512\n", "taken_at", ["2024-05-12"]),
        ("PIT,wt (g)\n3E70000000064,20\nno tag,21\nno tag,22\n", "tag,mass_g", [f"{TAG},20", ",21", ",22"]),
        ("id,date\nf01,2024-05-01\nF01,2024-06-01\n", "id", ["f01", "f01"]),
        ("id,date\na1,2024-05-01\nA1,2024-05-01\n", "id", ["a1", "A1"]),
        ("雌鱼,,,雄鱼,\n编号,体重(g),,编号,体重(g)\n1,300,,1,250\n", "id,mass_g", ["female-1,300", "male-1,250"]),
        ("id,site,length (mm)\na1,N,30\na2,N,31\na3,N,32\n,S,34\n", "length (mm)", ["30", "31", "32", "34"]),
        (
            "Form > ID - Amostra;Form > ID - Indivíduo;Form > Sexo\n9;16;Macho (M)\n9;17;\n",
            "id,sex",
            ["16,male", "17,"],
        ),
        ("LabFishEc,gape\n1851,4.6\n1853,3.5\n1854,3.3\n", "id", ["1851", "1853", "1854"]),
        ("id,X1,Y1,X2,Y2,X3,Y3\n,px,px,px,px,px,px\na,1,2,30,4,15,60\n", "id", ["a"]),
    ],
)
def test_what_people_write_is_understood(study, load, table, names, expected):
    load(table)
    assert rows(study, names) == expected


def test_hundredths_of_a_gram_are_not_taken_for_eels(load):
    with pytest.raises(Question, match="as thin as eels"):
        load("id,weight,length\na,150,48\nb,95,41\n")


def test_a_first_fish_is_not_taken_for_the_header(load):
    with pytest.raises(NoTable, match="Add a header row"):
        load("A001,100.5,20.1\nA002,110.2,21.0\n")


def test_a_workbook_read_whole_gives_what_its_preview_gives(tmp_path):
    cells = [["id", "a", "b", "c"], [" x", 1.5, 2, True], [], ["y", None, "dead", 1e-5], [7, 999000000000102, 3, None]]
    path = workbook(tmp_path, {"data": cells})
    (whole,), (preview,) = (read_tables(path, most_rows=most)[0] for most in (None, 100))
    assert whole.lines.tolist() == preview.lines.tolist() == [2, 4, 5]
    assert whole.columns["a"].tolist() == ["1.5", "", "999000000000102"]
    for header in preview.columns:
        assert whole.columns[header].tolist() == preview.columns[header].tolist()
        np.testing.assert_array_equal(read_numbers(whole, header).values, read_numbers(preview, header).values)


def test_imagej_points_of_two_fish_below_a_row_of_units(tmp_path):
    other = FISH * [-1.2, 1.25] + 400
    lines = "".join(f"{row},{x},{y}\n" for row, (x, y) in enumerate([*FISH, *other], 1))
    first, second = read_landmarks(text(tmp_path / "tank.csv", f" ,X,Y\n,mm,mm\n{lines}"))
    assert (first.id, second.id, second.unit) == ("tank-1", "tank-2", "mm")
    np.testing.assert_allclose(second.points, other)


def test_the_halves_of_an_outline_or_of_a_fish_are_not_two_fish():
    turns = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    assert repeats_in(np.column_stack([3 * np.cos(turns), np.sin(turns)])) == 1
    assert repeats_in(np.concatenate([FISH, FISH[[0, 3, 1, 5, 2, 4]] + 300])) == 1


@pytest.mark.parametrize("caught", [(45013, 45015), (20230328, 20230330)])
def test_a_second_date_that_is_written_as_a_number_is_kept_as_a_date(study, load, caught):
    fish = [[f"F{place}", "2023-04-01", day, 45013 + place] for place, day in enumerate(caught)]
    load({"data": [["id", "date measured", "capture date", "eggs"], *fish]})
    assert [*study.fields.values("capture date").values()] == ["2023-03-28", "2023-03-30"]
    assert [*study.fields.values("eggs").values()] == [45013, 45014]
