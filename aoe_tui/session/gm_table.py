"""The table of the GM's app, which never acts on more than the GM has seen."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.session.history import Head, Store
from aoe_tui.session.overtaking import Arrival, Overtaken, moves_play, overtaking
from aoe_tui.session.table import REDO, UNDO, Reply, Table

_MAX_ENTRIES = 10
"""Of a long script's actions, only the newest are read."""


class GMTable(Table):
    """Keeps what others have done until the GM has seen it, and refuses what that overtakes."""

    def __init__(self, store: Store, seed: int | None = None) -> None:
        super().__init__(store, seed)
        self.arrivals: list[Arrival] = []
        """Those since the GM began their command, and any that they have yet to see."""

    @property
    def unseen(self) -> list[Arrival]:
        """The arrivals that the GM had not seen when they pressed the last key."""
        return [arrival for arrival in self.arrivals if not arrival.is_seen]

    def look(self, time: float, *, is_typing: bool) -> None:
        """Note what the GM has seen by a time. It is forgotten unless a command is half typed."""
        for arrival in self.arrivals:
            arrival.is_seen = arrival.seen_at <= time
        if not is_typing:
            self.arrivals = self.unseen

    def catch_up(self) -> bool:
        before = self._head
        was_behind = super().catch_up()
        self._note_arrival(before)
        return was_behind

    @contextmanager
    def writing(self) -> Iterator[None]:
        before = self._head
        with super().writing():
            self._note_arrival(before)
            yield

    def do(self, command: Command, by: str = "") -> Reply:
        if command.verb not in (UNDO.name, REDO.name):
            return super().do(command, by)
        with self.writing():
            if moved := [arrival for arrival in self._unheeded if arrival.moves_undo]:
                raise self._overtaken_by(moved[-1], f"others.before-{command.verb}")
            return super().do(command, by)

    def do_all(self, commands: Sequence[Command], by: str = "") -> Reply:
        with self.writing():
            if arrival := self.overtaking(commands):
                raise self._overtaken_by(arrival)
            reply = super().do_all(commands, by)
        self.arrivals = self.unseen
        return reply

    def overtaking(self, commands: Sequence[Command]) -> Arrival | None:
        """Return the arrival after which these commands no longer mean what they did, if any."""
        if not self._unheeded:
            return None
        return overtaking(self, self._unheeded, commands)

    @property
    def _unheeded(self) -> list[Arrival]:
        """The arrivals, but for those that the GM has been refused for and has seen since."""
        return [
            arrival
            for arrival in self.arrivals
            if not (arrival.was_refused_for and arrival.is_seen)
        ]

    def _overtaken_by(self, arrival: Arrival, key: str = "others.overtaken") -> Overtaken:
        for earlier in self.arrivals:
            earlier.was_refused_for = True
        return Overtaken(arrival, key)

    def _note_arrival(self, before: Head) -> None:
        after = self._head
        if after.count == before.count:
            return
        first = max(before.count, after.count - _MAX_ENTRIES) + 1
        arrival = Arrival(
            [self.store.entry(number) for number in range(first, after.count + 1)],
            moves_undo=(before.undo, before.redo) != (after.undo, after.redo),
            changes_state=before.state != after.state,
            before_move=before if moves_play(before, after) else None,
        )
        self.arrivals.append(arrival)
