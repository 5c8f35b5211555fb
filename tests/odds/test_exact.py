"""Exact odds, compared with icepool, with full enumeration and with rolling many times."""

from contextlib import suppress
from itertools import product
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import execute, load_state, odds_measure_of
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from tests.games.aoe.checks.test_dice import random_check
from tests.odds.reference import icepool_chance
from tests.support.tables import demo_table, random_line, table_with


@settings(max_examples=settings().max_examples * 2)
@given(st.randoms(use_true_random=True))
def test_the_odds_of_a_random_check_equal_icepools(random):
    line, orders, used, words = random_check(random)
    table = table_with(seed=random.random())
    target = min(table.run(line).result["total"], 350 if words["kuze"] else 9999)
    chance = table.run(f"odds {line} vs={target}").result["chance"]
    assert chance == pytest.approx(icepool_chance(orders, used, words, target), abs=1e-9), line


@pytest.mark.parametrize(("adapt", "plain", "converged"), [(0, 4, 62), (5, 98, 86)])
def test_converging_can_help_or_hurt(adapt, plain, converged):
    line = f"odds check orders=MW,AI,DI use=MW rd=20 vs=100 adapt={adapt}"
    plain_chance = table_with().run(line).result["chance"]
    converged_chance = table_with().run(f"{line} converge=2").result["chance"]
    assert (round(100 * plain_chance), round(100 * converged_chance)) == (plain, converged)


def test_three_opposed_equal_full_enumeration():
    table = table_with("add A stats=x:12", "add B stats=x:22", "add C stats=x:5", game="noisyblue")
    line = "oppose A B C stat=x"
    command = table.read(line)
    wins = 0
    for faces in product(range(1, 21), repeat=3):
        ctx = ActionContext(table.game, table.state, Resolver(None))
        if execute(ctx, command.with_values(dice=faces))["winner"] == "A":
            wins += 1
    assert table.run(f"odds {line}").result["chance"] == pytest.approx(wins / 20**3, abs=1e-9)


AOE_SETUP = [
    "set Rin release=930 ups=2 romance=30 craft=10",
    "status Rin blind",
    "status 鬼蜘蛛 focus",
    "set 鬼蜘蛛 evade=3d10",
]
RIN_FIRST = "initiative totals=Rin:999"
LINES = [
    ("aoe", AOE_SETUP, "check Rin converge=1 kuze adapt-zero vs=90"),
    ("aoe", [*AOE_SETUP, RIN_FIRST], "attack Rin 鬼蜘蛛 skill=Nova converge=1"),
    (
        "aoe",
        [
            "status Rin flight",
            "skill 鬼蜘蛛 Fang cures=flight",
            "initiative totals=鬼蜘蛛:999",
            "set Rin hp=9",
        ],
        "attack 鬼蜘蛛 Rin def-converge=1",
    ),
    ("aoe", ["initiative totals=鬼蜘蛛:999", "attack 鬼蜘蛛 Rin declare"], "defend"),
    ("aoe", [RIN_FIRST], "flee Rin"),
    ("aoe", [*AOE_SETUP, "end"], "craft Rin Pin rank=D category=melee pay=ESP mod=8"),
    ("aoe", [*AOE_SETUP, "end"], "romance Rin 鬼蜘蛛 vs=38"),
    ("aoe", [*AOE_SETUP, "end", "scene"], "leave Rin vs=70"),
    ("aoe", [*AOE_SETUP, "end"], "lastcheck Rin"),
    ("psychic", ["initiative totals=Kai:99", "set 氷鬼 hp=8"], "attack Kai 氷鬼 skill=Flare"),
    ("psychic", ["initiative totals=氷鬼:99", "attack 氷鬼 Kai declare total=20"], "defend"),
    ("psychic", [], "oppose Kai 氷鬼 stat=pk"),
    ("psychic", [], "check Kai stat=esp against=55"),
    ("verse", [], "check Al stat=agility skill=Athletics vs=13"),
    ("verse", [], "oppose Al Bandit1 Bandit2 stat=strength even"),
    ("verse", [], "cast リナ Bolt Bandit1 def-mod=7"),
    ("noisyblue", [], "check Ann skill=Talk cap=English difficulty=easy"),
    ("noisyblue", [], "oppose 真琴 Stalker Thug skill=Brawl"),
]


def measure_one_roll(table, command, random):
    """Run a command with random dice on a copy of the state, and return what its verb measures."""
    state = load_state(table.game, table.store.head.state)
    ctx = ActionContext(table.game, state, Resolver(lambda sides: random.randint(1, sides)))
    result = execute(ctx, command, start_turns=False)
    odds_measure = odds_measure_of(table.game, command)
    if odds_measure.watch:
        return odds_measure.watch(table, command, "").measure(ctx, result)
    return odds_measure.measure(ctx, result)


@pytest.mark.parametrize(("game", "setup", "line"), LINES)
def test_the_odds_agree_with_the_roller(game, setup, line):
    table = demo_table(game)
    for setup_line in setup:
        table.run(setup_line)
    odds = table.run(f"odds {line}").result
    command = table.read(line)
    random = Random(1)
    runs = 1500
    samples = [measure_one_roll(table, command, random) for _ in range(runs)]
    assert 0.02 < odds["chance"] < 0.98
    for key in samples[0]:
        mean = sum(sample[key] for sample in samples) / runs
        deviation = sqrt(sum((sample[key] - mean) ** 2 for sample in samples) / runs)
        assert odds[key] == pytest.approx(mean, abs=4 * deviation / sqrt(runs) + 0.002), key


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_the_odds_of_any_line_are_a_chance_or_a_refusal_and_change_nothing(game, random):
    table = demo_table(game, random.random())
    for _ in range(25):
        line = random_line(table, random)
        head = table.store.head
        dice = table._random.getstate()
        with suppress(Refusal):
            assert 0 <= (table.run(f"odds {line}").result["chance"] or 0) <= 1
        assert (table.store.head, table._random.getstate()) == (head, dice)
        with suppress(Refusal):
            table.run(line)
