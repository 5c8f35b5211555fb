"""The course of a fight: who joins and leaves it, how turns follow each other, and its end."""

from aoe_tui.core.context import Play, View
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, Side, other
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules import counterattack, statuses
from aoe_tui.core.rules.fight import one_more, order


def running(view: View) -> Fight:
    if fight := view.state.running:
        return fight
    raise Refusal("fight.none")


def advance(p: Play) -> None:
    """After every action: end a fight that is decided, and start turns until someone is waiting."""
    while fight := p.state.running:
        if not one_more.holder(p):
            fight.one_more = None
        sides = {who.side for who in p.state.standing()}
        party, foes = "party" in sides, "foes" in sides
        if not (party and (foes or fight.hold)):
            conclude(p, "party" if party else "foes" if foes else None)
        elif fight.phase == "prep" or p.state.attack or order.waiting(p):
            return
        else:
            _start_turn(p, fight)


def join(p: Play, who: Character, total: int | None = None) -> None:
    """A newcomer acts from their side's next turn, or at their initiative."""
    fight = running(p)
    strike_off(p, who)
    fight.members.append(who.id)
    fight.fled = [each for each in fight.fled if each != who.id]
    p.meet(who)
    p.emit("fight.joins", who=who)
    if fight.phase == "turns" and fight.individual:
        if who.up:
            order.roll_initiative(p, fight, who, total)
        order.seat(p, fight, who)
    elif fight.turn == who.side:
        fight.acted.append(who.id)
    p.game.entered(p, [who])


def strike_off(p: Play, who: Character) -> None:
    """Leave no trace of them in the fight."""
    counterattack.erase_marks(p, who)
    if fight := p.state.fight:
        fight.members = [member for member in fight.members if member != who.id]
        fight.order = [turn for turn in fight.order if turn != who.id]
        fight.initiative.pop(who.id, None)


def conclude(p: Play, winner: Side | None) -> None:
    fight = running(p)
    if winner:
        p.emit("fight.won", side=label("side", winner))
    else:
        p.emit("fight.over")
    p.game.fight_ends(p, winner)
    fight.phase, fight.winner, fight.turn, fight.one_more = "over", winner, None, None
    p.state.attack = None
    counterattack.erase_marks(p)
    for who in p.state.roster:
        who.boosts.clear()


def resume_for(p: Play, who: Character) -> None:
    """Their fall is being taken back. If it is what ended the fight, that goes on."""
    fight = p.state.fight
    if not (fight and fight.winner == other(who.side) and who.id in fight.members):
        return
    if not any(each.up and each.side == who.side and each.id in fight.members for each in p.state.roster):
        fight.phase, fight.winner = "turns" if fight.taken else "prep", None
        fight.turn = fight.taken[-1] if fight.taken else None
        p.emit("fight.resumes")


def _start_turn(p: Play, fight: Fight) -> None:
    if not fight.round or all(turn in fight.taken for turn in fight.order):
        fight.round += 1
        fight.taken = []
        p.emit("turn.round", round=fight.round)
    fight.turn = order.coming(p, fight)[0]
    fight.taken.append(fight.turn)
    fight.acted, fight.cut_in, fight.finishers = [], [], []
    fight.interrupted = fight.exposed = False
    holders = order.holders(p, fight.turn)
    for who in holders:
        who.boosts = [boost for boost in who.boosts if boost.until != "turn"]
        statuses.count_down(p, who)
    p.game.turn_starts(p, holders)
