"""Percent checks, plain and opposed (session rules 1 and 2)."""

from dataclasses import replace
from typing import get_args

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import (
    DEFENDER,
    EACH_ONES_SUCCESS,
    GROUP,
    MOD,
    SUCCESS,
    TOTAL,
    WHO,
    for_each,
    given,
    total_offer,
)
from aoe_tui.core.grammar.value_types import NUMBER, OneOf
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.rules.contests import (
    EDGES,
    RIVALS,
    Degree,
    announce,
    contestants,
    graded,
    require_agreeing,
    succeeds,
)
from aoe_tui.core.rules.health import require_up
from aoe_tui.games.psychic.sheet import Psychic, Sheet, Stat

CRITICAL = 10
NAMED: dict[str, Stat] = {"jump": "pk", "accelerate": "pk", "telepathy": "esp", "ascension": "comp"}


def percent(p: Play[Sheet], who: Psychic | None, value: int, command: Command) -> tuple[Roll, Degree]:
    """1D100 at or under the value succeeds, and a success of 10 or less is a critical."""
    check = Check(
        (Pool(1, 100),), critical=range(1, min(CRITICAL, value) + 1), given=given(command), bare=True
    )
    roll = p.roll(check, who)
    p.hint("percent.needs", value=value)
    degree: Degree = p.resolver.judge(
        roll,
        lambda outcome: (
            "critical" if outcome.critical else "success" if outcome.total <= value else "failure"
        ),
    )
    require_agreeing(command, degree)
    return roll, degree


def opposed(own: int, theirs: int) -> int:
    return max(10, min(90, own + 50 - theirs))


def _offer_kind(view: View[Sheet], command: Command) -> Offer | None:
    return Offer(choices=[Choice(name, label("stat", stat)) for name, stat in NAMED.items()])


def _offer_stat(view: View[Sheet], command: Command) -> Offer | None:
    return None if KIND in command or not command.get(GROUP) else Offer("will", implied=False, asks=True)


STAT: Word[Stat] = Word("stat", OneOf(get_args(Stat), "stat"), offer=_offer_stat)
KIND = Word("kind", OneOf(tuple(NAMED)), topic="named-check", offer=_offer_kind)
VALUE = Word("value", NUMBER, offer=lambda view, command: None if command.get(GROUP) else Offer())
AGAINST = Word("against", NUMBER)
THEIR_STAT = STAT.prefixed(DEFENDER).offered(lambda view, command: Offer())


def _check(p: Play[Sheet], command: Command) -> Result:
    def check(who: Psychic | None) -> Result:
        value = _value(who, command) + command.either(MOD, 0)
        if AGAINST in command:
            value = opposed(value, command[AGAINST])
        roll, degree = percent(p, who, value, command)
        if who:
            p.emit("percent.made", who=who, roll=roll, value=value, degree=label("degree", degree))
        else:
            p.emit("percent.loose", roll=roll, value=value, degree=label("degree", degree))
        return {"total": roll.total, "value": value, **graded(degree)}

    return for_each(p, command, check) if command.get(GROUP) else check(None)


def _value(who: Psychic | None, command: Command) -> int:
    if sum(word in command for word in (STAT, KIND, VALUE)) != 1 or not (who or VALUE in command):
        raise Refusal("percent.what")
    if who is None or VALUE in command:
        return command[VALUE]
    require_up(who)
    return who.sheet.stat(NAMED[command[KIND]] if KIND in command else command[STAT])


def _oppose(p: Play[Sheet], command: Command) -> Result:
    people = contestants(p, command)
    if len(people) != 2:
        raise Refusal("percent.two")
    own, theirs = command[STAT], command.either(THEIR_STAT, command[STAT])
    value = opposed(people[0].sheet.stat(own) + command.either(MOD, 0), people[1].sheet.stat(theirs))
    roll, degree = percent(p, people[0], value, command)
    p.emit(
        "percent.opposed",
        who=people[0],
        rival=people[1],
        roll=roll,
        value=value,
        degree=label("degree", degree),
    )
    return {"total": roll.total, "degree": degree, **announce(p, people, people[not succeeds(degree)])}


OWN_TOTAL = TOTAL.offered(lambda view, command: total_offer(view.who(command[WHO])))
_OWN_STAT = STAT.offered(lambda view, command: Offer("will", implied=False))
VERBS = (
    Verb(
        "check",
        (replace(GROUP, required=False), KIND, STAT, VALUE, AGAINST, MOD, TOTAL, *EDGES),
        _check,
        rolls=True,
        gauge=EACH_ONES_SUCCESS,
    ),
    Verb(
        "oppose",
        (WHO, RIVALS, _OWN_STAT, THEIR_STAT, MOD, OWN_TOTAL, *EDGES),
        _oppose,
        rolls=True,
        gauge=SUCCESS,
    ),
)
