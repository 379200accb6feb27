"""Sheets laid out for people, other languages, and units that nobody wrote down. All are made up."""

from datetime import date

import numpy as np
import pytest

from analysis.tables.table import read_tables
from app.study.importing.files import ImportOptions, preview_tables
from app.study.importing.roles import Question, Role, without_flags
from tests.app.study.importing.test_importing import text
from tests.app.study.importing.test_workbooks import TAG, load, rows, study, workbook

__all__ = ["load", "study"]


@pytest.mark.parametrize(
    ("table", "names", "expected"),
    [
        (
            "Nº;Data;Viveiro;CT (cm);PT;Sexo\n1;13/05/2025;V1;25,3;310,5;Fêmea\nMédia;;;25,3;310,5;\n",
            "id,taken_at,tank,mass_g,sex",
            ["1,2025-05-13,V1,310.5,female"],
        ),
        (
            "Ejemplar,Fecha,Peso (g),Sexo\n1,13-ene-2025,31,H\n2,13 de abril de 2025,35,M\n",
            "id,taken_at,sex",
            ["1,2025-01-13,female", "2,2025-04-13,male"],
        ),
        ("Fisk nr;Kar;Sløyd vekt (g);Rundvekt (g)\n1;K1;1 050;1 210\nSnitt;;1 050;1 210\n", "id,mass_g", ["1,1210"]),
        ("N° poisson;Poids (g);Père;Mère\n1;100,5;P1;M1\nÉcart-type;14;;\n", "mass_g,sire,dam", ["100.5,P1,M1"]),
        ("亲鱼（体重单位：kg）,,\n鱼号,体重,性别\n1,3.2,雌\n", "mass_g", ["3200"]),
        ("网箱号：3,记录人：王,\n鱼号,体重/g,性别\n1,30,雌\n", "tank,operator", ["3,王"]),
        ("id,weight (lb),weight (oz)\na,2,4\nb,0,8\n", "mass_g,note", ["1020.58,", "226.796,"]),
        ("id,count,weight (g)\na,5,20\nb,1,4\n", "mass_g,note", [",weight (g): 20", "4,"]),
        ("id,family,weight (g)\na,Salmonidae,20\n", "family,family (imported)", [",Salmonidae"]),
        ("id,6月龄体重,12月龄体重\na,50,250\n", "mass_g,6月龄体重", ["250,50"]),
        ("id,stocking date,weight (g)\na,2025-05-01,50\n", "taken_at", [""]),
        (
            "id,BW_tag,BW_harvest,TagDate,HarvestDate\na,12,450,2024-05-01,2024-12-01\n",
            "taken_at,mass_g",
            ["2024-05-01,12", "2024-12-01,450"],
        ),
        ("id,date\na,18/03/18\nb,22/03/18\nc,30/03/18\n", "taken_at", ["2018-03-18", "2018-03-22", "2018-03-30"]),
        ("id,hatch date,date\na,25/01/2025,06/03/2025\n", "taken_at", ["2025-03-06"]),
        ("weight (g)\n100\n120\n110\n131\n115.25\n", "mass_g", ["100", "120", "110", "131"]),
        ("weight (g)\n100\n120\n110\n110\n", "mass_g", ["100", "120", "110", "110"]),
        ("id,weight (g),FL\na,100,200\nb,90,190\n\nWater,,\nDate,Temp,DO\n2025-05-01,18,7\n", "id", ["a", "b"]),
        ("id,weight (g),,Summary,\na,100,,Mean,110\nb,120,,,\n", "id,mass_g", ["a,100", "b,120"]),
        (
            "Tank 1,\nDate: 2025-05-12,\nid,wt (g)\na,10\n\nTank 2,\nDate: 2025-05-13,\nid,wt (g)\nb,20\n",
            "id,group,taken_at",
            ["a,Tank 1,2025-05-12", "b,Tank 2,2025-05-13"],
        ),
        ("Weights (g),\nTank 1,Tank 2\n100,120\n101,\n", "group,mass_g", ["Tank 1,100", "Tank 1,101", "Tank 2,120"]),
        (
            "Fish,1,2,3\nWeight (g),100,110,120\nSex,M,F,F\n",
            "id,mass_g,sex",
            ["1,100,male", "2,110,female", "3,120,female"],
        ),
        ("id,trait,value,unit\na,weight,1.2,kg\na,length,45,cm\n", "id,mass_g,length (cm)", ["a,1200,45"]),
        ("池号,体重/g\n1,10\n,11\n2,12\n,13\n1,14\n,15\n", "tank", ["1", "1", "2", "2", "1", "1"]),
        (
            "group,replicate,fish,wt (g)\nA,1,1,10\nA,2,1,11\nB,1,1,12\nB,2,1,13\n",
            "id",
            ["A-1-1", "A-2-1", "B-1-1", "B-2-1"],
        ),
        ("id,tag,FL\nS1,501,400\nS1,502,400\nS2,503,410\n", "id,tag,note", ["S1,501,tag: 502", "S2,503,"]),
        ("id,tag,date\nS1,501,2025-05-01\nS2,501,2025-09-01\n", "id", ["S1", "S2"]),
        ('"","weight"\n"1",30\n"2",40\n', "mass_g", ["30", "40"]),
        ("id,weight,SL,fork length\na,160,20,25\n", "condition_K,condition_K_FL", ["2,1.024"]),
    ],
)
def test_a_layout_needs_no_mapping(study, load, table, names, expected):
    load(table)
    assert rows(study, names) == expected


