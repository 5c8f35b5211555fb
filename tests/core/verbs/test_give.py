"""The form of `give`, and what the players see of a gift."""

import pytest

from aoe_tui.forms.model import FormModel
from aoe_tui.games.registry import GAMES
from aoe_tui.logs.formats import export_log
from aoe_tui.players.projection import Projection
from tests.support.tables import table_with

every_game = pytest.mark.parametrize("game", GAMES)


def table_after(game, *lines):
    people = ["add Ogre kind=boss", "add Rin kind=ally", "add Mei kind=ally"]
    return table_with(*people, *lines, game=game)


def players_log(table):
    return export_log(table, "Saga", "text", "all", players=True)


def known_items(table, name):
    items = Projection(table.store).view.who(name).sheet.items
    return {item.name: (item.count, item.heal) for item in items}


@every_game
def test_the_form_starts_on_an_item_that_is_left_and_lists_allies_first(game):
    table = table_after(game, "item Rin Empty count=0", "item Rin Stim count=2")
    form = FormModel(table, table.grammar["give"], {"who": "Rin"})
    receiver = form.fields[form.first_field_index]
    assert [choice.text for choice in receiver.choices] == ["Mei", "Ogre"]
    form.put(receiver, "Mei")
    assert table.format_command(form.command) == "give Rin Stim Mei"


@every_game
def test_players_see_a_gift_within_the_party(game):
    table = table_after(game, "item Rin Stim count=2", "give Rin Stim Mei")
    assert "Rin gives Stim x1 to Mei." in players_log(table)


@every_game
@pytest.mark.parametrize(("giver", "receiver"), [("Ogre", "Rin"), ("Rin", "Ogre")])
def test_the_players_log_has_a_gift_to_or_from_a_foe(game, giver, receiver):
    table = table_after(game, "fight", f"item {giver} Idol", f"give {giver} Idol {receiver}")
    assert f"{giver} gives Idol x1 to {receiver}" in players_log(table)


@every_game
def test_a_secret_item_stays_secret_when_it_is_handed_on(game):
    table = table_after(game, "secret item Rin Idol", "give Rin Idol Mei")
    assert "Idol" not in players_log(table)
    assert known_items(table, "Mei") == {}


@every_game
def test_a_secret_change_to_an_item_goes_with_it(game):
    table = table_after(
        game, "item Rin Stim heal=4", "secret item Rin Stim heal=1", "give Rin Stim Mei"
    )
    assert known_items(table, "Rin") == {}
    assert known_items(table, "Mei") == {"Stim": (1, 4)}
