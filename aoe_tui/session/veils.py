"""Working out what the players are told of an action, by comparing it with its shadow."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.health import Healed, HpChanged, StatusInflicted
from aoe_tui.core.events.people import people_in, with_people
from aoe_tui.core.model.character import PARTY_KINDS
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.stored import Json
from aoe_tui.session.history import Veil
from aoe_tui.session.masks import known_identity, owners_of
from aoe_tui.session.shadow import Shadow


def veil_for(
    ctx: ActionContext, before: Json, masks: list[Mask], shadow: Shadow | None
) -> Veil | None:
    """Return what stands in for an action's events, or None if no secret bears on them."""
    veil = _compared(ctx.events, shadow) if shadow else Veil(list(ctx.events))
    if not all(_is_known_ally(before, masks, helper.id) for helper in ctx.helpers):
        with_rolls = [index for index, event in enumerate(veil.events) if rolls_in([event])]
        veil.outcome_only = sorted({*veil.outcome_only, *with_rolls})
    return None if veil == Veil(ctx.events) else veil


def forget_veiled_statuses(ctx: ActionContext, veil: Veil) -> None:
    """Keep from the players each status that a foe got only because of a secret."""
    for event in ctx.events:
        if isinstance(event, StatusInflicted) and event not in veil.events:
            foe = ctx.state.characters.get(event.who.id)
            if foe:
                foe.inflicted = tuple(name for name in foe.inflicted if name != event.status)


def rolls_in(events: Sequence[Event]) -> list[Roll]:
    """Return the rolls that these events hold."""
    return [roll for event in events for roll in _rolls_of(event).values()]


def _is_known_ally(stored: Json, masks: list[Mask], number: int) -> bool:
    who = known_identity(stored, masks, number)
    return who is not None and who["kind"] in PARTY_KINDS and not who["hidden"]


def _compared(events: list[Event], shadow: Shadow) -> Veil:
    """Return the shadow's events if they come out the same, and else the safe part of the real."""
    # Someone who has changed sides in secret is seen otherwise in the shadow, which is no matter.
    turned = owners_of(mask for mask in shadow.masks if mask.path[2:] == ["kind"])
    real_refs = {who.id: who for who in people_in(events) if str(who.id) in turned}
    believed = with_people(shadow.events, lambda who: real_refs.get(who.id, who))
    if shadow.is_aligned and _comes_out_alike(events, believed, shadow):
        return Veil(believed)

    unmatched = [event for event in believed if event not in events]
    veil = Veil([])
    for event in events:
        if event in believed or _corrects_hp(event, shadow):
            veil.events.append(event)
            continue
        counterpart = _take_like(event, unmatched)
        if counterpart and _differ_in_rolls_alone(event, counterpart):
            veil.events.append(_with_totals_only(event))
        elif event.players.outcome:
            veil.outcome_only.append(len(veil.events))
            veil.events.append(event)
        elif counterpart:
            veil.events.append(_never_falsely_at_zero(counterpart, event))
    return veil


def _comes_out_alike(events: list[Event], believed: list[Event], shadow: Shadow) -> bool:
    """Return whether two runs have the same rolls and outcomes, and tell the real HP."""
    if rolls_in(events) != rolls_in(believed):
        return False
    if any(_corrects_hp(event, shadow) and event not in believed for event in events):
        return False
    real_outcomes = [event for event in events if event.players.outcome]
    return real_outcomes == [event for event in believed if event.players.outcome]


def _corrects_hp(event: Event, shadow: Shadow) -> bool:
    """Return whether an event tells the players someone's real HP, where they believe otherwise.

    HP that changes in the open is an outcome, unless it would give a secret maximum away.
    """
    if not isinstance(event, HpChanged | Healed):
        return False
    key = str(event.who.id)
    if any(mask.path == ["characters", key, "max_hp"] for mask in shadow.masks):
        return False
    believed = shadow.after["characters"].get(key) if shadow.after else None
    return believed is None or (believed["max_hp"] == event.most and believed["hp"] != event.hp)


def _take_like(event: Event, others: list[Event]) -> Event | None:
    """Take out of a list the first event of the same type and about the same people."""
    for other in others:
        if type(other) is type(event) and other.subjects == event.subjects:
            others.remove(other)
            return other
    return None


def _never_falsely_at_zero(believed: Event, real: Event) -> Event:
    """Return a believed event, in which someone who really has HP left has at least 1."""
    if isinstance(believed, HpChanged) and isinstance(real, HpChanged):
        return replace(believed, hp=max(1, believed.hp) if real.hp else 0)
    return believed


def _rolls_of(event: Event) -> dict[str, Roll]:
    return {name: value for name, value in asdict(event).items() if isinstance(value, Roll)}


def _differ_in_rolls_alone(event: Event, counterpart: Event) -> bool:
    return replace(counterpart, **_rolls_of(event)) == event


def _with_totals_only(event: Event) -> Event:
    return replace(event, **{name: roll.total_only for name, roll in _rolls_of(event).items()})
