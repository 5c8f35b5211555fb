"""`pass`, `guard`, `flee` and `finish`: what someone can do in a fight besides attacking."""

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import FailedToFlee, FinishingBlowDealt, Fled, Guarded, Passed
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result
from aoe_tui.core.grammar.common import ACTOR, SUCCESS_ODDS, WHO, name_choices
from aoe_tui.core.grammar.seat_words import KNOWN_PEOPLE
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.grammar.verb import SeatRule, Verb
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Boost, Character, refs
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.boosts import GUARD_STAT
from aoe_tui.core.rules.fight import actions, course, order
from aoe_tui.core.rules.health import require_alive, require_up, set_condition


def _downed(view: View) -> list[Character]:
    return [who for who in view.state.present() if who.condition == "down"]


def _prefill_carry(view: View, command: Command) -> Prefill | None:
    allies = [who for who in _downed(view) if who.side == view.who(command[WHO]).side]
    return Prefill(choices=name_choices(allies)) if allies else None


def _prefill_victim(view: View, command: Command) -> Prefill:
    """List the downed, with opponents before allies."""
    side = view.who(command[WHO]).side
    victims = sorted(_downed(view), key=lambda who: who.side == side)
    if not victims:
        return Prefill(note=message("finish.nobody"))
    return Prefill(victims[0].name, name_choices(victims), focused=True)


WHO_PASSES = replace(ACTOR, required=False, topic="passer")
CARRY = Argument("carry", NAME, prefill=_prefill_carry, seat=KNOWN_PEOPLE)
VICTIM = Argument("target", NAME, "slot", required=True, topic="victim", prefill=_prefill_victim)


def _require_turn(view: View) -> None:
    """Refuse unless a fight's turns have begun and no attack is open."""
    if course.require_fight(view).phase == "prep":
        raise Refusal("turn.not-begun")
    actions.require_no_open_attack(view)


def _passers(view: View, command: Command) -> list[Character]:
    """Return whom a `pass` command names, or else all who are waiting, in the order they act."""
    if WHO_PASSES in command:
        return [view.who(command[WHO_PASSES])]
    return sorted(order.waiting(view), key=view.game.acts_last)


def _pass(ctx: ActionContext, command: Command) -> None:
    for who in _passers(ctx, command):
        if who in actions.who_may_cut_in(ctx):  # Nobody cuts in only to pass.
            ctx.refuse_unless_forced("turn.not-theirs", who=who, others=order.waiting(ctx))
        if ctx.hints is not None and (reason := ctx.game.why_pass(ctx, who)):
            ctx.warn(reason)
        if actions.begin(ctx, who):
            ctx.emit(Passed(who.ref))
            actions.end(ctx, who)


def _guard(ctx: ActionContext, command: Command) -> None:
    """Spend a main action on a guard that lasts until their next turn. Guards do not add up."""
    who = ctx.who(command[WHO])
    if actions.begin(ctx, who):
        amount = ctx.state.rules.guard
        who.boosts = [boost for boost in who.boosts if boost.stat != GUARD_STAT]
        who.boosts.append(Boost(GUARD_STAT, amount, until="turn"))
        ctx.emit(Guarded(who.ref, amount=amount))
        actions.end(ctx, who)


def _flee(ctx: ActionContext, command: Command) -> Result:
    """Spend a main action on trying to leave the fight, perhaps carrying a downed ally."""
    who = ctx.who(command[WHO])
    fleeing = [who]
    if CARRY in command:
        carried = ctx.who(command[CARRY])
        if carried not in _downed(ctx) or carried.side != who.side:
            raise Refusal("move.cannot-carry", who=who, carried=carried)
        fleeing.append(carried)
    slot = actions.begin(ctx, who)
    if slot is None:
        return {"success": False}
    success = ctx.game.escapes(ctx, who, command, slot)
    if success:
        fight = course.require_fight(ctx)
        fight.fled += [member.id for member in fleeing]
        counterattack.erase_marks(ctx, who)
        ctx.emit(Fled(who=refs(fleeing)))
    else:
        ctx.emit(FailedToFlee(who.ref))
    actions.end(ctx, who)
    return {"success": success}


def finisher_and_victim(ctx: ActionContext, command: Command) -> tuple[Character, Character]:
    """Return who deals a finishing blow and who takes it. Refuse unless the victim is down."""
    by = ctx.who(command[WHO])
    victim = ctx.who(command[VICTIM])
    require_up(by)
    require_alive(victim)
    actions.require_present(ctx, by)
    actions.require_present(ctx, victim)
    if victim.up:
        raise Refusal("finish.still-up", who=victim)
    counterattack.respect_mark(ctx, by, victim)
    return by, victim


def deal_finishing_blow(ctx: ActionContext, by: Character, victim: Character) -> None:
    """Kill a downed character. Whether that takes an action is up to the caller."""
    ctx.emit(FinishingBlowDealt(who=by.ref, target=victim.ref))
    set_condition(ctx, victim, "dead")


def _finish(ctx: ActionContext, command: Command) -> None:
    by, victim = finisher_and_victim(ctx, command)
    if actions.begin(ctx, by):
        deal_finishing_blow(ctx, by, victim)
        actions.end(ctx, by)


GUARD = Verb("guard", (ACTOR,), _guard, needs=course.require_fight, seat=SeatRule())
"""Not a common verb: a game that has guarding lists it among its own."""
FLEE = Verb(
    "flee",
    (ACTOR, CARRY),
    _flee,
    needs=course.require_fight,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
    seat=SeatRule(odds="curve"),
)
FINISH = Verb("finish", (ACTOR, VICTIM), _finish)
VERBS = (Verb("pass", (WHO_PASSES,), _pass, needs=_require_turn, seat=SeatRule()), FLEE, FINISH)
