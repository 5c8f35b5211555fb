"""Marking the events of an action that a secret bears on, by comparing them with its shadow's."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.base import HIDDEN, Event
from aoe_tui.core.events.health import Healed, HpChanged, StatusInflicted
from aoe_tui.core.model.character import PARTY_KINDS
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.stored import Json
from aoe_tui.session.history import Veil
from aoe_tui.session.masks import known_identity
from aoe_tui.session.shadow import Shadow


def veils_for(
    ctx: ActionContext, before: Json, masks: list[Mask], shadow: Shadow | None
) -> list[Veil]:
    """Return a veil for each event that players may not see as it is."""
    veils = {veil.index: veil for veil in _differing(ctx.events, shadow)} if shadow else {}
    if not all(_is_known_ally(before, masks, helper.id) for helper in ctx.helpers):
        for index, event in enumerate(ctx.events):
            if rolls_in([event]):
                veils[index] = Veil(index, None)
    return [veils[index] for index in sorted(veils)]


def forget_veiled_statuses(ctx: ActionContext, veils: Sequence[Veil]) -> None:
    """Keep from the players each status that a foe got only because of a secret."""
    for veil in veils:
        event = ctx.events[veil.index]
        if isinstance(event, StatusInflicted):
            foe = ctx.state.characters.get(event.who.id)
            if foe:
                foe.inflicted = tuple(name for name in foe.inflicted if name != event.status)


def rolls_in(events: Sequence[Event]) -> list[Roll]:
    """Return the rolls that these events hold."""
    values = [value for event in events for value in asdict(event).values()]
    return [value for value in values if isinstance(value, Roll)]


def _is_known_ally(stored: Json, masks: list[Mask], number: int) -> bool:
    who = known_identity(stored, masks, number)
    return who is not None and who["kind"] in PARTY_KINDS and not who["hidden"]


def _differing(events: Sequence[Event], shadow: Shadow) -> list[Veil]:
    """Return a veil for each event that the shadow does not have."""
    unmatched = list(shadow.events)
    differing = []
    for index, event in enumerate(events):
        if event in unmatched:
            unmatched.remove(event)
        elif event.players != HIDDEN and not _tells_hp_alone(event, shadow):
            differing.append(index)
    return [
        _veil(index, events[index], _take_like(events[index], unmatched)) for index in differing
    ]


def _tells_hp_alone(event: Event, shadow: Shadow) -> bool:
    """Return whether an event gives someone's HP, and their maximum is no secret.

    HP that changes in the open is an outcome, so players are told what it comes to.
    """
    if not isinstance(event, HpChanged | Healed):
        return False
    maximum = ["characters", str(event.who.id), "max_hp"]
    return all(mask.path != maximum for mask in shadow.masks)


def _take_like(event: Event, others: list[Event]) -> Event | None:
    """Take out of a list the first event of the same type and about the same people."""
    for other in others:
        if type(other) is type(event) and other.subjects == event.subjects:
            others.remove(other)
            return other
    return None


def _veil(index: int, event: Event, counterpart: Event | None) -> Veil:
    """Return what players get of an event, given what the shadow has in its place."""
    if counterpart is None:
        return Veil(index, None)
    rolls = {name: value for name, value in asdict(event).items() if isinstance(value, Roll)}
    if replace(counterpart, **rolls) == event:
        totals = {name: roll.total_only for name, roll in rolls.items()}
        return Veil(index, replace(event, **totals))
    return Veil(index, None if event.players.outcome else counterpart)
