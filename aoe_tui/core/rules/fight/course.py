"""The course of a fight: who joins and leaves it, how turns follow each other, and its end."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import (
    FightEnded,
    FighterJoined,
    FightResumed,
    FightWon,
    RoundStarted,
)
from aoe_tui.core.events.roster import EncounterLostMember
from aoe_tui.core.events.skills import SkillMisfired, SummonLeft, WaveArrived
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import PARTY_KINDS, Character, Side, other_side
from aoe_tui.core.model.state import Encounter, Fight, Wave
from aoe_tui.core.rules import boosts, counterattack, statuses, uses
from aoe_tui.core.rules.copies import bring_in
from aoe_tui.core.rules.fight import one_more, order


def require_fight(view: View) -> Fight:
    """Return the fight that is on, or refuse if there is none."""
    if fight := view.state.running:
        return fight
    raise Refusal("fight.none")


def advance(ctx: ActionContext) -> None:
    """After an action, end a fight that is decided, or start turns until someone can act."""
    while fight := ctx.state.running:
        if fight.one_more and not one_more.holder(ctx):
            fight.one_more = None  # Its holder has fallen or left.
        if ctx.state.attack and ctx.state.attack.outcomes:
            return  # It has started to land, and reaches the rest even if its attacker has fallen.
        sides = _sides_standing(ctx, fight)
        if fight.waves and "party" in sides and _bring_next_wave(ctx, fight):
            continue
        if not sides:
            conclude(ctx, None)
        elif "party" not in sides:
            conclude(ctx, "foes")
        elif "foes" not in sides and not fight.hold:
            conclude(ctx, "party")
        elif not _needs_new_turn(ctx, fight) or _start_next(ctx, fight):
            return


def _sides_standing(view: View, fight: Fight) -> set[Side]:
    sides: set[Side] = set()
    characters = view.state.characters
    for member in fight.members:
        who = characters[member]
        if who.condition == "up" and not who.away and member not in fight.fled:
            sides.add("party" if who.kind in PARTY_KINDS else "foes")
            if len(sides) == 2:
                break
    return sides


def _needs_new_turn(ctx: ActionContext, fight: Fight) -> bool:
    return fight.phase == "turns" and not ctx.state.attack and not order.waiting(ctx)


def _start_next(ctx: ActionContext, fight: Fight) -> bool:
    """Start the next turn, in a new round if it is due. Return whether someone can simply act.

    Whatever a skill or a status does meanwhile may have decided the fight, or called for a wave.
    """
    if fight.round == 0 or set(fight.taken).issuperset(fight.order):
        _start_round(ctx, fight)
        if "round-start" in ctx.skills:
            return False
    events_before = len(ctx.events)
    _start_turn(ctx, fight)
    return len(ctx.events) == events_before and bool(order.waiting(ctx))


def _start_round(ctx: ActionContext, fight: Fight) -> None:
    """Start a round, in which it is nobody's turn yet."""
    fight.round += 1
    fight.taken = []
    fight.turn = None
    ctx.emit(RoundStarted(round=fight.round))
    if "per-round" in ctx.skills:
        uses.refill(ctx, ctx.state.roster, ["round"])
    ctx.reach("round-start", [])


def _start_turn(ctx: ActionContext, fight: Fight) -> None:
    """Start the round's next turn: statuses and boosts count down, and then skills fire."""
    fight.turn = order.next_turn(ctx, fight)
    fight.taken.append(fight.turn)
    fight.acted = []
    fight.cut_in = []
    fight.finishers = []
    fight.interrupted = False
    fight.exposed = False
    holders = order.turn_holders(ctx, fight.turn)
    for who in holders:
        if who.boosts:
            boosts.count_down(ctx, who)
        if who.statuses:
            statuses.count_down(ctx, who)
    ctx.game.turn_starts(ctx, holders)
    if fight.turn in fight.postponed:
        fight.postponed.remove(fight.turn)
    elif "turn-start" in ctx.skills and any(who.up for who in holders):
        ctx.reach("turn-start", holders)


def take_turn_back(view: View, fight: Fight) -> None:
    """Put a turn in which nobody has acted back among those to come. `advance` starts the next."""
    assert fight.turn is not None
    for who in order.turn_holders(view, fight.turn):
        statuses.count_up(view, who)
        boosts.count_up(who)
    fight.postponed.append(fight.turn)
    fight.taken.remove(fight.turn)
    fight.turn = None


