"""What a character's sheet shows of their values."""

import pytest

from aoe_tui.i18n.translator import Translator
from tests.support.tables import said, table_with


@pytest.mark.parametrize(
    ("attack", "band"),
    [
        (-1, "anyone else"),
        (0, "anyone else"),
        (2, "boulder"),
        (3, "tank"),
        (30, "trench"),
        (31, "Moon"),
    ],
)
def test_the_sheet_says_what_a_value_compares_to(attack, band):
    table = table_with(f"add Rin orders=ESP,AI,DI attack={attack}")
    translator = Translator(table.game)
    values_panel = table.game.panels.sheet(table, table.who("Rin"))[0]
    power_row = next(row for row in values_panel.rows if translator(row.cells[0]) == "Power")
    assert band in translator(power_row.note)


def test_the_sheet_shows_how_power_and_protection_add_up():
    table = table_with(
        "add Rin orders=ESP,AI,DI attack=6 defence=3",
        "item Rin Knife category=melee value=2 equipped",
        "item Rin Coat category=armour value=1 equipped",
    )
    assert "6 attack +1 unarmed +2 Knife = 9" in said(table, "show Rin")
    assert "3 defence +1 Coat = 4" in said(table, "show Rin")
