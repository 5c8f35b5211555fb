"""Whose view a player's `watch` has, as ids and names change."""

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.players.view import build_players_view
from aoe_tui.session.table import Table
from data.campaigns.following import Follower


@pytest.mark.parametrize(
    ("lines", "member"),
    [
        (["set Rin name=Rina"], "Rina"),
        (["set Rin name=Rina", "add Rin kind=ally"], "Rina"),
        (["amend 1 drop"], "Rin"),
        (["remove Rin", "add Rin kind=ally"], "Rin"),
        (["amend 2 drop"], None),
        (["undo 2", "add Aoi kind=ally"], None),
    ],
)
def test_a_view_follows_its_pc_and_never_becomes_anothers(home, lines, member):
    with home.open_shared(home.create("Saga", GAMES["aoe"])) as campaign:
        table = Table(campaign)
        for name in ("Mei", "Rin", "Jun"):
            table.run(f"add {name} kind=ally")
        follower = Follower(lambda: home.read("Saga"), "Rin")
        for line in lines:
            table.run(line)
    assert (build_players_view(follower.projection()).member or None) == member
