"""Tables as hatcheries keep them. All are made up."""

from datetime import date, datetime

import openpyxl
import pytest

from analysis.tables.dates import AmbiguousDate, read_dates
from app.study.exporting.columns import study_table
from app.study.exporting.files import export_study
from app.study.importing.files import ImportOptions, import_files, import_into_folder
from app.study.importing.roles import Question
from app.study.storage.records import Mass
from app.study.store import Study
from tests.app.study.importing.test_importing import photo, text

TAG = "999000000000100"


@pytest.fixture
def study(tmp_path):
    with Study.create(tmp_path / "study") as study:
        yield study


@pytest.fixture
def load(study, tmp_path):
    def load(content, **options):
        """Text for a CSV file, or rows by sheet for a workbook. A second import must add nothing."""
        path = workbook(tmp_path, content) if isinstance(content, dict) else text(tmp_path / "a.csv", content)
        notes = import_files(study, [path], ImportOptions(**options)).notes
        assert import_files(study, [path], ImportOptions(**options)).record_keys == []
        return " ".join(notes)

    return load


def workbook(folder, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.merge_cells(row) if isinstance(row, str) else sheet.append(row)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def rows(study, names):
    table = study_table(study)[names.split(",")].astype(object).fillna("")
    return [",".join(f"{cell:g}" if isinstance(cell, float) else cell for cell in row) for row in table.to_numpy()]


@pytest.mark.parametrize(
    ("table", "names", "expected"),
    [
        ("Ind,Tag Code,weight (gr)\na,3E7.0000000064,2\n", "id,tag,mass_g", [f"a,{TAG},2"]),
        ("id,family,sex,tag\na,NA,.,-\nb,F1,♀,none\nc,F1,雄,\n", "family,sex,tag", [",,", "F1,female,", "F1,male,"]),
        ("id,wt\na,2\nb,3?\nc,dead\nd,0.004 kg\ne,-999\n", "mass_g,note", ["2,", ",wt: 3?", ",wt: dead", "4,", ","]),
        ("id,mass\na,2\nb,4\nMean,3\nSD,1.4\nn,2\n", "id", ["a", "b"]),
        (
            "池号,编号,体重\n1,a,2\n1,b,4\n,平均值,3\n2,c,6\n,标准差,1\n记录人：张三,,\n",
            "id,tank",
            ["a,1", "b,1", "c,2"],
        ),
        ("group,id,mass\nN,1,2\nSD,2,4\nSD,3,5\n", "group", ["N", "SD", "SD"]),
        ("编号,体重/斤,编号,体重/斤\na,1,c,3\nb,2,,\n", "id,mass_g", ["a,500", "b,1000", "c,1500"]),
        ("Tank 1,\nid,mass\na,1\nTank 2,\nid,mass\nb,2\n", "id,group", ["a,Tank 1", "b,Tank 2"]),
        ("测量日期：2026年5月1日,,\n鱼号,体长/cm,体质量/g\na,20,150\n", "taken_at,体长/cm", ["2026-05-01,20"]),
        ("id,weight,length (cm)\na,1.2,45\n", "mass_g", ["1200"]),
        ("id,gonad weight,liver (g),BW\na,1,2,30\n", "mass_g,gonad weight", ["30,1"]),
        ("id,initial weight,final weight\na,1,2\n", "mass_g,initial weight", ["2,1"]),
        (
            f"x,y,z,w (g)\n{TAG},F,2026-05-01,3\n{TAG[:-1]}1,M,2026-05-01,4\n",
            "sex,taken_at",
            ["female,2026-05-01", "male,2026-05-01"],
        ),
        ("id,family,mass\n1,F1,2\n2,F1,3\n1,F2,4\n2,F2,5\n", "id,mass_g", ["F1-1,2", "F1-2,3", "F2-1,4", "F2-2,5"]),
        ("netID,fishID,mass\n7,1,2\n7,2,3\n8,1,4\n8,2,5\n", "id", ["7-1", "7-2", "8-1", "8-2"]),
        ("id,mass\na,2\nb,4\nMin,2\nMax,4\nAvg.,3\n", "id", ["a", "b"]),
        ("family,id\nM1,a\n,b\nM2,c\n,d\n", "family", ["M1", "M1", "M2", "M2"]),
        ("Farm,North,Date,2026-05-01\n\nid,wt,FL,sex\na,90,200,M\n", "id,FL,taken_at", ["a,200,2026-05-01"]),
        ("Fish,date,mass\n" + "".join(f"1,2026-05-1{day},2\n" for day in range(9)), "id", ["1"] * 9),
        ("year,id,mass\n2025,1,2\n2026,1,3\n", "id", ["2025-1", "2026-1"]),
        ("id,week,mass\na,1,2\na,2,3\n", "id,week,mass_g", ["a,1,2", "a,2,3"]),
        ("id,year,month,day,mass\na,2026,5,1,2\n", "taken_at", ["2026-05-01"]),
        ("sex,length\nF,20\nM,30\n", "id,length", ["a-2,20", "a-3,30"]),
        (
            "id,父本,母本,孵化日期,deformity\na,S1,0,20260214,none\n",
            "sire,dam,hatch_date,deformity",
            ["S1,,2026-02-14,none"],
        ),
        ('"id" "mass"\n"1" "a" 2.5\n"2" "b" 3\n', "id,mass_g", ["a,2.5", "b,3"]),
    ],
)
def test_a_table_needs_no_mapping(study, load, table, names, expected):
    load(table)
    assert rows(study, names) == expected


@pytest.mark.parametrize("spelled", [f"{TAG}.0", "999.0000000001", '"999,000,000,000,100"', "9.99000000000100E+14"])
def test_a_tag_dressed_as_a_number(study, load, spelled):
    load(f"id,tag\na,{spelled}\n")
    assert rows(study, "tag") == [TAG]


@pytest.mark.parametrize(
    "tables",
    [
        ["id,date,weight\na,2026-05-01,100\n", "id,date,weight\na,9 Aug 2026,200\n"],
        ["id,日期,体重\na,2026/8/9,200\na,2026.5.1,100\n"],
        ["id,weight 2026-05-01,weight 2026-08-09\na,100,200\n"],
        ["id,date1,weight1,date2,weight2\na,2026-05-01,100,2026-08-09,200\n"],
        ["id,date,weight,date,weight\na,2026-05-01,100,2026-08-09,200\n"],
        [",2026-05-01,,2026-08-09,\nid,weight,length,weight,length\na,100,200,200,250\n"],
        ["id,weight (g),\n,2026-05-01,2026-08-09\na,100,200\n"],
        [{"2026-05-01": [("id", "mass"), ("a", 100)], "2026-08-09": [("id", "mass"), ("a", 200)]}],
        [
            {
                "May": [("id", "day", "mass"), ("a", date(2026, 5, 1), 100)],
                "Aug": [("id", "day", "mass"), ("a", 46243, 200)],
            }
        ],
        [f"id,tag,date,mass\n1,{TAG},2026-05-01,100\n7,{TAG},2026-08-09,200\n"],
    ],
)
def test_history_gives_growth(study, load, tables):
    for table in tables:
        load(table)
    assert sorted(rows(study, "taken_at,mass_g,growth_pct_per_day")) == ["2026-05-01,100,", "2026-08-09,200,0.693147"]
    assert study.fish.count() == 1


def test_every_sheet_is_read_or_named(study, load):
    notes = load(
        {
            "Terms": [("column", "meaning"), ("id", "clip"), ("wt", "grams")],
            "Pond A": [("family", "id", "wt"), ("M1", 1, 5), (None, 2, 6), "A2:A3"],
            "Pond B": [("id", "At tagging"), (None, "length (mm)", "weight (kg)"), (1, 300, 0.4), "A1:A2", "B1:C1"],
            "Water": [("date", "oxygen"), (date(2026, 5, 1), 8)],
            "Means": [("family", "weight"), ("M1", 5.5)],
        }
    )
    assert rows(study, "id,family,mass_g") == ["Pond A-1,M1,5", "Pond A-2,M1,6", "Pond B-1,,400"]
    assert "Terms, Water" in notes


def test_unlike_sheets_add_to_each_other(study, load):
    load({"Pedigree": [("id", "sire"), ("a", "S")], "Harvest": [("id", "weight"), ("a", 5)]})
    assert rows(study, "id,group,sire,mass_g") == ["a,,S,5"]


@pytest.mark.parametrize(
    ("table", "columns", "expected"),
    [
        ("id,date,mass\na,01/02/2026,5\n", {"date": "date_mdy"}, ["a,2026-01-02,5"]),
        ("id,weight,tl\na,16,790\n", {"weight": "mass_lb"}, ["a,,7257.48"]),
        ("a,b\nx,2\n", {"a": "id", "b": "mass_kg"}, ["x,,2000"]),
        (
            "id,date,mass\n1,2026-05-01,90\n2,2026-05-01,80\n1,2026-06-01,9\n2,2026-06-01,8\n",
            {"id": "field"},
            ["a-2,2026-05-01,90", "a-3,2026-05-01,80", "a-4,2026-06-01,9", "a-5,2026-06-01,8"],
        ),
    ],
)
def test_two_readings_are_asked_about_and_the_answer_is_remembered(study, load, table, columns, expected):
    with pytest.raises(Question, match="--column"):
        load(table)
    load(table, columns=columns)
    assert "earlier file" in load(table)
    assert rows(study, "id,taken_at,mass_g") == expected


@pytest.mark.parametrize(("sheets", "later_g"), [(("Tank 1", "Tank 2"), 150), (("North", "South"), 95)])
def test_sheets_that_each_count_from_one_give_no_growth(study, load, sheets, later_g):
    days = zip(sheets, ("2026-05-01", "2026-05-02"), (100, later_g), strict=True)
    load({name: [("id", "date", "mass"), (1, day, mass_g), (2, day, mass_g)] for name, day, mass_g in days})
    assert study.fish.count() == 4 and rows(study, "growth_pct_per_day") == [""] * 4


def test_fish_that_would_have_shrunk_since_an_earlier_file_are_asked_about(load):
    load("id,date,mass\n1,2025-11-01,500\n2,2025-11-01,600\n")
    with pytest.raises(Question, match="from 500 to 50 g"):
        load("id,date,mass\n1,2026-05-01,50\n2,2026-05-01,60\n")


def test_another_years_ids_are_asked_about(load):
    load("id,family,mass\n1,A,5\n2,B,6\n")
    with pytest.raises(Question, match="another family"):
        load("id,family,date,mass\n1,C,2026-05-01,7\n2,D,2026-05-01,8\n")


def test_a_table_again_invents_no_weight_on_a_later_record(study, load, tmp_path):
    load("id,mass\na,5\n")
    study.records.add(1, study.photos.add(photo(tmp_path / "x.jpg").read_bytes(), "x", ".jpg", (300, 200)))
    load("id,mass\na,5\n")
    assert rows(study, "mass_g") == ["5", ""]


def test_a_weight_goes_to_its_own_days_photo(study, load, tmp_path):
    for shade, day in enumerate(("may", "june")):
        import_files(study, [photo(tmp_path / day / "F1.jpg", 90 * shade)], ImportOptions())
    with pytest.raises(Question, match="several photos"):
        load("photo,mass\nF1.jpg,7\n")
    import_files(study, [text(tmp_path / "june" / "a.csv", "photo,mass\nF1.jpg,7\n")], ImportOptions())
    assert rows(study, "id,mass_g") == ["F1,", "F1-2,7"]


def test_a_dry_run_changes_nothing(study, tmp_path):
    paths, options = [photo(tmp_path / "a.jpg"), text(tmp_path / "a.csv", "id,x\nb,1\n")], ImportOptions(dry_run=True)
    assert "2 fish would be added" in import_files(study, paths, options).summary
    assert not (study.fish.count() or study.fields.all() or list(study.folder.rglob("*.jpg")))
    import_into_folder(tmp_path / "new" / "study", paths, options)
    assert not (tmp_path / "new").exists()


def test_an_export_has_real_dates_and_imports_again(study, load, tmp_path):
    load("id,hatch date,date,mass,lice\na,2026-02-14,2026-05-01 09:30,5,3\n")
    study.records.add(1, None, Mass(9, "scale"), taken_at="2026-06-01T08:00:00+08:00")
    export_study(study, tmp_path / "out.xlsx")
    row = dict(zip(*list(openpyxl.load_workbook(tmp_path / "out.xlsx")["fish"].values)[:2], strict=True))
    assert (row["hatch_date"], row["taken_at"], row["lice"]) == (datetime(2026, 2, 14), datetime(2026, 5, 1, 9, 30), 3)
    assert import_files(study, [tmp_path / "out.xlsx"], ImportOptions()).record_keys == []


def test_one_order_holds_for_a_column_of_dates():
    assert read_dates(["01/02/2026", "13/02/2026", "31/02/2026"]) == {
        "01/02/2026": "2026-02-01",
        "13/02/2026": "2026-02-13",
    }
    with pytest.raises(AmbiguousDate):
        read_dates(["01/02/2026", "03/03/2026"])