def test_sheets_named_after_days(study, load):
    days = (("5月1日", 100), ("8月9日", 200))
    load({name: [("2026年生长记录",), ("编号", "体重/g", "性别"), ("a", mass_g, "雌")] for name, mass_g in days})
    assert rows(study, "id,taken_at,growth_pct_per_day") == ["a,2026-05-01,", "a,2026-08-09,0.693147"]


def test_sheets_named_after_occasions_hold_the_same_fish(study, load):
    load({name: [("id", "mass (g)"), ("a", mass_g)] for name, mass_g in (("Day 0", 100), ("Day 30", 200))})
    assert rows(study, "id,sheet,mass_g") == ["a,Day 0,100", "a,Day 30,200"]


def test_a_length_in_another_unit_gets_another_column(study, load):
    load("id,weight (g),length\na,100,20\n")
    load("id,weight (g),length\nb,100,200\n")
    assert rows(study, "length,length (mm),condition_K_L") == ["20,,1.25", ",200,1.25"]


@pytest.mark.parametrize(
    ("table", "unit", "mass_g"),
    [
        ("id,length,weight\na,45,1.2\n", "kg", "1200"),
        ("id,weight\na,1.2\nb,2.5\nc,3.1\n", "kg", "1200"),
        ("id,length,weight\na,23.555,339.5\n", "mg", "0.3395"),
        ("id,length,weight\na,37,16\n", "lb", "7257.48"),
    ],
)
def test_a_unit_that_only_the_user_knows(study, load, tmp_path, table, unit, mass_g):
    with pytest.raises(Question, match="names no unit") as asked:
        load(table)
    assert without_flags(str(asked.value)).endswith("Choose its unit.")
    (reading,) = preview_tables(study, [text(tmp_path / "a.csv", table)], ImportOptions())
    assert reading.roles["weight"] == Role("mass")  # the window must still show the column, to take the answer
    load(table, columns={"weight": f"mass_{unit}"})
    assert rows(study, "mass_g")[0] == mass_g


@pytest.mark.parametrize(("same", "fish"), [(True, 60), (False, 120)])
def test_the_masses_show_whether_running_numbers_are_the_same_fish(study, load, same, fish):
    first, second = np.random.default_rng(1).normal(100, 8, (2, 60))
    days = {"2026-05-01": first, "2026-06-01": 1.5 * first + second / 9 if same else 1.5 * second}
    lines = [f"{one},{day},{mass:.1f}\n" for day, masses in days.items() for one, mass in enumerate(masses, 1)]
    load("fish,date,weight (g)\n" + "".join(lines))
    assert study.fish.count() == fish


def test_the_top_of_a_long_workbook_keeps_its_merged_cells(tmp_path):
    fish = [("F1" if not one else None, int(TAG) + one, date(2026, 5, 1)) for one in range(50)]
    (table,), _ = read_tables(workbook(tmp_path, {"a": [("family", "tag", "day"), *fish, "A2:A51"]}), most_rows=5)
    assert table.columns["family"].tolist() == ["F1"] * 4 and table.columns["tag"][0] == TAG
