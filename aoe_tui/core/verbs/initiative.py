"""`initiative` and `swap`: setting the order of a fight's turns."""

from collections.abc import Mapping

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import InitiativeDeclared, OrderSet
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result, not_on_form
from aoe_tui.core.grammar.common import WHO, name_choices, prefill_roster
from aoe_tui.core.grammar.list_types import Pairs
from aoe_tui.core.grammar.seat_words import Player, SeatWord, require_own_pc
from aoe_tui.core.grammar.value_types import FLAG, NAME, NUMBER
from aoe_tui.core.grammar.verb import SeatRule, Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.fight import course, order
from aoe_tui.core.rules.fight.actions import require_no_open_attack, require_present
from aoe_tui.core.rules.health import require_up
from aoe_tui.core.verbs.show import turn_name


def _yet_to_roll(view: View) -> list[Character]:
    return [
        who for who in order.rollers(view) if who.id not in course.require_fight(view).initiative
    ]


def _a_foe_has_yet_to_roll(view: View) -> bool:
    return any(who.side == "foes" for who in _yet_to_roll(view))


def _prefill_totals(view: View, command: Command) -> Prefill:
    """List those yet to roll: first whoever rolls their own dice, and the party before the foes."""
    rollers = sorted(_yet_to_roll(view), key=lambda who: (who.rolls != "table", who.side == "foes"))
    return Prefill({}, name_choices(rollers))


def _prefill_declare(view: View, command: Command) -> Prefill | None:
    return Prefill(False) if _a_foe_has_yet_to_roll(view) else None


def _own_total(player: Player, totals: Mapping[str, int]) -> dict[str, int]:
    for name in totals:
        require_own_pc(player, name)
    return {player.name_of(player.pc): total for total in totals.values()}


TOTALS = Argument(
    "totals", Pairs(NAME, NUMBER), prefill=_prefill_totals, seat=SeatWord(_own_total, "own-dice")
)
WAIT = Argument("wait", FLAG, topic="wait-initiative", prefill=not_on_form)
DECLARE = Argument("declare", FLAG, topic="declare-initiative", prefill=_prefill_declare)
OTHER = Argument("other", NAME, "slot", required=True, prefill=prefill_roster)


def _require_preparation(view: View) -> Fight:
    """Return the fight that is on, or refuse if its turns have begun or an attack is open."""
    fight = course.require_fight(view)
    if fight.phase != "prep":
        raise Refusal("initiative.already")
    require_no_open_attack(view)
    return fight


def _initiative(ctx: ActionContext, command: Command) -> Result:
    """Roll initiative and begin the turns. With `declare`, roll for the foes and stop there.

    The foes' value is presented first, and stands once it has been (3.1). With `wait`, only record
    the totals that the line gives.
    """
    fight = _require_preparation(ctx)
    totals = _typed_totals(ctx, command)
    if command.get(WAIT):
        return _record_totals(ctx, fight, totals)
    declaring = command.get(DECLARE, False)
    if declaring and not _a_foe_has_yet_to_roll(ctx):
        raise Refusal("initiative.already")
    foes = ctx.state.standing("foes")
    declared = [fight.initiative[foe.id] for foe in foes if foe.id in fight.initiative]
    if declared:
        ctx.announce("initiative.declared", total=max(declared))

    ctx.meet(*ctx.state.present())
    for who in order.rollers(ctx):
        rolls_later = declaring and who.side == "party"
        if who.id in totals:
            order.roll_initiative(ctx, fight, who, totals[who.id])
        elif who.id not in fight.initiative and not rolls_later:
            order.roll_initiative(ctx, fight, who, None)
    if declaring:
        best = max(fight.initiative.get(foe.id, 0) for foe in ctx.state.standing("foes"))
        ctx.emit(InitiativeDeclared(total=best))
        return {"total": best}

    fight.phase = "turns"
    order.arrange(ctx, fight)
    _log_order(ctx, fight)
    return {"first": turn_name(ctx, order.remaining_turns(ctx, fight)[0])}


def _record_totals(ctx: ActionContext, fight: Fight, totals: dict[int, int]) -> Result:
    if not totals:
        raise Refusal("line.missing", verb=INITIATIVE.name, key=TOTALS.key)
    for number, total in totals.items():
        order.roll_initiative(ctx, fight, ctx.state.characters[number], total)
    return {}


def _require_own_initiative(view: View, pc: Character) -> None:
    """Refuse a seat unless its player rolls their own dice, and has yet to give their total."""
    if pc.rolls != "table":
        raise Refusal("seat.app-rolls", who=pc)
    if pc not in _yet_to_roll(view):
        raise Refusal("seat.no-initiative", who=pc)


def _only_recorded(view: View, pc: Character, command: Command) -> Command:
    return command.with_values(wait=True)


def _typed_totals(ctx: ActionContext, command: Command) -> dict[int, int]:
    """Return the totals that were rolled at the table, by character id."""
    totals: dict[int, int] = {}
    if TOTALS not in command:
        return totals
    for name, total in command[TOTALS].items():
        who = ctx.who(name)
        require_present(ctx, who)
        require_up(who)
        if who.id in totals:
            raise Refusal("value.repeated", typed=who.name)
        totals[who.id] = total
    return totals


def _log_order(ctx: ActionContext, fight: Fight) -> None:
    characters = ctx.state.characters
    turns = [characters[turn].ref if isinstance(turn, int) else turn for turn in fight.order]
    ctx.emit(OrderSet(turns))


def _require_individual_order(view: View) -> Fight:
    """Return the fight that is on, or refuse unless each character has a place in its order."""
    fight = course.require_fight(view)
    if not (fight.individual and fight.order):
        raise Refusal("initiative.no-order")
    return fight


def _swap(ctx: ActionContext, command: Command) -> None:
    """Swap two characters' places in the order. Unless they are tied, that needs `force`.

    If that puts someone ahead of the one whose turn it is, and nobody has acted in that turn, they
    take it over.
    """
    fight = _require_individual_order(ctx)
    who = ctx.who(command[WHO])
    other = ctx.who(command[OTHER])
    require_present(ctx, who)
    require_present(ctx, other)
    if fight.initiative.get(who.id) != fight.initiative.get(other.id):
        ctx.refuse_unless_forced("initiative.not-tied", who=[who, other])
    old_leader = order.leading_turn(ctx, fight)
    index = fight.order.index(who.id)
    other_index = fight.order.index(other.id)
    fight.order[index] = other.id
    fight.order[other_index] = who.id
    _log_order(ctx, fight)
    overtaken = order.leading_turn(ctx, fight) not in (old_leader, fight.turn)
    anyone_acted = fight.acted or fight.cut_in or fight.finishers
    if overtaken and not anyone_acted:
        course.take_turn_back(ctx, fight)


INITIATIVE = Verb(
    "initiative",
    (TOTALS, DECLARE, WAIT),
    _initiative,
    needs=_require_preparation,
    rolls=True,
    seat=SeatRule(_require_own_initiative, _only_recorded),
)
SWAP = Verb("swap", (WHO, OTHER), _swap, needs=_require_individual_order)
