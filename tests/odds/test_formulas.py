"""The odds of expressions whose dice are not simply added up."""

from collections import Counter

import pytest

from aoe_tui.core.dice.expressions import expression_check
from aoe_tui.odds.distribution import distribution_of
from aoe_tui.odds.exact import odds_of
from tests.odds.enumeration import every_fall
from tests.support.tables import said, table_with


@pytest.mark.parametrize(
    "text",
    [
        "1d6*2",
        "4d6kh3",
        "4d4kl2",
        "5d3dh2",
        "4d4dl1",
        "2d4kh5",
        "2d4dh2+1d2*3",
        "1d6/2",
        "-(2d4-5)/2U",
        "6/(1d3-2)",
        "1d4*1d4-3d3kh1",
    ],
)
@pytest.mark.parametrize("typed", [(), (2,), (1, 2)])
def test_a_formula_equals_full_enumeration(text, typed):
    check = expression_check("1d2").plus(expression_check(text))
    typed = (2, *typed)[: sum(pool.count for pool in check.formulas[0].pools) + 1]

    def play(resolver):
        with resolver.using_faces(typed):
            return resolver.roll(check)

    expected = Counter()
    for chance, roll in every_fall(play):
        expected[roll.total] += chance
    found = distribution_of(check, [dice.faces[: dice.typed] for dice in roll.dice])
    assert dict(zip(found.totals.tolist(), found.weights, strict=True)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("mod", "reason"),
    [
        ("1d6*1000000", "possible totals"),
        ("1d1000*1d1000", "too many ways to fall"),
        ("1000d100kh500", "too many ways to fall"),
    ],
)
def test_a_formula_past_the_limits_is_refused(mod, reason):
    table = table_with("add Rin orders=ESP,AI,DI", f"skill Rin Wild for=purpose mod={mod}")
    assert reason in said(table, "odds check Rin skill=Wild vs=20")


def test_the_curve_is_of_the_check_when_an_amount_is_rolled_first():
    table = table_with("add Rin orders=ESP,AI,DI", "skill Rin Surge for=purpose extra-rd=1d2")

    def curve_with(extra_rd):
        table.run(f"skill Rin Surge extra-rd={extra_rd}")
        command = table.read("check Rin skill=Surge vs=25")
        [odds] = odds_of(table.game, table.store.head.state, command, curve=True)
        assert sum(odds.curve.successes) == pytest.approx(odds.chance)
        return Counter(dict(enumerate(odds.curve.weights, odds.curve.low)))

    both = curve_with(1) + curve_with(2)
    assert +curve_with("1d2") == pytest.approx({total: both[total] / 2 for total in both})
