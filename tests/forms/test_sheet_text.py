"""A sheet as text, in Japanese."""

import re

import pytest

from aoe_tui.forms.sheet_text import commands_from_text, sheet_text
from aoe_tui.games.registry import GAMES
from tests.support.tables import demo_table


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_is_shown_in_labels_and_reads_back_unchanged(game):
    table = demo_table(game)
    for who in table.state.everyone:
        text = sheet_text(table, who, "ja")
        assert not re.search(r"^[a-z]", text, re.MULTILINE), text
        assert commands_from_text(table, who, text) == []
