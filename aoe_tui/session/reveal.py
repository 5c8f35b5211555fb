"""Making a secret action public."""

from msgspec.structs import replace

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import Revealed
from aoe_tui.core.messages import Refusal
from aoe_tui.core.stored import Json
from aoe_tui.session.history import Entry, Store, Veil, entry_about, newest_first


def revealed(store: Store, number: int, line: str) -> tuple[Entry, Json]:
    """Return the entry that reveals an action and the state after it, without saving them.

    The entry repeats the action's events, since this is when the players learn of them. An action
    and the answers to its offers are revealed together, by the number of any of them.
    """
    head = store.head
    parts = _parts_of_secret(store, number)
    first = parts[0]
    events: list[Event] = [Revealed(first.number)]
    for part in parts:
        events += part.events
    state = {**head.state, "revealed": [*head.state["revealed"], first.number]}
    entry = entry_about(head, first, line, events, state)
    return replace(entry, kind="reveal", session=head.state["session"], veil=_veil_of(parts)), state


def _parts_of_secret(store: Store, number: int) -> list[Entry]:
    """Return the secret action that an entry is part of, and then the answers to its offers."""
    secrets: dict[int, Entry] = {}
    first = number
    for item in newest_first(store):
        entry = item.entry
        if item.stands and entry.secret:
            secrets[entry.number] = entry
            if entry.number == number:
                first = entry.first_number
        if entry.number <= first:
            break
    if first not in secrets:
        raise Refusal("reveal.no-secret", number=number)
    return [entry for entry in reversed(secrets.values()) if entry.first_number == first]


def _veil_of(parts: list[Entry]) -> Veil | None:
    """Return what stands in for the events of all these entries, if any of them has a veil."""
    if not any(part.veil for part in parts):
        return None
    whole = Veil([])
    for part in parts:
        veil = part.veil or Veil(part.events)
        whole.outcome_only += [len(whole.events) + index for index in veil.outcome_only]
        whole.events += veil.events
    return whole
