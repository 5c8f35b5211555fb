"""The moment `failed` in plain and opposed checks, for the games that have degrees of success."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Protocol, TypeAlias

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.resolver import RollOutcome
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.common import combine_results
from aoe_tui.core.grammar.group_totals import run_group_check
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.rules.fight.blows import CannotRepeat
from aoe_tui.core.rules.skills.failures import check_failed

Ranked: TypeAlias = tuple[Roll, Callable[[RollOutcome], int]]
"""A roll in an opposed check, and what gives its rank. The higher rank wins."""


class CheckMaker(Protocol):
    """Rolls and logs one character's check. `again` makes it a reroll, which pays for nothing."""

    def __call__(self, who: Character, command: Command, /, *, again: bool = False) -> Result: ...


def run_checks(
    ctx: ActionContext, command: Command, make: CheckMaker, *, can_reroll: bool = True
) -> Result:
    """Make the check of everyone whom a command names, and then let `failed` come to each.

    All roll first, so that an offer leaves no typed face of a later roller over.
    """
    rollers: list[tuple[Character, Command]] = []

    def make_first(who: Character, own: Command) -> Result:
        rollers.append((who, own))
        return make(who, own)

    def roll_again(who: Character, result: Result, own: Command) -> bool:
        result.update(make(who, own, again=True))
        return bool(result["success"])

    results = run_group_check(ctx, command, make_first)["targets"]
    assert isinstance(results, list)
    for (who, own), result in zip(rollers, results, strict=True):
        if result["success"] is False:
            reroll = partial(roll_again, who, result) if can_reroll else None
            check_failed(ctx, who, "check", own, reroll)
    return combine_results(results)


@contextmanager
def repeating(*, again: bool = True) -> Iterator[None]:
    """Turn a refusal to add up a check `again` into `CannotRepeat`. Roll no dice inside it."""
    try:
        yield
    except Refusal as refusal:
        if again:
            raise CannotRepeat(refusal) from None
        raise


def anyone_rerolls(view: View, people: Sequence[Character]) -> bool:
    """Return whether any of these people has a skill that rolls a failed check again."""
    ids = {who.id for who in people}
    skills = view.skills.get("failed", ())
    return any(held.ability.reroll and held.holder.id in ids for held in skills)


def top_rolls(
    ctx: ActionContext, people: Sequence[Character], rolls: Sequence[Ranked]
) -> list[int]:
    """Return the indexes of the rolls of these people that rank highest.

    The odds can ask nothing more about a roll after `Resolver.top`. So where a reroll may have to
    meet these rolls, each is asked for its rank, and the first only how it stands to the rest.
    """
    if not anyone_rerolls(ctx, people):
        return ctx.resolver.top(rolls)
    if len(rolls) == 1:
        return [0]
    (first, rank_of_first), *rest = rolls
    ranks = [ctx.resolver.judge(roll, rank_of) for roll, rank_of in rest]
    best = max(ranks)

    def coarse_rank(outcome: RollOutcome) -> int:
        return max(best - 1, min(rank_of_first(outcome), best + 1))

    ranks.insert(0, ctx.resolver.judge(first, coarse_rank))
    return [index for index, rank in enumerate(ranks) if rank == max(ranks)]


class Contest(Protocol):
    """An opposed check that has been rolled, and whose winner is not announced yet."""

    people: list[Character]
    leaders: list[Character]
    """Those who rank highest: the winner, or those who draw, or nobody if all have failed."""

    def command_of(self, who: Character) -> Command:
        """Return their side's part of the command."""

    def could_lead(self, who: Character) -> bool:
        """Return whether a new roll of theirs could put them in the lead."""

    def roll_again(self, who: Character, command: Command) -> bool:
        """Roll for them anew without paying, find the leaders, and return whether they are one."""


def fail_losers(ctx: ActionContext, contest: Contest) -> None:
    """Let `failed` come once to each who does not lead, also to one whom a reroll has overtaken."""
    if "failed" not in ctx.skills:
        return
    answered: set[int] = set()
    while True:
        passed_over = answered | {who.id for who in contest.leaders}
        loser = next((who for who in contest.people if who.id not in passed_over), None)
        if loser is None:
            return
        answered.add(loser.id)
        may_reroll = anyone_rerolls(ctx, [loser]) and contest.could_lead(loser)
        check_failed(
            ctx,
            loser,
            "check",
            contest.command_of(loser),
            partial(contest.roll_again, loser) if may_reroll else None,
            other=_other_of(contest, loser),
        )


def _other_of(contest: Contest, loser: Character) -> Character | None:
    """Return the winner, or else the loser's rival if they have only one."""
    candidates = contest.leaders or [who for who in contest.people if who is not loser]
    return candidates[0] if len(candidates) == 1 else None
