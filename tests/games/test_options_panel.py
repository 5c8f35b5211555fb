"""The panel that lists what someone can do on their turn."""

import pytest

from aoe_tui.i18n.translator import Translator
from tests.support.tables import table_with


@pytest.mark.parametrize("game", ["aoe", "psychic", "verse", "noisyblue"])
def test_a_skill_that_is_only_text_has_no_empty_brackets(game):
    table = table_with(
        "add Kai kind=ally",
        "skill Kai Scan text=Looks",
        "skill Kai Calm passive text=Breathes",
        game=game,
    )
    rows = table.game.panels.options(table, table.who("Kai"))
    text = " ".join(Translator(table.game)(cell) for row in rows for cell in row.cells)
    assert "Scan" in text
    assert "()" not in text
