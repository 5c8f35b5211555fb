"""What an amount and a condition are read as, and why one is refused."""

import pytest

from aoe_tui.core.grammar.expression_types import CONDITION, EXPRESSION, POINTS
from tests.support.tables import refusal_of, said, table_with


@pytest.mark.parametrize(("typed", "number"), [("+ 5", 5), ("－　５", -5), ("1 000", 1000)])
def test_a_number_with_spaces_in_it_is_a_plain_number(typed, number):
    assert EXPRESSION.read(typed) == number


@pytest.mark.parametrize("number", ["- 5", "1 000 000 000"])
def test_spaces_take_no_number_past_its_range(number):
    unspaced = number.replace(" ", "")
    assert refusal_of(lambda: POINTS.read(number)) == refusal_of(lambda: POINTS.read(unspaced))


@pytest.mark.parametrize(
    ("amount", "faces"),
    [("({SAN}-5)d6", "3,4"), ("1d({SAN}*2-4)", "7"), ("1d(42/({SAN}-1))", "7")],
)
def test_dice_that_depend_on_a_reference_are_judged_by_its_value(amount, faces):
    table = table_with("add Rin kind=ally hp=20", "extra Rin SAN 7")
    table.run(f"damage Rin {amount} dice={faces}")
    assert table.who("Rin").hp == 13


def test_such_dice_are_still_dice_to_a_standing_boost():
    table = table_with("add Rin kind=ally")
    assert "dice" in said(table, "skill Rin Aura passive boost=attack:({hp}-5)d6")
    assert not table.who("Rin").sheet.skills


@pytest.mark.parametrize(
    ("amount", "reason"),
    [
        ("(1-5)d6+{hp}", "not -4"),
        ("(?)d6", "neither a number nor an expression"),
        ("({hp}+)d6", "neither a number nor an expression"),
    ],
)
def test_what_no_value_could_put_right_is_refused(amount, reason):
    assert reason in refusal_of(lambda: EXPRESSION.read(amount))


@pytest.mark.parametrize("side", ["9" * 20, "(" * 40 + "1" + ")" * 40])
def test_a_condition_past_a_limit_is_refused_for_that(side):
    as_amount = refusal_of(lambda: EXPRESSION.read(f"1+{side}"))
    assert refusal_of(lambda: CONDITION.read(f"1>{side}")) == as_amount
