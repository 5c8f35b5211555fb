"""The one way out to the players: a campaign's state and log as one viewer knows them."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TypeAlias

from msgspec.structs import replace

from aoe_tui.core.diff import patched
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.health import Healed, HpChanged
from aoe_tui.core.events.session import SessionEnded
from aoe_tui.core.events.skills import SummonLeft
from aoe_tui.core.events.story import Given, SceneClosed
from aoe_tui.core.model.character import PARTY_KINDS, Character
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.state import saved_character
from aoe_tui.core.model.who import Who
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.session import session_summary
from aoe_tui.games.registry import GAMES
from aoe_tui.players.events import events_for
from aoe_tui.players.notes import OpenRevisions
from aoe_tui.players.state import state_for
from aoe_tui.players.viewer import TABLE, Numbering, Viewer
from aoe_tui.session.history import Entry, LogItem, Store, Veil, newest_first
from aoe_tui.session.masks import active_masks, known_identity

KnownEntry: TypeAlias = LogItem
"""An entry of a viewer's log. It has only its session, its time, and events."""

_SECRET_CLOSE_LOOKBACK = 300
"""How many entries are searched for a secret end of a scene, so that long sessions stay quick."""


class Projection:
    """All that a viewer gets of a campaign."""

    def __init__(self, store: Store, viewer: Viewer = TABLE) -> None:
        self._store = store
        self._viewer = viewer
        self._game = GAMES[store.head.game]
        self._numbering = Numbering()
        self._hidden: dict[int, bool] = {}
        """Whether someone is hidden now, or was when they were removed."""
        self._marked_hidden: set[int] = set()
        """Those of them whom the GM has hidden, rather than only added in secret."""
        self.introduced: set[int] = set()
        """The real ids of the NPCs whose introductions `log` has come to, even if held back."""
        state = store.head.state
        self.view = state_for(viewer, self._game, state, active_masks(state), self._numbering)
        """The state as the viewer knows it."""

    @property
    def member(self) -> Character | None:
        """The character whose player is looking, as they know them."""
        return None if self._viewer.pc is None else self.known(self._viewer.pc)

    @property
    def known_ids(self) -> list[int]:
        """The real ids of those whom the viewer has come across."""
        return self._numbering.real_ids

    def real_id(self, who: Character) -> int:
        """Return the true id of someone in the viewer's state."""
        return self._numbering.real_ids[who.id - 1]

    def scene_title(self, since: int = 0, earlier: str = "") -> str:
        """Return the title of the scene that the players are in, or nothing.

        It comes from the log, since the state's scene may have been opened or closed in secret.
        If it was `earlier` at the entry numbered `since`, only later ones are read.
        """
        lookback = None if self._store.head.state["scene"] else _SECRET_CLOSE_LOOKBACK
        for item in islice(newest_first(self._store), lookback):
            if item.entry.number <= since:
                return earlier
            if not item.stands:
                continue
            if item.entry.session < self.view.state.session:
                break
            for event in reversed([] if item.entry.secret else item.entry.events):
                if event.scene_title is not None or isinstance(event, SceneClosed):
                    return event.scene_title or ""
        return ""

    def known(self, real_id: int) -> Character | None:
        """Return someone on the roster as the viewer knows them, if they do."""
        number = self._numbering.find(real_id)
        return self.view.state.characters.get(number) if number else None

    def log(
        self, *, summaries: bool = True, since: int = 0, having: type[Event] | None = None
    ) -> Iterator[KnownEntry]:
        """Yield the viewer's entries, newest first. They have no numbers, whose gaps would tell.

        The state is rolled back on the way, so that each entry has the names of its own time. Past
        a lost entry that cannot be done, and the older ones have the names of the oldest state.
        It stops short of the entry with the number `since`. With `having`, it leaves out those
        that have no such event.
        """
        state = self._store.head.state
        revealed = set(state["revealed"])
        self._note_hidden(state, active_masks(state), _everyone_in(state))
        is_past_gap = False
        revisions = OpenRevisions(self._store)
        for item in newest_first(self._store):
            entry = item.entry
            if entry.number <= since:
                return
            if item.undone or entry.kind not in ("action", "reveal", "gap"):
                continue
            is_past_gap = is_past_gap or entry.rollback is None
            rolls_back = entry.kind == "action" and not is_past_gap
            after = state
            if rolls_back and entry.rollback:
                state = patched(after, entry.rollback)
                if removed := _removed_between(state, after):
                    self._note_hidden(state, active_masks(state, revealed), removed)
            is_wanted = having is None or any(isinstance(one, having) for one in entry.events)
            if is_wanted and (
                events := revisions.applied_to(self._events(entry, after, state, revealed), entry)
            ):
                known = Entry(0, entry.session, entry.time, "", events)
                closes = any(isinstance(event, SessionEnded) for event in events)
                if summaries and closes and rolls_back:
                    known.summary = self._summary(state, revealed)
                yield LogItem(known)
            if entry.kind == "reveal" and not is_past_gap:
                revealed.discard(entry.target)

    def _events(self, entry: Entry, after: Json, before: Json, revealed: set[int]) -> list[Event]:
        """Return what the viewer sees of an entry. A secret action shows only as its reveal."""
        if entry.secret or entry.first_number in self._store.head.state["revealed"]:
            return []
        given = [event for event in entry.events if isinstance(event, Given)]
        self.introduced.update(event.npc for event in given if event.npc is not None)
        moments = [(state, active_masks(state, revealed)) for state in (after, before)]
        recognise = partial(self._recognise, moments, _summons_dismissed_in(entry, moments[0][1]))
        former_name = partial(_name_in, before, revealed - {entry.target})
        if entry.kind == "reveal":
            entry = _with_hp_of(entry, *moments[0])
        return events_for(
            entry, recognise, former_name, self._numbering, self._viewer, self._marked_hidden
        )

    def _recognise(
        self, moments: list[tuple[Json, list[Mask]]], dismissed: dict[int, str], who: Who
    ) -> Who:
        """Return someone as the players knew them, in the first of these states that has them.

        A summon who came and went in between has their name in `dismissed`.
        """
        for state, masks in moments:
            real = saved_character(state, who.id)
            known = known_identity(state, masks, who.id)
            if not (real and known):
                continue
            if known["hidden"] or real["hidden"] or self._hidden.get(who.id):
                return Who(who.id, "", "unseen")
            name = known["known_as"] or known["name"]
            if known["kind"] == real["kind"] and known["met"] == real["met"]:
                return Who(who.id, name, who.seen)
            if known["kind"] in PARTY_KINDS:
                return Who(who.id, name, "party")
            return Who(who.id, name, "foe" if known["met"] else "unseen")
        if who.id in dismissed:
            return Who(who.id, dismissed[who.id], who.seen)
        return Who(who.id, "", "unseen")

    def _summary(self, state: Json, revealed: set[int]) -> list[Event]:
        """Return how the PCs stood in an earlier state. Anyone hidden since is left out of it."""
        masks = active_masks(state, revealed)
        for number, is_hidden in self._hidden.items():
            if is_hidden:
                masks.insert(0, Mask(0, ["characters", str(number), "hidden"], before=True))
        return session_summary(state_for(self._viewer, self._game, state, masks, self._numbering))

    def _note_hidden(self, state: Json, masks: list[Mask], people: set[str]) -> None:
        """Remember whether these people are hidden, in the last state that has them."""
        for number in map(int, people):
            if number in self._hidden:
                continue
            known = known_identity(state, masks, number)
            self._hidden[number] = known is not None and known["hidden"]
            real = saved_character(state, number)
            if real and real["hidden"]:
                self._marked_hidden.add(number)


