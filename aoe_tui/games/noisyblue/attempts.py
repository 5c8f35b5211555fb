"""One roll of 1D20 at or under a value: how the value adds up, and what each face means."""

from collections.abc import Sequence

from msgspec import Struct

from aoe_tui.api import (
    MOD,
    TOTAL,
    AbilityTextRead,
    ActionContext,
    Check,
    Command,
    Degree,
    Message,
    Pool,
    Refusal,
    Roll,
    RollOutcome,
    Term,
    find,
    message,
    nonzero_terms,
    plain_skills,
    refs,
    require_matching_degree,
    require_up,
    resource_pools,
    second_chances,
    skill_term,
    succeeds,
    sum_terms,
    typed_total,
)
from aoe_tui.games.noisyblue.arguments import (
    CIRCUMSTANCE,
    DIFFICULTY,
    HELPERS,
    LONG_SHOT,
    MP_COST,
    PREREQUISITE,
    SKILL,
    STAT,
    TOOL,
    VALUE,
)
from aoe_tui.games.noisyblue.events import (
    CheckExplained,
    CheckMade,
    EffortCombined,
    LooseCheckExplained,
    LooseCheckMade,
)
from aoe_tui.games.noisyblue.modifiers import CIRCUMSTANCES, DIFFICULTIES, TOOLS
from aoe_tui.games.noisyblue.sheet import DIE_SIDES, SKILLS, Person, Sheet

MAX_ROLLED_VALUE = DIE_SIDES - 1

_FUMBLE_RANK = -1
_CRITICAL_RANK = 10**7
"""More than any opposed value."""


class Attempt(Struct, frozen=True):
    """A check that has been rolled.

    The methods take an outcome and do not read `roll`, so that the odds can try every face.
    """

    who: Person | None
    roll: Roll
    terms: tuple[Term, ...]
    value: int
    """The value to roll under, which is the sum of `terms`."""
    long_shot: bool

    @property
    def excess(self) -> int:
        """What the value has above 20."""
        return max(0, self.value - DIE_SIDES)

    def degree(self, outcome: RollOutcome) -> Degree:
        """Return how the check went. A face equal to the value is a critical, and 20 a fumble.

        A value of 20 or more is rolled as 19, and cannot fumble. One of 0 or less fails, unless
        it is a long shot: that counts as 1, and its success is no critical.
        """
        face = outcome.total
        if face == DIE_SIDES:
            return "failure" if self.value >= DIE_SIDES else "fumble"
        if self.value <= 0:
            return "success" if self.long_shot and face == 1 else "failure"
        rolled_value = min(self.value, MAX_ROLLED_VALUE)
        if face == rolled_value:
            return "critical"
        return "success" if face < rolled_value else "failure"

    def opposed_value(self, outcome: RollOutcome) -> int:
        """Return the face plus what the value has above 20, or 0 if the check failed."""
        if not succeeds(self.degree(outcome)):
            return 0
        return outcome.total + self.excess

    def rank(self, outcome: RollOutcome) -> int:
        """Return a number that orders the sides of an opposed check.

        A critical beats any plain success, and a fumble comes last.
        """
        degree = self.degree(outcome)
        if degree == "fumble":
            return _FUMBLE_RANK
        if degree == "critical":
            return _CRITICAL_RANK + self.opposed_value(outcome)
        return self.opposed_value(outcome)


def roll_attempt(
    ctx: ActionContext[Sheet],
    who: Person | None,
    command: Command,
    others: Sequence[Person] = (),
    *,
    again: bool = False,
) -> Attempt:
    """Add up a check's value, pay for it, and roll. `who` is None with no sheet.

    `others` are those whom it is against. With `again` it is a reroll, which pays for nothing.
    """
    with second_chances.repeating(again=again):
        terms = _base_terms(ctx, who, command, others, again=again)
    if who and not again:
        resource_pools.spend(ctx, who, "mp", command.get(MP_COST, 0))
    terms += _modifier_terms(command)
    if len(terms) > 1:
        ctx.hint("check.needs", terms=terms)
    else:
        ctx.hint("check.needs-one", value=sum_terms(terms))
    roll = ctx.roll(Check((Pool(1, DIE_SIDES),), given=typed_total(command), bare=True), who)
    attempt = Attempt(who, roll, terms, sum_terms(terms), command.get(LONG_SHOT, False))
    if TOTAL in command:
        require_matching_degree(command, ctx.resolver.judge(roll, attempt.degree))
    return attempt


