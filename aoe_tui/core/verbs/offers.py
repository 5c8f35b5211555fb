"""`react` and `decline`: answering the offers at which an action has stopped.

They have no function of their own: `aoe_tui.core.resuming` runs the stopped action again.
"""

from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill
from aoe_tui.core.grammar.common import (
    CRITICAL,
    DICE,
    FUMBLE,
    TOTAL,
    WHO,
    name_choices,
    prefill_total,
    typed_total,
)
from aoe_tui.core.grammar.seat_words import AS_TYPED
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.grammar.verb import SeatRule, Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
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
    for ability in view.abilities_of(view.state.characters[offer.holder]):
        if (ability.name, ability.when) == (offer.name, offer.moment):
            return ability
    raise Refusal("offer.none")


def react_to(view: View, offer: Offer) -> Command:
    """Return the `react` that takes an offer."""
    holder = view.state.characters[offer.holder]
    return Command(REACT.name, {REACTOR.key: holder.name, OFFERED.key: offer.name})


def offers_answered(view: View, command: Command) -> list[Offer]:
    """Return the offers of whom an answer names, or all if it names nobody."""
    offers = require_offer(view).offers
    if REACTOR not in command:
        return offers
    who = view.who(command[REACTOR])
    theirs = [offer for offer in offers if offer.holder == who.id]
    if not theirs:
        raise Refusal("offer.not-theirs", who=who, offers=offer_names(view))
    return theirs


def _named_offer(view: View, command: Command) -> Offer:
    offers = offers_answered(view, command)
    if OFFERED in command:
        return find(command[OFFERED], [(offer.name, offer) for offer in offers], "offer")
    if len(offers) > 1:
        raise Refusal("offer.which", offers=offer_names(view))
    return offers[0]


def offer_taken(view: View, command: Command) -> Offer | None:
    """Return the offer that a `react` takes, or None for a `decline`."""
    offers_answered(view, command)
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


def _prefill_decliner(view: View, command: Command) -> Prefill:
    return replace(_prefill_reactor(view, command), value=None)


def _prefill_offered(view: View, command: Command) -> Prefill:
    offers = offers_answered(view, command)
    choices = [Choice(offer.name, offered_ability(view, offer).text) for offer in offers]
    return Prefill(choices[0].text, choices)


def _prefill_total(view: View, command: Command) -> Prefill | None:
    offer = _named_offer(view, command)
    if offered_ability(view, offer).reroll:
        return prefill_total(view.state.characters[offer.holder])
    return None


def _prefill_with_total(view: View, command: Command) -> Prefill | None:
    return Prefill(False) if TOTAL in command else None


def _require_own_offer(view: View, pc: Character) -> None:
    if all(offer.holder != pc.id for offer in require_offer(view).offers):
        raise Refusal("seat.no-offer", who=pc)


def _own_answer(view: View, pc: Character, command: Command) -> Command:
    """Return a seat's answer with the offer named in full. Only a reroll takes dice."""
    offer = offer_taken(view, command)
    rolls_again = offer is not None and offered_ability(view, offer).reroll
    if DICE in command and (TOTAL in command or not rolls_again):
        raise Refusal("seat.nothing-to-roll")
    if rolls_again and pc.rolls == "table" and DICE not in command and TOTAL not in command:
        raise Refusal("seat.dice-owed")
    return command.with_values(offer=offer.name) if offer else command


# A player is not told the stopped action, so an answer cannot be tried out on what they know.
_SEAT_ANSWER = SeatRule(_require_own_offer, _own_answer, trial=None)

REACTOR = replace(WHO, required=False, topic="reactor", prefill=_prefill_reactor)
OFFERED = Argument("offer", NAME, "slot", prefill=_prefill_offered, seat=AS_TYPED)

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
    seat=_SEAT_ANSWER,
)
DECLINER = replace(REACTOR, topic="decliner", prefill=_prefill_decliner)
DECLINE = Verb("decline", (DECLINER,), None, needs=require_offer, seat=_SEAT_ANSWER)


def is_answer(verb: str) -> bool:
    """Return whether a verb answers an offer."""
    return verb in (REACT.name, DECLINE.name)
