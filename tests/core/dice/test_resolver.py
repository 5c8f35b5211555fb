"""The resolver's limit on the dice of one action."""

from aoe_tui.core.dice.check import Pool
from aoe_tui.core.dice.resolver import MAX_DICE_PER_ACTION, Resolver
from tests.support.tables import refusal_of


def test_the_dice_that_a_pool_earns_count_towards_the_limit():
    resolver = Resolver(lambda sides: 2)
    endless = Pool(1, 2, free=(0, 1))
    assert str(MAX_DICE_PER_ACTION) in refusal_of(lambda: resolver.throw_pool(endless))
    assert len(resolver.thrown) == MAX_DICE_PER_ACTION


def test_an_action_may_throw_as_many_dice_as_the_limit_and_no_more():
    resolver = Resolver(lambda sides: 1)
    resolver.throw_pool(Pool(MAX_DICE_PER_ACTION, 6))
    assert str(MAX_DICE_PER_ACTION) in refusal_of(lambda: resolver.throw_pool(Pool(1, 6)))
