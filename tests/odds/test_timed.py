"""Odds with passive timed skills and expressions, compared with the real roller."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds import exact
from aoe_tui.odds.answers import all_odds_of_answer
from aoe_tui.odds.distribution import distribution_of
from aoe_tui.odds.form_odds import form_odds
from aoe_tui.odds.simulation import Setup, simulate
from aoe_tui.odds.stand_in import StandIn
from tests.odds.enumeration import TooManyFalls, attack_by_enumeration, attack_by_sampling
from tests.support.tables import said, seeds, table_with

SMALL_TABLE = [
    "add Rin kind=ally hp=4 attack=3 hit=1d3 evade=1",
    "add Imp kind=enemy hp=3 defence=1 evade=1d3",
    "add Orc kind=enemy hp=5 evade=1d2+1",
    "add Hob kind=enemy hp=2 evade=1",
    "add Wolf kind=enemy template hp=6 defence=2 evade=2 initiative=2",
    "skill Wolf Howl passive on=allies boost=defence:1",
]
OF_THE_ATTACKER = [
    "passive for=attack hits=2",
    "passive for=attack power=1d2",
    "passive for=attack mod=1d3/2",
    "passive for=attack mod={other.hp}-4",
    "passive for=attack if={other.hp}>3 mod=1 power=1",
    "passive for=attack pierce",
    "passive for=attack on=opponents deals=1",
    "passive for=attack boost=hit:1 turns=1",
    "passive when=failed reroll",
    "passive when=failed reroll uses=1 boost=hit:1",
    "passive when=hitting power=2 uses=1",
    "passive when=hitting power={hp}",
    "passive when=dealt boost=attack:1",
    "passive when=dealt on=other deals=1d2",
    "when=hitting power=9",
]
OF_A_FOE = [
    "passive when=failed reroll",
    "passive when=failed on=allies boost=evade:1",
    "passive when=ally-hit cover",
    "passive when=ally-hit cover uses=1",
    "passive when=ally-hit protection=1d2 uses=1",
    "passive when=hit protection=1d2",
    "passive when=hit on=other deals=4",
    "passive when=evaded on=other deals=2",
    "passive when=damaged on=other deals={amount}",
    "passive when=damaged summon=Wolf uses=1",
    "passive when=down heal=2 uses=1",
    "passive when=down becomes=Wolf",
    "passive when=down on=allies deals=2",
    "passive on=allies boost=defence:2",
    "passive on=opponents boost=hit:-1",
]
RIN_FIRST = ["fight", "initiative totals=Rin:999"]


def require_exact(table, line, names, limit=100_000):
    expected = attack_by_enumeration(table, line, names, limit)
    for odds in table.run(f"odds {line}").result["targets"]:
        means = expected[odds["target"]]
        assert {key: odds[key] for key in means} == pytest.approx(means, abs=1e-9), odds["target"]


def random_attack(random):
    """Return a table with a few passives, and the targets of an attack on it."""
    lines = [*SMALL_TABLE]
    for number, words in enumerate(random.sample(OF_THE_ATTACKER, random.randint(0, 2))):
        lines.append(f"skill Rin Own{number} {words}")
    for number, words in enumerate(random.sample(OF_A_FOE, random.randint(0, 3))):
        lines.append(f"skill {random.choice(['Imp', 'Orc', 'Hob'])} Foe{number} {words}")
    names = random.choice([["Imp"], ["Imp", "Orc"], ["Orc", "Imp"], ["Hob", "Imp", "Orc"]])
    return table_with(*lines, *RIN_FIRST), names


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_of_a_random_attack_equal_full_enumeration(seed):
    random = Random(seed)
    while True:
        table, names = random_attack(random)
        try:
            return require_exact(table, f"attack Rin {','.join(names)} force", names, limit=300)
        except TooManyFalls:
            continue


IN_THE_PSYCHIC_GAME = {
    "Kai": [
        "passive when=failed reroll",
        "passive when=hitting power=1d4",
        "passive when=hitting power=3 uses=1",
        "passive when=dealt on=other deals=1d2",
    ],
    "Imp": [
        "passive when=failed reroll",
        "passive when=ally-hit cover uses=1",
        "passive when=hit protection=1d3",
        "passive when=evaded on=other deals=9",
        "passive when=down heal=2 uses=1",
        "passive when=damaged on=allies deals={amount}/2",
    ],
}


@pytest.mark.parametrize("seed", seeds(4, long=8))
def test_the_odds_of_a_random_psychic_attack_agree_with_the_roller(seed):
    random = Random(seed)
    lines = [
        "add Kai hp=9 will=60 pk=60 esp=60 damage=3",
        "add Imp kind=enemy hp=5 will=50 pk=50 esp=50",
        "add Orc kind=enemy hp=6 will=40 pk=40 esp=40",
        f"skill Kai Blast element=fire area damage={random.choice(['4', '1d3+2'])}",
        f"skill Kai Blast hits={random.randint(1, 2)}",
    ]
    for name, pool in IN_THE_PSYCHIC_GAME.items():
        for number, words in enumerate(random.sample(pool, 2)):
            lines.append(f"skill {name} Own{number} {words}")
    table = table_with(*lines, game="psychic")
    line = f"attack Kai {random.choice(['Imp', 'Orc', 'Imp,Orc'])} skill=Blast force"
    all_odds = table.run(f"odds {line}").result["targets"]
    names = [odds["target"] for odds in all_odds]
    means = attack_by_sampling(table, line, names, random, runs=800)
    for odds in all_odds:
        for key, tolerance in (("chance", 0.07), ("drop", 0.07), ("damage", 0.6)):
            if odds[key] is not None:
                assert odds[key] == pytest.approx(means[odds["target"]][key], abs=tolerance), key


@pytest.mark.parametrize("targets", [["Imp"], ["Imp", "Orc"]])
def test_rerolls_on_both_sides_are_exact(targets):
    rerolls = [f"skill {name} Luck passive when=failed reroll" for name in ("Rin", "Imp")]
    table = table_with(*SMALL_TABLE, *rerolls, "set Rin hit=1d5", "status Orc focus")
    require_exact(table, f"attack Rin {','.join(targets)} force", targets)


def test_a_reroll_with_convergences_is_exact():
    table = table_with(
        "add Rin orders=ESP,AI,DI rd=ESP:30,AI:30,DI:30 release=100",
        "add Imp kind=enemy evade=3d100",
        "add Orc kind=enemy evade=2d100+40",
        "skill Rin Luck passive when=failed reroll",
        "skill Rin Bolt for=attack order=ESP",
    )
    line = "attack Rin Imp,Orc force converge=2"
    roll = distribution_of(plan_check(table, table.who("Rin"), "attack", table.read(line)).check)
    d100 = np.array([0, *[0.01] * 100])
    two = np.convolve(d100, d100)
    imp, orc = np.convolve(two, d100), np.concatenate([np.zeros(40), two])
    chance = 0
    for evasion, weight in enumerate(imp):
        hits = roll.weights[roll.totals >= evasion].sum()
        below = roll.totals < evasion
        orc_evades = [orc[max(0, total + 1) :].sum() for total in roll.totals[below]]
        chance += weight * (hits + roll.weights[below] @ orc_evades * hits)
    assert table.run(f"odds {line}").result["chance"] == pytest.approx(chance, abs=1e-9)


def test_a_defence_counts_the_attackers_reroll():
    table = table_with(
        *SMALL_TABLE, "skill Rin Luck passive when=failed reroll", "attack Rin Imp declare dice=1"
    )
    evades = sum(evasion > again for evasion, again in product([2, 3], [1, 2, 3])) / 9
    assert table.run("odds defend").result["chance"] == pytest.approx(evades)


def test_a_covered_hit_is_a_hit_with_no_damage():
    table = table_with(*SMALL_TABLE, "skill Orc Cover passive when=ally-hit cover")
    odds = table.run("odds attack Rin Hob").result
    assert (odds["chance"], odds["lands"], odds["damage"], odds["drop"]) == (1, 1, 0, 0)


@pytest.fixture
def runs(monkeypatch):
    """Count the times that the odds run a command."""
    counts = Counter()
    initialise = exact.BranchingResolver.__init__

    def counting(*arguments):
        counts["runs"] += 1
        initialise(*arguments)

    monkeypatch.setattr(exact.BranchingResolver, "__init__", counting)
    return counts


def test_past_the_limit_the_chance_is_exact_and_the_damage_is_left_out(runs):
    flurry = "skill Rin Flurry for=attack hits=4 power=10d10"
    table = table_with(*SMALL_TABLE, "set Imp max-hp=999 hp=999", flurry)
    odds = table.run("odds attack Rin Imp").result
    assert odds["chance"] == pytest.approx(1 - (1 / 3) ** 4)
    assert (odds["damage"], odds["drop"]) == (None, None)
    assert runs["runs"] < 100
    assert "damage left out" in said(table, "odds attack Rin Imp")
    assert "left out" in said(table, "advise attack Rin Imp")
    on_form = form_odds(table.game, table.store.head.state, table.read("attack Rin Imp"))
    assert "damage left out" in Translator(table.game)(on_form.chances[0])


def test_targets_who_do_not_interact_are_weighed_one_by_one(runs):
    lines = ["add Rin kind=ally hp=99 hit=1d3", "skill Rin Storm for=attack area power=1d6"]
    for name in "ABCDEFGH":
        lines.append(f"add {name} kind=enemy hp=9 evade=1d3")
        lines.append(f"skill {name} Hide passive when=hit protection=1 uses=1")
    targets = table_with(*lines).run("odds attack Rin").result["targets"]
    assert [odds["chance"] for odds in targets] == pytest.approx([2 / 3] * 8)
    assert runs["runs"] == 8 * 7


def test_many_targets_who_interact_keep_their_chances():
    lines = ["add Rin kind=ally hit=1d3", "skill Rin Storm for=attack area power=1d6"]
    lines += [f"add Imp{name} kind=enemy hp=9 evade=1d3" for name in "ABCDEFGHIJKLMN"]
    lines.append("skill Rin Edge passive when=hitting power=2 uses=1")
    targets = table_with(*lines).run("odds attack Rin").result["targets"]
    assert [odds["chance"] for odds in targets] == pytest.approx([2 / 3] * 14)


@pytest.mark.parametrize("rule", [bool, lambda n: n > 1, lambda n: max(0, 3 + n), lambda n: n == 1])
def test_no_rule_can_branch_on_a_stand_in(rule):
    with pytest.raises(TypeError, match="stand-in"):
        rule(StandIn(4))


def test_the_odds_of_a_reroll_know_the_evasion():
    table = table_with(*SMALL_TABLE, "skill Rin Luck when=failed reroll uses=1")
    assert table.run("attack Rin Imp dice=1,3").result["offers"] == ["Rin:Luck"]
    head = table.store.head
    odds = table.run("odds react Rin Luck").result
    assert (odds["chance"], odds["damage"]) == pytest.approx((1 / 3, 2 / 3))
    assert table.run("odds decline").result["chance"] == 0
    assert table.run("odds react Rin Luck dice=3").result["chance"] == 1
    assert table.store.head == head


def test_the_odds_of_an_answer_know_dice_that_the_app_rolled():
    table = table_with(*SMALL_TABLE, "skill Rin Flame for=attack power=1d20")
    table.run("skill Hob Shell when=hit protection=1d2")
    power = table.run("attack Rin Hob").result["dice"][-1]
    assert table.run("odds decline").result["damage"] == 3 + power
    assert table.run("odds react Hob Shell").result["damage"] == 3 + power - 1.5


def test_the_odds_of_an_answer_are_for_the_roller_whom_it_is_offered():
    table = table_with("add Rin orders=MW,AI,DI", "add Mei orders=MW,AI,DI")
    table.run("skill Mei Luck when=failed reroll")
    fresh = table.run("odds check Mei vs=25").result["chance"]
    table.run("check Rin,Mei vs=25 totals=Rin:99,Mei:1")
    answer = table.read("react Mei Luck")
    _, [odds] = all_odds_of_answer(table.game, table.store.head.state, answer)
    assert (odds.name, odds.chance) == ("Mei", fresh)
    assert 0 < fresh < 1


def test_an_offer_that_follows_an_action_has_no_odds():
    table = table_with(*SMALL_TABLE, "skill Imp Mend when=foe-turn-start heal=1", *RIN_FIRST)
    with pytest.raises(Refusal):
        all_odds_of_answer(table.game, table.store.head.state, table.read("decline"))


def test_a_forecast_counts_a_wave_and_leaves_out_summons():
    table = table_with(
        "add Rin kind=ally hp=99 attack=9 hit=50 evade=50",
        "add Wolf kind=enemy template hp=1 evade=1 hit=1",
        "add Imp kind=enemy template hp=1 evade=1 hit=1",
        "add Orc kind=enemy template hp=1 evade=1 hit=1",
        "skill Imp Call passive when=fight-start summon=Wolf",
        "skill Orc Shift passive when=down becomes=Wolf",
        "skill Rin Rest when=turn-start heal=1",
        "encounter Second Orc",
        "encounter First Imp then=Second",
    )
    result = table.run("forecast encounter=First runs=3").result
    assert (result["win"], result["down"]) == (1, {"Rin": 0, "Imp1": 1, "Orc1": 1})


def test_a_forecast_of_a_fight_that_ends_as_it_starts():
    table = table_with(*SMALL_TABLE, "skill Rin Nova passive when=fight-start on=opponents deals=9")
    result = table.run("forecast runs=2").result
    assert (result["win"], result["down"]["Orc"]) == (1, 1)


AS_THE_FIGHT_GOES = [
    "passive when=turn-start deals=2",
    "passive when=round-start on=opponents gives=bound:1 uses=1",
    "passive when=foe-turn-start on=opponents deals=1",
    "passive when=hit on=other gives=berserk:1",
    "passive when=damaged on=other gives=fear:1",
    "passive when=round-start summon=Wolf uses=2",
    "for=attack if={hp}>2 mod=1",
    "for=attack if={other.hp}>3 power=2",
    "for=attack area if={other.hp}>3",
    "for=evade if={other.hp}>3 mod=1",
    "for=attack uses=1 per=round hits=2",
]


@pytest.mark.parametrize("seed", range(25))
def test_a_forecast_plays_any_skills_through(seed):
    random = Random(seed)
    pool = [*OF_THE_ATTACKER, *OF_A_FOE, *AS_THE_FIGHT_GOES, *AS_THE_FIGHT_GOES]
    lines = [*SMALL_TABLE, "add Mei kind=ally hp=9 attack=2 hit=1d4 evade=1d3"]
    for number in range(8):
        holder = random.choice(["Rin", "Mei", "Imp", "Orc", "Wolf"])
        lines.append(f"skill {holder} S{number} {random.choice(pool)}")
    table = table_with(*lines)
    for fight in range(3):
        played = simulate(table.game, table.store.head.state, Setup((), "plain", "plain"), fight)
        assert set(played.fell) == {"Rin", "Mei", "Imp", "Orc", "Hob"}
