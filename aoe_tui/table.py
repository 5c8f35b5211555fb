"""The one way in: a line is read, performed on a copy, saved, and only then shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.kinds import Number
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.grammar.spell import spell
from aoe_tui.core.grammar.words import Command, Grammar, Result, Verb, Word
from aoe_tui.core.names import fold
from aoe_tui.core.perform import grammar_of, perform, start, state_type
from aoe_tui.core.phrase import Phrase, Refusal, say
from aoe_tui.core.play import View
from aoe_tui.core.state import State
from aoe_tui.games.registry import GAMES
from aoe_tui.history import Entry, Head, Scratch, Store, changes_between, patched

TIMES = Word("times", Number(1, 10_000), "slot")
UNDO = Verb("undo", (TIMES,), None)
REDO = Verb("redo", (TIMES,), None)


@dataclass(frozen=True)
class Outcome:
    result: Result
    events: list[Phrase]
    saved: bool = True


@dataclass(frozen=True)
class Preview:
    """What a command would do. `events` is empty if that depends on dice that are yet to be rolled."""

    hints: list[Phrase]
    events: list[Phrase]
    refusal: Refusal | None = None


def fresh(game: Game) -> Head:
    return Head(game.name, plain(State(game.rules)))


def plain(value: object) -> Any:
    """In JSON's own types, as it would come back from a file."""
    return msgspec.json.decode(msgspec.json.encode(value))


def verbs_of(game: Game) -> Grammar:
    return {**grammar_of(game), UNDO.name: UNDO, REDO.name: REDO}


class Table(View):
    def __init__(self, store: Store, seed: int | None = None) -> None:
        self.store = store
        game = GAMES[store.head.game]
        super().__init__(game, _state(game, store.head))
        self.grammar = verbs_of(game)
        self._random = Random(seed)

    def read(self, line: str) -> Command:
        return parse(self.grammar, line, {fold(who.name) for who in self.state.characters.values()})

    def spell(self, command: Command) -> str:
        return spell(self.grammar, command)

    def run(self, line: str) -> Outcome:
        return self.do(self.read(line))

    def do(self, command: Command) -> Outcome:
        if command.verb == UNDO.name:
            return self._repeat(command, self._undo)
        if command.verb == REDO.name:
            return self._repeat(command, self._redo)
        p = start(self.game, self.state, command, lambda sides: self._random.randint(1, sides))
        result = plain(perform(p, command))
        if self.grammar[command.verb].query:
            return Outcome(result, p.events, saved=False)
        head, after = self.store.head, plain(p.state)
        entry = self._entry(self.spell(command), p.events)
        entry.previous, entry.dice, entry.result = head.undo, p.resolver.thrown, result
        entry.changes = list(changes_between(head.state, after))
        self.store.commit(Head(head.game, after, entry.number, undo=entry.number), [entry])
        self.state = p.state
        return Outcome({"action": entry.number, **result}, p.events)

    def preview(self, command: Command) -> Preview:
        if command.verb not in grammar_of(self.game):
            return Preview([], [])
        p = start(self.game, self.state, command, lambda sides: sides // 2 + 1)
        try:
            perform(p, command)
        except Refusal as refusal:
            return Preview(p.hints, [], refusal)
        return Preview(p.hints, p.events if all(die.typed for die in p.resolver.thrown) else [])

    @contextmanager
    def together(self) -> Iterator[None]:
        """Save all that is done inside in one write, or none of it."""
        store, state = self.store, self.state
        self.store = scratch = Scratch(store.head, store)
        try:
            yield
            store.commit(scratch.head, scratch.entries)
        except BaseException:
            self.state = state
            raise
        finally:
            self.store = store

    def _repeat(self, command: Command, step: Callable[[int], Outcome]) -> Outcome:
        with self.together():
            outcomes = [step(done) for done in range(command.either(TIMES, 1))]
            self.state = _state(self.game, self.store.head)
        return Outcome(outcomes[-1].result, [event for outcome in outcomes for event in outcome.events])

    def _undo(self, done: int) -> Outcome:
        head = self.store.head
        if not head.undo:
            raise Refusal("undo.only", count=done) if done else Refusal("undo.nothing")
        action = self.store.entry(head.undo)
        entry = self._entry(UNDO.name, [say("undo.done", number=action.number, line=action.line)])
        entry.kind, entry.target, entry.previous, entry.session = (
            "undo",
            action.number,
            head.redo,
            action.session,
        )
        state = patched(head.state, action.changes, backwards=True)
        self.store.commit(
            replace(head, state=state, count=entry.number, undo=action.previous, redo=entry.number), [entry]
        )
        return Outcome({"undone": action.number, "dice": []}, entry.events)

    def _redo(self, done: int) -> Outcome:
        head = self.store.head
        if not head.redo:
            raise Refusal("redo.only", count=done) if done else Refusal("redo.nothing")
        undo = self.store.entry(head.redo)
        action = self.store.entry(undo.target)
        entry = self._entry(REDO.name, [say("redo.done", number=action.number, line=action.line)])
        entry.kind, entry.target, entry.session = "redo", action.number, action.session
        state = patched(head.state, action.changes)
        self.store.commit(
            replace(head, state=state, count=entry.number, undo=action.number, redo=undo.previous), [entry]
        )
        return Outcome({"action": action.number, **action.result}, entry.events)

    def _entry(self, line: str, events: list[Phrase]) -> Entry:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        return Entry(self.store.head.count + 1, self.state.session, now, line, events)


def _state(game: Game, head: Head) -> State:
    state: State = msgspec.convert(head.state, state_type(game), str_keys=True)
    return state
