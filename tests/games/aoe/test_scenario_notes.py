"""Act of Everything holds a scenario against its book (3.14-6)."""

import pytest

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.games.aoe.campaign.scenario_notes import average_roll
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.distribution import distribution_of
from tests.support.tables import table_with

RIN = "add Rin orders=ESP,AI,DI rd=ESP:3,AI:2,DI:1"


@pytest.mark.parametrize("extra", ["", "adapt=2", "critical=10"])
def test_the_average_is_that_of_the_exact_odds(extra):
    table = table_with(f"{RIN} {extra}")
    rin = table.who("Rin")
    check = plan_check(table, rin, "purpose", Command("check")).check
    rolled = distribution_of(check)
    mean = -100 + sum(rolled.given(rolled.totals >= total)[0] for total in range(-99, 300))
    assert average_roll(table, rin) == pytest.approx(mean)


def test_the_average_is_that_of_a_rested_pc():
    table = table_with(RIN)
    rested = average_roll(table, table.who("Rin"))
    table.run("set Rin rd-now=ESP:0")
    table.run("status Rin paralysis")
    assert average_roll(table, table.who("Rin")) == rested


@pytest.mark.parametrize(("clues", "is_over"), [(2, False), (3, True)])
def test_more_than_two_clues_for_each_pc_is_over_the_limit(clues, is_over):
    table = table_with(RIN, "add Dog kind=ally")
    limit, _ = table.game.scenario_notes(table, clues)
    assert ("over the 2" in Translator(table.game)(limit)) is is_over
