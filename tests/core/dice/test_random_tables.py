"""Reading a random table from a file."""

import pytest

from tests.support.tables import said, table_with

WEATHER = "天気表\n1D3\n1:晴れ\n2:雨\\n足場が悪い | 注意\n3:霧\n"


@pytest.mark.parametrize(
    "saved",
    [
        WEATHER.encode(),
        WEATHER.replace("\n", "  \r\n\r\n").encode("utf-8-sig"),
        WEATHER.replace(":", "：").replace("1D3", "１ｄ３").encode(),
    ],
)
def test_a_table_is_read_as_people_save_it_and_outlasts_its_file(tmp_path, saved):
    (tmp_path / "t.txt").write_bytes(saved)
    table = table_with(f"table 天気 file={tmp_path / 't.txt'}")
    (tmp_path / "t.txt").unlink()
    table.run(f"amend 1 {table.store.entry(1).line}")
    assert table.run("table 天気 dice=2").result["text"] == "雨 足場が悪い | 注意"


def test_a_file_that_will_not_do_is_named(tmp_path):
    (tmp_path / "t.txt").write_bytes(WEATHER.encode("cp932"))
    assert "not UTF-8" in said(table_with(), f"table T file={tmp_path / 't.txt'}")
    assert "cannot be read" in said(table_with(), f"table T file={tmp_path / 'none.txt'}")
