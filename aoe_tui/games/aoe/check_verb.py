"""`check`: any check that takes no turn, from a sheet or from loose numbers."""

from dataclasses import replace

from aoe_tui.core.grammar.common import GROUP, TOTAL, for_each, given
from aoe_tui.core.grammar.kinds import NUMBER, FlagOr, Number, OneOf
from aoe_tui.core.grammar.words import Command, Offer, Result, Verb, Word
from aoe_tui.core.phrase import Refusal, label
from aoe_tui.core.play import Play, View
from aoe_tui.core.resolver import reaches
from aoe_tui.core.roll import Roll, Term, nonzero
from aoe_tui.games.aoe.check_words import check_words
from aoe_tui.games.aoe.checks import MOD, SKILL, SUPPORT, USE, Attempt, make, plan
from aoe_tui.games.aoe.combat import succeed
from aoe_tui.games.aoe.dice import MOST_RD, Hand, dice_of
from aoe_tui.games.aoe.orders import ORDER_LIST, require_owned, sum_of, vet_orders
from aoe_tui.games.aoe.sheet import PURPOSES, Actor, Sheet


def _if_nameless(view: View[Sheet], command: Command) -> Offer | None:
    return None if command.get(GROUP) else Offer()


FOR = Word("for", OneOf(PURPOSES), offer=lambda view, command: Offer("purpose"))
VS = Word("vs", NUMBER, offer=lambda view, command: Offer(asks=True))
ORDERS = Word("orders", ORDER_LIST, topic="loose-orders", offer=_if_nameless, new_row=True)
RD = Word("rd", Number(0, 3 * MOST_RD), topic="loose-rd", offer=_if_nameless)
ADAPT = Word("adapt", NUMBER, topic="loose-adapt", offer=_if_nameless)
CRITICAL = Word("critical", FlagOr(Number(3, 12)), topic="loose-critical")


def _planned(view: View[Sheet], command: Command) -> Attempt:
    return plan(view, view.several(command[GROUP])[0], command.either(FOR, "purpose"), command)


def _check(p: Play[Sheet], command: Command) -> Result:
    if not command.get(GROUP):
        return _loose(p, command)
    for word in (ORDERS, RD, ADAPT, CRITICAL):
        if not isinstance(command.values.get(word.key, False), bool):
            raise Refusal("check.has-sheet", key=word.key)
    if TOTAL in command and len(p.several(command[GROUP])) > 1:
        raise Refusal("check.one-total")

    def check(who: Actor) -> Result:
        attempt = plan(p, who, command.either(FOR, "purpose"), command)
        roll = make(p, attempt)
        p.emit("check.made", who=who, purpose=label("timing", attempt.purpose), roll=roll)
        result = judged(p, who, roll, command.get(VS))
        if result["success"] is not False and attempt.purpose != "attack":
            succeed(p, attempt)
        return result

    return for_each(p, command, check)


def _loose(p: Play[Sheet], command: Command) -> Result:
    for word in (SKILL, SUPPORT):
        if command.get(word):
            raise Refusal("check.needs-name", key=word.key)
    orders, rd = command.either(ORDERS, ()), command.either(RD, 0)
    if orders:
        vet_orders(orders)
    used = command.either(USE, orders)
    require_owned(USE.key, used, orders)
    critical = command.either(CRITICAL, False)
    hand = Hand(orders, rd, rd, command.either(ADAPT, 0), 12 if isinstance(critical, bool) else critical)
    check = dice_of(hand, command)
    terms = nonzero(Term(sum_of(used), "orders"), Term(command.either(MOD, 0), "mod"))
    roll = p.roll(replace(check, terms=check.terms + terms, given=given(command)))
    p.emit("check.loose", roll=roll)
    return judged(p, None, roll, command.get(VS))


def judged(p: Play[Sheet], who: Actor | None, roll: Roll, target: int | None) -> Result:
    success = None if target is None else reaches(roll.total, target)
    outcome = label("outcome", "success" if success else "failure")
    if target is not None and who:
        p.emit("check.against", who=who, target=target, outcome=outcome)
    elif target is not None:
        p.emit("check.loose-against", target=target, outcome=outcome)
    return {"total": roll.total, "critical": roll.critical, "fumble": roll.fumble, "success": success}


_WORDS = [
    replace(CRITICAL, offer=word.offer) if word.key == CRITICAL.key else word
    for word in check_words(_planned)
]
CHECK = Verb(
    "check", (replace(GROUP, required=False), FOR, VS, ORDERS, RD, ADAPT, *_WORDS), _check, rolls=True
)
