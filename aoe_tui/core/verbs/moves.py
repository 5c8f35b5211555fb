"""What else someone can do in a fight: pass, guard, flee, finish."""

from dataclasses import replace

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import SUCCESS, WHO, naming
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.messages import Refusal, say
from aoe_tui.core.model.character import Boost, Character
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import actions, course, order
from aoe_tui.core.rules.health import become, require_alive, require_up

GUARD = "guard"


def _downed(view: View) -> list[Character]:
    return [who for who in view.state.present() if who.condition == "down"]


def _offer_carry(view: View, command: Command) -> Offer | None:
    allies = [who for who in _downed(view) if who.side == view.who(command[WHO]).side]
    return Offer(choices=naming(allies)) if allies else None


def _offer_victim(view: View, command: Command) -> Offer:
    side = view.who(command[WHO]).side
    victims = sorted(_downed(view), key=lambda who: who.side == side)
    if not victims:
        return Offer(note=say("finish.nobody"))
    return Offer(victims[0].name, naming(victims), asks=True)


PASSER = replace(WHO, required=False, topic="passer")
CARRY = Word("carry", NAME, offer=_offer_carry)
VICTIM = Word("target", NAME, "slot", required=True, topic="victim", offer=_offer_victim)


def _taking_turns(view: View) -> None:
    if course.running(view).phase == "prep":
        raise Refusal("turn.not-begun")
    actions.require_settled(view)


def _pass(p: Play, command: Command) -> None:
    passers = [p.who(command[PASSER])] if PASSER in command else sorted(order.waiting(p), key=p.game.lags)
    for who in passers:
        if who in actions.may_cut_in(p):
            p.object("turn.not-theirs", who=who, others=order.waiting(p))
        if actions.begin(p, who):
            p.emit("move.passes", who=who)
            actions.end(p, who)


def _guard(p: Play, command: Command) -> None:
    who = p.who(command[WHO])
    if actions.begin(p, who):
        who.boosts = [boost for boost in who.boosts if boost.stat != GUARD]
        who.boosts.append(Boost(GUARD, p.state.rules.guard, "turn"))
        p.emit("move.guards", who=who, amount=p.state.rules.guard)
        actions.end(p, who)


def _flee(p: Play, command: Command) -> Result:
    who = p.who(command[WHO])
    carried = p.who(command[CARRY]) if CARRY in command else None
    if carried and (carried not in _downed(p) or carried.side != who.side):
        raise Refusal("move.cannot-carry", who=who, carried=carried)
    if (slot := actions.begin(p, who)) is None:
        return {"success": False}
    success = p.game.escapes(p, who, command, slot)
    if success:
        course.running(p).fled += [each.id for each in (who, carried) if each]
        counterattack.erase_marks(p, who)
        p.emit("move.flees", who=[each for each in (who, carried) if each])
    else:
        p.emit("move.stays", who=who)
    actions.end(p, who)
    return {"success": success}


def finishing(p: Play, command: Command) -> tuple[Character, Character]:
    """The one who deals a finishing blow, and their victim."""
    by, victim = p.who(command[WHO]), p.who(command[VICTIM])
    require_up(by)
    require_alive(victim)
    for who in (by, victim):
        actions.require_present(p, who)
    if victim.up:
        raise Refusal("finish.still-up", who=victim)
    counterattack.respect_mark(p, by, victim)
    return by, victim


def deal_finishing_blow(p: Play, by: Character, victim: Character) -> None:
    p.emit("finish.dealt", who=by, target=victim)
    become(p, victim, "dead")


def _finish(p: Play, command: Command) -> None:
    by, victim = finishing(p, command)
    if actions.begin(p, by):
        deal_finishing_blow(p, by, victim)
        actions.end(p, by)


GUARDING = Verb("guard", (WHO,), _guard, course.running)
FLEE = Verb("flee", (WHO, CARRY), _flee, course.running, rolls=True, gauge=SUCCESS)
FINISH = Verb("finish", (WHO, VICTIM), _finish)
VERBS = (Verb("pass", (PASSER,), _pass, _taking_turns), FLEE, FINISH)
