"""The rows of the roster's list, without a terminal."""

import pytest

from aoe_tui.core.model.state import Encounter
from aoe_tui.i18n.translator import Translator
from screens.gm.roster_rows import list_cells, list_widths
from tests.support.tables import table_with


@pytest.mark.parametrize(
    ("name", "played", "window_width", "shown"),
    [
        ("Ambush in the old sewers", False, 80, ["Ambush in the old sewers"]),
        ("地下水路の待ち伏せ", False, 80, ["地下水路の待ち伏せ"]),
        ("Ambush in the old sewers 12", False, 80, ["Ambush in the old sew~12"]),
        ("Ambush in the old sewers", True, 80, ["Ambush in the~rs", "played"]),
        ("Ambush in the old sewers", True, 120, ["Ambush in the old sewers", "played"]),
    ],
)
def test_an_encounters_name_is_cut_only_if_it_does_not_fit(name, played, window_width, shown):
    encounter = Encounter(name, played=played)
    cells = list_cells(Translator(), encounter, *list_widths([encounter], window_width))
    assert [cell.plain for cell in cells] == shown


@pytest.mark.parametrize(("language", "shown"), [("en", " 0/24 down"), ("ja", "戦闘不能")])
def test_why_someone_is_out_of_play_is_never_cut(language, shown):
    table = table_with("add Kai hp=24", "damage Kai 24", game="verse")
    cells = list_cells(Translator(table.game, language), table.who("Kai"), *list_widths([], 80))
    assert cells[1].plain == shown
