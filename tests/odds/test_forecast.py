from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.phrase import Refusal
from tests.tables import demo_table, random_line, table_with


def test_a_duel_that_can_be_solved_by_hand():
    """Rin goes first and hits on 15 of 36. She evades on 7 or more. One hit fells either."""
    table = table_with(
        "add Rin orders=ESP,AI,DI hp=1", "add Imp kind=enemy hp=1 attack=1 hit=7 evade=8 initiative=-99"
    )
    before, result = table.store.head, table.run("forecast runs=3000").result
    wins, loses = 15 / 36, 21 / 36 * 15 / 36
    assert result["low"] < wins / (wins + loses) < result["high"] < result["low"] + 0.04
    assert result["rounds"] == pytest.approx(1 / (wins + loses), abs=0.06)
    assert result["down"] == {"Rin": pytest.approx(1 - result["win"]), "Imp": result["win"]}
    assert table.store.head == before


def test_a_fight_that_nobody_can_win_is_cut_off():
    table = table_with("add Rin orders=ESP,AI,DI", "add Wall kind=enemy defence=99")
    result = table.run("forecast runs=3").result
    assert (result["win"], result["low"], result["rounds"]) == (0, 0, 51)


def test_a_prepared_encounter_is_forecast_without_opening_it():
    table = demo_table()
    assert "Sniper1" in table.run("forecast encounter=Second runs=5").result["down"]
    assert "Sniper1" not in table.run("show table").result["names"]


@pytest.mark.parametrize("game", ["aoe", "psychic"])
@given(st.randoms(use_true_random=True))
def test_any_fight_that_is_on_can_be_played_out(game, random):
    table = demo_table(game, random.random())
    for _ in range(30):
        with suppress(Refusal):
            table.run(random_line(table, random))
        if table.state.running and table.state.standing("foes"):
            assert table.run("forecast runs=1").result["runs"] == 1
