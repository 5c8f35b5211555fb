"""Importing a chat palette from a text file."""

from tests.support.tables import table_with


def test_a_palette_goes_to_the_character_whom_the_file_or_the_option_names(import_file):
    table = table_with("add 葵 kind=npc", "palette 葵 old")
    assert "--palette WHO" in import_file(table, "2d6 命中\n", "other.txt")
    assert "2 lines, in place of 1" in import_file(
        table, "\ufeff{器用}d6\r\n\r\n//器用=3\r\n", "葵.txt"
    )
    assert table.who("葵").palette == ["{器用}d6", "//器用=3"]
    import_file(table, "add 1d6", "other.txt", palette_of="葵")
    assert table.who("葵").palette == ["add 1d6"]
