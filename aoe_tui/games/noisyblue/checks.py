"""The `check` verb: a plain check, a combined effort or an exception roll."""

from functools import partial

from msgspec.structs import replace

from aoe_tui.api import (
    GROUP,
    GROUP_CHECK_ODDS,
    GROUP_TOTALS,
    TOTAL,
    ActionContext,
    Argument,
    Command,
    Degree,
    OneOf,
    Prefill,
    Result,
    RollOutcome,
    SeatRule,
    Verb,
    View,
    first_roller,
    for_lone_roller,
    name_choices,
    refuse_totals,
    second_chances,
    succeeds,
)
from aoe_tui.games.noisyblue.arguments import HELPERS, VALUE, check_arguments
from aoe_tui.games.noisyblue.attempts import log_attempt, roll_attempt
from aoe_tui.games.noisyblue.events import CheckKindNamed, OutcomeFixed
from aoe_tui.games.noisyblue.habits import usual_check
from aoe_tui.games.noisyblue.sheet import Person, Sheet

_KINDS = ("skill", "ability", "resistance", "psychic", "special")

KIND = Argument("kind", OneOf(_KINDS, "check-kind"), topic="check-kind")
EXCEPTION: Argument[Degree] = Argument("exception", OneOf(("success", "failure"), "outcome"))


def _run_check(ctx: ActionContext[Sheet], command: Command) -> Result:
    if command.get(GROUP):
        make = partial(_check_one, ctx)
        return second_chances.run_checks(ctx, command, make, can_reroll=EXCEPTION not in command)
    refuse_totals(command)
    return _check_one(ctx, None, command)


def _check_one(
    ctx: ActionContext[Sheet], who: Person | None, command: Command, *, again: bool = False
) -> Result:
    """Make one character's check, or a check with no sheet.

    An exception roll's success is fixed beforehand, but a critical or a fumble is still reported.
    """
    if KIND in command:
        ctx.emit(CheckKindNamed(kind=command[KIND]))
    attempt = roll_attempt(ctx, who, command, again=again)
    degree = ctx.resolver.judge(attempt.roll, attempt.degree)
    success = succeeds(degree)
    # A plain check's opposed value is worth a mention only where it is more than the face.
    shows_opposed = success and attempt.excess > 0 and EXCEPTION not in command
    if EXCEPTION in command:
        ctx.emit(OutcomeFixed(command[EXCEPTION]))
        success = succeeds(command[EXCEPTION])
        if degree not in ("critical", "fumble"):
            degree = command[EXCEPTION]
    log_attempt(ctx, attempt, degree, opposed=shows_opposed)
    outcome = RollOutcome(ctx.resolver.nominal_total(attempt.roll), critical=False, fumble=False)
    return {
        "total": attempt.roll.total,
        "value": attempt.value,
        "degree": degree,
        "success": success,
        "opposed": attempt.opposed_value(outcome),
    }


def _usual_basis(view: View[Sheet], command: Command) -> str | None:
    return usual_check(view, first_roller(view, command))


def _prefill_helpers(view: View[Sheet], command: Command) -> Prefill | None:
    """List the roller's allies who are up, if there are any."""
    roller = first_roller(view, command)
    allies = [who for who in view.state.standing(roller.side) if who is not roller]
    if not allies:
        return None
    return Prefill((), name_choices(allies), ticks=True)


_ROLLER_ARGUMENTS = [
    for_lone_roller(argument) if argument.key == TOTAL.key else argument
    for argument in check_arguments(first_roller, _usual_basis)
]

CHECK = Verb(
    "check",
    (
        replace(GROUP, required=False),
        VALUE,
        KIND,
        EXCEPTION,
        *_ROLLER_ARGUMENTS,
        HELPERS.with_prefill(_prefill_helpers),
        GROUP_TOTALS,
    ),
    _run_check,
    rolls=True,
    odds_measure=GROUP_CHECK_ODDS,
    usual=("value", "skill", "stat", "difficulty", "mods", "mod", "total", "totals", "tool"),
    seat=SeatRule(odds="chance"),
)
