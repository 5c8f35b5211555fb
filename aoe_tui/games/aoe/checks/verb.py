"""`check`: any check that takes no turn, from a sheet or from loose numbers."""

from dataclasses import replace
from typing import Any

from msgspec.structs import replace as altered

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import EACH_ONES_SUCCESS, GROUP, MOD, TOTAL, for_each, given
from aoe_tui.core.grammar.value_types import FLAG, NUMBER, FlagOr, Number, OneOf
from aoe_tui.core.messages import Atom, Refusal, label, say
from aoe_tui.core.model.roll import Term, nonzero
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.character.orders import MOST_RD, ORDER_LIST, require_owned, sum_of, vet_orders
from aoe_tui.games.aoe.character.sheet import PURPOSES, Actor, Purpose, Sheet
from aoe_tui.games.aoe.checks import narrative
from aoe_tui.games.aoe.checks.arguments import DICE_WORDS, check_words, dice_offer
from aoe_tui.games.aoe.checks.attempt import (
    SKILL,
    SUPPORT,
    USE,
    Attempt,
    judged,
    make,
    outcome_label,
    plan,
    reported,
)
from aoe_tui.games.aoe.checks.dice import CONVERGE, CONVERGENCE, GRAND, Hand, dice_of
from aoe_tui.games.aoe.checks.purposes import FAVOURED


def _if_nameless(view: View[Sheet], command: Command) -> Offer | None:
    return None if command.get(GROUP) else Offer()


def _offer_kind(view: View[Sheet], command: Command) -> Offer | None:
    def about(kind: str) -> Atom:
        name = label("purpose", kind)
        return say("check.favours", kind=name, orders=FAVOURED[kind]) if FAVOURED[kind] else name

    is_purpose = command.either(FOR, "purpose") == "purpose" and GROUP in command
    return Offer(choices=[Choice(kind, about(kind)) for kind in FAVOURED]) if is_purpose else None


def _offer_favoured(view: View[Sheet], command: Command) -> Offer | None:
    return Offer() if FAVOURED[command[KIND]] else None


KIND = Word("kind", OneOf(tuple(FAVOURED), "purpose"), topic="purpose-kind", offer=_offer_kind)
ONLY_FAVOURED = Word("favoured", FLAG, offer=_offer_favoured)
RETRY = Word("retry", FLAG, offer=lambda view, command: Offer() if board(view).scene else None)
FOR = Word("for", OneOf(PURPOSES, "timing"), offer=lambda view, command: Offer("purpose"))
VS = Word("vs", NUMBER, offer=lambda view, command: Offer(asks=True))
ORDERS = Word("orders", ORDER_LIST, topic="loose-orders", offer=_if_nameless, new_row=True)
RD = Word("rd", Number(0, 3 * MOST_RD), topic="loose-rd", offer=_if_nameless)
ADAPT = Word("adapt", NUMBER, topic="loose-adapt", offer=_if_nameless)
CRITICAL = Word("critical", FlagOr(Number(3, 12)), topic="loose-critical")


def _attempt(view: View[Sheet], who: Actor, command: Command) -> Attempt:
    purpose: Purpose = command.either(FOR, "purpose")
    if KIND in command and purpose != "purpose":
        raise Refusal("check.kind")
    if command.get(ONLY_FAVOURED):
        if not (favoured := FAVOURED[command[KIND]]):
            raise Refusal("check.none-favoured", kind=label("purpose", command[KIND]))
        used = tuple(order for order in command.either(USE, who.sheet.orders) if order in favoured)
        command = command.but(use=used)
    return plan(view, who, purpose, command)


def _planned(view: View[Sheet], command: Command) -> Attempt:
    return _attempt(view, view.several(command[GROUP])[0], command)


def _check(p: Play[Sheet], command: Command) -> Result:
    if not command.get(GROUP):
        return _loose(p, command)
    for word in (ORDERS, RD, ADAPT, CRITICAL):
        if not isinstance(command.values.get(word.key, False), bool):
            raise Refusal("check.has-sheet", key=word.key)
    if TOTAL in command and len(p.several(command[GROUP])) > 1:
        raise Refusal("check.one-total")

    def check(who: Actor) -> Result:
        if command.get(RETRY):
            narrative.charge(p, who)
        attempt = _attempt(p, who, command)
        name = label("purpose", command[KIND]) if KIND in command else ""
        return judged(p, attempt, make(p, attempt), command.get(VS), name)

    return for_each(p, command, check)


def _loose_hand(command: Command) -> Hand:
    rd, critical = command.either(RD, 0), command.either(CRITICAL, False)
    return Hand(
        command.either(ORDERS, ()),
        rd,
        rd,
        command.either(ADAPT, 0),
        12 if isinstance(critical, bool) else critical,
    )


def _also_loose(word: Word[Any]) -> Word[Any]:
    """Without a name there is no sheet to limit the dice, and `critical` may also widen them."""
    if word.key == CRITICAL.key:
        return replace(CRITICAL, offer=word.offer)
    plain = next((each for each in DICE_WORDS if each.key == word.key), None)

    def offer(view: View[Sheet], command: Command) -> Offer | None:
        if command.get(GROUP):
            return word.offer(view, command)
        hand = _loose_hand(command)
        return (
            dice_offer(plain, hand, command, hand.rd // CONVERGENCE, grand=True)
            if plain
            else Offer()
            if word.key == MOD.key
            else None
        )

    return word.offered(offer)


def _loose(p: Play[Sheet], command: Command) -> Result:
    for word in (SKILL, SUPPORT, KIND, RETRY):
        if command.values.get(word.key):
            raise Refusal("check.needs-name", key=word.key)
    orders = command.either(ORDERS, ())
    if orders:
        vet_orders(orders)
    used = command.either(USE, orders)
    require_owned(USE.key, used, orders)
    check = dice_of(_loose_hand(command), command)
    terms = nonzero(Term(sum_of(used), "orders"), Term(command.either(MOD, 0), "mod"))
    roll = p.roll(altered(check, terms=check.terms + terms, given=given(command)))
    if command.get(CONVERGE) or command.get(GRAND):
        p.emit("converge.loose", count=command.either(CONVERGE, 0) + command.either(GRAND, False))
    p.emit("check.loose", roll=roll)
    success = p.resolver.reaches(roll, command[VS]) if VS in command else None
    if VS in command:
        p.emit("check.loose-against", target=command[VS], outcome=outcome_label(bool(success)))
    return reported(roll, success)


_WORDS = [_also_loose(word) for word in check_words(_planned)]
CHECK = Verb(
    "check",
    (replace(GROUP, required=False), FOR, VS, KIND, ONLY_FAVOURED, ORDERS, RD, ADAPT, *_WORDS, RETRY),
    _check,
    rolls=True,
    gauge=EACH_ONES_SUCCESS,
)
