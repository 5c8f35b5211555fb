"""Opposed checks (3-2)."""

from collections.abc import Callable

from aoe_tui.api import (
    AMOUNT,
    DEFENDER,
    DEFENDER_DICE,
    DICE,
    EVEN,
    RIVALS,
    SUCCESS_ODDS,
    TOTAL,
    WHO,
    ActionContext,
    Argument,
    Choice,
    Command,
    Prefill,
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
from aoe_tui.games.verse.checks import SKILL, STAT, basis, check_arguments, roll_for
from aoe_tui.games.verse.events import CheckMade, ContestFumbled, ContestTied
from aoe_tui.games.verse.sheet import Entrant, Hero, Sheet, board

HERO = Argument("hero", AMOUNT, topic="hero-after", spends=True)

_STEP = 10**7
"""More than any total, so that a fumble or a hero point outweighs the dice."""


def hero_word(
    subject: Callable[[View[Sheet], Command], Hero | None], prefix: str = ""
) -> Argument[int]:
    def prefill(view: View[Sheet], command: Command) -> Prefill | None:
        who = subject(view, command)
        return (
            Prefill(0, [Choice(str(each)) for each in range(min(4, who.sheet.hep) + 1)])
            if who and who.sheet.hep
            else None
        )

    return HERO.prefixed(prefix).with_prefill(prefill)


def _standing(entrant: Entrant) -> Callable[[RollOutcome], int]:
    """The first hero point lifts a fumble, and then whoever spent more wins. The passive side wins a tie."""
    return lambda each: (entrant.spent - each.fumble) * _STEP + 2 * each.total + entrant.passive


def leaders(ctx: ActionContext[Sheet], entrants: list[Entrant]) -> list[Entrant]:
    """Those on top. Nobody is, if all have fumbled."""
    fumbled = [
        ctx.resolver.judge(each.roll, lambda outcome: outcome.fumble) and not each.spent
        for each in entrants
    ]
    if all(fumbled):
        return []
    return [
        entrants[at] for at in ctx.resolver.top([(each.roll, _standing(each)) for each in entrants])
    ]


def settle_contest(
    ctx: ActionContext[Sheet], entrants: list[Entrant], top: list[Entrant]
) -> Result:
    people = [ctx.state.characters[each.who] for each in entrants]
    if not top:
        ctx.emit(ContestFumbled())
    return announce_winner(ctx, people, ctx.state.characters[top[0].who] if len(top) == 1 else None)


def _oppose(ctx: ActionContext[Sheet], command: Command) -> Result:
    people, theirs = contestants(ctx, command), rivals_command(command, STAT, SKILL)
    if not (STAT in command or SKILL in command):
        raise Refusal("line.missing", verb=command.verb, key=STAT.key)
    arguments = {who.id: theirs if at else command for at, who in enumerate(people)}
    terms = {who.id: basis(ctx, who, arguments[who.id]) for who in people}

    def enter(who: Hero) -> Entrant:
        roll = roll_for(ctx, who, terms[who.id], arguments[who.id])
        ctx.emit(CheckMade(who.ref, roll))
        passive = who is not people[0] and not command.get(EVEN)
        return Entrant(who.id, roll, passive, arguments[who.id].get(HERO, 0))

    for who in people:
        resource_pools.spend(ctx, who, "hep", arguments[who.id].get(HERO, 0))
    entrants = {people[0].id: enter(people[0])}
    with ctx.resolver.typing(theirs.get(DICE)):
        entrants |= {who.id: enter(who) for who in people[1:]}
    top = leaders(ctx, list(entrants.values()))
    while len(top) > 1 and not all(TOTAL in arguments[each.who] for each in top):
        ctx.emit(ContestTied())
        entrants |= {each.who: enter(ctx.state.characters[each.who]) for each in top}
        top = leaders(ctx, [entrants[each.who] for each in top])
    for who in ctx.state.roster:
        who.sheet.last = (
            "contest"
            if who.id in entrants
            else None
            if who.sheet.last == "contest"
            else who.sheet.last
        )
    board(ctx).contest = list(entrants.values())
    return settle_contest(ctx, board(ctx).contest, top)


def _active(view: View[Sheet], command: Command) -> Hero:
    return view.who(command[WHO])


def _passive(view: View[Sheet], command: Command) -> Hero:
    return view.several(command[RIVALS])[0]


OPPOSE = Verb(
    "oppose",
    (
        WHO,
        RIVALS,
        EVEN,
        *check_arguments(_active),
        hero_word(_active),
        *check_arguments(_passive, DEFENDER),
        hero_word(_passive, DEFENDER),
        DEFENDER_DICE,
    ),
    _oppose,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
)