def join(ctx: ActionContext, who: Character, total: int | None = None) -> None:
    """Bring someone into the fight that is on. `total` is their initiative, if it was typed.

    They act from their side's next turn, or at their own initiative.
    """
    fight = require_fight(ctx)
    remove_from_fight(ctx, who)  # Someone who fled is still a member.
    fight.members.append(who.id)
    fight.fled = [member for member in fight.fled if member != who.id]
    ctx.meet(who)
    ctx.emit(FighterJoined(who.ref))
    if fight.phase == "turns" and fight.individual:
        if who.up:
            order.roll_initiative(ctx, fight, who, total)
        order.insert_newcomer(ctx, fight, who)
    elif fight.turn == who.side:
        fight.acted.append(who.id)
    enter(ctx, [who])


def enter(ctx: ActionContext, newcomers: list[Character]) -> None:
    """Let the game and their own skills answer these characters' entering the fight."""
    ctx.game.entered(ctx, newcomers)
    ctx.reach("fight-start", newcomers)


def plan_wave(ctx: ActionContext, encounter: Encounter, members: list[Character]) -> None:
    """Have the encounter's `then`, if it has one, join once these members of it are all out."""
    if encounter.then:
        foes = [who.id for who in members if who.side == "foes"]
        require_fight(ctx).waves.append(Wave(foes, encounter.then))


def _bring_next_wave(ctx: ActionContext, fight: Fight) -> bool:
    """Bring in the first wave that is due, and return whether there was one."""
    standing = {who.id for who in ctx.state.standing("foes")}
    for wave in fight.waves:
        if standing.isdisjoint(wave.after):
            fight.waves.remove(wave)
            for encounter in ctx.state.encounters:
                if encounter.name == wave.encounter:
                    _join_as_wave(ctx, encounter)
            return True
    return False


def _join_as_wave(ctx: ActionContext, encounter: Encounter) -> None:
    """Bring an encounter in. A member who cannot come is left out, so that nothing is refused."""
    encounter.played = True
    ctx.emit(WaveArrived(encounter.name))
    members = []
    for number, count in sorted(encounter.members.items()):
        member = ctx.state.characters[number]
        try:
            members += bring_in(ctx, member, count)
        except Refusal as refusal:
            ctx.emit(SkillMisfired(member.ref, encounter.name, refusal.message))
    plan_wave(ctx, encounter, members)
    for who in members:
        if not ctx.state.is_present(who):
            join(ctx, who)


def remove_from_fight(ctx: ActionContext, who: Character) -> None:
    """Take someone out of the fight's members and order, and erase the marks that they left."""
    counterattack.erase_marks(ctx, who)
    if fight := ctx.state.fight:
        fight.members = [member for member in fight.members if member != who.id]
        fight.order = [turn for turn in fight.order if turn != who.id]
        fight.initiative.pop(who.id, None)


def conclude(ctx: ActionContext, winner: Side | None) -> None:
    """End the fight, and with it any open attack, all marks, all boosts and all summons.

    Its foes are beaten if they have fallen, or if the party has won.
    """
    fight = require_fight(ctx)
    if winner:
        ctx.emit(FightWon(side=winner))
    else:
        ctx.emit(FightEnded())
    ctx.reach("fight-end", [])
    ctx.game.fight_ends(ctx, winner)
    fight.phase = "over"
    fight.winner = winner
    fight.turn = None
    fight.one_more = None
    ctx.state.attack = None
    counterattack.erase_marks(ctx)
    for who in ctx.state.roster:
        who.boosts.clear()
        if who.id in fight.members and who.side == "foes":
            who.beaten = winner == "party" or not who.up
        if who.id in fight.summoned:
            ctx.emit(SummonLeft(who.ref, who.known_as))
            remove_character(ctx, who)
    uses.refill(ctx, ctx.state.roster, ["fight", "round"])


def resume_for(ctx: ActionContext, who: Character) -> None:
    """Resume the last fight, if it was lost by this character's fall.

    Call it when that fall is being taken back, before they are up again.
    """
    fight = ctx.state.fight
    if not fight or fight.winner != other_side(who.side) or who.id not in fight.members:
        return
    for ally in ctx.state.roster:
        if ally.up and ally.side == who.side and ally.id in fight.members:
            return
    fight.winner = None
    if fight.taken:
        fight.phase = "turns"
        fight.turn = fight.taken[-1]
    else:
        fight.phase = "prep"
        fight.turn = None
    ctx.emit(FightResumed())


def remove_character(ctx: ActionContext, who: Character) -> None:
    """Take someone off the roster or the bestiary, and out of the fight and every encounter."""
    remove_from_fight(ctx, who)
    ctx.state.remove(who)
    ctx.skills_changed()
    for encounter in ctx.state.encounters:
        if who.id in encounter.members:
            del encounter.members[who.id]
            ctx.emit(EncounterLostMember(name=encounter.name, who=who.ref))
