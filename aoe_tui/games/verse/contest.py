"""The `oppose` verb: an opposed check between two or more (3-2)."""

from functools import partial

from aoe_tui.api import (
    DEFENDER,
    DEFENDER_DICE,
    DICE,
    EVEN,
    RIVALS,
    SUCCESS_ODDS,
    TOTAL,
    WHO,
    ActionContext,
    Command,
    Refusal,
    Result,
    RollOutcome,
    Verb,
    View,
    announce_winner,
    contestants,
    resource_pools,
    rivals_command,
)
from aoe_tui.games.verse.arguments import HERO_POINTS, SKILL, STAT, RollerArguments
from aoe_tui.games.verse.board import Entrant, keep_contest
from aoe_tui.games.verse.events import (
    CheckMade,
    ContestFumbled,
    ContestTied,
    HeroPointsCounted,
    RollFumbled,
    TieBroken,
)
from aoe_tui.games.verse.rolls import check_terms, roll_check
from aoe_tui.games.verse.sheet import Hero, Sheet

_HERO_POINT_RANK = 10**7
"""More than any total, so that a fumble or a hero point outweighs the dice."""


def _rank(entrant: Entrant, outcome: RollOutcome) -> int:
    """Return a number that orders the entrants of an opposed check.

    The first hero point lifts a fumble, and after that whoever spent more wins. Then the higher
    total wins.
    """
    hero_points = entrant.spent
    if outcome.fumble:
        hero_points -= 1
    return hero_points * _HERO_POINT_RANK + outcome.total


def find_leaders(ctx: ActionContext[Sheet], entrants: list[Entrant]) -> list[Entrant]:
    """Return the entrants who rank highest, or none if all have fumbled.

    The passive side wins a tie. Whatever outweighs the totals is logged.
    """
    all_fumbled = True
    for entrant in entrants:
        who = ctx.state.characters[entrant.who]
        fumbled = ctx.resolver.judge(entrant.roll, lambda outcome: outcome.fumble)
        if fumbled:
            ctx.emit(RollFumbled(who.ref))
        if entrant.spent:
            ctx.emit(HeroPointsCounted(who.ref, entrant.spent))
        if entrant.spent or not fumbled:
            all_fumbled = False
    if all_fumbled:
        return []
    top = ctx.resolver.top([(entrant.roll, partial(_rank, entrant)) for entrant in entrants])
    leaders = [entrants[index] for index in top]
    passive_leaders = [leader for leader in leaders if leader.passive]
    if passive_leaders and len(passive_leaders) < len(leaders):
        ctx.emit(TieBroken())
        return passive_leaders
    return leaders


def settle_contest(
    ctx: ActionContext[Sheet], entrants: list[Entrant], leaders: list[Entrant]
) -> Result:
    """Announce how an opposed check ended. It has a winner only if one entrant leads alone."""
    characters = ctx.state.characters
    people = [characters[entrant.who] for entrant in entrants]
    if not leaders:
        ctx.emit(ContestFumbled())
    winner = characters[leaders[0].who] if len(leaders) == 1 else None
    return announce_winner(ctx, people, winner)


def _run_oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll for everyone. Those who tie for the lead roll again, unless all typed their totals."""
    people = contestants(ctx, command)
    actor, *rivals = people
    rival_command = rivals_command(command, STAT, SKILL)
    if STAT not in command and SKILL not in command:
        raise Refusal("line.missing", verb=command.verb, key=STAT.key)

    # These three are keyed by character id.
    commands = {who.id: command if who is actor else rival_command for who in people}
    terms = {who.id: check_terms(ctx, who, commands[who.id]) for who in people}
    entrants: dict[int, Entrant] = {}

    def roll_for(who: Hero) -> None:
        roll = roll_check(ctx, who, terms[who.id], commands[who.id])
        ctx.emit(CheckMade(who.ref, roll))
        passive = who is not actor and not command.get(EVEN)
        entrants[who.id] = Entrant(who.id, roll, passive, commands[who.id].get(HERO_POINTS, 0))

    for who in people:
        resource_pools.spend(ctx, who, "hep", commands[who.id].get(HERO_POINTS, 0))
    roll_for(actor)
    with ctx.resolver.using_faces(rival_command.get(DICE)):
        for rival in rivals:
            roll_for(rival)

    leaders = find_leaders(ctx, list(entrants.values()))
    while len(leaders) > 1 and not all(TOTAL in commands[leader.who] for leader in leaders):
        ctx.emit(ContestTied())
        for leader in leaders:
            roll_for(ctx.state.characters[leader.who])
        leaders = find_leaders(ctx, [entrants[leader.who] for leader in leaders])

    contest = list(entrants.values())
    keep_contest(ctx, contest)
    return settle_contest(ctx, contest, leaders)


def _actor(view: View[Sheet], command: Command) -> Hero:
    return view.who(command[WHO])


def _first_rival(view: View[Sheet], command: Command) -> Hero:
    return view.find_group(command[RIVALS])[0]


_ACTOR_ARGUMENTS = RollerArguments(_actor)
_RIVAL_ARGUMENTS = RollerArguments(_first_rival, DEFENDER)

OPPOSE = Verb(
    "oppose",
    (
        WHO,
        RIVALS,
        EVEN,
        *_ACTOR_ARGUMENTS.for_check(),
        _ACTOR_ARGUMENTS.hero_points(),
        *_RIVAL_ARGUMENTS.for_check(),
        _RIVAL_ARGUMENTS.hero_points(),
        DEFENDER_DICE,
    ),
    _run_oppose,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
)
