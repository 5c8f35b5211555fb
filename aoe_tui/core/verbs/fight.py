"""Opening a fight, rolling for its order, and ending it."""

from typing import get_args

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import (
    FightOpened,
    FightOpenedWithoutFoes,
    InitiativeDeclared,
    OrderSet,
)
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.common import WHO, name_choices, prefill_roster
from aoe_tui.core.grammar.value_types import FLAG, NAME, NAMES, NUMBER, OneOf, Pairs
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, Side, refs
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import course, order
from aoe_tui.core.rules.fight.actions import require_no_open_attack, require_present
from aoe_tui.core.rules.health import require_alive, require_up
from aoe_tui.core.verbs.encounters import encounter_called, encounter_choices, summon_all
from aoe_tui.core.verbs.show import turn_name


def _usual(view: View, side: Side) -> list[Character]:
    if side == "party":
        return [who for who in view.state.present("party") if not who.gone]
    return [who for who in view.state.standing("foes") if who.kind != "npc"]


def _prefill_members(view: View, command: Command) -> Prefill:
    there = [
        who
        for who in view.state.present()
        if not who.gone and (who.side == "party" or ENCOUNTER not in command)
    ]
    return Prefill(
        tuple(who.name for who in there if who in _usual(view, who.side)),
        name_choices(there),
        ticks=True,
    )


def _prefill_encounter(view: View, command: Command) -> Prefill | None:
    choices = encounter_choices(view)
    return Prefill(choices=[Choice(""), *choices], asks=True) if choices else None


def _unrolled(view: View) -> list[Character]:
    return [
        who for who in order.rollers(view) if who.id not in course.require_fight(view).initiative
    ]


def _prefill_totals(view: View, command: Command) -> Prefill:
    """Those who roll their own dice come first."""
    return Prefill(
        {},
        name_choices(
            sorted(_unrolled(view), key=lambda who: (who.rolls != "table", who.side != "party"))
        ),
    )


def _prefill_declare(view: View, command: Command) -> Prefill | None:
    return Prefill(False) if any(who.side == "foes" for who in _unrolled(view)) else None


MEMBERS = Argument("members", NAMES, "slots", prefill=_prefill_members)
ENCOUNTER = Argument("encounter", NAME, prefill=_prefill_encounter)
HOLD = Argument("hold", FLAG)
TOTALS = Argument("totals", Pairs(NAME, NUMBER), prefill=_prefill_totals)
DECLARE = Argument("declare", FLAG, topic="declare-initiative", prefill=_prefill_declare)
WINNER: Argument[Side] = Argument("winner", OneOf(get_args(Side), "side"))
OTHER = Argument("other", NAME, "slot", required=True, prefill=prefill_roster)


def _no_fight(view: View) -> None:
    if view.state.running:
        raise Refusal("fight.already")
    require_no_open_attack(view)


def open_fight(ctx: ActionContext, command: Command) -> None:
    named = ctx.several(command[MEMBERS]) if command.get(MEMBERS) else []
    for who in named:
        require_alive(who)
        require_present(ctx, who)
    party = [who for who in named if who.side == "party"] or _usual(ctx, "party")
    if ENCOUNTER in command:
        others = [
            who
            for who in summon_all(ctx, encounter_called(ctx, command[ENCOUNTER]))
            if who not in named
        ]
    else:
        others = [] if any(who.side == "foes" for who in named) else _usual(ctx, "foes")
    members = {who.id for who in (*party, *named, *others)}
    hold = command.get(HOLD, False)
    ctx.state.fight = Fight(ctx.state.rules.initiative == "individual", sorted(members), hold)
    for side in get_args(Side):
        if not (ctx.state.standing(side) or (hold and side == "foes")):
            raise Refusal("fight.one-sided", side=label("side", side))
    for who in ctx.state.roster:
        if who.id not in members:
            counterattack.erase_marks(ctx, who)
    ctx.meet(*ctx.state.present())
    if foes := ctx.state.present("foes"):
        ctx.emit(FightOpened(party=refs(ctx.state.present("party")), foes=refs(foes)))
    else:
        ctx.emit(FightOpenedWithoutFoes(party=refs(ctx.state.present("party"))))
    ctx.game.entered(ctx, ctx.state.present())


def _preparing(view: View) -> Fight:
    fight = course.require_fight(view)
    if fight.phase != "prep":
        raise Refusal("initiative.already")
    require_no_open_attack(view)
    return fight


def _typed_totals(ctx: ActionContext, command: Command) -> dict[int, int]:
    totals: dict[int, int] = {}
    for name, total in command.get(TOTALS, dict[str, int]()).items():
        who = ctx.who(name)
        require_present(ctx, who)
        require_up(who)
        if who.id in totals:
            raise Refusal("value.repeated", typed=who.name)
        totals[who.id] = total
    return totals


def _initiative(ctx: ActionContext, command: Command) -> Result:
    """The foes' value is presented first, and stands once it has been (3.1)."""
    fight, totals, declared = _preparing(ctx), _typed_totals(ctx, command), command.get(DECLARE)
    if declared and not any(who.side == "foes" for who in _unrolled(ctx)):
        raise Refusal("initiative.already")
    if known := [
        fight.initiative[who.id] for who in ctx.state.standing("foes") if who.id in fight.initiative
    ]:
        ctx.announce("initiative.declared", total=max(known))
    ctx.meet(*ctx.state.present())
    for who in order.rollers(ctx):
        if who.id in totals or (
            who.id not in fight.initiative and not (declared and who.side == "party")
        ):
            order.roll_initiative(ctx, fight, who, totals.get(who.id))
    if declared:
        best = max(fight.initiative.get(who.id, 0) for who in ctx.state.standing("foes"))
        ctx.emit(InitiativeDeclared(total=best))
        return {"total": best}
    fight.phase = "turns"
    order.arrange(ctx, fight)
    _log_order(ctx, fight)
    return {"first": turn_name(ctx, order.coming(ctx, fight)[0])}


def _log_order(ctx: ActionContext, fight: Fight) -> None:
    people = ctx.state.characters
    ctx.emit(
        OrderSet([people[turn].ref if isinstance(turn, int) else turn for turn in fight.order])
    )


def _ordered(view: View) -> Fight:
    fight = course.require_fight(view)
    if not (fight.individual and fight.order):
        raise Refusal("initiative.no-order")
    return fight


def _swap(ctx: ActionContext, command: Command) -> None:
    fight, pair = _ordered(ctx), [ctx.who(command[WHO]), ctx.who(command[OTHER])]
    for who in pair:
        require_present(ctx, who)
    if len({fight.initiative.get(who.id) for who in pair}) > 1:
        ctx.refuse_unless_forced("initiative.not-tied", who=pair)
    one, two = (fight.order.index(who.id) for who in pair)
    fight.order[one], fight.order[two] = fight.order[two], fight.order[one]
    _log_order(ctx, fight)


def _end(ctx: ActionContext, command: Command) -> None:
    course.conclude(ctx, command.get(WINNER))


FIGHT = Verb("fight", (ENCOUNTER, HOLD, MEMBERS), open_fight, _no_fight)
VERBS = (
    FIGHT,
    Verb("initiative", (TOTALS, DECLARE), _initiative, _preparing, rolls=True),
    Verb("swap", (WHO, OTHER), _swap, _ordered),
    Verb("end", (WINNER,), _end, course.require_fight),
)
