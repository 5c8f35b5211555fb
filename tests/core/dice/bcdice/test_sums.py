"""A stat block's dice are read by the same parser as `roll`."""

import pytest

from aoe_tui.core.dice.bcdice.sums import read_sum
from tests.support.tables import refusal_of, table_with


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("3d6+60", "3D6+60"),
        ("２Ｄ ＋ ５", "2D6+5"),
        ("d20", "1D20"),
        ("-1d4 + 20 - 3", "-1D4+17"),
        ("2d6-1d4", "2D6-1D4"),
        ("0", "0"),
    ],
)
def test_a_sum_has_the_total_that_roll_gives_it(typed, tidy):
    check = read_sum(typed)
    assert check.notation == tidy
    ones = ",".join("1" * sum(pool.count for pool in check.pools))
    table = table_with(f'add Imp kind=enemy hit="{typed}"')
    if ones:
        rolled = table.run(f"roll {tidy} dice={ones}").result["total"]
        assert table.run(f"check Imp for=attack dice={ones}").result["total"] == rolled


@pytest.mark.parametrize("typed", ["", "d", "2d6+", "2 d6", "2d6*2", "4d6kh3", "2d6>=7", "six"])
def test_anything_but_a_plain_sum_is_refused(typed):
    assert "is not dice notation" in refusal_of(lambda: read_sum(typed))


@pytest.mark.parametrize("typed", ["(-1)d6", "1d0", "1d10001", "6000d6+6000d6"])
def test_too_many_dice_or_sides_are_refused_with_the_limit(typed):
    assert "1 to 10000 dice" in refusal_of(lambda: read_sum(typed))


def test_no_dice_add_nothing():
    assert read_sum("0d6+2d6+1") == read_sum("2d6+1")
    assert read_sum("0d6") == read_sum("0")
