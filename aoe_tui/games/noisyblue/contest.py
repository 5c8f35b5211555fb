"""The `oppose` verb: an opposed check between two or more."""

from aoe_tui.api import (
    DEFENDER,
    DEFENDER_DICE,
    DICE,
    EVEN,
    RIVALS,
    SUCCESS_ODDS,
    WHO,
    ActionContext,
    Command,
    Result,
    Verb,
    View,
    announce_winner,
    contestants,
    rivals_command,
    succeeds,
)
from aoe_tui.games.noisyblue.arguments import SKILL, STAT, check_arguments
from aoe_tui.games.noisyblue.attempts import log_attempt, roll_attempt
from aoe_tui.games.noisyblue.events import CriticalWon, PartialSuccess, TieBroken
from aoe_tui.games.noisyblue.sheet import Person, Sheet


def _run_oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll for everyone, and announce the winner. Nobody wins if all fail.

    The rivals are the passive side, unless the line says `even`. A tie goes to the passive side,
    and a win over a passive success is only partial.
    """
    people = contestants(ctx, command)
    actor, *rivals = people
    rival_command = rivals_command(command, STAT, SKILL)
    rivals_are_passive = not command.get(EVEN)

    attempts = [roll_attempt(ctx, actor, command)]
    with ctx.resolver.using_faces(rival_command.get(DICE)):
        attempts += [roll_attempt(ctx, rival, rival_command) for rival in rivals]
    degrees = [ctx.resolver.judge(attempt.roll, attempt.degree) for attempt in attempts]
    for attempt, degree in zip(attempts, degrees, strict=True):
        log_attempt(ctx, attempt, degree, opposed=True)

    leaders = []
    if any(succeeds(degree) for degree in degrees):
        top = ctx.resolver.top([(attempt.roll, attempt.rank) for attempt in attempts])
        leaders = [people[index] for index in top]
    if "critical" in degrees and "success" in degrees:
        ctx.emit(CriticalWon())
    if len(leaders) > 1 and rivals_are_passive and actor in leaders:
        ctx.emit(TieBroken())
        leaders = [who for who in leaders if who is not actor]
    winner = leaders[0] if len(leaders) == 1 else None
    result = announce_winner(ctx, people, winner)

    a_rival_succeeded = any(succeeds(degree) for degree in degrees[1:])
    is_partial = winner is actor and rivals_are_passive and a_rival_succeeded
    if is_partial:
        ctx.emit(PartialSuccess())
    return {**result, "partial": is_partial, "degrees": degrees}


def _actor(view: View[Sheet], command: Command) -> Person:
    return view.who(command[WHO])


def _first_rival(view: View[Sheet], command: Command) -> Person:
    return view.find_group(command[RIVALS])[0]


OPPOSE = Verb(
    "oppose",
    (
        WHO,
        RIVALS,
        EVEN,
        *check_arguments(_actor),
        *check_arguments(_first_rival, DEFENDER),
        DEFENDER_DICE,
    ),
    _run_oppose,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
)
