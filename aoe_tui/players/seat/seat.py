"""One PC's way in to a campaign. The page and `run --as` are thin fronts on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from aoe_tui.core.catalogues import Language
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.text import fold
from aoe_tui.games.registry import GAMES
from aoe_tui.players.projection import Projection
from aoe_tui.players.seat.known_table import count_typed_rolls
from aoe_tui.players.seat.repeats import refuse_free_repeat
from aoe_tui.players.seat.results import seat_result
from aoe_tui.players.seat.story import StorySoFar
from aoe_tui.players.seat.view import SeatState, SeatView
from aoe_tui.players.seat.words import seat_grammar
from aoe_tui.players.view import build_seats_view
from aoe_tui.players.viewer import Viewer
from aoe_tui.session.history import Store
from aoe_tui.session.table import Reply, Table

LOG_ENTRIES = 40
"""How much of the log a look has, unless it asks for more."""


class SeatRefusal(Refusal):
    """A refusal that was made for the player. No other that the true table gives is passed on."""


class NotSeated(SeatRefusal):
    """The seat's PC is no longer one of the party that the players know."""


class Seat:
    """Takes a player's commands, and gives back only their PC's projection."""

    def __init__(self, store: Store, pc_id: int, language: Language = "en") -> None:
        self._store = store
        self._pc_id = pc_id
        self._language = language
        self._story = StorySoFar(store)

    def look(self, entries: int = LOG_ENTRIES) -> SeatView:
        """Return what the player knows now, with so many entries of their log."""
        with _telling_nothing("seat.unavailable"):
            self._store.catch_up()
            projection, pc = self._project(self._store)
            self._story.catch_up(projection)
            players_view = build_seats_view(projection, entries, self._story.scene)
        return SeatView(projection.view, pc, self._language, players_view, self._story.handouts)

    def run(self, line: str, stamp: str | None = None) -> Reply:
        """Read a line and do it."""
        return self.do(self._state().table.read(line), stamp)

    def do(self, command: Command, stamp: str | None = None) -> Reply:
        """Answer a query, or take an action. With a `stamp`, refuse if that is out of date."""
        verb = seat_grammar(GAMES[self._store.head.game]).get(command.verb)
        if verb and verb.query:
            return self._state().answer(command)
        table = Table(self._store)
        with _telling_nothing("seat.unavailable"), table.transaction():
            return self._act(table, command, stamp)

    def _state(self) -> SeatState:
        with _telling_nothing("seat.unavailable"):
            self._store.catch_up()
            projection, pc = self._project(self._store)
        return SeatState(projection.view, pc, self._language)

    def _act(self, table: Table, command: Command, stamp: str | None) -> Reply:
        """Check a command on what the player knows, and only then take it to the true table."""
        projection, pc = self._project(table.store)
        state = SeatState(projection.view, pc, self._language)
        try:
            checked = state.table.checked(command)
            if stamp not in (None, state.stamp) and not state.table.grammar[command.verb].aside:
                raise Refusal("seat.stale")
            tried = state.table.try_out(checked)
            if command.verb == "use" and not tried.takes_turn:
                refuse_free_repeat(projection, pc, checked)
        except Refusal as refusal:
            raise SeatRefusal("list.plain", items=[refusal.message]) from None

        def true_name(who: Character) -> str:
            return table.state.characters[projection.real_id(who)].name

        rule = state.table.grammar[command.verb].seat
        assert rule
        before = table.store.head.count
        with _telling_nothing("seat.ask-the-gm"):
            true_command = rule.complete(table, state.table.renamed(checked, true_name))
            whole = table.do(true_command, by=true_name(pc))
        _require_own_faces(table.store, tried.typed_rolls)
        return self._reply(table.store, command.verb, whole, before)

    def _reply(self, store: Store, verb: str, whole: Reply, before: int) -> Reply:
        """Return what the player sees of the entries after the one with this number."""
        projection = Projection(store, Viewer(self._pc_id))
        pc = projection.member
        seen = [event for item in projection.log(since=before) for event in item.entry.events]
        if pc is None:  # The action has taken them out of sight.
            return Reply({"dice": []}, seen)
        return Reply(seat_result(verb, whole.result, projection.view, pc, seen), seen)

    def _project(self, store: Store) -> tuple[Projection, Character]:
        projection = Projection(store, Viewer(self._pc_id))
        pc = projection.member
        if pc is None or pc.side != "party":
            raise NotSeated("seat.gone")
        _tell_namesakes_apart(projection.view.state.roster)
        return projection, pc


@contextmanager
def _telling_nothing(key: str) -> Iterator[None]:
    """Put this refusal in the place of any that may name a secret or one of the GM's files."""
    try:
        yield
    except SeatRefusal:
        raise
    except Refusal:
        raise SeatRefusal(key) from None


def _require_own_faces(store: Store, own_rolls: int) -> None:
    """Refuse an action whose typed faces went on past so many rolls, to those of others.

    The refusal is that of a face left over. Any other would tell whether such a roll came.
    """
    if count_typed_rolls(store.entry(store.head.count).dice) > own_rolls:
        raise SeatRefusal("seat.ask-the-gm")


def _tell_namesakes_apart(roster: Sequence[Character]) -> None:
    """Number those whom the players know by one name, so that each can be aimed at."""
    taken = {fold(who.name) for who in roster}
    counts: Counter[str] = Counter()
    for who in sorted(roster, key=lambda who: who.side != "party"):
        name = fold(who.name)
        counts[name] += 1
        if counts[name] > 1:
            while f"{name}{counts[name]}" in taken:
                counts[name] += 1
            who.name += str(counts[name])
            taken.add(fold(who.name))
