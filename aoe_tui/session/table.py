"""The one way in: a line is read, performed on a copy, saved, and only then shown."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, Hint, View
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import ActionDropped, Amended, Overruled, Redone, Revealed, Undone
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Command, Grammar, Result, Verb
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.parse import UnknownWord, parse
from aoe_tui.core.grammar.value_types import TEXT, Number
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.core.model.state import SavedNames, State
from aoe_tui.core.stored import Json, to_json
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.core.verbs.show import NOTES, SHOW, WHAT
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.catalogues import Language
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds import queries
from aoe_tui.session import amend
from aoe_tui.session.diff import changes_between, patched
from aoe_tui.session.history import Entry, Head, MemoryStore, Store, newest_first
from aoe_tui.session.record import run_and_record
from aoe_tui.session.user_files import read_text

if TYPE_CHECKING:
    from aoe_tui.odds.forecast import Forecast

TIMES = Argument("times", Number(1, 10_000), "slot")
ACTION = Argument("action", Number(1, 10**9), "slot", required=True)
LINE = Argument("line", TEXT, "rest", required=True, topic="amendment")
UNDO = Verb("undo", (TIMES,), None)
REDO = Verb("redo", (TIMES,), None)
AMEND = Verb("amend", (ACTION, LINE), None)
REVEAL = Verb("reveal", (ACTION,), None)


@dataclass(frozen=True)
class Reply:
    result: Result
    events: Sequence[Event | Message]
    """An action's events, or the lines of a query's answer."""
    saved: bool = True


@dataclass(frozen=True)
class Preview:
    """What a command would do. `events` is empty if that depends on dice that are yet to be rolled."""

    hints: list[Hint]
    events: list[Event]
    refusal: Refusal | None = None


def new_head(game: Game) -> Head:
    return Head(game.name, game.new_state().saved())


def table_grammar(game: Game) -> Grammar:
    return {
        **grammar_of(game),
        **{
            verb.name: verb
            for verb in (queries.ODDS, queries.ADVISE, queries.FORECAST, UNDO, REDO, AMEND, REVEAL)
        },
    }


class Table(View):
    def __init__(self, store: Store, seed: int | None = None, language: Language = "en") -> None:
        """`language` is that of the few results that hold words."""
        self._language = language
        self.store = store
        game = GAMES[store.head.game]
        super().__init__(game, load_state(game, store.head.state))
        self.grammar = table_grammar(game)
        self.chance_of = queries.chance_of_reaching
        self._seed = seed
        self._random = Random(seed)
        self._own: dict[str, Callable[[Command], Reply]] = {
            UNDO.name: lambda command: self._repeat(command, self._undo),
            REDO.name: lambda command: self._repeat(command, self._redo),
            AMEND.name: self._amend,
            REVEAL.name: self._reveal,
            queries.ODDS.name: self._weigh,
            queries.ADVISE.name: self._weigh,
            queries.FORECAST.name: self._weigh,
        }

    def read(self, line: str) -> Command:
        try:
            return parse(self.grammar, line, SavedNames(self.store.head.state))
        except UnknownWord as refusal:
            if owners := [game for game in GAMES.working() if refusal.is_in(grammar_of(game))]:
                titles = [game.title for game in (self.game, *owners)]
                raise Refusal(
                    "line.foreign", typed=refusal.word, own=titles[0], others=titles[1:]
                ) from None
            raise

    def format_command(self, command: Command) -> str:
        return format_command(self.grammar, command)

    def run(self, line: str) -> Reply:
        return self.do(self.read(line))

    def do(self, command: Command) -> Reply:
        if command.verb in self._own:
            return self._own[command.verb](command)
        if command.verb == SHOW and keyword(command[WHAT]) == NOTES:
            return self._notes()
        if expand := self.grammar[command.verb].expand:
            command = expand(command, read_text)
        if self.grammar[command.verb].query:
            ctx = ActionContext(
                self.game, load_state(self.game, self.store.head.state), Resolver(self._chance)
            )
            ctx.chance_of = self.chance_of
            return Reply(to_json(execute(ctx, command)), ctx.answers, saved=False)
        return self.do_all([command])

    def do_all(self, commands: Sequence[Command]) -> Reply:
        """Several commands as one action."""
        blank = self._blank("\n".join(map(self.format_command, commands)))
        deed = run_and_record(
            self.game, self.store.head.state, commands, Resolver(self._chance), blank
        )
        return self._push(deed.entry, deed.stored, deed.state)

    def preview(self, command: Command) -> Preview:
        if command.verb not in grammar_of(self.game):
            return Preview([], [])
        ctx = ActionContext(
            self.game,
            load_state(self.game, self.store.head.state),
            Resolver(partial(Random(0).randint, 1)),
        )
        ctx.hints = []
        try:
            execute(ctx, command)
        except Refusal as refusal:
            return Preview(ctx.hints, [], refusal)
        return Preview(
            ctx.hints, ctx.events if all(die.typed for die in ctx.resolver.thrown) else []
        )

    def forecast(self, command: Command) -> Generator["Forecast"]:
        return queries.start_forecast(self, self.store.head.state, command, self._seed)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Save all that is done inside in one write, or none of it."""
        store, state = self.store, self.state
        self.store = scratch = MemoryStore(store.head, store)
        try:
            yield
            if scratch.entries:
                store.commit(scratch.head, scratch.entries)
        except BaseException:
            self.state = state
            raise
        finally:
            self.store = store

    def _weigh(self, command: Command) -> Reply:
        """None of these touches the table's own dice."""
        game, stored = self.game, self.store.head.state
        if command.verb == queries.FORECAST.name:
            *_, tally = self.forecast(command)
            result, events = tally.result, tally.told
        elif command.verb == queries.ODDS.name:
            result, events = queries.answer_odds(game, stored, self.read(command[queries.LINE]))
        else:
            result, events = queries.answer_advice(
                game, stored, self.read(command[queries.LINE]), Translator(game, self._language)
            )
        return Reply({**result, "dice": []}, events, saved=False)

    def _chance(self, sides: int) -> int:
        return self._random.randint(1, sides)

    def _blank(self, line: str) -> Entry:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        return Entry(
            self.store.head.count + 1,
            self.state.session,
            now,
            line,
            [],
            previous=self.store.head.undo,
        )

    def _push(self, entry: Entry, stored: Json, state: State | None = None) -> Reply:
        self.store.commit(Head(self.game.name, stored, entry.number, undo=entry.number), [entry])
        self.state = state or load_state(self.game, stored)
        return Reply({"action": entry.number, "dice": [], **entry.result}, entry.events)

    def _repeat(self, command: Command, step: Callable[[int], Reply]) -> Reply:
        with self.transaction():
            outcomes = [step(done) for done in range(command.get(TIMES, 1))]
            self.state = load_state(self.game, self.store.head.state)
        return Reply(
            outcomes[-1].result, [event for outcome in outcomes for event in outcome.events]
        )

    def _undo(self, done: int) -> Reply:
        head = self.store.head
        if not head.undo:
            raise Refusal("undo.only", count=done) if done else Refusal("undo.nothing")
        action = self.store.entry(head.undo)
        state = self._rolled_back(action)
        events: list[Event] = [Undone(number=action.number, line=action.headline)]
        entry = replace(
            self._about(action, UNDO.name, events, state), kind="undo", previous=head.redo
        )
        self.store.commit(
            Head(head.game, state, entry.number, action.previous, entry.number), [entry]
        )
        return Reply({"undone": action.number, "dice": []}, events)

    def _redo(self, done: int) -> Reply:
        """Take back the newest undo."""
        head = self.store.head
        if not head.redo:
            raise Refusal("redo.only", count=done) if done else Refusal("redo.nothing")
        undo = self.store.entry(head.redo)
        state = self._rolled_back(undo)
        action = self.store.entry(undo.target)
        events: list[Event] = [Redone(number=action.number, line=action.headline)]
        entry = replace(self._about(action, REDO.name, events, state), kind="redo")
        self.store.commit(
            Head(head.game, state, entry.number, action.number, undo.previous), [entry]
        )
        return Reply({"action": action.number, "dice": [], **action.result}, events)

    def _rolled_back(self, entry: Entry) -> Json:
        if entry.rollback is None:
            raise Refusal("log.past-gap")
        return patched(self.store.head.state, entry.rollback)

    def _about(self, action: Entry, line: str, events: list[Event], state: Json) -> Entry:
        """Return an entry that works on an earlier action, and leads to this state."""
        return replace(
            self._blank(line),
            session=action.session,
            events=events,
            target=action.number,
            rollback=changes_between(state, self.store.head.state),
        )

    def _amend(self, command: Command) -> Reply:
        done = amend.amended(self.store, self.game, command[ACTION], command[LINE], self._chance)
        old, new, later = done.target, done.replacement, done.replayed
        events: list[Event]
        if new is None:
            events = [ActionDropped(number=old.number, line=old.headline, later=later)]
        else:
            events = [Amended(number=old.number, was=old.headline, now=new.line, later=later)]
        if done.overruled:
            events.append(Overruled(reason=done.overruled))
        entry = self._about(old, self.format_command(command), events, done.state)
        entry = replace(entry, kind="amend", revised=done.revised, result=new.result if new else {})
        return self._push(entry, done.state)

    def _reveal(self, command: Command) -> Reply:
        number = command[ACTION]
        logged = next(
            (each for each in newest_first(self.store) if each.entry.number == number), None
        )
        if not (logged and logged.stands and logged.entry.secret):
            raise Refusal("reveal.no-secret", number=number)
        events = [Revealed(number), *logged.entry.events]
        state = {**self.store.head.state, "revealed": [*self.state.revealed, number]}
        entry = self._about(logged.entry, self.format_command(command), events, state)
        return self._push(replace(entry, kind="reveal", session=self.state.session), state)

    def notes(self) -> Iterator[Entry]:
        """Those of all sessions that still stand, newest first."""
        return (
            each.entry
            for each in newest_first(self.store)
            if each.stands and each.entry.note is not None
        )

    def _notes(self) -> Reply:
        notes = list(self.notes())[::-1]
        events = [
            message(
                "note.secret" if each.secret else "note.listed",
                number=each.number,
                session=each.session,
                text=each.note or "",
            )
            for each in notes
        ]
        result: Result = {"notes": [each.note for each in notes], "dice": []}
        return Reply(result, events or [message("note.none")], saved=False)
