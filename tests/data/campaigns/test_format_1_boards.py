"""A board of format 1 becomes the one that today's rules would have left."""

from data.campaigns.migrations.format_1_boards import convert_board
from tests.support.tables import table_with


def test_dead_enemies_get_their_cards():
    lines = ["add Imp kind=enemy count=2", "damage Imp2 10"]
    state = table_with(*lines, game="psychic").store.head.state
    board = convert_board({"chained": False}, state["characters"])
    assert board == state["board"]
    assert board["cards"] == {"2": "Imp2"}


def test_a_casting_keeps_its_target_and_what_it_took():
    lines = ["add Al", "skill Al Bolt damage=4", "add Imp kind=enemy", "cast Al Bolt dice=3,3,2,2"]
    state = table_with(*lines, game="verse").store.head.state
    casting = dict(state["board"]["casting"])
    (target,) = casting.pop("targets")
    casting |= {"target": 2, "resists_with": [], "hp_taken": 4, "took_effect": True}
    casting["resistance"] = target["resistance"]
    old = {**state["board"], "casting": casting}
    # Format 1 kept no worked-out power or protection, which hero points then work out.
    targets = [{**target, "power": 0, "protection": None}]
    expected = {**state["board"]["casting"], "damage_key": None, "targets": targets}
    assert convert_board(old, state["characters"]) == {**state["board"], "casting": expected}
