"""Making a secret action public."""

from msgspec.structs import replace

from aoe_tui.core.events.session import Revealed
from aoe_tui.core.messages import Refusal
from aoe_tui.core.stored import Json
from aoe_tui.session.history import Entry, Store, entry_about, newest_first


def revealed(store: Store, number: int, line: str) -> tuple[Entry, Json]:
    """Return the entry that reveals an action and the state after it, without saving them.

    The entry repeats the action's events, since this is when the players learn of them.
    """
    head = store.head
    action = _secret_action(store, number)
    state = {**head.state, "revealed": [*head.state["revealed"], number]}
    entry = entry_about(head, action, line, [Revealed(number), *action.events], state)
    return replace(entry, kind="reveal", session=head.state["session"], veil=action.veil), state


def _secret_action(store: Store, number: int) -> Entry:
    for item in newest_first(store):
        if item.entry.number == number and item.stands and item.entry.secret:
            return item.entry
        if item.entry.number <= number:
            break
    raise Refusal("reveal.no-secret", number=number)
