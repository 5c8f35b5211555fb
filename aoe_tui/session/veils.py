"""Working out what the players are told of an action, by comparing it with its shadow."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict, replace

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.actions import AbilityTextRead
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.health import ConditionChanged, Healed, HpChanged, StatusInflicted
from aoe_tui.core.events.people import people_in, with_people
from aoe_tui.core.events.rolls import DiceRolledAs, DrawnAs
from aoe_tui.core.events.skills import (
    OfferDeclined,
    OfferMade,
    SkillFired,
    SkillSettled,
    UseCounted,
)
from aoe_tui.core.events.values import ChangeWorkedOut
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.who import Who
from aoe_tui.core.resuming import Run, Script
from aoe_tui.session.firings import open_skills, secret_firings
from aoe_tui.session.history import Veil
from aoe_tui.session.masks import is_gift, owners_of
from aoe_tui.session.shadow import Shadow, blind_events
from aoe_tui.session.strangers import WatchedContext

_SKILL_EVENTS = (SkillFired, OfferMade, OfferDeclined, UseCounted, AbilityTextRead)
"""The events that say no more than that a skill of some name came up."""

_WORKINGS = (DiceRolledAs, DrawnAs, ChangeWorkedOut)
"""The events whose sum is a message, and not a `Roll`."""


def veil_for(ctx: WatchedContext, script: Script, run: Run, shadow: Shadow | None) -> Veil | None:
    """Return what stands in for a line's new events, or None if no secret bears on them."""
    events = ctx.events[run.first_event :]
    veil = _compared(ctx, run.first_event, shadow) if shadow else Veil(list(events))
    shrunk = []
    if any(map(ctx.is_stranger, ctx.helpers)):
        shrunk += [index for index, event in enumerate(veil.events) if rolls_in([event])]
    if ctx.drew_on_stranger and any(map(_shows_a_sum, veil.events)):
        blind = _by_ids(blind_events(ctx, script, run, shadow))
        for index, event in enumerate(_by_ids(veil.events)):
            if _shows_a_sum(veil.events[index]) and event not in blind:
                shrunk.append(index)
    veil.outcome_only = sorted({*veil.outcome_only, *shrunk})
    return None if veil == Veil(events) else veil


def forget_veiled_statuses(ctx: ActionContext, shadow: Shadow) -> None:
    """Keep from the players each status that a foe got only because of a secret."""
    inflicted = [event for event in ctx.events if isinstance(event, StatusInflicted)]
    if not inflicted:
        return
    told = _compared(ctx, 0, shadow._replace(first_event=0)).events
    for event in inflicted:
        foe = ctx.state.characters.get(event.who.id)
        if foe and event not in told:
            foe.inflicted = tuple(name for name in foe.inflicted if name != event.status)


def rolls_in(events: Sequence[Event]) -> list[Roll]:
    """Return the rolls that these events hold."""
    return [roll for event in events for roll in _rolls_of(event).values()]


def _shows_a_sum(event: Event) -> bool:
    """Return whether an event has the parts of a roll of the party's."""
    if any(who.seen != "party" for who in event.subjects):
        return False
    has_parts = any(roll != roll.total_only for roll in rolls_in([event]))
    return has_parts or isinstance(event, _WORKINGS)


def _by_ids(events: list[Event]) -> list[Event]:
    """Return events in which only an id tells people apart, for comparing."""
    bare: list[Event] = with_people(events, lambda who: Who(who.id, ""))
    return bare


def _compared(ctx: ActionContext, first: int, shadow: Shadow) -> Veil:
    """Return the shadow's events if they come out the same, and else the safe part of the real.

    The real ones ahead of the index `first` were told before the action's last answer.
    """
    # Someone who has changed sides in secret is seen otherwise in the shadow, which is no matter.
    turned = owners_of(mask for mask in shadow.masks if mask.path[2:] == ["kind"])
    real_refs = {who.id: who for who in people_in(ctx.events) if str(who.id) in turned}
    believed = with_people(shadow.events, lambda who: real_refs.get(who.id, who))
    if shadow.stops_alike and shadow.first_event is not None:
        newly_believed = believed[shadow.first_event :]
        if _comes_out_alike(ctx, ctx.events[first:], newly_believed, shadow):
            return Veil(newly_believed)

    veil = Veil([])
    for told, outcome_only in list(_safe_parts(ctx, believed, shadow))[first:]:
        if told and outcome_only:
            veil.outcome_only.append(len(veil.events))
        if told:
            veil.events.append(told)
    return veil


