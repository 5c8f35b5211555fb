"""Opening a fight, rolling for its order, and ending it."""

from typing import get_args

from aoe_tui.core.character import Character, Side
from aoe_tui.core.fight import counterattack, course, order
from aoe_tui.core.fight.actions import require_present
from aoe_tui.core.grammar.common import WHO, anyone, naming
from aoe_tui.core.grammar.kinds import NAME, NAMES, NUMBER, OneOf, Pairs
from aoe_tui.core.grammar.words import Command, Offer, Result, Verb, Word
from aoe_tui.core.harm import require_alive, require_up
from aoe_tui.core.phrase import Refusal, label
from aoe_tui.core.play import Play, View
from aoe_tui.core.state import Fight
from aoe_tui.core.verbs.show import turn_label, turn_name


def _usual(view: View, side: Side) -> list[Character]:
    if side == "party":
        return [who for who in view.state.present("party") if not who.gone]
    return [who for who in view.state.standing("foes") if who.kind != "npc"]


def _offer_members(view: View, command: Command) -> Offer:
    usual = tuple(who.name for who in view.state.roster if who in _usual(view, who.side))
    return Offer(usual, naming(who for who in view.state.present() if not who.gone), ticks=True)


def _offer_totals(view: View, command: Command) -> Offer:
    return Offer({}, naming(view.state.standing("party") + view.state.standing("foes")))


MEMBERS = Word("members", NAMES, "slots", offer=_offer_members)
TOTALS = Word("totals", Pairs(NAME, NUMBER), offer=_offer_totals)
WINNER: Word[Side] = Word("winner", OneOf(get_args(Side)))
OTHER = Word("other", NAME, "slot", required=True, offer=anyone)


def _no_fight(view: View) -> None:
    if view.state.running:
        raise Refusal("fight.already")


def _fight(p: Play, command: Command) -> None:
    named = p.several(command.either(MEMBERS, ()))
    for who in named:
        require_alive(who)
    sides = {side: [who for who in named if who.side == side] or _usual(p, side) for side in get_args(Side)}
    for side, members in sides.items():
        if not any(who.up for who in members):
            raise Refusal("fight.one-sided", side=label("side", side))
    members = sorted(sides["party"] + sides["foes"], key=lambda who: who.id)
    p.state.fight = Fight(p.state.rules.initiative == "individual", [who.id for who in members])
    for who in p.state.roster:
        if who not in members:
            counterattack.erase_marks(p, who)
    p.emit("fight.opens", party=sides["party"], foes=sides["foes"])
    p.game.entered(p, members)


def _preparing(view: View) -> Fight:
    fight = course.running(view)
    if fight.phase != "prep":
        raise Refusal("initiative.already")
    return fight


def _initiative(p: Play, command: Command) -> Result:
    fight, totals = _preparing(p), {}
    for name, total in command.either(TOTALS, dict[str, int]()).items():
        who = p.who(name)
        require_present(p, who)
        require_up(who)
        if who.id in totals:
            raise Refusal("value.repeated", typed=who.name)
        totals[who.id] = total
    fight.initiative = order.roll_speeds(p, totals)
    fight.phase = "turns"
    order.arrange(p, fight)
    p.emit("initiative.order", order=[turn_label(p, turn) for turn in fight.order])
    return {"first": turn_name(p, order.coming(p, fight)[0])}


def _ordered(view: View) -> Fight:
    fight = course.running(view)
    if not (fight.individual and fight.order):
        raise Refusal("initiative.no-order")
    return fight


def _swap(p: Play, command: Command) -> None:
    fight, pair = _ordered(p), [p.who(command[WHO]), p.who(command[OTHER])]
    for who in pair:
        require_present(p, who)
    if len({fight.initiative.get(who.id) for who in pair}) > 1:
        p.object("initiative.not-tied", who=pair)
    one, two = (fight.order.index(who.id) for who in pair)
    fight.order[one], fight.order[two] = fight.order[two], fight.order[one]
    p.emit("initiative.order", order=[turn_label(p, turn) for turn in fight.order])


def _end(p: Play, command: Command) -> None:
    course.conclude(p, command.get(WINNER))


VERBS = (
    Verb("fight", (MEMBERS,), _fight, _no_fight),
    Verb("initiative", (TOTALS,), _initiative, _preparing, rolls=True),
    Verb("swap", (WHO, OTHER), _swap, _ordered),
    Verb("end", (WINNER,), _end, course.running),
)
