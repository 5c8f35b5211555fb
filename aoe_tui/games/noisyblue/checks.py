"""Rolling 1D20 at or under a value, alone or opposed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from aoe_tui.api import (
    AMOUNT,
    CRITICAL_AND_FUMBLE,
    DEFENDER,
    DEFENDER_DICE,
    DICE,
    EVEN,
    FLAG,
    GROUP,
    MOD,
    NAME,
    NAMES,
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
    ListOf,
    OneOf,
    Pool,
    Prefill,
    Refusal,
    Result,
    Roll,
    RollOutcome,
    Term,
    Verb,
    View,
    announce_winner,
    contestants,
    find,
    name_choices,
    nonzero_terms,
    prefill_total,
    require_matching_degree,
    require_up,
    resource_pools,
    rivals_command,
    run_for_each,
    skill_term,
    succeeds,
    sum_terms,
    typed_total,
)
from aoe_tui.games.noisyblue import sheet
from aoe_tui.games.noisyblue.events import CheckKindNamed, CheckMade, LooseCheckMade, PartialSuccess
from aoe_tui.games.noisyblue.modifiers import CIRCUMSTANCES, DIFFICULTIES, TOOLS
from aoe_tui.games.noisyblue.sheet import Person, Sheet

SIDES = 20

SKILL = Argument("skill", NAME)
STAT = Argument("stat", NAME)
VALUE = Argument(
    "value", sheet.VALUE, prefill=lambda view, command: None if command.get(GROUP) else Prefill()
)
CAP = Argument("cap", NAME)
HELPERS = Argument("with", NAMES, topic="helpers")
DIFFICULTY = Argument("difficulty", DIFFICULTIES, new_row=True)
CIRCUMSTANCE = Argument("mods", ListOf(CIRCUMSTANCES, repeats=True))
TOOL = Argument("tool", ListOf(TOOLS))
LONG_SHOT = Argument("long-shot", FLAG)
COST = Argument("mp", AMOUNT, topic="psychic-cost")
KIND = Argument(
    "kind",
    OneOf(("skill", "ability", "resistance", "psychic", "special"), "check-kind"),
    topic="check-kind",
)
FIXED: Argument[Degree] = Argument("exception", OneOf(("success", "failure"), "outcome"))


@dataclass(frozen=True)
class Mark:
    """A value to roll under, modifiers included."""

    value: int
    long_shot: bool = False

    def degree(self, outcome: RollOutcome) -> Degree:
        """20 or more is rolled as 19 and cannot fumble. A long shot counts as 1, and is no critical."""
        face = outcome.total
        if face == SIDES:
            return "failure" if self.value >= SIDES else "fumble"
        if self.value <= 0:
            return "success" if self.long_shot and face == 1 else "failure"
        rolled_as = min(self.value, SIDES - 1)
        return "critical" if face == rolled_as else "success" if face < rolled_as else "failure"

    def opposed(self, outcome: RollOutcome) -> int:
        return outcome.total + max(0, self.value - SIDES) if succeeds(self.degree(outcome)) else 0

    def standing(self, outcome: RollOutcome) -> int:
        """A critical beats any plain success, and a fumble comes last."""
        return {"fumble": -1, "critical": 10**7}.get(self.degree(outcome), 0) + self.opposed(
            outcome
        )


def _own_terms(ctx: ActionContext[Sheet], who: Person, command: Command) -> tuple[Term, ...]:
    """The prerequisite caps the value before any modifier."""
    require_up(who)
    if SKILL in command:
        own = skill_term(ctx, who, who.sheet.levels, command[SKILL])
    else:
        name = find(command[STAT], ((name, name) for name in who.sheet.stats), "stat")
        own = Term(who.sheet.stats[name], name=name)
    return (
        (
            own,
            *nonzero_terms(
                Term(
                    min(0, skill_term(ctx, who, who.sheet.levels, command[CAP]).value - own.value),
                    "cap",
                )
            ),
        )
        if CAP in command
        else (own,)
    )


def _attempt(
    ctx: ActionContext[Sheet], who: Person | None, command: Command
) -> tuple[Mark, Roll, tuple[Term, ...]]:
    if sum(argument in command for argument in (SKILL, STAT, VALUE)) != 1 or not (
        who or VALUE in command
    ):
        raise Refusal("check.what")
    terms: tuple[Term, ...]
    if who is None or VALUE in command:
        if any(argument in command for argument in (CAP, HELPERS)) or (COST in command and not who):
            raise Refusal("check.what")
        terms = (Term(command[VALUE]),)
    else:
        team = ctx.several([who.name, *command.get(HELPERS, ())])
        terms = tuple(term for each in team for term in _own_terms(ctx, each, command))
    if who:
        resource_pools.spend(ctx, who, "mp", command.get(COST, 0))
    terms += nonzero_terms(
        *([DIFFICULTIES.term(command[DIFFICULTY])] if DIFFICULTY in command else []),
        *map(CIRCUMSTANCES.term, command.get(CIRCUMSTANCE, ())),
        *map(TOOLS.term, command.get(TOOL, ())),
        Term(command.get(MOD, 0), "mod"),
    )
    ctx.hint("check.needs", terms=terms)
    roll = ctx.roll(Check((Pool(1, SIDES),), given=typed_total(command), bare=True), who)
    mark = Mark(sum_terms(terms), command.get(LONG_SHOT, False))
    if TOTAL in command:
        require_matching_degree(command, ctx.resolver.judge(roll, mark.degree))
    return mark, roll, terms


def _told(
    ctx: ActionContext[Sheet],
    who: Person | None,
    roll: Roll,
    terms: tuple[Term, ...],
    degree: Degree,
) -> None:
    if who:
        ctx.emit(CheckMade(who.ref, roll, terms=list(terms), degree=degree))
    else:
        ctx.emit(LooseCheckMade(roll, terms=list(terms), degree=degree))


def _check(ctx: ActionContext[Sheet], command: Command) -> Result:
    def check(who: Person | None) -> Result:
        if KIND in command:
            ctx.emit(CheckKindNamed(kind=command[KIND]))
        mark, roll, terms = _attempt(ctx, who, command)
        degree, fixed = ctx.resolver.judge(roll, mark.degree), command.get(FIXED)
        if fixed and degree not in ("critical", "fumble"):
            degree = fixed
        _told(ctx, who, roll, terms, degree)
        opposed = mark.opposed(RollOutcome(roll.total, critical=False, fumble=False))
        return {
            "total": roll.total,
            "value": mark.value,
            "degree": degree,
            "success": succeeds(fixed or degree),
            "opposed": opposed,
        }

    return run_for_each(ctx, command, check) if command.get(GROUP) else check(None)


def _oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    """A tie goes to the passive side, if any. An active win over a passive success is partial."""
    people, theirs, even = (
        contestants(ctx, command),
        rivals_command(command, STAT, SKILL),
        command.get(EVEN),
    )
    attempts = [_attempt(ctx, people[0], command)]
    with ctx.resolver.typing(theirs.get(DICE)):
        attempts += [_attempt(ctx, who, theirs) for who in people[1:]]
    degrees = [ctx.resolver.judge(roll, mark.degree) for mark, roll, _ in attempts]
    for who, (_, roll, terms), degree in zip(people, attempts, degrees, strict=True):
        _told(ctx, who, roll, terms, degree)
    top = (
        ctx.resolver.top([(roll, mark.standing) for mark, roll, _ in attempts])
        if any(map(succeeds, degrees))
        else []
    )
    if len(top) > 1 and not even:
        top = [at for at in top if at]
    result = announce_winner(ctx, people, people[top[0]] if len(top) == 1 else None)
    partial = top == [0] and not even and any(map(succeeds, degrees[1:]))
    if partial:
        ctx.emit(PartialSuccess())
    return {**result, "partial": partial, "degrees": degrees}


def _words(
    subject: Callable[[View[Sheet], Command], Person], prefix: str = ""
) -> list[Argument[Any]]:
    def skills(view: View[Sheet], command: Command) -> Prefill:
        owned = subject(view, command).sheet.skills
        return Prefill(
            choices=[Choice(skill.name, sheet.VALUE.write(skill.level)) for skill in owned],
            asks=not prefix,
        )

    def stats(view: View[Sheet], command: Command) -> Prefill:
        return Prefill(choices=[*map(Choice, subject(view, command).sheet.stats)])

    arguments: list[Argument[Any]] = [
        SKILL.with_prefill(skills, new_row=True),
        STAT.with_prefill(stats),
        CAP.with_prefill(lambda view, command: replace(skills(view, command), asks=False)),
        MOD,
        LONG_SHOT,
        DIFFICULTY.with_prefill(lambda view, command: Prefill(choices=DIFFICULTIES.choices)),
        CIRCUMSTANCE.with_prefill(lambda view, command: Prefill(choices=CIRCUMSTANCES.choices)),
        TOOL.with_prefill(lambda view, command: Prefill(choices=TOOLS.choices)),
        COST.with_prefill(
            lambda view, command: Prefill() if subject(view, command).sheet.mp else None
        ),
        TOTAL.with_prefill(lambda view, command: prefill_total(subject(view, command))),
        *CRITICAL_AND_FUMBLE,
    ]
    return [argument.prefixed(prefix) for argument in arguments]


def _checker(view: View[Sheet], command: Command) -> Person:
    return view.several(command[GROUP])[0]


def _prefill_helpers(view: View[Sheet], command: Command) -> Prefill | None:
    who = _checker(view, command)
    allies = [each for each in view.state.standing(who.side) if each is not who]
    return Prefill((), name_choices(allies), ticks=True) if allies else None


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
            HELPERS.with_prefill(_prefill_helpers),
        ),
        _check,
        rolls=True,
        odds_measure=SUCCESS_ODDS_EACH,
    ),
    Verb(
        "oppose",
        (WHO, RIVALS, EVEN, *_ACTIVE, *_PASSIVE, DEFENDER_DICE),
        _oppose,
        rolls=True,
        odds_measure=SUCCESS_ODDS,
    ),
)
