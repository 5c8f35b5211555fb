"""Checks and their five degrees (3-1)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Outcome
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Offering, Result, Verb, Word
from aoe_tui.core.grammar.common import (
    CRITICAL,
    EACH_ONES_SUCCESS,
    FUMBLE,
    GROUP,
    MOD,
    TOTAL,
    for_each,
    given,
    total_offer,
)
from aoe_tui.core.grammar.value_types import FLAG, NAMES, NUMBER
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.roll import Roll, Term, nonzero
from aoe_tui.core.rules import resource_pools
from aoe_tui.core.rules.contests import DEGREES, Degree, graded, level_of
from aoe_tui.core.rules.health import require_up
from aoe_tui.games.verse import sheet
from aoe_tui.games.verse.sheet import MECH_STATS, OWN_STATS, Hero, Sheet

MOST_SKILLS = 3

STAT = Word("stat", sheet.STAT)
SKILL = Word("skill", NAMES)
MECH = Word("mech", FLAG)
VALUE = Word("value", NUMBER, offer=lambda view, command: None if command.get(GROUP) else Offer())
VS = Word("vs", NUMBER, offer=lambda view, command: Offer(asks=True))
BOUGHT = Word("hero", FLAG, topic="hero-before", spends=True)


def basis(p: Play[Sheet], who: Hero, command: Command) -> tuple[Term, ...]:
    """A stat, the levels of the skills, and the GM's modifier. A skill that they lack counts 0."""
    terms, names = [], command.either(SKILL, ())
    if command.get(MECH) and not who.sheet.mech:
        raise Refusal("mech.none", who=who)
    if (stat := command.get(STAT)) is not None:
        allowed, values = (
            (MECH_STATS, who.sheet.mech_stats) if command.get(MECH) else (OWN_STATS, who.sheet.stats)
        )
        if stat not in allowed:
            raise Refusal("mech.stat", stat=stat)
        terms.append(Term(values.get(stat, 0), stat))
    if len(names) > MOST_SKILLS:
        p.object("check.many-skills", most=MOST_SKILLS)
    terms += [level_of(p, who, name) for name in names]
    return (*terms, *nonzero(Term(command.either(MOD, 0), "mod")))


def roll_for(p: Play[Sheet], who: Hero | None, terms: tuple[Term, ...], command: Command) -> Roll:
    return p.roll(
        Check((Pool(2, 6),), terms, critical=range(12, 13), fumble=range(2, 3), given=given(command)), who
    )


def degree_of(outcome: Outcome, *, reached: bool) -> Degree:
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
            "hero.too-many", degree=label("degree", degree), most=len(DEGREES) - 1 - DEGREES.index(degree)
        )
    return DEGREES[DEGREES.index(degree) + spent]


def _check(p: Play[Sheet], command: Command) -> Result:
    if command.get(GROUP):
        return for_each(p, command, lambda who: _one(p, who, command))
    if VALUE not in command or any(word in command for word in (STAT, SKILL, MECH, BOUGHT)):
        raise Refusal("check.what")
    return _one(p, None, command)


def _one(p: Play[Sheet], who: Hero | None, command: Command) -> Result:
    if who:
        require_up(who)
    if who and command.get(BOUGHT):
        resource_pools.spend(p, who, "hep", 1)
        p.emit("hero.bought", who=who)
        who.sheet.last = "success"
        return {"total": None, **graded("success")}
    terms = basis(p, who, command) if who else nonzero(Term(command.either(MOD, 0), "mod"))
    roll, target = (
        roll_for(p, who, (*nonzero(Term(command.either(VALUE, 0))), *terms), command),
        command.get(VS),
    )
    degree = p.resolver.judge(
        roll, lambda each: degree_of(each, reached=target is None or each.total >= target)
    )
    if who:
        who.sheet.last = degree
        p.emit("check.made", who=who, roll=roll)
    else:
        p.emit("check.loose", roll=roll)
    if target is None and degree == "success":
        return {"total": roll.total, "degree": None, "success": None}
    key = "check.degree" if target is None else "check.against"
    p.emit(key, who=[who] if who else [], target=target or 0, degree=label("degree", degree))
    return {"total": roll.total, **graded(degree)}


def check_words(subject: Callable[[View[Sheet], Command], Hero | None], prefix: str = "") -> list[Word[Any]]:
    """`subject` gives the one whose check a form is about."""

    def offering(offer: Callable[[Hero, Command], Offer | None]) -> Offering:
        def offered(view: View[Sheet], command: Command) -> Offer | None:
            who = subject(view, command)
            return offer(who, command.part(prefix)) if who else None

        return offered

    def skills(who: Hero, command: Command) -> Offer | None:
        choices = [Choice(skill.name, skill.level) for skill in who.sheet.skills if not skill.is_spell]
        return Offer((), choices, ticks=True) if choices else None

    def stats(who: Hero, command: Command) -> Offer:
        return Offer(choices=[*map(Choice, MECH_STATS if command.get(MECH) else OWN_STATS)], asks=not prefix)

    offers: list[tuple[Word[Any], Callable[[Hero, Command], Offer | None]]] = [
        (STAT, stats),
        (MECH, lambda who, command: Offer() if who.sheet.mech else None),
        (SKILL, skills),
        *ROLL_OFFERS,
    ]
    return [word.prefixed(prefix).offered(offering(offer), new_row=word is STAT) for word, offer in offers]


ROLL_OFFERS: list[tuple[Word[Any], Callable[[Hero, Command], Offer | None]]] = [
    (MOD, lambda who, command: Offer()),
    (TOTAL, lambda who, command: total_offer(who)),
    (CRITICAL, lambda who, command: Offer() if TOTAL in command else None),
    (FUMBLE, lambda who, command: Offer() if TOTAL in command else None),
]


def _checker(view: View[Sheet], command: Command) -> Hero:
    return view.several(command[GROUP])[0]


_BOUGHT = BOUGHT.offered(lambda view, command: Offer() if _checker(view, command).sheet.hep else None)
CHECK = Verb(
    "check",
    (replace(GROUP, required=False), VALUE, VS, *check_words(_checker), _BOUGHT),
    _check,
    rolls=True,
    gauge=EACH_ONES_SUCCESS,
)