def log_attempt(
    ctx: ActionContext[Sheet], attempt: Attempt, degree: Degree, *, opposed: bool
) -> None:
    """Add an attempt to the log, with the degree that it came to.

    With `opposed`, the log gives its opposed value too.
    """
    notes = _value_notes(attempt)
    if opposed:
        notes.append(_opposed_note(attempt, degree))
    roll = attempt.roll
    terms = list(attempt.terms)
    if attempt.who and notes:
        ctx.emit(CheckExplained(attempt.who.ref, roll, terms, degree, notes))
    elif attempt.who:
        ctx.emit(CheckMade(attempt.who.ref, roll, terms, degree))
    elif notes:
        ctx.emit(LooseCheckExplained(roll, terms, degree, notes))
    else:
        ctx.emit(LooseCheckMade(roll, terms, degree))


def _value_notes(attempt: Attempt) -> list[Message]:
    """Return a note if the die is rolled against another number than the value."""
    if attempt.value > MAX_ROLLED_VALUE:
        return [message("check.rolled-as", value=MAX_ROLLED_VALUE)]
    if attempt.value <= 0 and attempt.long_shot:
        return [message("check.long-shot")]
    return []


def _opposed_note(attempt: Attempt, degree: Degree) -> Message:
    """Return the note that adds up an attempt's opposed value."""
    terms = []
    if succeeds(degree):
        terms = [Term(attempt.roll.total), *nonzero_terms(Term(attempt.excess, "excess"))]
    return message("check.opposed", terms=terms)


def _base_terms(
    ctx: ActionContext[Sheet],
    who: Person | None,
    command: Command,
    others: Sequence[Person],
    *,
    again: bool,
) -> tuple[Term, ...]:
    """Return a check's value before modifiers, from just one of `skill`, `stat` and `value`.

    In a combined effort, the values of all who take part add up, and each pays for their skill.
    """
    given = [argument for argument in (SKILL, STAT, VALUE) if argument in command]
    if len(given) != 1:
        raise Refusal("check.what")
    if VALUE in command:
        nobody_can_pay = MP_COST in command and who is None
        if PREREQUISITE in command or HELPERS in command or nobody_can_pay:
            raise Refusal("check.what")
        return (Term(command[VALUE]),)
    if who is None:
        raise Refusal("check.what")
    members = ctx.find_group([who.name, *command.get(HELPERS, ())])
    if helpers := members[1:]:
        ctx.helpers += helpers
        ctx.emit(EffortCombined(refs(helpers)))
    terms: tuple[Term, ...] = ()
    for member in members:
        terms += _sheet_terms(ctx, member, command, others, again=again)
    return terms


def _sheet_terms(
    ctx: ActionContext[Sheet],
    who: Person,
    command: Command,
    others: Sequence[Person],
    *,
    again: bool,
) -> tuple[Term, ...]:
    """Return someone's skill or boosted stat, capped by the prerequisite before any modifier."""
    require_up(who)
    terms: tuple[Term, ...]
    if SKILL in command:
        level = skill_term(ctx, who, who.sheet.levels, command[SKILL])
        skill = SKILLS.called(who, level.name)
        if skill and not again:
            plain_skills.require_condition(ctx, who, skill, others)
            ctx.game.pay(ctx, who, skill)
            if skill.text:
                ctx.emit(AbilityTextRead(who.ref, name=skill.name, text=skill.text))
        terms = (level,)
    else:
        stat = find(command[STAT], ((name, name) for name in who.sheet.stats), "stat")
        boosts = plain_skills.boost_terms(ctx, who, stat, others[0] if others else None)
        terms = (Term(who.sheet.stats[stat], name=stat), *boosts)
    if PREREQUISITE in command:
        cap = skill_term(ctx, who, who.sheet.levels, command[PREREQUISITE]).value
        value = sum_terms(terms)
        if cap < value:
            return (*terms, Term(cap - value, "cap"))
    return terms


def _modifier_terms(command: Command) -> tuple[Term, ...]:
    """Return the difficulty, the circumstances, the tools and the Keeper's own modifier."""
    terms = []
    if DIFFICULTY in command:
        terms.append(DIFFICULTIES.term(command[DIFFICULTY]))
    terms += [CIRCUMSTANCES.term(option) for option in command.get(CIRCUMSTANCE, ())]
    terms += [TOOLS.term(option) for option in command.get(TOOL, ())]
    terms.append(Term(command.get(MOD, 0), "mod"))
    return nonzero_terms(*terms)
