"""The players' copy of the log, made from the allow-list and from nothing else."""

from collections.abc import Iterable, Iterator, Set

from aoe_tui.core.context import View
from aoe_tui.core.messages import Displayable, Message
from aoe_tui.core.model.roll import Roll, Term
from aoe_tui.core.model.who import Who
from aoe_tui.core.public import COMMON
from aoe_tui.session.history import Entry, LogItem
from aoe_tui.session.masks import players_view


class PlayersFilter:
    def __init__(self, view: View) -> None:
        self._public = COMMON | view.game.public
        self.view = players_view(view.game, view.state)
        self._hidden = {
            who.id
            for state in (view.state, self.view.state)
            for who in state.characters.values()
            if who.hidden
        }
        entries = view.state.library.entries.values()
        self._hidden.update(entry["id"] for entry in entries if entry["hidden"])

    def log(self, log: Iterable[LogItem]) -> Iterator[LogItem]:
        """Entries with no number or line, since a gap in the numbers would give a secret away."""
        revealed = set(self.view.state.revealed)
        for entry in (each.entry for each in log if each.stands and not each.entry.secret):
            unspoken = {name for name, action in entry.secret_names if action not in revealed}
            if events := self.told(entry.events, unspoken):
                yield LogItem(Entry(0, entry.session, entry.time, "", events))

    def told(self, events: list[Message], unspoken: Set[str] = frozenset()) -> list[Message]:
        """A reason is told only along with its action, and not if that involves someone unseen."""
        told = [public for event in events if (public := self._event(event, unspoken))]
        unseen = any(not self.sees(who) for event in events for who in _people(event))
        deeds = [event for event in told if event.key != "note.why"]
        return told if deeds and not unseen else deeds

    def sees(self, who: Who) -> bool:
        return who.seen != "unseen" and who.id not in self._hidden

    def _event(self, event: Message, unspoken: Set[str]) -> Message | None:
        subjects = _listed(event.fields.get("who", []))
        foe = any(isinstance(who, Who) and who.seen != "party" for who in subjects)
        shown = (self._public.foes if foe else self._public.party).get(event.key)
        if shown is None or shown.because in unspoken:
            return None
        fields: dict[str, Displayable | list[Displayable]] = {}
        for name in shown.fields.split():
            value = event.fields[name]
            seen = [each for each in _listed(value) if all(map(self.sees, _people(each)))]
            if _listed(value) and not seen:
                return None
            telling = any(each in unspoken for atom in seen for each in _names(atom))
            if isinstance(value, Roll) and (foe or telling):
                value = value.total
            elif telling:
                return self._event(Message(shown.otherwise, event.fields), unspoken)
            fields[name] = seen if isinstance(value, list) else value
        return Message(shown.wording or event.key, fields)


def _listed(value: Displayable | list[Displayable]) -> list[Displayable]:
    return value if isinstance(value, list) else [value]


def _within(value: Displayable) -> Iterator[Displayable]:
    """It and all that is nested in it."""
    yield value
    if isinstance(value, Message):
        for field in value.fields.values():
            for each in _listed(field):
                yield from _within(each)


def _people(value: Displayable) -> Iterator[Who]:
    return (each for each in _within(value) if isinstance(each, Who))


def _names(value: Displayable) -> Iterator[str]:
    """Those of the skills, items and statuses that it could be telling of."""
    for each in _within(value):
        if isinstance(each, str):
            yield each
        elif isinstance(each, Term):
            yield each.name
        elif isinstance(each, Roll):
            yield from (*(term.name for term in each.terms), *(step.label for step in each.steps))
        elif isinstance(each, Message):
            yield each.key.removeprefix("status.")