def _safe_parts(
    ctx: ActionContext, believed: list[Event], shadow: Shadow
) -> Iterator[tuple[Event | None, bool]]:
    """Yield for each real event what may be told in its place, and whether only as an outcome."""
    events = ctx.events
    unmatched = [event for event in believed if event not in events]
    unknown = secret_firings(events, [mask for mask in shadow.masks if is_gift(mask)])
    has_skills = any(isinstance(event, SkillFired | OfferMade | OfferDeclined) for event in events)
    known_skills = open_skills(ctx.game, shadow.before, shadow.masks) if has_skills else set()
    firings_told: list[bool] = []
    for index, event in enumerate(events):
        told: Event | None = event
        outcome_only = False
        if isinstance(event, SkillSettled):
            told = event if firings_told.pop() else None
        elif _corrects_hp(event, shadow):
            pass
        elif index in unknown:
            told = event if event.players.outcome else None
            outcome_only = True
        elif event not in believed and not _names_one_of(known_skills, event):
            told, outcome_only = _stand_in(event, unmatched)
        if isinstance(event, SkillFired):
            firings_told.append(told is not None)
        yield told, outcome_only


def _names_one_of(skills: set[tuple[int, str]], event: Event) -> bool:
    return isinstance(event, _SKILL_EVENTS) and (event.who.id, event.name) in skills


def _stand_in(event: Event, unmatched: list[Event]) -> tuple[Event | None, bool]:
    """Return what is told of an event that a secret changed, and whether only as an outcome.

    `unmatched` has the events that only the shadow had.
    """
    if rolls_in([event]):
        for believed in unmatched:
            if _outcome_form(believed) == _outcome_form(event):  # A secret skill added nothing.
                unmatched.remove(believed)
                return believed, False
    counterpart = _take_like(event, unmatched)
    if counterpart and _differ_in_rolls_alone(event, counterpart):
        same_totals = _with_totals_only(event) == _with_totals_only(counterpart)
        return counterpart if same_totals else _with_totals_only(event), False
    if event.players.outcome:
        return event, True
    if counterpart:
        return _never_falsely_at_zero(counterpart, event), False
    return None, False


def _outcome_form(event: Event) -> Event:
    """Return the event that it declares as its outcome, if any, with its rolls left whole."""
    form = event.players.outcome
    if isinstance(form, bool):
        return event
    return form(**{name: getattr(event, name) for name in form.__struct_fields__})


def _comes_out_alike(
    ctx: ActionContext, events: list[Event], believed: list[Event], shadow: Shadow
) -> bool:
    """Return whether two runs have the same rolls and outcomes, and tell the real HP."""
    if rolls_in(events) != rolls_in(believed):
        return False
    if any(_corrects_hp(event, shadow) and event not in believed for event in events):
        return False
    caught_up = _caught_up(ctx, shadow)

    def outcomes_in(told: list[Event]) -> list[Event]:
        outcomes = [event for event in told if event.players.outcome]
        return [
            event
            for event in outcomes
            if not (isinstance(event, ConditionChanged) and event.who.id in caught_up)
        ]

    return outcomes_in(events) == outcomes_in(believed)


def _caught_up(ctx: ActionContext, shadow: Shadow) -> set[int]:
    """Return the ids of those who fell or rose in secret, and end up alike in both runs."""
    believed = shadow.after["characters"] if shadow.after else {}
    masked = owners_of(mask for mask in shadow.masks if mask.path[2:] == ["condition"])
    return {
        who.id
        for who in ctx.state.roster
        if (key := str(who.id)) in masked & set(believed)
        and believed[key]["condition"] == who.condition
    }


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
