"""Opposed checks (3-2)."""

from collections.abc import Callable

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.resolver import Outcome
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import DEFENDER, DEFENDER_DICE, DICE, SUCCESS, TOTAL, WHO
from aoe_tui.core.grammar.value_types import AMOUNT
from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules import resource_pools
from aoe_tui.core.rules.contests import EVEN, RIVALS, announce, contestants, rivals_words
from aoe_tui.games.verse.checks import SKILL, STAT, basis, check_words, roll_for
from aoe_tui.games.verse.sheet import Entrant, Hero, Sheet, board

HERO = Word("hero", AMOUNT, topic="hero-after", spends=True)

_STEP = 10**7
"""More than any total, so that a fumble or a hero point outweighs the dice."""


def hero_word(subject: Callable[[View[Sheet], Command], Hero | None], prefix: str = "") -> Word[int]:
    def offer(view: View[Sheet], command: Command) -> Offer | None:
        who = subject(view, command)
        return (
            Offer(0, [Choice(str(each)) for each in range(min(4, who.sheet.hep) + 1)])
            if who and who.sheet.hep
            else None
        )

    return HERO.prefixed(prefix).offered(offer)


def _standing(entrant: Entrant) -> Callable[[Outcome], int]:
    """The first hero point lifts a fumble, and then whoever spent more wins. The passive side wins a tie."""
    return lambda each: (entrant.spent - each.fumble) * _STEP + 2 * each.total + entrant.passive


def leaders(p: Play[Sheet], entrants: list[Entrant]) -> list[Entrant]:
    """Those on top. Nobody is, if all have fumbled."""
    fumbled = [
        p.resolver.judge(each.roll, lambda outcome: outcome.fumble) and not each.spent for each in entrants
    ]
    if all(fumbled):
        return []
    return [entrants[at] for at in p.resolver.top([(each.roll, _standing(each)) for each in entrants])]


def settle_contest(p: Play[Sheet], entrants: list[Entrant], top: list[Entrant]) -> Result:
    people = [p.state.characters[each.who] for each in entrants]
    if not top:
        p.emit("contest.fumbled")
    return announce(p, people, p.state.characters[top[0].who] if len(top) == 1 else None)


def _oppose(p: Play[Sheet], command: Command) -> Result:
    people, theirs = contestants(p, command), rivals_words(command, STAT, SKILL)
    if not (STAT in command or SKILL in command):
        raise Refusal("line.missing", verb=command.verb, key=STAT.key)
    words = {who.id: theirs if at else command for at, who in enumerate(people)}
    terms = {who.id: basis(p, who, words[who.id]) for who in people}

    def enter(who: Hero) -> Entrant:
        roll = roll_for(p, who, terms[who.id], words[who.id])
        p.emit("check.made", who=who, roll=roll)
        passive = who is not people[0] and not command.get(EVEN)
        return Entrant(who.id, roll, passive, words[who.id].either(HERO, 0))

    for who in people:
        resource_pools.spend(p, who, "hep", words[who.id].either(HERO, 0))
    entrants = {people[0].id: enter(people[0])}
    with p.resolver.typing(theirs.get(DICE)):
        entrants |= {who.id: enter(who) for who in people[1:]}
    top = leaders(p, list(entrants.values()))
    while len(top) > 1 and not all(TOTAL in words[each.who] for each in top):
        p.emit("contest.again")
        entrants |= {each.who: enter(p.state.characters[each.who]) for each in top}
        top = leaders(p, [entrants[each.who] for each in top])
    for who in p.state.roster:
        who.sheet.last = (
            "contest" if who.id in entrants else None if who.sheet.last == "contest" else who.sheet.last
        )
    board(p).contest = list(entrants.values())
    return settle_contest(p, board(p).contest, top)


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
        *check_words(_active),
        hero_word(_active),
        *check_words(_passive, DEFENDER),
        hero_word(_passive, DEFENDER),
        DEFENDER_DICE,
    ),
    _oppose,
    rolls=True,
    gauge=SUCCESS,
)
