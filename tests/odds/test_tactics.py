"""Skilled tactics: a small fight that only each of them wins, and many random ones."""

from math import sqrt
from random import Random

import pytest

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.session import Overruled
from aoe_tui.odds.simulation import Setup, simulate
from aoe_tui.odds.tactics import appraisal
from tests.odds.encounters import random_encounter
from tests.support.tables import seeds, simulated_lines, table_with

# Rin goes first, always hits and is always hit. As it stands, she needs a turn more than she has.
RIN = "add Rin orders=ESP,AI,DI rd=ESP:3 hp=10 attack=3 hit=50 evade=1 initiative=9"
OGRE = "add Ogre kind=boss hp=12 attack=5 hit=50 evade=10 initiative=1"
# Mei is never hit, and deals nothing. The Ogre goes for Rin, who hurts it.
MEI = ["add Mei kind=ally hit=0 evade=99 initiative=0", "rule counterattack=on"]
AOE_FIGHTS = {
    "a limited attack": ["skill Rin It for=attack power=4 uses=1"],
    "an attack that costs RD": ["skill Rin It order=ESP for=attack power=2 cost=1"],
    "free skills together": ["skill Rin Jab for=attack", "skill Rin It for=attack power=2"],
    "an UP": ["skill Rin It for=attack up power=4"],
    "several hits": ["skill Rin It for=attack hits=2 uses=1"],
    "a status": ["skill Rin It for=attack gives=bound:1 uses=1"],
    "a skill for one kind of foe": [
        "skill Rin Jab for=attack",
        "skill Rin It for=attack if={other.hp}<=8 power=4 uses=1",
    ],
    "preparing": ["skill Rin It for=prep boost=attack:2 uses=1"],
    "a free action": ["skill Rin It for=free boost=attack:2 uses=1"],
    "a turn spent on a boost": [
        "set Rin max-hp=20 hp=20",
        "set Ogre max-hp=24 hp=24",
        "skill Rin It for=action boost=attack:6 uses=1",
    ],
    "a summon": [
        "add Wolf kind=ally attack=12 hit=50 evade=99 initiative=5 template",
        "skill Rin It for=prep summon=Wolf uses=1",
    ],
    "direct damage": ["set Ogre defence=9", "skill Rin It for=action deals=6"],
    "healing oneself": [
        "set Rin max-hp=15 hp=15",
        "set Ogre max-hp=16 hp=16",
        "item Rin It category=consumable heal=10",
    ],
    "healing another": [*MEI, "skill Mei It for=action heal=5"],
    "raising": [*MEI, "set Ogre attack=10 max-hp=8 hp=8", "skill Mei It for=action heal=1"],
    "support": [*MEI, "skill Mei It for=attack support power=2 uses=2"],
    "a limited evasion": ["skill Rin It for=evade mod=60 uses=1"],
    "support for an evasion": [*MEI, "skill Mei It for=evade support mod=60 uses=1"],
    "an area attack": [
        "set Ogre max-hp=4 hp=4",
        "add Imp kind=enemy count=2 hp=4 attack=5 hit=50 evade=10 initiative=1",
        "skill Rin It for=attack area uses=1",
    ],
    "the dangerous foe first": [
        "set Ogre max-hp=8 hp=8 attack=9",
        "add It kind=enemy hp=7 hit=0 evade=10 initiative=1",
    ],
    "an offer of more damage": ["skill Rin It when=hitting power=4 uses=1"],
    "an offer of less damage": ["skill Rin It when=hit protection=5 uses=1"],
    "an offer to stay up": ["skill Rin It when=down heal=1 uses=1"],
    "an offer to cover": [*MEI, "skill Mei It when=ally-hit cover uses=1"],
}


def wins(table, tactics, runs=10):
    return table.run(f"forecast tactics={tactics} foes=plain runs={runs}").result["win"]


@pytest.mark.parametrize("lines", AOE_FIGHTS.values(), ids=AOE_FIGHTS)
def test_a_fight_that_only_one_tactic_wins(lines):
    table = table_with(RIN, OGRE, *lines)
    assert (wins(table, "plain"), wins(table, "skilled")) == (0, 1)


def test_the_same_fight_is_lost_with_no_tactic_to_use():
    assert wins(table_with(RIN, OGRE), "skilled") == 0
    assert wins(table_with(RIN, OGRE, *MEI), "skilled") == 0


