"""Percent checks: the `check` and `oppose` verbs (session rules 1 and 2)."""

from functools import partial

from msgspec.structs import replace

from aoe_tui.api import (
    AS_TYPED,
    CRITICAL_AND_FUMBLE,
    DEFENDER,
    GROUP,
    GROUP_CHECK_ODDS,
    GROUP_TOTALS,
    IN_ODDS,
    MOD,
    NUMBER,
    RIVALS,
    SUCCESS_ODDS,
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
    SeatRule,
    Term,
    Verb,
    View,
    announce_winner,
    check_failed,
    contestants,
    degree_result,
    for_lone_roller,
    label,
    nonzero_terms,
    plain_skills,
    prefill_if_nameless,
    prefill_total,
    refuse_totals,
    require_matching_degree,
    require_up,
    second_chances,
    succeeds,
    sum_terms,
    typed_total,
)
from aoe_tui.games.psychic.events import (
    CheckSummed,
    LooseCheckSummed,
    LooseNumberOpposed,
    NumberOpposed,
    RivalOpposed,
)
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


STAT: Argument[Stat] = Argument("stat", OneOf(STATS, "stat"), prefill=_prefill_stat, seat=AS_TYPED)
KIND = Argument(
    "kind",
    OneOf(tuple(NAMED_CHECKS), "named-check"),
    topic="named-check",
    prefill=_prefill_kind,
    seat=AS_TYPED,
)
VALUE = Argument("value", NUMBER, prefill=prefill_if_nameless)
AGAINST = Argument("against", NUMBER, seat=IN_ODDS)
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


def _opposed_terms(actor_terms: list[Term], rival_term: Term) -> list[Term]:
    """Return the sum that an opposed check is rolled against. `rival_term` is negative."""
    terms = [*actor_terms, Term(OPPOSED_BASE), rival_term]
    value = sum_terms(terms)
    if value > MAX_OPPOSED_VALUE:
        terms.append(Term(MAX_OPPOSED_VALUE - value, "ceiling"))
    elif value < MIN_OPPOSED_VALUE:
        terms.append(Term(MIN_OPPOSED_VALUE - value, "floor"))
    return terms


def stat_terms(
    view: View[Sheet], who: Psychic, stat: Stat, command: Command, other: Psychic | None = None
) -> list[Term]:
    """Return a stat, the boosts to it against this other, and the GM's modifier."""
    terms = [Term(who.sheet.stat(stat), stat)]
    if who.boosts or "standing" in view.skills:
        terms += plain_skills.boost_terms(view, who, stat, other)
    if modifier := command.get(MOD, 0):
        terms.append(Term(modifier, "mod"))
    return terms


def _run_check(ctx: ActionContext[Sheet], command: Command) -> Result:
    if command.get(GROUP):
        return second_chances.run_checks(ctx, command, partial(_check_one, ctx))
    refuse_totals(command)
    return _check_one(ctx, None, command)


def _check_one(
    ctx: ActionContext[Sheet], who: Psychic | None, command: Command, *, again: bool = False
) -> Result:
    """Make one character's check, or a check with no sheet."""
    with second_chances.repeating(again=again):
        terms = _value_terms(ctx, who, command)
    is_opposed = AGAINST in command
    if is_opposed:
        terms = _opposed_terms(terms, Term(-command[AGAINST], "against"))
    value = sum_terms(terms)
    roll, degree = roll_percent(ctx, who, value, command)
    if who and is_opposed:
        ctx.emit(NumberOpposed(who.ref, roll, terms, degree))
    elif who:
        ctx.emit(CheckSummed(who.ref, roll, terms, degree))
    elif is_opposed:
        ctx.emit(LooseNumberOpposed(roll, terms, degree))
    else:
        ctx.emit(LooseCheckSummed(roll, terms, degree))
    return {"total": roll.total, "value": value, **degree_result(degree)}


def _value_terms(view: View[Sheet], who: Psychic | None, command: Command) -> list[Term]:
    """Return a check's value with its modifiers, from just one of `stat`, `kind` and `value`."""
    given = [argument for argument in (STAT, KIND, VALUE) if argument in command]
    if len(given) != 1:
        raise Refusal("percent.what")
    if VALUE in command:
        return [Term(command[VALUE]), *nonzero_terms(Term(command.get(MOD, 0), "mod"))]
    if who is None:
        raise Refusal("percent.what")
    require_up(who)
    stat = NAMED_CHECKS[command[KIND]] if KIND in command else command[STAT]
    return stat_terms(view, who, stat, command)


def _run_oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Make an opposed check between two. Only the actor rolls, and the rival wins if that fails."""
    people = contestants(ctx, command)
    if len(people) != 2:
        raise Refusal("percent.two")
    actor, rival = people
    roll, degree = _roll_opposed(ctx, actor, rival, command)

    def roll_again(again: Command) -> bool:
        nonlocal roll, degree
        roll, degree = _roll_opposed(ctx, actor, rival, again)
        return succeeds(degree)

    if not succeeds(degree):
        check_failed(ctx, actor, "check", command, roll_again, other=rival)
    winner = actor if succeeds(degree) else rival
    return {"total": roll.total, "degree": degree, **announce_winner(ctx, people, winner)}


def _roll_opposed(
    ctx: ActionContext[Sheet], actor: Psychic, rival: Psychic, command: Command
) -> tuple[Roll, Degree]:
    """Roll and log the actor's side of an opposed check."""
    stat = command[STAT]
    rival_stat = command.get(RIVAL_STAT, stat)
    rival_boosts = plain_skills.boost_terms(ctx, rival, rival_stat, actor)
    rival_value = rival.sheet.stat(rival_stat) + sum_terms(rival_boosts)
    actor_terms = stat_terms(ctx, actor, stat, command, rival)
    terms = _opposed_terms(actor_terms, Term(-rival_value, f"rival-{rival_stat}"))
    roll, degree = roll_percent(ctx, actor, sum_terms(terms), command)
    ctx.emit(RivalOpposed(actor.ref, rival.ref, roll, terms, degree))
    return roll, degree


CHECK = Verb(
    "check",
    (
        replace(GROUP, required=False),
        KIND,
        STAT,
        VALUE,
        AGAINST,
        MOD,
        for_lone_roller(TOTAL),
        *CRITICAL_AND_FUMBLE,
        GROUP_TOTALS,
    ),
    _run_check,
    rolls=True,
    odds_measure=GROUP_CHECK_ODDS,
    usual=("stat", "kind", "value", "against", "mod", "total", "totals"),
    seat=SeatRule(odds="chance"),
)
OPPOSE = Verb(
    "oppose",
    (WHO, RIVALS, ACTOR_STAT, RIVAL_STAT, MOD, ACTOR_TOTAL, *CRITICAL_AND_FUMBLE),
    _run_oppose,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
    usual=("stat", "def-stat", "mod", "total"),
    seat=SeatRule(),
)
