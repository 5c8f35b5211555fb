"""Percent checks: the `check` and `oppose` verbs (session rules 1 and 2)."""

from dataclasses import replace

from aoe_tui.api import (
    CRITICAL_AND_FUMBLE,
    DEFENDER,
    GROUP,
    MOD,
    NUMBER,
    RIVALS,
    SUCCESS_ODDS,
    SUCCESS_ODDS_EACH,
    TOTAL,
    WHO,
    ActionContext,
    Argument,
    Check,
    Choice,
    Command,
    Degree,
    OneOf,
    Pool,
    Prefill,
    Refusal,
    Result,
    Roll,
    RollOutcome,
    Verb,
    View,
    announce_winner,
    contestants,
    degree_result,
    label,
    prefill_total,
    require_matching_degree,
    require_up,
    run_for_each,
    succeeds,
    typed_total,
)
from aoe_tui.games.psychic.events import CheckMade, LooseCheckMade, OpposedCheckMade
from aoe_tui.games.psychic.sheet import STATS, Psychic, Sheet, Stat

D100 = Pool(1, 100)
MAX_CRITICAL_FACE = 10

OPPOSED_BASE = 50
MIN_OPPOSED_VALUE = 10
MAX_OPPOSED_VALUE = 90

NAMED_CHECKS: dict[str, Stat] = {
    "jump": "pk",
    "accelerate": "pk",
    "telepathy": "esp",
    "ascension": "comp",
}
"""The checks that the book names, with the stat that each rolls against."""


def _prefill_kind(view: View[Sheet], command: Command) -> Prefill:
    choices = [Choice(name, label("stat", stat)) for name, stat in NAMED_CHECKS.items()]
    return Prefill(choices=choices)


def _prefill_stat(view: View[Sheet], command: Command) -> Prefill | None:
    """Ask for a stat once someone is named, unless a named check has decided it."""
    if KIND in command or not command.get(GROUP):
        return None
    return Prefill("will", implied=False, focused=True)


def _prefill_value(view: View[Sheet], command: Command) -> Prefill | None:
    """Show the field only while nobody is named."""
    return None if command.get(GROUP) else Prefill()


STAT: Argument[Stat] = Argument("stat", OneOf(STATS, "stat"), prefill=_prefill_stat)
KIND = Argument("kind", OneOf(tuple(NAMED_CHECKS)), topic="named-check", prefill=_prefill_kind)
VALUE = Argument("value", NUMBER, prefill=_prefill_value)
AGAINST = Argument("against", NUMBER)
ACTOR_STAT = STAT.with_prefill(lambda view, command: Prefill("will", implied=False))
RIVAL_STAT = STAT.prefixed(DEFENDER).with_prefill(lambda view, command: Prefill())
ACTOR_TOTAL = TOTAL.with_prefill(lambda view, command: prefill_total(view.who(command[WHO])))


def roll_percent(
    ctx: ActionContext[Sheet], who: Psychic | None, value: int, command: Command
) -> tuple[Roll, Degree]:
    """Roll 1D100, which succeeds at or under the value. A success of 10 or less is a critical."""

    def degree_of(outcome: RollOutcome) -> Degree:
        if outcome.critical:
            return "critical"
        return "success" if outcome.total <= value else "failure"

    critical_faces = range(1, min(MAX_CRITICAL_FACE, value) + 1)
    check = Check((D100,), critical=critical_faces, given=typed_total(command), bare=True)
    roll = ctx.roll(check, who)
    ctx.hint("percent.needs", value=value)
    degree = ctx.resolver.judge(roll, degree_of)
    require_matching_degree(command, degree)
    return roll, degree


def _opposed_value(actor_value: int, rival_value: int) -> int:
    """Return the value that an opposed check is rolled against."""
    value = OPPOSED_BASE + actor_value - rival_value
    return max(MIN_OPPOSED_VALUE, min(MAX_OPPOSED_VALUE, value))


def _run_check(ctx: ActionContext[Sheet], command: Command) -> Result:
    if command.get(GROUP):
        return run_for_each(ctx, command, lambda who: _check_one(ctx, who, command))
    return _check_one(ctx, None, command)


def _check_one(ctx: ActionContext[Sheet], who: Psychic | None, command: Command) -> Result:
    """Make one character's check, or a check with no sheet."""
    value = _base_value(who, command) + command.get(MOD, 0)
    if AGAINST in command:
        value = _opposed_value(value, command[AGAINST])
    roll, degree = roll_percent(ctx, who, value, command)
    if who:
        ctx.emit(CheckMade(who.ref, roll, value, degree))
    else:
        ctx.emit(LooseCheckMade(roll, value, degree))
    return {"total": roll.total, "value": value, **degree_result(degree)}


def _base_value(who: Psychic | None, command: Command) -> int:
    """Return a check's value before modifiers, from just one of `stat`, `kind` and `value`."""
    given = [argument for argument in (STAT, KIND, VALUE) if argument in command]
    if len(given) != 1:
        raise Refusal("percent.what")
    if VALUE in command:
        return command[VALUE]
    if who is None:
        raise Refusal("percent.what")
    require_up(who)
    stat = NAMED_CHECKS[command[KIND]] if KIND in command else command[STAT]
    return who.sheet.stat(stat)


def _run_oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Make an opposed check between two. Only the actor rolls, and the rival wins if that fails."""
    people = contestants(ctx, command)
    if len(people) != 2:
        raise Refusal("percent.two")
    actor, rival = people
    actor_value = actor.sheet.stat(command[STAT]) + command.get(MOD, 0)
    rival_value = rival.sheet.stat(command.get(RIVAL_STAT, command[STAT]))
    value = _opposed_value(actor_value, rival_value)
    roll, degree = roll_percent(ctx, actor, value, command)
    ctx.emit(OpposedCheckMade(actor.ref, rival.ref, roll, value, degree))
    winner = actor if succeeds(degree) else rival
    return {"total": roll.total, "degree": degree, **announce_winner(ctx, people, winner)}


CHECK = Verb(
    "check",
    (replace(GROUP, required=False), KIND, STAT, VALUE, AGAINST, MOD, TOTAL, *CRITICAL_AND_FUMBLE),
    _run_check,
    rolls=True,
    odds_measure=SUCCESS_ODDS_EACH,
)
OPPOSE = Verb(
    "oppose",
    (WHO, RIVALS, ACTOR_STAT, RIVAL_STAT, MOD, ACTOR_TOTAL, *CRITICAL_AND_FUMBLE),
    _run_oppose,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
)