def _name_in(state: Json, revealed: set[int], number: int) -> str | None:
    """Return what the players call someone in a state, if it has them."""
    known = known_identity(state, active_masks(state, revealed), number)
    return (known["known_as"] or known["name"]) if known else None


def _summons_dismissed_in(entry: Entry, masks: list[Mask]) -> dict[int, str]:
    """Return the players' name for each summon who leaves in an action.

    There are none while any name is a secret, since a summon's may be made from that.
    """
    if entry.kind != "action" or any(mask.path[2:] == ["name"] for mask in masks):
        return {}
    left = [event for event in entry.events if isinstance(event, SummonLeft)]
    return {event.who.id: event.known_as or event.who.name for event in left}


def _with_hp_of(reveal: Entry, state: Json, masks: list[Mask]) -> Entry:
    """Return a reveal that gives everyone's HP as it is by then, not as the secret left it."""
    veil = reveal.veil or Veil(reveal.events)
    events = []
    for event in veil.events:
        if isinstance(event, HpChanged | Healed):
            who = known_identity(state, masks, event.who.id)
            if who:
                event = replace(event, hp=who["hp"], most=who["max_hp"])
        events.append(event)
    return replace(reveal, veil=Veil(events, veil.outcome_only))


def _everyone_in(state: Json) -> set[str]:
    return {*state["characters"], *state["library"]["bestiary"]}


def _removed_between(before: Json, after: Json) -> set[str]:
    """Return the ids that an action took off the roster or out of the bestiary."""
    if before["library"] is after["library"]:
        return set(before["characters"]) - set(after["characters"])
    return _everyone_in(before) - _everyone_in(after)
