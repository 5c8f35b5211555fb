"""Loose checks, for which the GM types the orders, RD and adaptation in place of a name."""

from msgspec.structs import replace

from aoe_tui.api import (
    MOD,
    NUMBER,
    OWN_DICE,
    ActionContext,
    Argument,
    Command,
    FlagOr,
    Number,
    Result,
    Term,
    nonzero_terms,
    prefill_if_nameless,
    typed_total,
)
from aoe_tui.games.aoe.character.orders import (
    MAX_RD,
    ORDER_LIST,
    ORDERS_PER_SHEET,
    require_owned,
    sum_of,
    validate_orders,
)
from aoe_tui.games.aoe.character.sheet import MAX_CRITICAL, MIN_CRITICAL, Sheet
from aoe_tui.games.aoe.checks.attempt import USE
from aoe_tui.games.aoe.checks.dice import CONVERGE, GRAND, Hand, dice_of
from aoe_tui.games.aoe.checks.events import LooseCheckJudged, LooseCheckMade, LooseConverged
from aoe_tui.games.aoe.checks.results import check_result, verdict

ORDERS = Argument(
    "orders", ORDER_LIST, topic="loose-orders", prefill=prefill_if_nameless, new_row=True
)
RD = Argument(
    "rd", Number(0, ORDERS_PER_SHEET * MAX_RD), topic="loose-rd", prefill=prefill_if_nameless
)
ADAPT = Argument("adapt", NUMBER, topic="loose-adapt", prefill=prefill_if_nameless)
CRITICAL = Argument(
    "critical", FlagOr(Number(MIN_CRITICAL, MAX_CRITICAL)), topic="loose-critical", seat=OWN_DICE
)
"""As a flag, it says that a typed total was a critical. As a number, it widens the critical."""


def loose_hand(command: Command) -> Hand:
    """Return the hand that a command's numbers describe. Its RD count as being on one order."""
    rd = command.get(RD, 0)
    critical = command.get(CRITICAL, MAX_CRITICAL)
    if isinstance(critical, bool):
        critical = MAX_CRITICAL
    return Hand(
        orders=command.get(ORDERS, ()),
        rd=rd,
        rd_on_one=rd,
        adapt=command.get(ADAPT, 0),
        critical=critical,
    )


def roll_loose_check(ctx: ActionContext[Sheet], command: Command, target: int | None) -> Result:
    """Roll a check with no sheet, and hold it against the GM's number if there is one."""
    orders = command.get(ORDERS, ())
    if orders:
        validate_orders(orders)
    used = command.get(USE, orders)
    require_owned(USE.key, used, orders)
    dice = dice_of(loose_hand(command), command)
    terms = nonzero_terms(Term(sum_of(used), "orders"), Term(command.get(MOD, 0), "mod"))
    roll = ctx.roll(replace(dice, terms=dice.terms + terms, given=typed_total(command)))

    convergences = command.get(CONVERGE, 0)
    if command.get(GRAND):
        convergences += 1
    if convergences:
        ctx.emit(LooseConverged(count=convergences))
    ctx.emit(LooseCheckMade(roll))
    success = None
    if target is not None:
        success = ctx.resolver.reaches(roll, target)
        ctx.emit(LooseCheckJudged(target=target, outcome=verdict(success)))
    return check_result(roll, success)
