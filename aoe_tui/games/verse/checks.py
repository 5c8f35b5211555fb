"""Checks and their five degrees (3-1)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from aoe_tui.api import (
    CRITICAL,
    DEGREES,
    FLAG,
    FUMBLE,
    GROUP,
    MOD,
    NAMES,
    NUMBER,
    SUCCESS_ODDS_EACH,
    TOTAL,
    ActionContext,
    Argument,
    Check,
    Choice,
    Command,
    Degree,
    Pool,
    Prefill,
    Prefiller,
    Refusal,
    Result,
    Roll,
    RollOutcome,
    Term,
    Verb,
    View,
    degree_result,
    label,
    nonzero_terms,
    prefill_total,
    refs,
    require_up,
    resource_pools,
    run_for_each,
    skill_term,
    typed_total,
)
from aoe_tui.games.verse import sheet
from aoe_tui.games.verse.events import (
    CheckGraded,
    CheckJudged,
    CheckMade,
    LooseCheckMade,
    SuccessBought,
)
from aoe_tui.games.verse.sheet import MECH_STATS, OWN_STATS, Hero, Sheet

MAX_SKILLS = 3

STAT = Argument("stat", sheet.STAT)
SKILL = Argument("skill", NAMES)
MECH = Argument("mech", FLAG)
VALUE = Argument(
    "value", NUMBER, prefill=lambda view, command: None if command.get(GROUP) else Prefill()
)
VS = Argument("vs", NUMBER, prefill=lambda view, command: Prefill(asks=True))
BOUGHT = Argument("hero", FLAG, topic="hero-before", spends=True)


def basis(ctx: ActionContext[Sheet], who: Hero, command: Command) -> tuple[Term, ...]:
    """A stat, the levels of the skills, and the GM's modifier. A skill that they lack counts 0."""
    terms, names = [], command.get(SKILL, ())
    if command.get(MECH) and not who.sheet.mech:
        raise Refusal("mech.none", who=who)
    if (stat := command.get(STAT)) is not None:
        allowed, values = (
            (MECH_STATS, who.sheet.mech_stats)
            if command.get(MECH)
            else (OWN_STATS, who.sheet.stats)
        )
        if stat not in allowed:
            raise Refusal("mech.stat", stat=stat)
        terms.append(Term(values.get(stat, 0), stat))
    if len(names) > MAX_SKILLS:
        ctx.refuse_unless_forced("check.many-skills", most=MAX_SKILLS)
    terms += [skill_term(ctx, who, who.sheet.levels, name) for name in names]
    return (*terms, *nonzero_terms(Term(command.get(MOD, 0), "mod")))


def roll_for(
    ctx: ActionContext[Sheet], who: Hero | None, terms: tuple[Term, ...], command: Command
) -> Roll:
    return ctx.roll(
        Check(
            (Pool(2, 6),),
            terms,
            critical=range(12, 13),
            fumble=range(2, 3),
            given=typed_total(command),
        ),
        who,
    )


def degree_of(outcome: RollOutcome, *, reached: bool) -> Degree:
    """1,1 always fumbles. 6,6 is a critical only if the total is enough."""
    return (
        "fumble"
        if outcome.fumble
        else "failure"
        if not reached
        else "critical"
        if outcome.critical
        else "success"
    )


def lifted(degree: Degree, spent: int) -> Degree:
    if DEGREES.index(degree) + spent >= len(DEGREES):
        raise Refusal(
            "hero.too-many",
            degree=label("degree", degree),
            most=len(DEGREES) - 1 - DEGREES.index(degree),
        )
    return DEGREES[DEGREES.index(degree) + spent]


def _check(ctx: ActionContext[Sheet], command: Command) -> Result:
    if command.get(GROUP):
        return run_for_each(ctx, command, lambda who: _one(ctx, who, command))
    if VALUE not in command or any(argument in command for argument in (STAT, SKILL, MECH, BOUGHT)):
        raise Refusal("check.what")
    return _one(ctx, None, command)


def _one(ctx: ActionContext[Sheet], who: Hero | None, command: Command) -> Result:
    if who:
        require_up(who)
    if who and command.get(BOUGHT):
        resource_pools.spend(ctx, who, "hep", 1)
        ctx.emit(SuccessBought(who.ref))
        who.sheet.last = "success"
        return {"total": None, **degree_result("success")}
    terms = basis(ctx, who, command) if who else nonzero_terms(Term(command.get(MOD, 0), "mod"))
    roll, target = (
        roll_for(ctx, who, (*nonzero_terms(Term(command.get(VALUE, 0))), *terms), command),
        command.get(VS),
    )
    degree = ctx.resolver.judge(
        roll, lambda each: degree_of(each, reached=target is None or each.total >= target)
    )
    if who:
        who.sheet.last = degree
        ctx.emit(CheckMade(who.ref, roll))
    else:
        ctx.emit(LooseCheckMade(roll))
    if target is None and degree == "success":
        return {"total": roll.total, "degree": None, "success": None}
    roller = [who] if who else []
    if target is None:
        ctx.emit(CheckGraded(who=refs(roller), degree=degree))
    else:
        ctx.emit(CheckJudged(who=refs(roller), target=target, degree=degree))
    return {"total": roll.total, **degree_result(degree)}


def check_arguments(
    subject: Callable[[View[Sheet], Command], Hero | None], prefix: str = ""
) -> list[Argument[Any]]:
    """`subject` gives the one whose check a form is about."""

    def prefiller(prefill: Callable[[Hero, Command], Prefill | None]) -> Prefiller:
        def prefill_if_planned(view: View[Sheet], command: Command) -> Prefill | None:
            who = subject(view, command)
            return prefill(who, command.part(prefix)) if who else None

        return prefill_if_planned

    def skills(who: Hero, command: Command) -> Prefill | None:
        choices = [
            Choice(skill.name, skill.level) for skill in who.sheet.skills if not skill.is_spell
        ]
        return Prefill((), choices, ticks=True) if choices else None

    def stats(who: Hero, command: Command) -> Prefill:
        return Prefill(
            choices=[*map(Choice, MECH_STATS if command.get(MECH) else OWN_STATS)], asks=not prefix
        )

    offers: list[tuple[Argument[Any], Callable[[Hero, Command], Prefill | None]]] = [
        (STAT, stats),
        (MECH, lambda who, command: Prefill() if who.sheet.mech else None),
        (SKILL, skills),
        *ROLL_OFFERS,
    ]
    return [
        argument.prefixed(prefix).with_prefill(prefiller(prefill), new_row=argument is STAT)
        for argument, prefill in offers
    ]


ROLL_OFFERS: list[tuple[Argument[Any], Callable[[Hero, Command], Prefill | None]]] = [
    (MOD, lambda who, command: Prefill()),
    (TOTAL, lambda who, command: prefill_total(who)),
    (CRITICAL, lambda who, command: Prefill() if TOTAL in command else None),
    (FUMBLE, lambda who, command: Prefill() if TOTAL in command else None),
]


def _checker(view: View[Sheet], command: Command) -> Hero:
    return view.several(command[GROUP])[0]


_BOUGHT = BOUGHT.with_prefill(
    lambda view, command: Prefill() if _checker(view, command).sheet.hep else None
)
CHECK = Verb(
    "check",
    (replace(GROUP, required=False), VALUE, VS, *check_arguments(_checker), _BOUGHT),
    _check,
    rolls=True,
    odds_measure=SUCCESS_ODDS_EACH,
)
