"""The one way in: a line is read, run on a copy of the state, saved, and only then shown."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.catalogues import Language
from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import execute, load_lazy_state, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Command, Result
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.labelled import format_in_labels, line_in_labels
from aoe_tui.core.grammar.parse import UnknownVerbOrKey, parse
from aoe_tui.core.grammar.value_types import TEXT, Number
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.model.state import SavedNames, State
from aoe_tui.core.stored import Json, to_json
from aoe_tui.core.verbs.offers import require_no_offer
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.core.verbs.session import NOTE_NUMBER
from aoe_tui.core.verbs.story.sharing import refuse_audience
from aoe_tui.games.registry import GAMES
from aoe_tui.odds import queries
from aoe_tui.odds.forecast_verbs import (
    FORECAST,
    balance_verb,
)
from aoe_tui.scenario.commands import with_file_read
from aoe_tui.session import undo
from aoe_tui.session.history import Entry, Head, MemoryStore, Store, blank_entry
from aoe_tui.session.notes import require_note
from aoe_tui.session.previews import Preview, preview_of
from aoe_tui.session.queries import RECAP, Queries
from aoe_tui.session.reveal import revealed
from aoe_tui.session.user_files import expanded

if TYPE_CHECKING:
    from aoe_tui.odds.balance import Balance
    from aoe_tui.odds.forecast import Forecast

MAX_TIMES = 10_000
TIMES = Argument("times", Number(1, MAX_TIMES), "slot")
ACTION = Argument("action", Number(1, 10**9), "slot", required=True)
LINE = Argument("line", TEXT, "rest", required=True, topic="amendment")

# These verbs work on the log, so the table carries them out itself.
UNDO = Verb("undo", (TIMES,), None)
REDO = Verb("redo", (TIMES,), None)
AMEND = Verb("amend", (ACTION, LINE), None)
REVEAL = Verb("reveal", (ACTION,), None, needs=require_no_offer)


class Reply(Struct, frozen=True):
    """What a line gave."""

    result: Result
    events: Sequence[Event | Message]
    """An action's events, or the lines of a query's answer."""
    saved: bool = True

    @classmethod
    def to_query(cls, result: Result, lines: Sequence[Message]) -> "Reply":
        """Return the reply to a query, which is not saved."""
        return cls({**result, "dice": result.get("dice", [])}, lines, saved=False)


def new_head(game: Game) -> Head:
    """Return the head of a campaign in which nothing has happened yet."""
    return Head(game.name, game.new_state().saved())


@cache
def table_grammar(game: Game) -> Grammar:
    """Return a game's verbs, with those for the odds and for the log."""
    grammar = grammar_of(game)
    scenario = replace(grammar["scenario"], expand=with_file_read)
    odds = (queries.ODDS, queries.ADVISE, FORECAST, balance_verb(game))
    return grammar.adding(scenario, RECAP, *odds, UNDO, REDO, AMEND, REVEAL)


