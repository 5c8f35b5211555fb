"""What the players see of ties, and of the sums that only the GM may know."""

import pytest

from aoe_tui.core.verbs.session import sheet_rows
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import export_log
from aoe_tui.players.state import state_for
from aoe_tui.players.viewer import TABLE, Numbering
from aoe_tui.session.masks import active_masks
from tests.support.tables import said, table_with

CAST = ("add Rin orders=ESP,AI,DI release=900", "add Pedlar kind=npc")
BOND = "romance Rin Pedlar total=200 def-total=200"


def ties_for_players(table):
    """Return the wording of Rin's row of ties as the players get it, or None if she has none."""
    stored = table.state.saved()
    view = state_for(TABLE, table.game, stored, active_masks(stored), Numbering())
    translator = Translator(table.game)
    rows = {translator(cells[0]): cells[1:] for cells in sheet_rows(view, view.who("Rin"))}
    return translator(rows["Ties"][0]) if "Ties" in rows else None


@pytest.mark.parametrize(
    ("lines", "ties"),
    [
        ([BOND, "set Pedlar name=Osric"], "bond with Osric"),
        ([BOND, "set Pedlar name=Osric", "remove Osric"], "bond with Osric"),
        ([BOND, "secret set Pedlar name=Lich"], "bond with Pedlar"),
        ([BOND, "secret set Pedlar name=Lich", "remove Lich"], "bond with Pedlar"),
        ([BOND, "set Pedlar known-as=Stranger", "remove Pedlar"], "bond with Stranger"),
        ([BOND, "set Pedlar hidden"], None),
        ([BOND, "set Pedlar hidden", "remove Pedlar"], None),
        (["secret add Mole kind=ally", "set Rin obeys=Mole", "remove Mole"], None),
        (
            ["secret set Pedlar name=Lich", BOND.replace("Pedlar", "Lich"), "remove Lich"],
            "bond with Pedlar",
        ),
        (
            [
                BOND,
                "set Pedlar known-as=Stranger kind=enemy state=dead",
                "session next force",
                "scene",
            ],
            "bond with Stranger",
        ),
    ],
)
def test_players_know_a_partner_by_the_name_that_they_were_given(lines, ties):
    assert ties_for_players(table_with(*CAST, *lines)) == ties


def test_a_namesake_of_someone_removed_is_another_partner():
    table = table_with(*CAST, BOND, "remove Pedlar", "add Pedlar kind=npc", BOND)
    assert table.run("show Rin").result["bonds"] == ["Pedlar"]
    table.run("set Pedlar name=Osric")
    assert table.run("show Rin").result["bonds"] == ["Pedlar", "Osric"]


def test_players_get_neither_the_target_nor_that_it_was_a_tie():
    table = table_with("add Rin orders=ESP,AI,DI release=900", "add Queen kind=boss")
    assert "85 E" in said(table, "romance Rin Queen total=7")
    assert "A tie" in said(table, "romance Queen Rin vs=9 total=9")
    log = export_log(table, "", "text", "all", players=True)
    assert "courts" in log
    assert [word for word in ("85", "120", "unknown", "A tie") if word in log] == []
