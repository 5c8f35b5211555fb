"""Who goes when: by sides, or each at their own initiative."""

from collections.abc import Mapping

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.check import TypedTotal
from aoe_tui.core.events.fight import InitiativeRolled
from aoe_tui.core.model.character import Character, Side, other_side
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.state import Fight, Turn
from aoe_tui.core.rules.fight import one_more


def roll_speed(
    ctx: ActionContext, who: Character, total: int | None = None, *, set_off: bool = False
) -> Roll:
    roll = ctx.roll(
        ctx.game.initiative(ctx, who, None if total is None else TypedTotal(total)),
        who,
        set_off=set_off,
    )
    ctx.emit(InitiativeRolled(who.ref, roll))
    return roll


def roll_initiative(ctx: ActionContext, fight: Fight, who: Character, total: int | None) -> None:
    """In a game with no roll for it, those without a typed total follow in roster order."""
    if total is not None or ctx.game.rolls_initiative:
        fight.initiative[who.id] = roll_speed(ctx, who, total).total


def rollers(view: View) -> list[Character]:
    """Foes first, each side in roster order. The downed make no check."""
    return view.state.standing("foes") + view.state.standing("party")


def faster_side(view: View, speeds: Mapping[int, int]) -> Side:
    """One of the party who reaches the best of the foes wins it for all."""
    return view.state.characters[_ranked(view, speeds)[0]].side if speeds else "party"


def arrange(view: View, fight: Fight) -> None:
    if fight.individual:
        late = [who for who in sorted(fight.members) if who not in fight.initiative]
        fight.order = [*_ranked(view, fight.initiative), *late]
    else:
        first = faster_side(view, fight.initiative)
        fight.order = [first, other_side(first)]


def insert_newcomer(view: View, fight: Fight, who: Character) -> None:
    """Fit a newcomer into the order. If their place has gone by, they wait for the next round."""
    ranked = _ranked(view, fight.initiative)
    ahead = ranked[: ranked.index(who.id)] if who.id in ranked else fight.order
    place = sum(turn in ahead for turn in fight.order)
    fight.order.insert(place, who.id)
    if any(turn in fight.taken for turn in fight.order[place:]):
        fight.taken.append(who.id)


def holders(view: View, turn: Turn | None) -> list[Character]:
    if isinstance(turn, str):
        return [who for who in view.state.present(turn) if not who.gone]
    who = view.state.characters.get(turn or 0)
    return [who] if who and view.state.is_present(who) and not who.gone else []


def waiting(view: View) -> list[Character]:
    """Return those who have yet to act in this turn."""
    fight = view.state.running
    if fight is None:
        return []
    if fight.one_more and (holder := one_more.holder(view)):
        return [holder]
    if fight.turn in fight.acted:
        return []
    return [who for who in holders(view, fight.turn) if who.up and who.id not in fight.acted]


def ready(view: View) -> list[Character]:
    """Those waiting who may act right now: anyone who lags lets their allies go first."""
    everyone = waiting(view)
    if len(everyone) < 2:
        return everyone
    return [who for who in everyone if not view.game.acts_last(who)] or everyone


def coming(view: View, fight: Fight) -> list[Turn]:
    """The turns left in this round, in order. One who lags comes right after their last ally."""
    left = [turn for turn in fight.order if turn not in fight.taken]
    people = view.state.characters
    acts_last = view.game.acts_last
    lagging = {
        turn for turn in left if isinstance(turn, int) and acts_last(people[turn], next_turn=True)
    }
    if not lagging:
        return left
    queue = [
        people[turn]
        for turn in left
        if isinstance(turn, int) and view.state.is_standing(people[turn])
    ]
    brisk = [who for who in queue if who.id not in lagging]

    def place(turn: Turn) -> tuple[int, bool]:
        who = next((who for who in queue if who.id == turn and who not in brisk), None)
        allies = [left.index(ally.id) for ally in brisk if who and ally.side == who.side]
        return max([left.index(turn), *allies]), who is not None

    return sorted(left, key=place)


def _ranked(view: View, speeds: Mapping[int, int]) -> list[int]:
    """Highest first. Ties go to the party, then by roster order."""
    return sorted(
        speeds, key=lambda who: (-speeds[who], view.state.characters[who].side != "party", who)
    )


def turn_status(view: View, who: Character) -> str | None:
    """A word for where they stand: `now`, `more`, `next` or `done`, or what keeps them out."""
    fight, condition = view.state.running, view.state.condition(who)
    if condition != "up":
        return condition
    if not fight or fight.turn is None:
        return None
    if who is one_more.holder(view):
        return "more"
    if who in ready(view):
        return "now"
    own_turn_is_on = who in holders(view, fight.turn) and who.id not in fight.acted
    return "next" if own_turn_is_on or not {who.id, who.side} & set(fight.taken) else "done"
