"""Forecasts, compared with a duel solved on paper and with the same fight played at the table."""

from contextlib import closing, suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.context import ActionContext
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.messages import Refusal, percent_at_least, percent_at_most
from aoe_tui.odds.balance import balance
from aoe_tui.odds.simulation import QuickResolver
from tests.support.tables import demo_table, random_line, simulated_lines, table_with


def test_a_duel_that_can_be_solved_by_hand():
    """Rin goes first and hits on 15 of 36. She evades on 7 or more. One hit fells either."""
    table = table_with(
        "add Rin orders=ESP,AI,DI hp=1",
        "add Imp kind=enemy hp=1 attack=1 hit=7 evade=8 initiative=-99",
    )
    before = table.store.head
    result = table.run("forecast runs=3000").result
    # The chances that any one round ends the duel each way.
    wins = 15 / 36
    loses = 21 / 36 * 15 / 36
    assert result["low"] < wins / (wins + loses) < result["high"] < result["low"] + 0.04
    assert result["rounds"] == pytest.approx(1 / (wins + loses), abs=0.06)
    assert result["down"] == {"Rin": pytest.approx(1 - result["win"]), "Imp": result["win"]}
    assert table.store.head == before


def test_an_attack_that_is_not_logged_has_the_same_result_and_leaves_the_same_state():
    table = table_with("add Rin kind=ally hp=50 hit=50 attack=5", "add Imp kind=enemy hp=50")
    command = table.read("attack Rin Imp")

    def outcome(is_logged):
        state = load_state(table.game, table.store.head.state)
        ctx = ActionContext(table.game, state, QuickResolver(Random(1)))
        ctx.is_logged = is_logged
        return execute(ctx, command), state.saved()

    assert outcome(is_logged=False) == outcome(is_logged=True)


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


@pytest.mark.parametrize("game", ["aoe", "psychic"])
@pytest.mark.parametrize("seed", range(10))
def test_a_forecast_fight_ends_as_it_does_at_the_table_with_the_same_faces(game, seed):
    table = demo_table(game)
    if game == "aoe":  # An offer would split a line's faces between it and its answer.
        table.run("skill Mei Retake drop")
        table.run("skill 黒田 Cover drop")
    lines, ending = simulated_lines(table, Random(seed))
    fallen = set()
    for line in lines:
        table.run(line)
        fallen |= {who.name for who in table.state.roster if not who.up}
    fight = table.state.fight
    assert fight.phase == "over"
    assert (fight.winner == "party") == ending.won
    assert fight.round == ending.rounds
    assert fallen == {name for name, fell in ending.fell.items() if fell}


def test_a_seed_gives_the_same_forecast_on_any_number_of_cores(monkeypatch):
    results = []
    for cores in (1, 3):
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        results.append(demo_table().run("forecast runs=160").result)
    assert results[0] == results[1]
    assert results[0]["runs"] == 160


def test_the_demos_fight_is_tense():
    result = demo_table().run("forecast runs=99").result
    assert 0.6 < result["win"] < 0.9
    assert sum(result["ups"].values()) > 1


def test_a_game_that_lists_no_moves_is_played_plainly(monkeypatch):
    table = table_with(
        "add Kai hp=9 will=80 damage=9",
        "add Imp kind=enemy hp=1 will=1 damage=1 template",
        "encounter Den Imp:1",
        game="psychic",
    )
    monkeypatch.setattr(type(table.game), "moves", None)
    *_, tally = table.forecast(table.read("forecast encounter=Den runs=5 tactics=skilled"))
    assert [remark.key for remark in tally.remarks] == ["forecast.tactics"]
    stages = balance(table.game, table.store.head.state, "Den", ["hp"], 0.5, seed=1)
    with closing(stages):
        assert next(stages).before.wins == 1


def test_an_interval_near_an_end_is_still_an_interval():
    assert (percent_at_least(0.998), percent_at_most(0.999)) == ("99%", "100%")
    assert (percent_at_least(0.001), percent_at_most(0.002)) == ("0%", "1%")
