"""The players' copy of the log. It has only what each event declares that they may see."""

from collections.abc import Iterable, Iterator, Set
from typing import Any

from msgspec.structs import asdict

from aoe_tui.core.context import View
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import ReasonGiven
from aoe_tui.core.messages import Message
from aoe_tui.core.model.roll import Roll, Term
from aoe_tui.core.model.who import Who
from aoe_tui.session.history import Entry, LogItem
from aoe_tui.session.masks import players_view


class PlayersFilter:
    """Takes out of the log what the players do not know, as things stand now."""

    def __init__(self, view: View) -> None:
        self.view = players_view(view.game, view.state)
        everyone = [*view.state.characters.values(), *self.view.state.characters.values()]
        self._hidden = {who.id for who in everyone if who.hidden}
        entries = view.state.library.entries.values()
        self._hidden.update(entry["id"] for entry in entries if entry["hidden"])

    def log(self, log: Iterable[LogItem]) -> Iterator[LogItem]:
        """Yield the players' entries. They have no numbers, as a gap would give a secret away."""
        revealed = set(self.view.state.revealed)
        for item in log:
            entry = item.entry
            if not item.stands or entry.secret:
                continue
            secrets = {name for name, action in entry.secret_names if action not in revealed}
            if events := self.events(entry.events, secrets):
                yield LogItem(Entry(0, entry.session, entry.time, "", events))

    def events(self, events: list[Event], secrets: Set[str] = frozenset()) -> list[Event]:
        """Return what players see of one action, given the names that they must not learn.

        The GM's reason is shown only along with its action, and only if that has nobody unseen.
        """
        shown = [copy for event in events if (copy := self._event(event, secrets))]
        without_reason = [event for event in shown if not isinstance(event, ReasonGiven)]
        if without_reason and all(map(self._sees_all_in, events)):
            return shown
        return without_reason

    def sees(self, who: Who) -> bool:
        return who.seen != "unseen" and who.id not in self._hidden

    def _sees_all_in(self, value: object) -> bool:
        return all(self.sees(part) for part in _parts(value) if isinstance(part, Who))

    def _event(self, event: Event, secrets: Set[str]) -> Event | None:
        visibility = event.players
        shown = visibility.foe if _is_about_a_foe(event) else visibility.party
        if shown is False or visibility.cause in secrets:
            return None
        return self._retold(event, type(event) if shown is True else shown, secrets)

    def _retold(self, event: Event, as_type: type[Event], secrets: Set[str]) -> Event | None:
        """Fill an event of this type from another's fields, or return None if it would tell."""
        fields: dict[str, Any] = {}
        for name in as_type.__struct_fields__:
            value = getattr(event, name)
            if isinstance(value, list) and value:
                value = [item for item in value if self._sees_all_in(item)]
                if not value:
                    return None
            elif not self._sees_all_in(value):
                return None
            names_a_secret = any(found in secrets for found in _names_in(value))
            if isinstance(value, Roll) and (names_a_secret or _is_about_a_foe(event)):
                value = Roll(value.total, value.total)
            elif names_a_secret:
                instead = event.players.without_secret
                if instead is None or instead is as_type:
                    return None
                return self._retold(event, instead, secrets)
            fields[name] = value
        return as_type(**fields)


def _is_about_a_foe(event: Event) -> bool:
    return any(who.seen != "party" for who in event.subjects)


def _parts(value: object) -> Iterator[object]:
    """Yield a value, and all that is nested in it."""
    yield value
    if isinstance(value, Event):
        value = list(asdict(value).values())
    elif isinstance(value, Message):
        value = list(value.fields.values())
    if isinstance(value, list):
        for item in value:
            yield from _parts(item)


def _names_in(value: object) -> Iterator[str]:
    """Yield each text in a value that could be the name of a skill, an item or a status."""
    for part in _parts(value):
        if isinstance(part, str):
            yield part
        elif isinstance(part, Term):
            yield part.name
        elif isinstance(part, Roll):
            yield from (term.name for term in part.terms)
            yield from (step.label for step in part.steps)
        elif isinstance(part, Message):
            yield part.key.removeprefix("status.")
