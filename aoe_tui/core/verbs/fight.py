"""Opening a fight, rolling for its order, and ending it."""

from typing import get_args

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import WHO, anyone, naming
from aoe_tui.core.grammar.value_types import FLAG, NAME, NAMES, NUMBER, OneOf, Pairs
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, Side
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import course, order
from aoe_tui.core.rules.fight.actions import require_present, require_settled
from aoe_tui.core.rules.health import require_alive, require_up
from aoe_tui.core.verbs.encounters import encounter_called, encounter_choices, summon_all
from aoe_tui.core.verbs.show import turn_label, turn_name


def _usual(view: View, side: Side) -> list[Character]:
    if side == "party":
        return [who for who in view.state.present("party") if not who.gone]
    return [who for who in view.state.standing("foes") if who.kind != "npc"]


def _offer_members(view: View, command: Command) -> Offer:
    there = [
        who
        for who in view.state.present()
        if not who.gone and (who.side == "party" or ENCOUNTER not in command)
    ]
    return Offer(tuple(who.name for who in there if who in _usual(view, who.side)), naming(there), ticks=True)


def _offer_encounter(view: View, command: Command) -> Offer | None:
    choices = encounter_choices(view)
    return Offer(choices=[Choice(""), *choices], asks=True) if choices else None


def _unrolled(view: View) -> list[Character]:
    return [who for who in order.rollers(view) if who.id not in course.running(view).initiative]


def _offer_totals(view: View, command: Command) -> Offer:
    """Those who roll their own dice come first."""
    return Offer(
        {}, naming(sorted(_unrolled(view), key=lambda who: (who.rolls != "table", who.side != "party")))
    )


def _offer_declare(view: View, command: Command) -> Offer | None:
    return Offer(False) if any(who.side == "foes" for who in _unrolled(view)) else None


MEMBERS = Word("members", NAMES, "slots", offer=_offer_members)
ENCOUNTER = Word("encounter", NAME, offer=_offer_encounter)
HOLD = Word("hold", FLAG)
TOTALS = Word("totals", Pairs(NAME, NUMBER), offer=_offer_totals)
DECLARE = Word("declare", FLAG, topic="declare-initiative", offer=_offer_declare)
WINNER: Word[Side] = Word("winner", OneOf(get_args(Side), "side"))
OTHER = Word("other", NAME, "slot", required=True, offer=anyone)


def _no_fight(view: View) -> None:
    if view.state.running:
        raise Refusal("fight.already")
    require_settled(view)


def open_fight(p: Play, command: Command) -> None:
    named = p.several(command[MEMBERS]) if command.get(MEMBERS) else []
    for who in named:
        require_alive(who)
        require_present(p, who)
    party = [who for who in named if who.side == "party"] or _usual(p, "party")
    if ENCOUNTER in command:
        others = [who for who in summon_all(p, encounter_called(p, command[ENCOUNTER])) if who not in named]
    else:
        others = [] if any(who.side == "foes" for who in named) else _usual(p, "foes")
    members = {who.id for who in (*party, *named, *others)}
    hold = command.either(HOLD, False)
    p.state.fight = Fight(p.state.rules.initiative == "individual", sorted(members), hold)
    for side in get_args(Side):
        if not (p.state.standing(side) or (hold and side == "foes")):
            raise Refusal("fight.one-sided", side=label("side", side))
    for who in p.state.roster:
        if who.id not in members:
            counterattack.erase_marks(p, who)
    p.meet(*p.state.present())
    if foes := p.state.present("foes"):
        p.emit("fight.opens", party=p.state.present("party"), foes=foes)
    else:
        p.emit("fight.awaits", party=p.state.present("party"))
    p.game.entered(p, p.state.present())


def _preparing(view: View) -> Fight:
    fight = course.running(view)
    if fight.phase != "prep":
        raise Refusal("initiative.already")
    require_settled(view)
    return fight


def _typed_totals(p: Play, command: Command) -> dict[int, int]:
    totals: dict[int, int] = {}
    for name, total in command.either(TOTALS, dict[str, int]()).items():
        who = p.who(name)
        require_present(p, who)
        require_up(who)
        if who.id in totals:
            raise Refusal("value.repeated", typed=who.name)
        totals[who.id] = total
    return totals


def _initiative(p: Play, command: Command) -> Result:
    """The foes' value is presented first, and stands once it has been (3.1)."""
    fight, totals, declared = _preparing(p), _typed_totals(p, command), command.get(DECLARE)
    if declared and not any(who.side == "foes" for who in _unrolled(p)):
        raise Refusal("initiative.already")
    if known := [fight.initiative[who.id] for who in p.state.standing("foes") if who.id in fight.initiative]:
        p.hint("initiative.declared", total=max(known))
    p.meet(*p.state.present())
    for who in order.rollers(p):
        if who.id in totals or (who.id not in fight.initiative and not (declared and who.side == "party")):
            order.roll_initiative(p, fight, who, totals.get(who.id))
    if declared:
        best = max(fight.initiative.get(who.id, 0) for who in p.state.standing("foes"))
        p.emit("initiative.declared", total=best)
        return {"total": best}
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


FIGHT = Verb("fight", (ENCOUNTER, HOLD, MEMBERS), open_fight, _no_fight)
VERBS = (
    FIGHT,
    Verb("initiative", (TOTALS, DECLARE), _initiative, _preparing, rolls=True),
    Verb("swap", (WHO, OTHER), _swap, _ordered),
    Verb("end", (WINNER,), _end, course.running),
)
