import pytest

from analysis.tables.table import TABLE_SUFFIXES
from app.study.analysing import require_outputs
from resources.messages import UserError


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_a_report_never_replaces_a_table_of_any_readable_kind(tmp_path, suffix):
    (table := tmp_path / f"fish{suffix}").touch()
    with pytest.raises(UserError, match="would replace"):
        require_outputs([table], [], tables=False)
