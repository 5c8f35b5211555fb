import subprocess
import sys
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
    assert [
        round(100 * table_with().run(line + more).result["chance"]) for more in ("", " converge=2")
    ] == [
        plain,
        converged,
    ]


def test_three_opposed_equal_full_enumeration():
    table = table_with("add A stats=x:12", "add B stats=x:22", "add C stats=x:5", game="noisyblue")
    line, wins = table.read("oppose A B C stat=x"), 0
    for faces in product(range(1, 21), repeat=3):
        ctx = ActionContext(table.game, table.state, Resolver(None))
        wins += execute(ctx, line.but(dice=faces))["winner"] == "A"
    assert table.run("odds oppose A B C stat=x").result["chance"] == pytest.approx(
        wins / 8000, abs=1e-9
    )


AOE = [
    "set Rin release=930 ups=2 romance=30 craft=10",
    "status Rin blind",
    "status 鬼蜘蛛 focus",
    "set 鬼蜘蛛 evade=3d10",
]
FIRST = "initiative totals=Rin:999"
LINES = [
    ("aoe", AOE, "check Rin converge=1 kuze adapt-zero vs=90"),
    ("aoe", [*AOE, FIRST], "attack Rin 鬼蜘蛛 skill=Nova converge=1"),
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
    ("aoe", [FIRST], "flee Rin"),
    ("aoe", [*AOE, "end"], "craft Rin Pin rank=D category=melee pay=ESP mod=8"),
    ("aoe", [*AOE, "end"], "romance Rin 鬼蜘蛛 vs=38"),
    ("aoe", [*AOE, "end", "scene"], "leave Rin vs=70"),
    ("aoe", [*AOE, "end"], "lastcheck Rin"),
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


@pytest.mark.parametrize(("game", "setup", "line"), LINES)
def test_the_odds_agree_with_the_roller(game, setup, line):
    table, random, runs = demo_table(game), Random(1), 1500
    for each in setup:
        table.run(each)
    odds, command, seen = table.run(f"odds {line}").result, table.read(line), []
    for _ in range(runs):
        ctx = ActionContext(
            table.game,
            load_state(table.game, table.store.head.state),
            Resolver(lambda sides: random.randint(1, sides)),
        )
        seen.append(
            odds_measure_of(table.game, command).measure(
                ctx, execute(ctx, command, start_turns=False)
            )
        )
    assert 0.02 < odds["chance"] < 0.98
    for key in seen[0]:
        mean = sum(each[key] for each in seen) / runs
        deviation = sqrt(sum((each[key] - mean) ** 2 for each in seen) / runs)
        assert odds[key] == pytest.approx(mean, abs=4 * deviation / sqrt(runs) + 0.002), key


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_the_odds_of_any_line_are_a_chance_or_a_refusal_and_change_nothing(game, random):
    table = demo_table(game, random.random())
    for _ in range(25):
        line, head, dice = random_line(table, random), table.store.head, table._random.getstate()
        with suppress(Refusal):
            assert 0 <= (table.run(f"odds {line}").result["chance"] or 0) <= 1
        assert (table.store.head, table._random.getstate()) == (head, dice)
        with suppress(Refusal):
            table.run(line)


def test_each_advised_option_has_the_odds_of_its_words():
    table, line = demo_table(), "attack Rin 鬼蜘蛛 force"
    options = table.run(f"advise {line}").result["options"]
    assert [each["chance"] for each in options] == sorted(
        (each["chance"] for each in options), key=lambda c: -round(c, 9)
    )
    assert {"", "skill=Nova", "converge=1 kuze", "support=Mei:Cheer"} <= {
        each["words"] for each in options
    }
    for option in options:
        assert table.run(f"odds {line} {option['words']}").result["chance"] == option["chance"]
        assert ("UP" in option["cost"]) == ("Nova" in option["words"])


def test_numpy_is_not_imported_until_odds_are_needed():
    script = (
        "import sys, aoe_tui.cli, screens.app; from tests.support.tables import demo_table;"
        "table = demo_table();"
        "[table.run(line) for line in ('show Rin', 'initiative', 'forecast runs=1')];"
        "print('numpy' in sys.modules);"
        "table.run('odds check Rin vs=9'); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "False",
        "True",
    ]
