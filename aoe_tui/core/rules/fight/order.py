"""Who goes when in a fight: side by side, or each at their own initiative."""

from collections.abc import Mapping

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.check import TypedTotal
from aoe_tui.core.events.fight import InitiativeRolled
from aoe_tui.core.model.character import Character, Side, other_side
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.state import Fight, Turn
from aoe_tui.core.rules.fight import one_more

# Setting the order. `speeds` are initiative totals by character id.


def roll_speed(
    ctx: ActionContext, who: Character, total: int | None = None, *, set_off: bool = False
) -> Roll:
    """Roll and log the game's initiative check. A typed `total` stands in for the dice."""
    typed = None if total is None else TypedTotal(total)
    roll = ctx.roll(ctx.game.initiative(ctx, who, typed), who, set_off=set_off)
    ctx.emit(InitiativeRolled(who.ref, roll))
    return roll


def roll_initiative(ctx: ActionContext, fight: Fight, who: Character, total: int | None) -> None:
    """Record someone's initiative. In a game with no roll for it, only a typed total counts."""
    if total is not None or ctx.game.rolls_initiative:
        fight.initiative[who.id] = ctx.resolver.nominal_total(roll_speed(ctx, who, total))


def rollers(view: View) -> list[Character]:
    """Return those who roll initiative: foes first, each side in roster order, and none downed."""
    return view.state.standing("foes") + view.state.standing("party")


def faster_side(view: View, speeds: Mapping[int, int]) -> Side:
    """Return the side of the fastest character. The party wins a tie, or if nobody rolled."""
    if not speeds:
        return "party"
    fastest = _fastest_first(view, speeds)[0]
    return view.state.characters[fastest].side


def arrange(view: View, fight: Fight) -> None:
    """Set the order of turns. Those who have no initiative go last, in roster order."""
    if fight.individual:
        unrolled = [member for member in sorted(fight.members) if member not in fight.initiative]
        fight.order = [*_fastest_first(view, fight.initiative), *unrolled]
    else:
        first = faster_side(view, fight.initiative)
        fight.order = [first, other_side(first)]


def insert_newcomer(view: View, fight: Fight, who: Character) -> None:
    """Fit a newcomer into the order. If their place has gone by, they wait for the next round."""
    if who.id in fight.initiative:
        ranked = _fastest_first(view, fight.initiative)
        faster = ranked[: ranked.index(who.id)]
        place = len([turn for turn in fight.order if turn in faster])
    else:
        place = len(fight.order)
    fight.order.insert(place, who.id)
    if any(turn in fight.taken for turn in fight.order[place:]):
        fight.taken.append(who.id)


def _fastest_first(view: View, speeds: Mapping[int, int]) -> list[int]:
    """Return the ids by falling speed. Ties go to the party, then by roster order."""

    def rank(member: int) -> tuple[int, bool, int]:
        is_foe = view.state.characters[member].side == "foes"
        return -speeds[member], is_foe, member

    return sorted(speeds, key=rank)


# Following the order.


def turn_holders(view: View, turn: Turn | None) -> list[Character]:
    """Return those whose turn this is, if they are present and alive. They may be down."""
    if turn is None:
        return []
    if isinstance(turn, str):
        return [who for who in view.state.present(turn) if not who.gone]
    who = view.state.characters.get(turn)
    if who and view.state.is_present(who) and not who.gone:
        return [who]
    return []


def waiting(view: View) -> list[Character]:
    """Return those who have yet to act in this turn. During a One More, that is its holder."""
    state = view.state
    fight = state.fight
    if fight is None or fight.phase == "over":
        return []
    if fight.one_more:
        holder = one_more.holder(view)
        if holder:
            return [holder]
    turn = fight.turn
    if isinstance(turn, int):
        who = None if turn in fight.acted else state.characters.get(turn)
        return [who] if who and who.condition == "up" and state.is_present(who) else []
    return [who for who in turn_holders(view, turn) if who.up and who.id not in fight.acted]


def ready(view: View) -> list[Character]:
    """Return those waiting who may act right now. Anyone who acts last lets allies go first."""
    everyone = waiting(view)
    if len(everyone) < 2:
        return everyone
    first = [who for who in everyone if not view.game.acts_last(who)]
    return first if first else everyone


def remaining_turns(view: View, fight: Fight) -> list[Turn]:
    """Return the turns left in this round, in the order in which they will be taken."""
    return _slow_ones_last(view, [turn for turn in fight.order if turn not in fight.taken])


def next_turn(view: View, fight: Fight) -> Turn:
    """Return the first of the `remaining_turns`, of which there has to be one."""
    turn = next(turn for turn in fight.order if turn not in fight.taken)
    if isinstance(turn, int) and view.game.acts_last(view.state.characters[turn], next_turn=True):
        return remaining_turns(view, fight)[0]
    return turn


def leading_turn(view: View, fight: Fight) -> Turn | None:
    """Return the first turn of anyone who is up, among this turn and those left in the round."""
    turns = [turn for turn in fight.order if turn == fight.turn or turn not in fight.taken]
    for turn in _slow_ones_last(view, turns):
        if any(who.up for who in turn_holders(view, turn)):
            return turn
    return None


def _slow_ones_last(view: View, turns: list[Turn]) -> list[Turn]:
    """Return turns in the order in which they will be taken, given who acts after their allies."""
    characters = view.state.characters
    slow = {
        turn
        for turn in turns
        if isinstance(turn, int) and view.game.acts_last(characters[turn], next_turn=True)
    }
    return _after_allies(view, turns, slow) if slow else turns


def _after_allies(view: View, turns: list[Turn], slow: set[int]) -> list[Turn]:
    """Move each slow character's turn back to right after that of their last ally who is not.

    Only those who are standing move, or are waited for.
    """
    delayed: dict[Turn, Side] = {}
    last_index: dict[Side, int] = {"party": 0, "foes": 0}
    for index, turn in enumerate(turns):
        if isinstance(turn, int) and view.state.is_standing(view.state.characters[turn]):
            side = view.state.characters[turn].side
            if turn in slow:
                delayed[turn] = side
            else:
                last_index[side] = index

    def place(turn: Turn) -> tuple[int, bool]:
        index = turns.index(turn)
        if turn in delayed:
            return max(index, last_index[delayed[turn]]), True  # True sorts after that ally.
        return index, False

    return sorted(turns, key=place)


def turn_status(view: View, who: Character) -> str | None:
    """Return where someone stands in this round: `more`, `now`, `next` or `done`.

    For someone who cannot act, return the condition that keeps them out. For anyone else, return
    None while no turn is being taken.
    """
    condition = view.state.condition(who)
    if condition != "up":
        return condition
    fight = view.state.running
    if not fight or fight.turn is None:
        return None
    if who is one_more.holder(view):
        return "more"
    if who in ready(view):
        return "now"
    if who in turn_holders(view, fight.turn) and who.id not in fight.acted:
        return "next"
    if who.id in fight.taken or who.side in fight.taken:
        return "done"
    return "next"
