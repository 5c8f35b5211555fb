"""`react` and `decline`: answering the offers at which an action has stopped.

They have no function of their own: `aoe_tui.core.resuming` runs the stopped action again.
"""

from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Verb
from aoe_tui.core.grammar.common import (
    CRITICAL,
    FUMBLE,
    TOTAL,
    WHO,
    name_choices,
    prefill_total,
    typed_total,
)
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.offer import Offer, Pending
from aoe_tui.core.rules.skills.failures import ROLL_KEYS


def require_offer(view: View) -> Pending:
    """Return the action that waits for an answer, or refuse if there is none."""
    if view.state.pending is None:
        raise Refusal("offer.none")
    return view.state.pending


def require_no_offer(view: View) -> None:
    """Refuse while an offer waits."""
    if view.state.pending:
        raise Refusal("offer.waiting", offers=offer_names(view))


def offer_names(view: View) -> list[str]:
    """Return each offer that waits, as `Mei:Cover`."""
    offers = view.state.pending.offers if view.state.pending else []
    return [f"{view.state.characters[offer.holder].name}:{offer.name}" for offer in offers]


def offered_ability(view: View, offer: Offer) -> NamedEffects:
    """Return the skill or the item of an offer."""
    for held in view.held_by(view.state.characters[offer.holder]):
        if (held.ability.name, held.ability.when) == (offer.name, offer.moment):
            return held.ability
    raise Refusal("offer.none")


def react_to(view: View, offer: Offer) -> Command:
    """Return the `react` that takes an offer."""
    holder = view.state.characters[offer.holder]
    return Command(REACT.name, {REACTOR.key: holder.name, OFFERED.key: offer.name})


def _offers_of_reactor(view: View, command: Command) -> list[Offer]:
    """Return the offers of whom a `react` names, or all if it names nobody."""
    offers = require_offer(view).offers
    if REACTOR not in command:
        return offers
    who = view.who(command[REACTOR])
    theirs = [offer for offer in offers if offer.holder == who.id]
    if not theirs:
        raise Refusal("offer.not-theirs", who=who, offers=offer_names(view))
    return theirs


def _named_offer(view: View, command: Command) -> Offer:
    offers = _offers_of_reactor(view, command)
    if OFFERED in command:
        return find(command[OFFERED], [(offer.name, offer) for offer in offers], "offer")
    if len(offers) > 1:
        raise Refusal("offer.which", offers=offer_names(view))
    return offers[0]


def offer_taken(view: View, command: Command) -> Offer | None:
    """Return the offer that a `react` takes, or None for a `decline`."""
    require_offer(view)
    if command.verb == DECLINE.name:
        return None
    offer = _named_offer(view, command)
    for key in ROLL_KEYS:
        if key in command.values and not offered_ability(view, offer).reroll:
            raise Refusal("offer.no-roll", key=key, name=offer.name)
    typed_total(command)  # It refuses a critical or a fumble that does not fit.
    return offer


def _prefill_reactor(view: View, command: Command) -> Prefill:
    ids = dict.fromkeys(offer.holder for offer in require_offer(view).offers)
    holders = [view.state.characters[number] for number in ids]
    return Prefill(holders[0].name, name_choices(holders))


def _prefill_offered(view: View, command: Command) -> Prefill:
    offers = _offers_of_reactor(view, command)
    choices = [Choice(offer.name, offered_ability(view, offer).text) for offer in offers]
    return Prefill(choices[0].text, choices)


def _prefill_total(view: View, command: Command) -> Prefill | None:
    offer = _named_offer(view, command)
    if offered_ability(view, offer).reroll:
        return prefill_total(view.state.characters[offer.holder])
    return None


def _prefill_with_total(view: View, command: Command) -> Prefill | None:
    return Prefill(False) if TOTAL in command else None


REACTOR = replace(WHO, required=False, topic="reactor", prefill=_prefill_reactor)
OFFERED = Argument("offer", NAME, "slot", prefill=_prefill_offered)

REACT = Verb(
    "react",
    (
        REACTOR,
        OFFERED,
        TOTAL.with_prefill(_prefill_total),
        CRITICAL.with_prefill(_prefill_with_total),
        FUMBLE.with_prefill(_prefill_with_total),
    ),
    None,
    needs=require_offer,
    rolls=True,
)
DECLINE = Verb("decline", (), None, needs=require_offer)


def is_answer(verb: str) -> bool:
    """Return whether a verb answers an offer."""
    return verb in (REACT.name, DECLINE.name)
