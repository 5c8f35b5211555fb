"""Rolling 1D20 at or under a value, alone or opposed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.resolver import Outcome
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import (
    DEFENDER,
    DEFENDER_DICE,
    DICE,
    EACH_ONES_SUCCESS,
    GROUP,
    MOD,
    SUCCESS,
    TOTAL,
    WHO,
    for_each,
    given,
    naming,
    total_offer,
)
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG, NAME, NAMES, ListOf, OneOf
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.roll import Roll, Term, nonzero, total
from aoe_tui.core.rules import resource_pools
from aoe_tui.core.rules.contests import (
    EDGES,
    EVEN,
    RIVALS,
    Degree,
    announce,
    contestants,
    level_of,
    require_agreeing,
    rivals_words,
    succeeds,
)
from aoe_tui.core.rules.health import require_up
from aoe_tui.games.noisyblue import sheet
from aoe_tui.games.noisyblue.modifiers import CIRCUMSTANCES, DIFFICULTIES, TOOLS
from aoe_tui.games.noisyblue.sheet import Person, Sheet

SIDES = 20

SKILL = Word("skill", NAME)
STAT = Word("stat", NAME)
VALUE = Word("value", sheet.VALUE, offer=lambda view, command: None if command.get(GROUP) else Offer())
CAP = Word("cap", NAME)
HELPERS = Word("with", NAMES, topic="helpers")
DIFFICULTY = Word("difficulty", DIFFICULTIES, new_row=True)
CIRCUMSTANCE = Word("mods", ListOf(CIRCUMSTANCES, repeats=True))
TOOL = Word("tool", ListOf(TOOLS))
LONG_SHOT = Word("long-shot", FLAG)
COST = Word("mp", AMOUNT, topic="psychic-cost")
KIND = Word(
    "kind", OneOf(("skill", "ability", "resistance", "psychic", "special"), "check-kind"), topic="check-kind"
)
FIXED: Word[Degree] = Word("exception", OneOf(("success", "failure"), "outcome"))


@dataclass(frozen=True)
class Mark:
    """A value to roll under, modifiers included."""

    value: int
    long_shot: bool = False

    def degree(self, outcome: Outcome) -> Degree:
        """20 or more is rolled as 19 and cannot fumble. A long shot counts as 1, and is no critical."""
        face = outcome.total
        if face == SIDES:
            return "failure" if self.value >= SIDES else "fumble"
        if self.value <= 0:
            return "success" if self.long_shot and face == 1 else "failure"
        rolled_as = min(self.value, SIDES - 1)
        return "critical" if face == rolled_as else "success" if face < rolled_as else "failure"

    def opposed(self, outcome: Outcome) -> int:
        return outcome.total + max(0, self.value - SIDES) if succeeds(self.degree(outcome)) else 0

    def standing(self, outcome: Outcome) -> int:
        """A critical beats any plain success, and a fumble comes last."""
        return {"fumble": -1, "critical": 10**7}.get(self.degree(outcome), 0) + self.opposed(outcome)


def _own_terms(p: Play[Sheet], who: Person, command: Command) -> tuple[Term, ...]:
    """The prerequisite caps the value before any modifier."""
    require_up(who)
    if SKILL in command:
        own = level_of(p, who, command[SKILL])
    else:
        name = find(command[STAT], ((name, name) for name in who.sheet.stats), "stat")
        own = Term(who.sheet.stats[name], name=name)
    return (
        (own, *nonzero(Term(min(0, level_of(p, who, command[CAP]).value - own.value), "cap")))
        if CAP in command
        else (own,)
    )


def _attempt(p: Play[Sheet], who: Person | None, command: Command) -> tuple[Mark, Roll, tuple[Term, ...]]:
    if sum(word in command for word in (SKILL, STAT, VALUE)) != 1 or not (who or VALUE in command):
        raise Refusal("check.what")
    terms: tuple[Term, ...]
    if who is None or VALUE in command:
        if any(word in command for word in (CAP, HELPERS)) or (COST in command and not who):
            raise Refusal("check.what")
        terms = (Term(command[VALUE]),)
    else:
        team = p.several([who.name, *command.either(HELPERS, ())])
        terms = tuple(term for each in team for term in _own_terms(p, each, command))
    if who:
        resource_pools.spend(p, who, "mp", command.either(COST, 0))
    terms += nonzero(
        *([DIFFICULTIES.term(command[DIFFICULTY])] if DIFFICULTY in command else []),
        *map(CIRCUMSTANCES.term, command.either(CIRCUMSTANCE, ())),
        *map(TOOLS.term, command.either(TOOL, ())),
        Term(command.either(MOD, 0), "mod"),
    )
    p.hint("check.needs", terms=terms)
    roll = p.roll(Check((Pool(1, SIDES),), given=given(command), bare=True), who)
    mark = Mark(total(terms), command.either(LONG_SHOT, False))
    if TOTAL in command:
        require_agreeing(command, p.resolver.judge(roll, mark.degree))
    return mark, roll, terms


def _told(p: Play[Sheet], who: Person | None, roll: Roll, terms: tuple[Term, ...], degree: Degree) -> None:
    if who:
        p.emit("check.made", who=who, roll=roll, terms=terms, degree=label("degree", degree))
    else:
        p.emit("check.loose", roll=roll, terms=terms, degree=label("degree", degree))


def _check(p: Play[Sheet], command: Command) -> Result:
    def check(who: Person | None) -> Result:
        if KIND in command:
            p.emit("check.kind", kind=label("check-kind", command[KIND]))
        mark, roll, terms = _attempt(p, who, command)
        degree, fixed = p.resolver.judge(roll, mark.degree), command.get(FIXED)
        if fixed and degree not in ("critical", "fumble"):
            degree = fixed
        _told(p, who, roll, terms, degree)
        opposed = mark.opposed(Outcome(roll.total, critical=False, fumble=False))
        return {
            "total": roll.total,
            "value": mark.value,
            "degree": degree,
            "success": succeeds(fixed or degree),
            "opposed": opposed,
        }

    return for_each(p, command, check) if command.get(GROUP) else check(None)


def _oppose(p: Play[Sheet], command: Command) -> Result:
    """A tie goes to the passive side, if any. An active win over a passive success is partial."""
    people, theirs, even = contestants(p, command), rivals_words(command, STAT, SKILL), command.get(EVEN)
    attempts = [_attempt(p, people[0], command)]
    with p.resolver.typing(theirs.get(DICE)):
        attempts += [_attempt(p, who, theirs) for who in people[1:]]
    degrees = [p.resolver.judge(roll, mark.degree) for mark, roll, _ in attempts]
    for who, (_, roll, terms), degree in zip(people, attempts, degrees, strict=True):
        _told(p, who, roll, terms, degree)
    top = (
        p.resolver.top([(roll, mark.standing) for mark, roll, _ in attempts])
        if any(map(succeeds, degrees))
        else []
    )
    if len(top) > 1 and not even:
        top = [at for at in top if at]
    result = announce(p, people, people[top[0]] if len(top) == 1 else None)
    partial = top == [0] and not even and any(map(succeeds, degrees[1:]))
    if partial:
        p.emit("check.partial")
    return {**result, "partial": partial, "degrees": degrees}


def _words(subject: Callable[[View[Sheet], Command], Person], prefix: str = "") -> list[Word[Any]]:
    def skills(view: View[Sheet], command: Command) -> Offer:
        owned = subject(view, command).sheet.skills
        return Offer(
            choices=[Choice(skill.name, sheet.VALUE.write(skill.level)) for skill in owned], asks=not prefix
        )

    def stats(view: View[Sheet], command: Command) -> Offer:
        return Offer(choices=[*map(Choice, subject(view, command).sheet.stats)])

    words: list[Word[Any]] = [
        SKILL.offered(skills, new_row=True),
        STAT.offered(stats),
        CAP.offered(lambda view, command: replace(skills(view, command), asks=False)),
        MOD,
        LONG_SHOT,
        DIFFICULTY.offered(lambda view, command: Offer(choices=DIFFICULTIES.choices)),
        CIRCUMSTANCE.offered(lambda view, command: Offer(choices=CIRCUMSTANCES.choices)),
        TOOL.offered(lambda view, command: Offer(choices=TOOLS.choices)),
        COST.offered(lambda view, command: Offer() if subject(view, command).sheet.mp else None),
        TOTAL.offered(lambda view, command: total_offer(subject(view, command))),
        *EDGES,
    ]
    return [word.prefixed(prefix) for word in words]


def _checker(view: View[Sheet], command: Command) -> Person:
    return view.several(command[GROUP])[0]


def _offer_helpers(view: View[Sheet], command: Command) -> Offer | None:
    who = _checker(view, command)
    allies = [each for each in view.state.standing(who.side) if each is not who]
    return Offer((), naming(allies), ticks=True) if allies else None


_ACTIVE = _words(lambda view, command: view.who(command[WHO]))
_PASSIVE = _words(lambda view, command: view.several(command[RIVALS])[0], DEFENDER)
VERBS = (
    Verb(
        "check",
        (
            replace(GROUP, required=False),
            VALUE,
            KIND,
            FIXED,
            *_words(_checker),
            HELPERS.offered(_offer_helpers),
        ),
        _check,
        rolls=True,
        gauge=EACH_ONES_SUCCESS,
    ),
    Verb(
        "oppose", (WHO, RIVALS, EVEN, *_ACTIVE, *_PASSIVE, DEFENDER_DICE), _oppose, rolls=True, gauge=SUCCESS
    ),
)
