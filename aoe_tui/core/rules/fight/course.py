"""The course of a fight: who joins and leaves it, how turns follow each other, and its end."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import (
    FightEnded,
    FighterJoined,
    FightResumed,
    FightWon,
    RoundStarted,
)
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, Side, other_side
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules import counterattack, statuses
from aoe_tui.core.rules.fight import one_more, order


def require_fight(view: View) -> Fight:
    if fight := view.state.running:
        return fight
    raise Refusal("fight.none")


def advance(ctx: ActionContext) -> None:
    """After every action: end a fight that is decided, and start turns until someone is waiting."""
    while fight := ctx.state.running:
        if fight.one_more and not one_more.holder(ctx):
            fight.one_more = None
        sides = _sides_standing(ctx, fight)
        if "party" not in sides:
            conclude(ctx, "foes" if sides else None)
        elif "foes" not in sides and not fight.hold:
            conclude(ctx, "party")
        elif _needs_new_turn(ctx, fight):
            _start_turn(ctx, fight)
        else:
            return


def _sides_standing(view: View, fight: Fight) -> set[Side]:
    sides: set[Side] = set()
    for member in fight.members:
        who = view.state.characters[member]
        if who.condition == "up" and not who.away and member not in fight.fled:
            sides.add(who.side)
    return sides


def _needs_new_turn(ctx: ActionContext, fight: Fight) -> bool:
    return fight.phase == "turns" and not ctx.state.attack and not order.waiting(ctx)


def join(ctx: ActionContext, who: Character, total: int | None = None) -> None:
    """A newcomer acts from their side's next turn, or at their initiative."""
    fight = require_fight(ctx)
    remove_from_fight(ctx, who)
    fight.members.append(who.id)
    fight.fled = [each for each in fight.fled if each != who.id]
    ctx.meet(who)
    ctx.emit(FighterJoined(who.ref))
    if fight.phase == "turns" and fight.individual:
        if who.up:
            order.roll_initiative(ctx, fight, who, total)
        order.insert_newcomer(ctx, fight, who)
    elif fight.turn == who.side:
        fight.acted.append(who.id)
    ctx.game.entered(ctx, [who])


def remove_from_fight(ctx: ActionContext, who: Character) -> None:
    """Leave no trace of them in the fight."""
    counterattack.erase_marks(ctx, who)
    if fight := ctx.state.fight:
        fight.members = [member for member in fight.members if member != who.id]
        fight.order = [turn for turn in fight.order if turn != who.id]
        fight.initiative.pop(who.id, None)


def conclude(ctx: ActionContext, winner: Side | None) -> None:
    fight = require_fight(ctx)
    if winner:
        ctx.emit(FightWon(side=winner))
    else:
        ctx.emit(FightEnded())
    ctx.game.fight_ends(ctx, winner)
    fight.phase, fight.winner, fight.turn, fight.one_more = "over", winner, None, None
    ctx.state.attack = None
    counterattack.erase_marks(ctx)
    for who in ctx.state.roster:
        who.boosts.clear()


def resume_for(ctx: ActionContext, who: Character) -> None:
    """Their fall is being taken back. If it is what ended the fight, that goes on."""
    fight = ctx.state.fight
    if not (fight and fight.winner == other_side(who.side) and who.id in fight.members):
        return
    if not any(
        each.up and each.side == who.side and each.id in fight.members for each in ctx.state.roster
    ):
        fight.phase, fight.winner = "turns" if fight.taken else "prep", None
        fight.turn = fight.taken[-1] if fight.taken else None
        ctx.emit(FightResumed())


def _start_turn(ctx: ActionContext, fight: Fight) -> None:
    if not fight.round or all(turn in fight.taken for turn in fight.order):
        fight.round += 1
        fight.taken = []
        ctx.emit(RoundStarted(round=fight.round))
    fight.turn = order.coming(ctx, fight)[0]
    fight.taken.append(fight.turn)
    fight.acted, fight.cut_in, fight.finishers = [], [], []
    fight.interrupted = fight.exposed = False
    holders = order.holders(ctx, fight.turn)
    for who in holders:
        who.boosts = [boost for boost in who.boosts if boost.until != "turn"]
        statuses.count_down(ctx, who)
    ctx.game.turn_starts(ctx, holders)
