"""Percent checks, plain and opposed (session rules 1 and 2)."""

from dataclasses import replace
from typing import get_args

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
from aoe_tui.games.psychic.sheet import Psychic, Sheet, Stat

CRITICAL = 10
NAMED: dict[str, Stat] = {"jump": "pk", "accelerate": "pk", "telepathy": "esp", "ascension": "comp"}


def percent(
    ctx: ActionContext[Sheet], who: Psychic | None, value: int, command: Command
) -> tuple[Roll, Degree]:
    """1D100 at or under the value succeeds, and a success of 10 or less is a critical."""
    check = Check(
        (Pool(1, 100),),
        critical=range(1, min(CRITICAL, value) + 1),
        given=typed_total(command),
        bare=True,
    )
    roll = ctx.roll(check, who)
    ctx.hint("percent.needs", value=value)
    degree: Degree = ctx.resolver.judge(
        roll,
        lambda outcome: (
            "critical" if outcome.critical else "success" if outcome.total <= value else "failure"
        ),
    )
    require_matching_degree(command, degree)
    return roll, degree


def opposed(own: int, theirs: int) -> int:
    return max(10, min(90, own + 50 - theirs))


def _prefill_kind(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill(choices=[Choice(name, label("stat", stat)) for name, stat in NAMED.items()])


def _prefill_stat(view: View[Sheet], command: Command) -> Prefill | None:
    return (
        None
        if KIND in command or not command.get(GROUP)
        else Prefill("will", implied=False, asks=True)
    )


STAT: Argument[Stat] = Argument("stat", OneOf(get_args(Stat), "stat"), prefill=_prefill_stat)
KIND = Argument("kind", OneOf(tuple(NAMED)), topic="named-check", prefill=_prefill_kind)
VALUE = Argument(
    "value", NUMBER, prefill=lambda view, command: None if command.get(GROUP) else Prefill()
)
AGAINST = Argument("against", NUMBER)
THEIR_STAT = STAT.prefixed(DEFENDER).with_prefill(lambda view, command: Prefill())


def _check(ctx: ActionContext[Sheet], command: Command) -> Result:
    def check(who: Psychic | None) -> Result:
        value = _value(who, command) + command.get(MOD, 0)
        if AGAINST in command:
            value = opposed(value, command[AGAINST])
        roll, degree = percent(ctx, who, value, command)
        if who:
            ctx.emit(CheckMade(who.ref, roll, value, degree))
        else:
            ctx.emit(LooseCheckMade(roll, value, degree))
        return {"total": roll.total, "value": value, **degree_result(degree)}

    return run_for_each(ctx, command, check) if command.get(GROUP) else check(None)


def _value(who: Psychic | None, command: Command) -> int:
    if sum(argument in command for argument in (STAT, KIND, VALUE)) != 1 or not (
        who or VALUE in command
    ):
        raise Refusal("percent.what")
    if who is None or VALUE in command:
        return command[VALUE]
    require_up(who)
    return who.sheet.stat(NAMED[command[KIND]] if KIND in command else command[STAT])


def _oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    people = contestants(ctx, command)
    if len(people) != 2:
        raise Refusal("percent.two")
    own, theirs = command[STAT], command.get(THEIR_STAT, command[STAT])
    value = opposed(people[0].sheet.stat(own) + command.get(MOD, 0), people[1].sheet.stat(theirs))
    roll, degree = percent(ctx, people[0], value, command)
    ctx.emit(
        OpposedCheckMade(
            who=people[0].ref, rival=people[1].ref, roll=roll, value=value, degree=degree
        )
    )
    return {
        "total": roll.total,
        "degree": degree,
        **announce_winner(ctx, people, people[not succeeds(degree)]),
    }


OWN_TOTAL = TOTAL.with_prefill(lambda view, command: prefill_total(view.who(command[WHO])))
_OWN_STAT = STAT.with_prefill(lambda view, command: Prefill("will", implied=False))
VERBS = (
    Verb(
        "check",
        (
            replace(GROUP, required=False),
            KIND,
            STAT,
            VALUE,
            AGAINST,
            MOD,
            TOTAL,
            *CRITICAL_AND_FUMBLE,
        ),
        _check,
        rolls=True,
        odds_measure=SUCCESS_ODDS_EACH,
    ),
    Verb(
        "oppose",
        (WHO, RIVALS, _OWN_STAT, THEIR_STAT, MOD, OWN_TOTAL, *CRITICAL_AND_FUMBLE),
        _oppose,
        rolls=True,
        odds_measure=SUCCESS_ODDS,
    ),
)
