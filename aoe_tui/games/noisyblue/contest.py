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
    Degree,
    Result,
    SeatRule,
    Verb,
    View,
    actor_of,
    announce_winner,
    contestants,
    one_rival,
    rivals_command,
    second_chances,
    succeeds,
)
from aoe_tui.games.noisyblue.arguments import (
    SKILL,
    STAT,
    against_untrained,
    basis_in,
    check_arguments,
)
from aoe_tui.games.noisyblue.attempts import Attempt, log_attempt, roll_attempt
from aoe_tui.games.noisyblue.events import CriticalWon, PartialSuccess, TieBroken
from aoe_tui.games.noisyblue.habits import usual_answer, usual_check
from aoe_tui.games.noisyblue.sheet import Person, Sheet


class _Contest:
    """An opposed check. The rivals are the passive side, unless the line says `even`."""

    def __init__(self, ctx: ActionContext[Sheet], command: Command) -> None:
        """Roll for everyone, and find the leaders."""
        self._ctx = ctx
        self._command = command
        self._rival_command = rivals_command(command, STAT, SKILL)
        self.rivals_are_passive = not command.get(EVEN)
        self.people = contestants(ctx, command)
        self.actor, *self._rivals = self.people

        self._attempts = [self._roll(self.actor, command)]
        with ctx.resolver.using_faces(self._rival_command.get(DICE)):
            self._attempts += [self._roll(rival, self._rival_command) for rival in self._rivals]
        self.degrees = [self._judge(attempt) for attempt in self._attempts]
        self.leaders = self._find_leaders()

    def command_of(self, who: Person) -> Command:
        """Return their side's part of the command."""
        return self._command if who is self.actor else self._rival_command

    def could_lead(self, who: Person) -> bool:
        """Return True: no rule puts a side of an opposed check beyond the dice."""
        return True

    def roll_again(self, who: Person, command: Command) -> bool:
        """Put a new roll in the place of theirs, and return whether they now lead."""
        place = self.people.index(who)
        self._attempts[place] = self._roll(who, command, again=True)
        self.degrees[place] = self._judge(self._attempts[place])
        self.leaders = self._find_leaders()
        return who in self.leaders

    def _roll(self, who: Person, command: Command, *, again: bool = False) -> Attempt:
        others = self._rivals if who is self.actor else [self.actor]
        return roll_attempt(self._ctx, who, command, others, again=again)

    def _judge(self, attempt: Attempt) -> Degree:
        degree = self._ctx.resolver.judge(attempt.roll, attempt.degree)
        log_attempt(self._ctx, attempt, degree, opposed=True)
        return degree

    def _find_leaders(self) -> list[Person]:
        """Return those who rank highest, or nobody if all fail. A tie goes to the passive side."""
        ctx = self._ctx
        if not any(map(succeeds, self.degrees)):
            return []
        rolls = [(attempt.roll, attempt.rank) for attempt in self._attempts]
        leaders = [
            self.people[index] for index in second_chances.top_rolls(ctx, self.people, rolls)
        ]
        if "critical" in self.degrees and "success" in self.degrees:
            ctx.emit(CriticalWon())
        if len(leaders) > 1 and self.rivals_are_passive and self.actor in leaders:
            ctx.emit(TieBroken())
            leaders.remove(self.actor)
        return leaders


def run_oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll for everyone, and announce the winner. A win over a passive success is only partial."""
    contest = _Contest(ctx, command)
    second_chances.fail_losers(ctx, contest)
    winner = contest.leaders[0] if len(contest.leaders) == 1 else None
    result = announce_winner(ctx, contest.people, winner)

    a_rival_succeeded = any(map(succeeds, contest.degrees[1:]))
    is_partial = winner is contest.actor and contest.rivals_are_passive and a_rival_succeeded
    if is_partial:
        ctx.emit(PartialSuccess())
    return {**result, "partial": is_partial, "degrees": contest.degrees}


def _first_rival(view: View[Sheet], command: Command) -> Person:
    return view.find_group(command[RIVALS])[0]


def _usual_basis(view: View[Sheet], command: Command) -> str | None:
    return usual_check(view, actor_of(view, command))


def _usual_rival_basis(view: View[Sheet], command: Command) -> str | None:
    return usual_answer(
        view, _first_rival(view, command), actor_of(view, command), basis_in(command)
    )


def _with_usual_answer(view: View[Sheet], command: Command) -> Command:
    """Return a seat's command with the rival's side as the Keeper's form has it, which is free."""
    basis = _usual_rival_basis(view, command)
    if basis is None:
        return against_untrained(command)
    argument = SKILL if basis in _first_rival(view, command).sheet.levels else STAT
    return command.with_values(**{DEFENDER + argument.key: basis})


OPPOSE = Verb(
    "oppose",
    (
        WHO,
        RIVALS,
        EVEN,
        *check_arguments(actor_of, _usual_basis),
        *check_arguments(_first_rival, _usual_rival_basis, DEFENDER),
        DEFENDER_DICE,
    ),
    run_oppose,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
    usual=("skill", "def-skill", "stat", "def-stat", "mod", "total"),
    seat=SeatRule(restrict=one_rival, trial=against_untrained, complete=_with_usual_answer),
)
