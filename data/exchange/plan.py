"""An import, tried out on a copy of the table: its commands, and what the GM is told of them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from aoe_tui.core.context import trial_context
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import MAX_LINE_LENGTH, is_blank
from aoe_tui.core.messages import Displayable, Message, Refusal, label, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.verbs.roster import MAX_CHARACTERS
from aoe_tui.session.table import Table
from data.exchange.fitting import Fitting, Step
from data.exchange.formats import lines
from data.exchange.records import Record, located, split_lines

MAX_COMMANDS = 30_000
_MAX_PROBLEMS = 10


class Plan:
    def __init__(self, table: Table) -> None:
        self.game = table.game
        self._table, self._first_id = table, table.state.next_id
        self._trial = trial_context(table.game, load_state(table.game, table.store.head.state))
        self._commands: list[Command] = []
        self._problems: list[Message] = []
        self._notes: dict[str, list[Message]] = {}
        self._palettes: list[Message] = []

    @contextmanager
    def noting_problems(self, source: Displayable) -> Iterator[None]:
        """A refusal is held back, so that the GM hears of all the bad rows at once."""
        try:
            yield
        except Refusal as refusal:
            told = message("exchange.at", place=source, reason=refusal.message)
            self._problems.append(told if source else refusal.message)

    def add_records(self, source: Displayable, records: Iterable[Record]) -> None:
        found = list(islice(records, MAX_CHARACTERS + 1))
        if not found:
            raise Refusal("exchange.nobody")
        if len(found) > MAX_CHARACTERS:
            raise Refusal("roster.full", most=MAX_CHARACTERS)
        for record in found:
            if len(self._problems) > _MAX_PROBLEMS:
                return
            with self.noting_problems(source):
                fitting = Fitting(self.game, record)
                for step in fitting.steps():
                    self._try(step)
                self._notes[fitting.name] = fitting.notes

    def add_lines(self, text: str) -> None:
        for number, line in enumerate(split_lines(text), 1):
            if line and not is_blank(line):
                place = message("exchange.line", line=number)
                with located(place):
                    command = lines.read(self.game, line)
                self._try(Step(place, command))

    def add_palette(self, name: str, palette: Sequence[str]) -> None:
        """It takes the place of the one that they have."""
        who = self._trial.sheet(name)
        if not palette:
            raise Refusal("exchange.nobody")
        self._palettes.append(
            message("exchange.palette", who=who, count=len(palette), was=len(who.palette))
        )
        self._perform(Command("palette", {"who": who.name, "clear": True}))
        for line in palette:
            self._perform(Command("palette", {"who": who.name, "line": line}))

    def knows(self, name: str) -> bool:
        return self._trial.called(name) is not None

    def commands(self) -> list[Command]:
        """Refuses unless all of it can be done."""
        if self._problems:
            more = (
                [message("exchange.more-problems")] if len(self._problems) > _MAX_PROBLEMS else []
            )
            raise Refusal("exchange.refused", problems=[*self._problems[:_MAX_PROBLEMS], *more])
        if not self._commands:
            raise Refusal("exchange.nobody")
        return self._commands

    @property
    def newcomers(self) -> list[Character]:
        return [who for who in self._trial.state.everyone if self._is_new(who)]

    def report(self) -> list[Message]:
        return [*(told for who in self.newcomers for told in self._about(who)), *self._palettes]

    def _is_new(self, who: Character) -> bool:
        return who.id >= self._first_id

    def _try(self, step: Step) -> None:
        with located(step.place):
            named = step.command.values.get("who", ())
            for who in (
                self._trial.sheets(named if isinstance(named, tuple) else [str(named)])
                if named
                else ()
            ):
                if not self._is_new(who):
                    raise Refusal("exchange.not-theirs", who=who)
            self._perform(step.command)

    def _perform(self, command: Command) -> None:
        if len(self._commands) >= MAX_COMMANDS:
            raise Refusal("exchange.too-much", most=MAX_COMMANDS)
        if len(self._table.format_command(command)) > MAX_LINE_LENGTH:
            raise Refusal("line.too-long", most=MAX_LINE_LENGTH)
        self._trial.events.clear()
        execute(self._trial, command)
        self._commands.append(command)

    def _about(self, who: Character) -> Iterator[Message]:
        fight = self._trial.state.running
        things = sum(len(collection.of(who)) for collection in self.game.collections)
        traits = [
            label("kind", who.kind),
            message("exchange.hp", hp=who.hp, most=who.max_hp),
            *[message("exchange.things", count=things)] * bool(things),
            *[message("extras.lines", count=len(who.palette))] * bool(who.palette),
            *[message("exchange.bestiary")] * who.template,
            *[message("exchange.joins")] * bool(fight and who.id in fight.members),
        ]
        yield message("exchange.newcomer", who=who, traits=traits)
        kept = [message("exchange.kept", labels=list(who.extras))] if who.extras else []
        yield from (
            message("exchange.detail", text=each)
            for each in (*self._notes.get(who.name, ()), *kept)
        )
