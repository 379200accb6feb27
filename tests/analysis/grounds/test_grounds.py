import json
from datetime import date

import numpy as np
import pytest

from analysis.datasets.source import table_source
from analysis.grounds.cells import unbroken_longitudes
from analysis.grounds.columns import Columns
from analysis.grounds.factors import ranks
from analysis.grounds.forecast import extension_network, forecast, recent_rows
from analysis.grounds.maps import map_figure
from analysis.grounds.records import Request, monthly_thirds, read_records
from analysis.tables.table import read_table
from resources.messages import UserError


@pytest.fixture
def catches():
    """Simulated: warm water is rich, on a grid across the date line."""
    random = np.random.default_rng(0)
    grid = np.meshgrid([2013, 2014, 2015], [1, 2], [-20, -15, -10], [170, 175, -180, -175, -170], indexing="ij")
    year, month, lat, lon = (axis.ravel() for axis in grid)
    sst, hooks = random.uniform(20, 30, len(year)).round(2), random.integers(1000, 90_000, len(year))
    catch = (hooks * (sst - 19) * month / 1000).round()
    return {"Year": year, "Month": month, "Lat": lat, "Lon": lon, "Hooks": hooks, "Catch": catch, "SST": sst}


@pytest.fixture
def save(tmp_path):
    def write(columns):
        rows = [columns, *zip(*columns.values(), strict=True)]
        path = tmp_path / "catch.csv"
        path.write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
        return path

    return write


@pytest.fixture
def read(save):
    return lambda table, **request: read_records(table_source(read_table(save(table))), Request(**request))


@pytest.fixture(autouse=True)
def small_network(monkeypatch):
    monkeypatch.setattr("analysis.grounds.forecast.HIDDEN_UNITS", 8)


def test_thirds_are_cut_within_each_month_and_ties_stay_together():
    rates = np.array([3, 1, 2, 10, 30, 20, np.nan, 0, 0, 0, 0, 5, 6, 1, 2])
    periods = np.repeat([1, 2, 3, 4], [3, 4, 6, 2])
    assert monthly_thirds(rates, periods).tolist() == [2, 0, 1, 0, 2, 1, -1, 0, 0, 0, 0, 2, 2, -1, -1]


@pytest.mark.parametrize(
    ("east", "expected"), [([170, -175], [170, 185]), ([350, 5], [-10, 5]), ([200, 230], [-160, -130])]
)
def test_longitudes_run_on_across_either_seam(east, expected):
    assert unbroken_longitudes(np.array(east), np.array(east)).tolist() == expected


def test_other_spellings_give_the_same_records(catches, read):
    clean = read(catches)
    assert clean.rates.max() == pytest.approx(22, abs=0.5)
    chinese = {
        "日期": [f"{year}年{month}月" for year, month in zip(catches["Year"], catches["Month"], strict=True)],
        "纬度": [f"{-lat}°S" for lat in catches["Lat"]],
        "经度": [f"{abs(lon)}{'E' if lon > 0 else 'W'}" for lon in catches["Lon"]],
        "钩数(千钩)": catches["Hooks"] / 1000,
        "渔获尾数": catches["Catch"],
        "海表温度": catches["SST"],
    }
    named_months = catches | {"Month": np.array(["", "Jan", "February"])[catches["Month"]], "Lon": catches["Lon"] % 360}
    for table in chinese, named_months, {name: cells[::-1] for name, cells in catches.items()}:
        records = read(table)
        assert np.array_equal(records.values, clean.values)
        assert np.array_equal(records.classes, clean.classes)
        assert records.rates == pytest.approx(clean.rates)


@pytest.mark.parametrize(
    "spelling", ["{0:%Y%m%d}", "{0:%Y/%m/%d %H:%M}", "{0:%d.%m.%Y}", "{0:%m/%d/%Y}", "{0:%d %b %Y}", "{0:%m-%Y}", "{1}"]
)
def test_dates_in_any_clear_spelling(catches, read, spelling):
    clean = read(catches)
    days = list(map(date, catches.pop("Year"), catches.pop("Month"), np.arange(90) % 28 + 1))
    records = read(catches | {"Date": [spelling.format(day, (day - date(1899, 12, 30)).days) for day in days]})
    assert np.array_equal([records.years, records.months], [clean.years, clean.months])


def test_a_date_that_reads_two_ways_is_refused(catches, read):
    with pytest.raises(UserError, match="line 2: 01/02/2015 could start with the day or the month"):
        read(catches | {"Date": ["01/02/2015"] * 90}, columns=Columns(date="Date"))


def test_takes_any_environment_and_no_fishing_record(catches, read):
    random = np.random.default_rng(1)
    extra = {
        "upwelling": random.random(90),
        "CPUE": random.random(90),
        "YFT_C": random.random(90),
        "x1": np.log(catches["Catch"] / catches["Hooks"]),
        "x2": catches["Hooks"] * random.uniform(0.5, 2, 90),
        "serial": np.arange(90),
        "ssh": [""] * 90,
    }
    records = read(catches | extra)
    assert records.factors == ["Lat", "Lon", "SST", "upwelling"]
    assert list(records.columns_left_out) == list(extra)[1:]
    assert read(catches | extra, factors=("X1",)).factors == ["Lat", "Lon", "x1"]


