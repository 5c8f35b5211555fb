"""An import that has been tried on a copy of the table: its commands, and a report for the GM."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice

from aoe_tui.core.context import trial_context
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import MAX_LINE_LENGTH, is_blank
from aoe_tui.core.messages import Displayable, Message, Refusal, label, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.copies import MAX_CHARACTERS
from aoe_tui.core.sheets.common_fields import HP, KIND, MAX_HP
from aoe_tui.session.table import Table
from data.exchange.fitting import FittedSheet
from data.exchange.formats import lines
from data.exchange.records import Record, located, one_line, split_lines
from data.exchange.steps import Step, steps_to_build

MAX_COMMANDS = 30_000
_MAX_PROBLEMS = 10


class Plan:
    """The commands of an import, each tried as it is added. The table itself is not changed."""

    def __init__(self, table: Table) -> None:
        self.game = table.game
        self._table = table
        self._first_new_id = table.state.next_id
        self._trial = trial_context(table.game, load_state(table.game, table.store.head.state))
        self._commands: list[Command] = []
        self._problems: list[Message] = []
        self._notes_by_id: dict[int, list[Message]] = {}
        self._other_reports: list[Message] = []
        """What is said of replaced palettes and skipped pieces."""

    @contextmanager
    def collecting_problems(self, source: Displayable) -> Iterator[None]:
        """Hold back a refusal from the block, so that the GM hears of all the bad rows at once."""
        try:
            yield
        except Refusal as refusal:
            problem = refusal.message
            if source:
                problem = message("exchange.at", place=source, reason=problem)
            self._problems.append(problem)

    def add_records(self, source: Displayable, records: Iterable[Record]) -> None:
        """Add a character for each record. A bad one is noted as a problem, and the rest go on."""
        reports_before = len(self._other_reports)
        records = list(islice(self._without_deleted(records), MAX_CHARACTERS + 1))
        if not records and len(self._other_reports) > reports_before:
            raise Refusal("exchange.all-skipped")
        if not records:
            raise Refusal("exchange.nobody")
        if len(records) > MAX_CHARACTERS:
            raise Refusal("roster.full", most=MAX_CHARACTERS)
        for record in records:
            if len(self._problems) > _MAX_PROBLEMS:
                return
            with self.collecting_problems(source):
                if record.from_other_tool:
                    lines.set_notes_aside(self.game, record)
                sheet = FittedSheet(self.game, record)
                new_id = self._trial.state.next_id
                for step in steps_to_build(self.game, record, sheet):
                    self._add_step(step)
                self._notes_by_id[new_id] = sheet.notes + self._defaults(new_id, sheet.values)

    def add_lines(self, text: str) -> None:
        """Add the commands of a `lines` file, and refuse at the first bad one."""
        for number, line in enumerate(split_lines(text), 1):
            if line and not is_blank(line):
                place = message("exchange.line", line=number)
                with located(place):
                    command = lines.read(self.game, line)
                self._add_step(Step(place, command))

    def add_palette(self, name: str, palette: Sequence[str]) -> None:
        """Give a character a palette, in place of the one that they have."""
        who = self._trial.sheet(name)
        if not palette:
            raise Refusal("exchange.nobody")
        report = message("exchange.palette", who=who, count=len(palette), was=len(who.palette))
        self._other_reports.append(report)
        self._add_command(Command("palette", {"who": who.name, "clear": True}))
        for line in palette:
            self._add_command(Command("palette", {"who": who.name, "line": line}))

    def has_character(self, name: str) -> bool:
        """Return whether anyone at the table, or in the import so far, has this name."""
        return self._trial.called(name) is not None

    def commands(self) -> list[Command]:
        """Return the commands to run, or refuse if any part of the import cannot be done."""
        if self._problems:
            problems = self._problems[:_MAX_PROBLEMS]
            if len(self._problems) > _MAX_PROBLEMS:
                problems.append(message("exchange.more-problems"))
            raise Refusal("exchange.refused", problems=problems)
        if not self._commands:
            raise Refusal("exchange.nobody")
        return self._commands

    @property
    def newcomers(self) -> list[Character]:
        """The characters whom the import adds."""
        return [who for who in self._trial.state.everyone if self._is_new(who)]

    def report(self) -> list[Message]:
        """Return what to tell the GM of each newcomer, replaced palette and skipped piece."""
        report = []
        for who in self.newcomers:
            report.append(message("exchange.newcomer", who=who, traits=self._traits(who)))
            report += [message("exchange.detail", text=note) for note in self._notes(who)]
        return report + self._other_reports

    def _without_deleted(self, records: Iterable[Record]) -> Iterator[Record]:
        """Yield the records of the pieces that are not deleted, and report the others."""
        for record in records:
            if record.deleted:
                name = one_line(record.name.text)
                self._other_reports.append(message("exchange.skipped", name=name))
            else:
                yield record

    def _defaults(self, new_id: int, given: Mapping[str, object]) -> list[Message]:
        """Return a note for each default that stands in for a newcomer's kind or HP."""
        who = self._trial.state.characters[new_id]
        notes = []
        if KIND.key not in given:
            notes.append(message("exchange.no-kind", kind=label("kind", who.kind)))
        if HP.key not in given and MAX_HP.key not in given:
            notes.append(message("exchange.no-hp", hp=who.hp, most=who.max_hp))
        elif MAX_HP.key not in given and who.hp == 0:
            notes.append(message("exchange.no-maximum", most=who.max_hp))
        return notes

    def _is_new(self, who: Character) -> bool:
        return who.id >= self._first_new_id

    def _add_step(self, step: Step) -> None:
        """Add a step's command, unless it is about someone who was at the table already."""
        with located(step.place):
            for who in self._subjects(step.command):
                if not self._is_new(who):
                    raise Refusal("exchange.not-theirs", who=who)
            self._add_command(step.command)

    def _subjects(self, command: Command) -> Sequence[Character]:
        """Return those whom a command's `who` names. It is one name, or a tuple of them."""
        names = command.values.get("who")
        if not names:
            return []
        if isinstance(names, tuple):
            return self._trial.sheets(names)
        return self._trial.sheets([str(names)])

    def _add_command(self, command: Command) -> None:
        """Run a command on the copy of the table, and keep it if it is not refused."""
        if len(self._commands) >= MAX_COMMANDS:
            raise Refusal("exchange.too-much", most=MAX_COMMANDS)
        if len(self._table.format_command(command)) > MAX_LINE_LENGTH:
            raise Refusal("line.too-long", most=MAX_LINE_LENGTH)
        self._trial.events.clear()
        execute(self._trial, command)
        self._commands.append(command)

    def _traits(self, who: Character) -> list[Message]:
        """Return what the report says of a newcomer after their name."""
        traits = [label("kind", who.kind), message("exchange.hp", hp=who.hp, most=who.max_hp)]
        entry_count = sum(len(collection.of(who)) for collection in self.game.collections)
        if entry_count:
            traits.append(message("exchange.things", count=entry_count))
        if who.palette:
            traits.append(message("extras.lines", count=len(who.palette)))
        if who.hidden:
            traits.append(message("exchange.hidden"))
        if who.template:
            traits.append(message("exchange.bestiary"))
        fight = self._trial.state.running
        if fight and who.id in fight.members:
            traits.append(message("exchange.joins"))
        return traits

    def _notes(self, who: Character) -> list[Message]:
        """Return what did not fit a newcomer's sheet, and what was kept as extras."""
        notes = list(self._notes_by_id.get(who.id, ()))
        if who.extras:
            notes.append(message("exchange.kept", labels=list(who.extras)))
        return notes
