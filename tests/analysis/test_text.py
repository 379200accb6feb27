import pytest

from analysis.text import read_text

CHINESE = ["id,group\n1,甲\n2,乙\n", "编号,组别\n001,对照\n", "id,group\n" + "1,a\n" * 900 + "2,家系\n" + "1,a\n" * 900]
WESTERN = ["id,group,note\nA1,Müller,5 °C\n", "id;site\n1;Ciénaga\n2;Bahía\n"]


@pytest.mark.parametrize(
    ("texts", "encoding"),
    [
        *(([*CHINESE, *WESTERN, "LM=1\n10 9\nIMAGE=鱼.jpg\n"], name) for name in ("utf-8", "utf-8-sig", "utf-16")),
        (CHINESE, "gbk"),
        (WESTERN, "cp1252"),
    ],
)
def test_a_few_letters_among_numbers_are_read_rightly(tmp_path, texts, encoding):
    for text in texts:
        (tmp_path / "file").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "file", 10**6) == text
