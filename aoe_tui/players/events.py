"""An entry's events for a viewer. They get only what each event declares that they may see."""

from collections.abc import Callable, Container
from typing import TypeAlias

from msgspec.structs import replace

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.health import StartingHp
from aoe_tui.core.events.people import people_in, with_people
from aoe_tui.core.events.session import ReasonGiven
from aoe_tui.core.events.skills import Transformed
from aoe_tui.core.events.story import Given, ReceivedInPrivate
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.who import Who
from aoe_tui.players.viewer import Numbering, Viewer
from aoe_tui.session.history import Entry, Veil

Recognise: TypeAlias = Callable[[Who], Who]
"""Gives someone's name as the viewer knew it, and whether they were seen at all."""

FormerName: TypeAlias = Callable[[int], str | None]
"""Gives the name that the viewer knew for an id before an entry, if there was one."""


def events_for(
    entry: Entry,
    recognise: Recognise,
    former_name: FormerName,
    numbering: Numbering,
    viewer: Viewer,
    hidden: Container[int],
) -> list[Event]:
    """Return what a viewer sees of one entry. `hidden` has the ids of those marked as hidden.

    The GM's reason is shown only along with its action, and only if that has nobody unseen.
    """
    veil = entry.veil or Veil(entry.events)
    shown: list[Event] = []
    sees_everyone = True
    for index, event in enumerate(_as_named(veil.events, recognise, former_name)):
        if event.audience and viewer.pc not in event.audience:
            continue
        if isinstance(event, Given) and event.npc in hidden:
            sees_everyone = False
            continue
        if isinstance(event, Given) and event.to:  # It is marked as theirs, and as nobody else's.
            to = [who for who in event.to if who.id == viewer.pc and who.seen != "unseen"]
            if to:
                shown.append(ReceivedInPrivate(event.kind, event.title, event.text, to))
            continue
        sees_everyone = sees_everyone and _sees_all_in(event)
        if seen := _seen_of(event, outcome_only=index in veil.outcome_only):
            shown.append(seen)
    if all(isinstance(event, ReasonGiven | StartingHp) for event in shown):
        return []
    if not sees_everyone:
        shown = [event for event in shown if not isinstance(event, ReasonGiven)]

    def renumber(who: Who) -> Who:
        return replace(who, id=numbering.of(who.id))

    return [with_people(event, renumber) for event in shown]


def _as_named(events: list[Event], recognise: Recognise, former_name: FormerName) -> list[Event]:
    """Return events with the viewer's names. A new form's name holds only after the change."""
    yet_to_change: set[int] = set()

    def named(who: Who) -> Who:
        known = recognise(who)
        if who.id in yet_to_change and known.seen != "unseen":
            return replace(known, name=former_name(who.id) or known.name)
        return known

    renamed = []
    for event in reversed(events):
        if isinstance(event, Transformed):
            yet_to_change.add(event.who.id)
        renamed.append(with_people(event, named))
    return renamed[::-1]


def _seen_of(event: Event, *, outcome_only: bool) -> Event | None:
    """Return an event in the form that it declares for players, or None if they see nothing."""
    visibility = event.players
    about_a_foe = any(who.seen != "party" for who in event.subjects)
    form = visibility.foe if about_a_foe else visibility.party
    if outcome_only and (form is True or visibility.outcome is False):
        form = form and visibility.outcome
    if form is False:
        return None
    form_type = type(event) if form is True else form
    fields = {}
    for name in form_type.__struct_fields__:
        value = getattr(event, name)
        if isinstance(value, list) and value:
            value = [item for item in value if _sees_all_in(item)]
            if not value:
                return None
        elif not _sees_all_in(value):
            return None
        if isinstance(value, Roll) and (outcome_only or about_a_foe):
            value = value.total_only
        fields[name] = value
    return form_type(**fields)


def _sees_all_in(value: object) -> bool:
    return all(who.seen != "unseen" for who in people_in(value))
