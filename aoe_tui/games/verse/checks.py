"""The `check` verb: a roll against a difficulty, or a success bought with a hero point (3-1)."""

from functools import partial

from msgspec.structs import replace

from aoe_tui.api import (
    AS_TYPED,
    FLAG,
    GROUP,
    GROUP_CHECK_ODDS,
    GROUP_TOTALS,
    NUMBER,
    TOTAL,
    ActionContext,
    Argument,
    Command,
    Prefill,
    Refusal,
    Result,
    SeatRule,
    Term,
    Verb,
    View,
    degree_result,
    first_roller,
    for_lone_roller,
    nonzero_terms,
    prefill_if_nameless,
    refuse_totals,
    require_up,
    resource_pools,
    second_chances,
)
from aoe_tui.games.verse.arguments import (
    DIFFICULTY,
    MECH,
    SKILL,
    STAT,
    RollerArguments,
    starting_on,
)
from aoe_tui.games.verse.board import board_of
from aoe_tui.games.verse.events import (
    CheckGraded,
    CheckJudged,
    CheckMade,
    LooseCheckMade,
    SuccessBought,
)
from aoe_tui.games.verse.rolls import (
    check_terms,
    judge_roll,
    modifier_terms,
    pay_for_skills,
    roll_check,
)
from aoe_tui.games.verse.sheet import Hero, Sheet


def _prefill_buy_success(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if first_roller(view, command).sheet.hep else None


VALUE = Argument("value", NUMBER, prefill=prefill_if_nameless)
BUY_SUCCESS = Argument(
    "hero", FLAG, topic="hero-before", prefill=_prefill_buy_success, spends=True, seat=AS_TYPED
)


def _run_check(ctx: ActionContext[Sheet], command: Command) -> Result:
    if command.get(GROUP):
        return second_chances.run_checks(ctx, command, partial(_check_one, ctx))
    refuse_totals(command)
    needs_sheet = any(argument in command for argument in (STAT, SKILL, MECH, BUY_SUCCESS))
    if needs_sheet or VALUE not in command:
        raise Refusal("check.what")
    return _roll_and_judge(ctx, None, modifier_terms(command), command)


def _check_one(
    ctx: ActionContext[Sheet], who: Hero, command: Command, *, again: bool = False
) -> Result:
    """Make one character's check. With `again` it is a reroll, which pays for nothing."""
    require_up(who)
    board_of(ctx).missed_clues.pop(who.id, None)
    if command.get(BUY_SUCCESS):
        return _buy_success(ctx, who)
    with second_chances.repeating(again=again):
        terms = check_terms(ctx, who, command)
    if not again:
        pay_for_skills(ctx, who, terms)
    return _roll_and_judge(ctx, who, terms, command)


def _buy_success(ctx: ActionContext[Sheet], who: Hero) -> Result:
    """Spend a hero point on a plain success, with no roll."""
    resource_pools.spend(ctx, who, "hep", 1)
    ctx.emit(SuccessBought(who.ref))
    who.sheet.last = "success"
    return {"total": None, **degree_result("success")}


def _roll_and_judge(
    ctx: ActionContext[Sheet], who: Hero | None, terms: tuple[Term, ...], command: Command
) -> Result:
    """Roll a check, with any `value` added to the terms, and log its degree.

    With no difficulty, only a critical or a fumble is reported as a degree.
    """
    value_terms = nonzero_terms(Term(command.get(VALUE, 0)))
    roll = roll_check(ctx, who, value_terms + terms, command)
    difficulty = command.get(DIFFICULTY)
    degree = judge_roll(ctx, roll, difficulty)
    if who:
        who.sheet.last = degree
        ctx.emit(CheckMade(who.ref, roll))
    else:
        ctx.emit(LooseCheckMade(roll))

    if difficulty is None and degree == "success":
        return {"total": roll.total, "degree": None, "success": None}
    rollers = [who.ref] if who else []
    if difficulty is None:
        ctx.emit(CheckGraded(who=rollers, degree=degree))
    else:
        ctx.emit(CheckJudged(who=rollers, target=difficulty, degree=degree))
    return {"total": roll.total, **degree_result(degree)}


_ROLLER = RollerArguments(first_roller)
[_STAT, *_OTHERS] = starting_on(_ROLLER.for_check(), {STAT.key: _ROLLER.best_stat})


def _prefill_stat(view: View[Sheet], command: Command) -> Prefill | None:
    """Ask for a stat once someone is named."""
    return _STAT.prefill(view, command) if command.get(GROUP) else None


_ROLLER_ARGUMENTS = [
    _STAT.with_prefill(_prefill_stat),
    *(for_lone_roller(argument) if argument.key == TOTAL.key else argument for argument in _OTHERS),
]

CHECK = Verb(
    "check",
    (
        replace(GROUP, required=False),
        VALUE,
        DIFFICULTY.with_prefill(lambda view, command: Prefill(focused=True)),
        *_ROLLER_ARGUMENTS,
        BUY_SUCCESS,
        GROUP_TOTALS,
    ),
    _run_check,
    rolls=True,
    odds_measure=GROUP_CHECK_ODDS,
    usual=("value", "vs", "stat", "skill", "mod", "total", "totals", "hero", "mech"),
    seat=SeatRule(odds="chance"),
)
