"""Importing a file of command lines."""

import pytest

from tests.support.tables import demo_table


@pytest.mark.parametrize(
    "line", ["table Loot file=/no/such/file", "set Rin hp=1", "set A,party hp=1", "end"]
)
def test_a_lines_file_changes_only_those_whom_it_adds(import_file, line):
    table = demo_table()
    head = table.store.head
    assert "Line 3: " in import_file(table, f"# Foes\nadd A kind=npc\n{line}\n")
    assert table.store.head == head


def test_a_foe_who_is_imported_during_a_fight_is_said_to_join_it(import_file):
    assert (
        import_file(demo_table(), "add Imp kind=enemy hp=4")
        == "Imp: enemy, HP 4/4, joins the fight"
    )