class Table(View):
    """A campaign being played. Its `state` is always the one that was last saved."""

    def __init__(self, store: Store, seed: int | None = None, language: Language = "en") -> None:
        """`language` is that of the few results that hold words."""
        game = GAMES[store.head.game]
        super().__init__(game, load_state(game, store.head.state))
        self.store = store
        self._head = store.head
        """The head that `state` was read from."""
        self._has_acted = False
        """The first action writes everyone anew, with any field that a plug-in has added."""
        self.grammar = table_grammar(game)
        self.chance_of = queries.chance_of_reaching
        self._language = language
        self._seed = seed
        self._random = Random(seed)
        self._log_verbs: dict[str, Callable[[Command], Reply]] = {
            UNDO.name: self._undo,
            REDO.name: self._redo,
            AMEND.name: self._amend,
            REVEAL.name: self._reveal,
        }

    def read(self, line: str) -> Command:
        """Parse a line. A word that only other games have is refused with their titles."""
        try:
            return parse(self.grammar, line, self.saved_names)
        except UnknownVerbOrKey as unknown:
            others = [game.title for game in GAMES.working() if unknown.is_in(grammar_of(game))]
            if not others:
                raise
            raise Refusal(
                "line.foreign", typed=unknown.word, own=self.game.title, others=others
            ) from None

    def format_command(self, command: Command) -> str:
        """Write a command as a line."""
        return format_command(self.grammar, command)

    def shown_command(self, command: Command, language: Language) -> str:
        """Write a command for the screen: in Japanese, in labels that can be typed back."""
        return format_in_labels(self.grammar, command, language, self.saved_names)

    def shown_line(self, line: str, language: Language) -> str:
        """Return a logged line for the screen, as `shown_command` would write it."""
        return line_in_labels(self.grammar, line, language, self.saved_names)

    @property
    def saved_names(self) -> SavedNames:
        """The folded names on the roster, which win over a label that is spelt the same."""
        return SavedNames(self.store.head.state)

    def catch_up(self) -> bool:
        """Bring `state` up to what any writer has saved, and return whether it was behind."""
        self.store.catch_up()
        return self._follow_store()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Catch up, and keep other writers waiting until the end. It can be nested."""
        with self.store.writing():
            self._follow_store()
            yield

    def run(self, line: str) -> Reply:
        """Parse a line and do it."""
        self.catch_up()
        return self.do(self.read(line))

    def do(self, command: Command, by: str = "") -> Reply:
        """Answer a query, or take an action and save it. A refusal changes nothing.

        `by` is the name of the PC whose seat acts.
        """
        if command.verb in self._log_verbs:
            with self.writing():
                return self._log_verbs[command.verb](command)
        command = expanded(self.grammar, command)
        if self.grammar[command.verb].query:
            self.catch_up()
            return self._query(command)
        with self.writing():
            if command.verb in ("edit-note", "drop-note"):
                require_note(self.store, command[NOTE_NUMBER])
            return self.do_all([command], by)

    def do_all(self, commands: Sequence[Command], by: str = "") -> Reply:
        """Take several commands as one action."""
        from aoe_tui.session.record import run_and_record  # The first frame takes no action.

        for command in commands:  # It is no rule, so an older note can still be replayed.
            refuse_audience(command)
        line = "\n".join(map(self.format_command, commands))
        with self.writing():
            head = self.store.head
            blank = replace(blank_entry(head, line), by=by)
            resolver = Resolver(self._roll_die)
            before = head.state if self._has_acted else load_state(self.game, head.state).saved()
            action = run_and_record(self.game, before, commands, resolver, blank)
            self._has_acted |= not action.entry.aside
            return self._save(action.entry, action.stored, action.state)

    def preview(self, command: Command) -> Preview:
        """Try a command out without saving it, and without using the table's own dice."""
        return preview_of(self.game, self.store.head.state, command)

    def forecast(self, command: Command) -> Generator["Forecast"]:
        """Start a forecast, which yields its tally after each run."""
        return self._queries.forecast(command)

    def balance(self, command: Command) -> Generator["Balance"]:
        """Start a balance, which yields how far it has got after each fight."""
        return self._queries.balance(command)

    def trial_copy(self) -> "Table":
        """Return a table that stands as this one does, will roll the same, and saves nothing."""
        copy = Table(MemoryStore(self.store.head, self.store), self._seed, self._language)
        copy._random.setstate(self._random.getstate())
        return copy

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Save all that is done inside in one write, or none of it."""
        with self.writing():
            store, head, state = self.store, self._head, self.state
            pending = self.store = MemoryStore(head, store)
            try:
                yield
                if pending.entries:
                    store.commit(pending.head, pending.entries)
            except BaseException:
                self._head, self.state = head, state
                raise
            finally:
                self.store = store

    def _follow_store(self) -> bool:
        head = self.store.head
        if head is self._head:
            return False
        state = load_lazy_state(self.game, head.state)
        state.read_changed(self._head.state)
        self._head, self.state = head, state
        return True

    def _roll_die(self, sides: int) -> int:
        return self._random.randint(1, sides)

    def _save(self, entry: Entry, stored: Json, state: State | None = None) -> Reply:
        """Save an entry, on top of the undo stack unless it is an aside.

        `state` spares decoding `stored` again.
        """
        if entry.aside:
            head = replace(self.store.head, count=entry.number)
        else:
            head = Head(self.game.name, stored, entry.number, undo=entry.number)
        self.store.commit(head, [entry])
        self._head, self.state = head, state or load_state(self.game, stored)
        return Reply({"action": entry.number, "dice": [], **entry.result}, entry.events)

    @property
    def _queries(self) -> Queries:
        return Queries(self, self.store, self.read, self._language, self._seed)

    def _query(self, command: Command) -> Reply:
        if answer := self._queries.answer(command):
            return Reply.to_query(*answer)
        state = load_state(self.game, self.store.head.state)
        ctx = ActionContext(self.game, state, Resolver(self._roll_die))
        ctx.chance_of = self.chance_of
        return Reply.to_query(to_json(execute(ctx, command)), ctx.answers)

    def _undo(self, command: Command) -> Reply:
        number, events = self._move_through_log(undo.undo, command)
        return Reply({"undone": number, "dice": []}, events)

    def _redo(self, command: Command) -> Reply:
        number, events = self._move_through_log(undo.redo, command)
        return Reply({"action": number, "dice": [], **self.store.entry(number).result}, events)

    def _move_through_log(
        self, move: Callable[[Store, int], list[Entry]], command: Command
    ) -> tuple[int, list[Event]]:
        """Undo or redo in one write. Return the last action that it reached, and the events."""
        with self.transaction():
            entries = move(self.store, command.get(TIMES, 1))
            self._follow_store()
        return entries[-1].target, [event for entry in entries for event in entry.events]

    def _amend(self, command: Command) -> Reply:
        from aoe_tui.session.amend import amended  # Imported only now, as few runs need it.

        number = command[ACTION]
        amendment = amended(self.store, self.game, number, command[LINE], self._roll_die)
        entry = amendment.entry(self.store.head, self.format_command(command))
        return self._save(entry, amendment.state)

    def _reveal(self, command: Command) -> Reply:
        require_no_offer(self)
        return self._save(*revealed(self.store, command[ACTION], self.format_command(command)))
