"""Reading a random table from a file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.dice.table_text import join_rows, split_rows
from aoe_tui.core.verbs.tables import save_table_command, table_text
from tests.support.tables import said, table_with

WEATHER = "天気表\n1D3\n1:晴れ\n2:雨\\n足場が悪い | 注意\n3:霧\n"


@pytest.mark.parametrize(
    "saved",
    [
        WEATHER.encode(),
        WEATHER.replace("\n", "  \r\n\r\n").encode("utf-8-sig"),
        WEATHER.replace(":", "：").replace("1D3", "１ｄ３").encode(),
        f"/roll-table\n{WEATHER}".encode(),
        WEATHER.replace("天気表\n1D3", "1d3:天気表").encode(),
        WEATHER.replace("天気表\n1D3", "１Ｄ３： 天気表").encode(),
    ],
)
def test_a_table_is_read_as_people_save_it_and_outlasts_its_file(tmp_path, saved):
    (tmp_path / "t.txt").write_bytes(saved)
    table = table_with(f"table 天気 file={tmp_path / 't.txt'}")
    (tmp_path / "t.txt").unlink()
    table.run(f"amend 1 {table.store.entry(1).line}")
    assert table.run("table 天気 dice=2").result["text"] == "雨 足場が悪い | 注意"
    assert table.state.library.table("天気").title == "天気表"


def test_a_file_that_will_not_do_is_named(tmp_path):
    (tmp_path / "t.txt").write_bytes(WEATHER.encode("cp932"))
    assert "not UTF-8" in said(table_with(), f"table T file={tmp_path / 't.txt'}")
    assert "cannot be read" in said(table_with(), f"table T file={tmp_path / 'none.txt'}")


def saved(text):
    """Return a table at which this text was saved as `T`, as the editor saves it."""
    table = table_with()
    table.run(table.format_command(save_table_command("T", text)))
    return table


def refusal_of_file(tmp_path, text):
    (tmp_path / "t.txt").write_text(text, encoding="utf-8")
    return said(table_with(), f"table T file={tmp_path / 't.txt'}")


@pytest.mark.parametrize(
    "text", ["攻撃｜1d6ダメージ", "a｜2:b", "a|2:b", "C:\\", "a\\|2:b", "a\\｜", "a|", ""]
)
def test_a_row_keeps_its_text(text):
    table = saved(f"Loot\n1D2\n1:{text}\n2:なし")
    assert table.run("table T dice=1").result["text"] == text
    assert table.run("table T dice=2").result["text"] == "なし"
    assert table_text(table.state.library.table("T")) == f"Loot\n1D2\n1:{text}\n2:なし\n"


@given(st.lists(st.text("|｜\\1:a ", max_size=6), min_size=1, max_size=4))
def test_rows_that_are_joined_split_back(texts):
    rows = [f"{number}:{text}".strip() for number, text in enumerate(texts, 1)]
    assert split_rows(join_rows(rows)) == rows


def test_a_typed_bar_parts_rows_only_before_a_rows_number():
    table = table_with("table T roll=1d2 rows=1:攻撃｜1d6ダメージ｜２：なし")
    assert table.state.library.table("T").rows == "1:攻撃｜1d6ダメージ\n2:なし"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("T\n1D100\n01-95:a\n96-00:b", "1-95:a\n96-100:b"),
        ("T\nD100\n００：b\n01–99:a", "100:b\n1-99:a"),
        ("T\n1D10\n1-9:a\n0:b", "1-9:a\n10:b"),
        ("T\n3D3334\n3-10002:a", "3-10002:a"),
        ("1d6:A title\n1D2\n1-2:a", "1-2:a"),
    ],
)
def test_results_are_read_as_books_print_them(text, rows):
    assert saved(text).state.library.table("T").rows == rows


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("T\nコーヒー\n1:a", '"コーヒー" is not dice'),
        ("T\nStreet Weather\n1:a", '"Street Weather" is not dice'),
        ("T\n1D2\n\n1:a\nand more\n2:b", 'Line 5: "and more" is not a row'),
        ("T\n1D6\n0:a\n1-5:b", '"0:a" has a result that 1D6 cannot give'),
        ("T\n1D100\n00:a\n1-100:b", "100 has two rows"),
        ("T\n2D5001\n2-10002:a", "at most 10000 results"),
        ("1D2\n1:a\n2:b", "its title on one line"),
        ("/roll-table\n", "its title on one line"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(tmp_path, text, reason):
    assert reason in refusal_of_file(tmp_path, text)


def test_the_largest_table_can_be_edited_and_replayed():
    rows = "\n".join(f"{number}:Thing number {number}" for number in range(1, 10_001))
    command = save_table_command("T", f"Things\n1D10000\n{rows}")
    table = table_with("note before")
    table.run(table.format_command(command.with_values(secret=True)))
    table.run("amend 1 note changed")
    assert table.run("table T dice=10000").result["text"] == "Thing number 10000"
