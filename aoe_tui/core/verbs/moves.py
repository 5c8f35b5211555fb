"""What else someone can do in a fight: pass, guard, flee, finish."""

from dataclasses import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import FailedToFlee, FinishingBlowDealt, Fled, Guarded, Passed
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.common import SUCCESS_ODDS, WHO, name_choices
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Boost, Character, refs
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import actions, course, order
from aoe_tui.core.rules.health import require_alive, require_up, set_condition

GUARD = "guard"


def _downed(view: View) -> list[Character]:
    return [who for who in view.state.present() if who.condition == "down"]


def _prefill_carry(view: View, command: Command) -> Prefill | None:
    allies = [who for who in _downed(view) if who.side == view.who(command[WHO]).side]
    return Prefill(choices=name_choices(allies)) if allies else None


def _prefill_victim(view: View, command: Command) -> Prefill:
    side = view.who(command[WHO]).side
    victims = sorted(_downed(view), key=lambda who: who.side == side)
    if not victims:
        return Prefill(note=message("finish.nobody"))
    return Prefill(victims[0].name, name_choices(victims), asks=True)


PASSER = replace(WHO, required=False, topic="passer")
CARRY = Argument("carry", NAME, prefill=_prefill_carry)
VICTIM = Argument("target", NAME, "slot", required=True, topic="victim", prefill=_prefill_victim)


def _taking_turns(view: View) -> None:
    if course.require_fight(view).phase == "prep":
        raise Refusal("turn.not-begun")
    actions.require_no_open_attack(view)


def _pass(ctx: ActionContext, command: Command) -> None:
    passers = (
        [ctx.who(command[PASSER])]
        if PASSER in command
        else sorted(order.waiting(ctx), key=ctx.game.acts_last)
    )
    for who in passers:
        if who in actions.may_cut_in(ctx):
            ctx.refuse_unless_forced("turn.not-theirs", who=who, others=order.waiting(ctx))
        if actions.begin(ctx, who):
            ctx.emit(Passed(who.ref))
            actions.end(ctx, who)


def _guard(ctx: ActionContext, command: Command) -> None:
    who = ctx.who(command[WHO])
    if actions.begin(ctx, who):
        who.boosts = [boost for boost in who.boosts if boost.stat != GUARD]
        who.boosts.append(Boost(GUARD, ctx.state.rules.guard, "turn"))
        ctx.emit(Guarded(who.ref, amount=ctx.state.rules.guard))
        actions.end(ctx, who)


def _flee(ctx: ActionContext, command: Command) -> Result:
    who = ctx.who(command[WHO])
    carried = ctx.who(command[CARRY]) if CARRY in command else None
    if carried and (carried not in _downed(ctx) or carried.side != who.side):
        raise Refusal("move.cannot-carry", who=who, carried=carried)
    if (slot := actions.begin(ctx, who)) is None:
        return {"success": False}
    success = ctx.game.escapes(ctx, who, command, slot)
    if success:
        course.require_fight(ctx).fled += [each.id for each in (who, carried) if each]
        counterattack.erase_marks(ctx, who)
        ctx.emit(Fled(who=refs([each for each in (who, carried) if each])))
    else:
        ctx.emit(FailedToFlee(who.ref))
    actions.end(ctx, who)
    return {"success": success}


def finisher_and_victim(ctx: ActionContext, command: Command) -> tuple[Character, Character]:
    """The one who deals a finishing blow, and their victim."""
    by, victim = ctx.who(command[WHO]), ctx.who(command[VICTIM])
    require_up(by)
    require_alive(victim)
    for who in (by, victim):
        actions.require_present(ctx, who)
    if victim.up:
        raise Refusal("finish.still-up", who=victim)
    counterattack.respect_mark(ctx, by, victim)
    return by, victim


def deal_finishing_blow(ctx: ActionContext, by: Character, victim: Character) -> None:
    ctx.emit(FinishingBlowDealt(who=by.ref, target=victim.ref))
    set_condition(ctx, victim, "dead")


def _finish(ctx: ActionContext, command: Command) -> None:
    by, victim = finisher_and_victim(ctx, command)
    if actions.begin(ctx, by):
        deal_finishing_blow(ctx, by, victim)
        actions.end(ctx, by)


GUARD_VERB = Verb("guard", (WHO,), _guard, course.require_fight)
FLEE = Verb(
    "flee", (WHO, CARRY), _flee, course.require_fight, rolls=True, odds_measure=SUCCESS_ODDS
)
FINISH = Verb("finish", (WHO, VICTIM), _finish)
VERBS = (Verb("pass", (PASSER,), _pass, _taking_turns), FLEE, FINISH)