def test_convergence_reaches_a_foe_whom_the_dice_alone_cannot():
    table = table_with(
        "add Rin orders=MW,AI,DI rd=MW:10 hp=1 attack=9 initiative=9",
        "skill Rin Shot order=MW for=attack",
        "add Wisp kind=enemy hp=1 attack=9 hit=999 evade=95 initiative=1",
    )
    assert wins(table, "plain", 90) < 0.02
    assert wins(table, "skilled", 90) > 0.1


def test_a_reroll_is_taken():
    table = table_with(
        "add Rin kind=ally hp=1 attack=9 hit=1d2 evade=0 initiative=9",
        "skill Rin Again when=failed for=attack reroll",
        "add Imp kind=enemy hp=1 attack=9 hit=99 evade=2 initiative=1",
    )
    assert wins(table, "plain", 400) == pytest.approx(0.5, abs=0.07)
    assert wins(table, "skilled", 400) == pytest.approx(0.75, abs=0.07)


def test_an_offer_that_harms_ones_own_side_is_declined():
    table = table_with(RIN, OGRE, "set Rin attack=5", "skill Rin Burn when=turn-start deals=5")
    assert wins(table, "skilled") == 1


def test_a_psychic_goes_for_the_foe_who_is_weak_to_their_element():
    table = table_with(
        "add Kai hp=12 will=100 pk=100",
        "skill Kai Flare element=fire damage=4",
        "add Golem kind=enemy hp=5 immune=fire,physical",
        "add Imp kind=enemy hp=6 will=100 damage=4 weak=fire",
        game="psychic",
    )
    plain, skilled = (
        table.run(f"forecast tactics={tactics} runs=20").result["down"]
        for tactics in ("plain", "skilled")
    )
    assert plain["Imp"] == 0
    assert skilled["Imp"] > 0.8


@pytest.mark.parametrize("seed", seeds(12, long=50))
def test_a_skilled_party_does_no_worse_than_a_plain_one(seed):
    table = random_encounter(("aoe", "psychic")[seed % 2], seed)
    runs = 40
    plain, skilled = (
        table.run(f"forecast encounter=Test tactics={tactics} foes=plain runs={runs}").result["win"]
        for tactics in ("plain", "skilled")
    )
    pooled = (plain + skilled) / 2
    assert skilled >= plain - 2.6 * sqrt(2 * pooled * (1 - pooled) / runs)


@pytest.mark.parametrize("seed", range(20))
def test_skilled_moves_overrule_nothing(seed, monkeypatch):
    overruled = []
    emit = ActionContext.emit

    def noting(ctx, event):
        if isinstance(event, Overruled) and event.reason.key != "use.condition":
            overruled.append(event)
        emit(ctx, event)

    table = random_encounter(("aoe", "psychic")[seed % 2], seed)
    monkeypatch.setattr(ActionContext, "emit", noting)
    assert table.run("forecast encounter=Test runs=5").result["runs"] == 5
    assert overruled == []


@pytest.mark.parametrize("seed", range(10))
def test_a_first_move_does_not_depend_on_the_dice_to_come(seed):
    table = random_encounter(("aoe", "psychic")[seed % 2], seed)
    table.run("fight encounter=Test")
    table.run("initiative")
    first_moves = {
        simulated_lines(table, Random(dice), Setup())[0][0].split(" dice=")[0] for dice in range(4)
    }
    assert len(first_moves) == 1


@pytest.mark.parametrize("seed", range(10))
def test_what_is_kept_between_runs_changes_no_run(seed):
    table = random_encounter(("aoe", "psychic")[seed % 2], seed)

    def run(number):
        return simulate(table.game, table.store.head.state, Setup(("Test",)), number)

    in_a_row = [run(number) for number in range(8)]
    for number, result in enumerate(in_a_row):
        appraisal._fighters.clear()
        assert run(number) == result


def test_summoning_without_end_is_cut_off():
    table = table_with(
        "add Rin kind=ally hit=0 evade=99",
        "add Slime kind=enemy hit=0 evade=99 template",
        "skill Slime Split passive when=round-start summon=Slime",
        "encounter Pit Slime:1",
    )
    result = table.run("forecast encounter=Pit runs=1").result
    assert (result["win"], result["rounds"]) == (0, 6)
