import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.morphometry.tps import TpsRecord, format_tps, parse_tps, read_tps
from resources.messages import UserError

CLEAN = "LM=3\n1.5 2\n-1 -1\n-1 4.25\nIMAGE=C:\\鱼\\a b.jpg\nID=007\nSCALE=0.5\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \r\n\r\n").replace("=", " = "),
        CLEAN.replace("LM", "lm").replace("ID", "Id").replace("1.5 2", "1.5\t2"),
        CLEAN.replace(".5", ",5").replace(".25", ",25"),
        CLEAN.replace("1.5 2", "1.5,2").replace("-1 4", "-1, 4").replace("-1 -1", "NA NA"),
        "Lake survey\n" + CLEAN.replace("IMAGE", "CURVES=1\nPOINTS=1\n7 8\nVARIABLES=a=1\nIMAGE") + "\x1a",
    ],
)
def test_dialects_read_alike(text):
    (record,) = parse_tps(text, "a.tps")
    np.testing.assert_array_equal(record.points, [[1.5, 2], [np.nan, np.nan], [-1, 4.25]])
    assert (record.id, record.image, record.scale) == ("007", "C:\\鱼\\a b.jpg", 0.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "LM=2\n1 2\n", "line 8: 2 points are announced, but 1 follow"),
        ("LM=2\n1 2\n\n3 x\n", "line 4: '3 x'"),
        ("LM=2\n1 2 3\n4\n", "line 2"),
        ("LM=1\n1 inf\n", "line 2"),
        ("LM=999999999999\n", "count of points"),
        ("LM3=1\n1 2 3\n", "three dimensions"),
        ("LM=1\n1 2\nSCALE=0\n", "line 3: SCALE=0"),
        (CLEAN + "1 2\n", "line 8: coordinates stand outside"),
        ("1 2\n" + CLEAN, "must begin with LM="),
        ("id,group\n", "no TPS file"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(UserError, match=message):
        parse_tps(text, "a.tps")


@pytest.mark.parametrize(("comment", "unit"), [("unit: mm; x", "mm"), ("Scale in CM", "cm"), ("a 12 cm fish", "")])
def test_the_unit_comes_from_the_comment(comment, unit):
    assert TpsRecord(np.empty((0, 2)), comment=comment).unit == unit


@given(st.lists(st.tuples(st.integers(0, 10**9), st.integers(0, 10**9)), min_size=1, max_size=5))
def test_what_is_written_is_read(pairs):
    points = np.array(pairs) / 10**5
    (record,) = parse_tps(format_tps(TpsRecord(points, "a\nLM=1")), "a.tps")
    assert np.array_equal(record.points, points)


def test_real_curves_are_read(shared_data):
    records = read_tps(shared_data / "landmarks" / "curves-only.TPS")
    assert len(records) == 382
    assert {(len(record.points), len(record.curves)) for record in records} == {(0, 2)}