def test_says_which_rows_it_left_out(catches, read):
    catches["Hooks"][0], catches["SST"][1], catches["Month"][2], catches["Catch"][3:5] = 0, -999, 13, (-1, 0)
    records = read(catches, test_year=2015)
    assert {reason.split()[0]: lines for reason, lines in records.rows_left_out.items()} == {
        "zero": [2],
        "SST": [3],
        "Month": [4],
        "Catch": [5],
    }
    assert len(records.lines) == 86


def test_nothing_of_the_test_year_or_later_reaches_training(catches, read):
    late = catches["Year"] >= 2014
    changed = catches | {
        "Catch": np.where(late, catches["Catch"][::-1] * 9, catches["Catch"]),
        "SST": catches["SST"] + 40 * late,
        "Lon": np.where(late, 20, catches["Lon"]),
    }
    one, other = (read(table, test_year=2014) for table in (catches, changed))
    assert np.array_equal(one.values[~one.tested], other.values[~other.tested])
    assert np.array_equal(one.classes[~one.tested], other.classes[~other.tested])
    assert len(one.rows_left_out["after the test year"]) == 30
    networks = [forecast(records, particles=5, rounds=3).network for records in (one, other)]
    assert np.array_equal(networks[0].intervals_, networks[1].intervals_)


def test_unknown_and_rival_columns_are_asked_for(catches, read):
    catch = catches.pop("Catch")
    with pytest.raises(UserError, match="Name it with --catch"):
        read(catches | {"atun": catch})
    with pytest.raises(UserError, match=r"ALB_N, YFT_N\. Choose one with --catch"):
        read(catches | {"ALB_N": catch, "YFT_N": catch})
    assert read(catches | {"atun": catch}, columns=Columns(catch="ATUN")).columns.catch == "atun"
    decoys = {"Set No": catches["Hooks"], "hooks per basket": catches["Hooks"]}
    assert read(catches | decoys | {"Catch (kg)": catch}).columns.catch == "Catch (kg)"
    assert read(catches | {"cpue": catch / catches["Hooks"]}).factors == ["Lat", "Lon", "SST"]


def test_a_year_counts_half_as_much_as_one_two_years_later():
    assert np.bincount(recent_rows(np.array([2010, 2012, 2014]))) == pytest.approx(np.array([1, 2, 4]) / 7e-4, abs=1)


def test_a_ranking_has_ties_and_a_shared_last_place():
    assert ranks(("SST", "latitude=chl"), ["y", "x", "sst", "chl", "ssh"]) == [2, 3, 1, 2, 3]


def test_the_map_tells_classes_by_shape_and_spans_the_date_line(catches, read):
    result = forecast(read({name: cells.repeat(2) for name, cells in catches.items()}), particles=10, rounds=10)
    january, _ = map_figure(result).axes
    assert january.get_xlim() == (165, 195)
    assert january.xaxis.get_major_formatter()(185, 0) == "175°W"
    predicted = result.predicted["extension"][:30:2]
    drawn = [sum(len(line.get_xdata()) for line in january.lines if line.get_marker() == shape) for shape in "vo^"]
    assert drawn == np.bincount(predicted, minlength=3).tolist()


def test_the_command_scores_four_methods_and_writes_a_map(catches, save, fishstation, tmp_path):
    arguments = "grounds", save(catches), "--particles", 20, "--rounds", 20, "--ranking", "sst"
    result = json.loads(fishstation(*arguments, "--json", "--map", tmp_path / "map.svg").out)
    assert list(result["methods"]) == ["extension", "ica-bayes", "network", "boosting"]
    assert result["methods"]["extension"]["accuracy"] > 0.6
    assert np.sum(result["methods"]["boosting"]["confusion"], axis=1).tolist() == [10, 10, 10]
    assert result["weights"] == pytest.approx({"Lat": 1 / 11, "Lon": 1 / 11, "SST": 9 / 11})
    assert "180°" in (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert "catch = Catch, effort = Hooks" in fishstation(*arguments).out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--test-year", 2020], "no row of 2020"),
        (["--test-year", 2013], "from before 2013"),
        (["--factors", "hooks"], "records catch or effort"),
        (["--ranking", "wind"], "is no factor"),
        (["--catch", "SST", "--effort", "SST"], "used twice"),
        (["--date", "SST"], "no row has a year and month"),
        (["--map", "map.txt"], ".png or .svg"),
    ],
)
def test_the_command_names_the_cause(catches, save, fishstation, options, cause):
    result = fishstation("grounds", save(catches), *options)
    assert result.code == 2
    assert cause in result.err


def test_albacore_is_read_without_its_catch_columns_and_beats_chance(shared_data):
    records = read_records(table_source(read_table(shared_data / "tables" / "albacore.csv")), Request())
    assert records.factors == ["lat", "lon", "sst_clim_c"]
    assert (records.test_year, records.tested.sum(), records.per_1000_hooks) == (2015, 632, True)
    assert records.rates.mean() == pytest.approx(11.816, abs=0.001)
    network = extension_network(None, 0, 40, 40)
    network.fit(records.values[~records.tested], records.classes[~records.tested])
    assert network.score(records.values[records.tested], records.classes[records.tested]) > 0.5
