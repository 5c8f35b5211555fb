"""The players' copy of the log, made from the allow-list and from nothing else."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from aoe_tui.core.perform import restored
from aoe_tui.core.phrase import Atom, Phrase, Who
from aoe_tui.core.play import View
from aoe_tui.core.public import COMMON
from aoe_tui.core.roll import Roll
from aoe_tui.core.veil import strip_veiled
from aoe_tui.history import Entry, Logged, Store, newest_first


class Players:
    def __init__(self, view: View, store: Store) -> None:
        self._public = COMMON | view.game.public
        self._hidden = {who.id for who in view.state.characters.values() if who.hidden}
        self.view = View(view.game, restored(view.game, store.head.state))
        """The state, less what secret actions put on sheets."""
        veiling = {
            action for who in view.state.roster if who.side == "party" for action in who.veiled.values()
        }
        recent = (
            takewhile(lambda each: each.entry.number >= min(veiling), newest_first(store)) if veiling else ()
        )
        revealed = {each.entry.number for each in recent if not each.entry.secret}
        for who in self.view.state.roster:
            strip_veiled(view.game, who, lambda action: action not in revealed)

    def log(self, log: Iterable[Logged]) -> Iterator[Logged]:
        """Entries with no number or line, since a gap in the numbers would give a secret away."""
        for logged in log:
            entry = logged.entry
            if logged.stands and not entry.secret and (events := self.told(entry.events)):
                yield Logged(Entry(0, entry.session, entry.time, "", events))

    def told(self, events: list[Phrase]) -> list[Phrase]:
        """A reason is told only along with its action, and not if that involves someone unseen."""
        told = [public for event in events if (public := self._event(event))]
        unseen = any(not self.sees(who) for event in events for who in _people(event))
        deeds = [event for event in told if event.key != "note.why"]
        return told if deeds and not unseen else deeds

    def sees(self, who: Who) -> bool:
        return who.seen != "unseen" and who.id not in self._hidden

    def _event(self, event: Phrase) -> Phrase | None:
        subjects = _listed(event.fields.get("who", []))
        foe = any(isinstance(who, Who) and who.seen != "party" for who in subjects)
        shown = (self._public.foes if foe else self._public.party).get(event.key)
        if shown is None:
            return None
        fields: dict[str, Atom | list[Atom]] = {}
        for name in shown.fields.split():
            value = event.fields[name]
            seen = [each for each in _listed(value) if all(map(self.sees, _people(each)))]
            if _listed(value) and not seen:
                return None
            fields[name] = (
                seen if isinstance(value, list) else value.total if foe and isinstance(value, Roll) else value
            )
        return Phrase(shown.wording or event.key, fields)


def _listed(value: Atom | list[Atom]) -> list[Atom]:
    return value if isinstance(value, list) else [value]


def _people(value: Atom) -> Iterator[Who]:
    if isinstance(value, Who):
        yield value
    elif isinstance(value, Phrase):
        for field in value.fields.values():
            for each in _listed(field):
                yield from _people(each)
