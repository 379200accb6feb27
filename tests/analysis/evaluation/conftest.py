import numpy as np
import pytest

from analysis.datasets.source import table_source
from analysis.evaluation import folds
from analysis.tables.table import Table


@pytest.fixture(autouse=True)
def few_repeats(monkeypatch):
    monkeypatch.setattr(folds, "MOST_REPEATS", 2)


@pytest.fixture(scope="session")
def source_of():
    def make(values, **others):
        columns = {f"x{place}": column for place, column in enumerate(values.T)} | others
        texts = {name: np.array(list(map(str, cells)), np.dtypes.StringDType()) for name, cells in columns.items()}
        return table_source(Table("made up", texts, np.arange(len(values)) + 2, []))

    return make
