"""An import that has been tried on a copy of the table: its commands, and a report for the GM."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from aoe_tui.core.context import trial_context
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.story import ScenarioSaved
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import MAX_LINE_LENGTH, is_blank
from aoe_tui.core.messages import Displayable, Message, Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.copies import MAX_CHARACTERS
from aoe_tui.core.verbs.offers import require_no_offer
from aoe_tui.core.verbs.story.scenarios import CONTENTS
from aoe_tui.session.table import Table
from data.exchange import arrivals
from data.exchange.definitions import DEFINE, ImportedDefinitions
from data.exchange.fitting import FittedSheet
from data.exchange.formats import lines
from data.exchange.ordering import in_working_order, with_definitions_joined
from data.exchange.records import Record, located, one_line, split_lines
from data.exchange.reporting import describe_newcomer, describe_scenario
from data.exchange.steps import Step, steps_to_build

MAX_COMMANDS = 30_000
_MAX_PROBLEMS = 10


@dataclass
class _Part:
    """A record or a file, of which only the first problem is told."""

    source: Displayable
    sheet: FittedSheet | None = None
    has_abilities: bool = False
    """Whether it gives anyone a skill, an item or a status."""
    problem: Message | None = None


class Plan:
    """The commands of an import, tried on a copy of the table. The table itself is not changed.

    Steps are gathered first, and tried when a result is asked for, since one may name a later one.
    """

    def __init__(self, table: Table) -> None:
        require_no_offer(table)
        self.game = table.game
        self._table = table
        self._first_new_id = table.state.next_id
        self._trial = trial_context(table.game, load_state(table.game, table.store.head.state))
        self._definitions = ImportedDefinitions(table)
        self._parts: list[_Part] = []
        self._problem_count = 0
        self._untried: list[Step] = []
        self._commands: list[Command] = []
        self._kept_away: list[int] = []
        """The ids of the foes who join the fight at the end."""
        self._sheets_by_id: dict[int, FittedSheet] = {}
        self._other_reports: list[Message | Event] = []
        """What is said of scenarios, replaced palettes and skipped pieces."""
        self._from_scenarios: set[int] = set()
        """The ids of those whom a scenario adds, which its own report names."""

    @contextmanager
    def collecting_problems(self, source: Displayable) -> Iterator[None]:
        """Hold back a refusal from the block, so that the GM hears of all the bad rows at once."""
        try:
            yield
        except Refusal as refusal:
            self._parts.append(_Part(source))
            self._fail(self._parts[-1], refusal)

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
            if self._problem_count > _MAX_PROBLEMS:
                return
            with self.collecting_problems(source):
                if record.from_other_tool:
                    lines.set_notes_aside(self.game, record)
                sheet = FittedSheet(self.game, record)
                self._add_part(_Part(source, sheet), steps_to_build(self.game, record, sheet))

    def add_lines(self, source: Displayable, text: str) -> None:
        """Add the commands of a `lines` file, and refuse at the first that cannot be read."""
        steps: list[Step] = []
        for number, line in enumerate(split_lines(text), 1):
            if line and not is_blank(line):
                place = message("exchange.line", line=number)
                with located(place):
                    self._require_room(len(steps) + 1)
                    steps.append(Step(place, lines.read(self.game, line)))
        self._add_part(_Part(source), steps)

    def add_palette(self, name: str, palette: Sequence[str]) -> None:
        """Give a character a palette, in place of the one that they have."""
        self._try_steps()
        who = self._trial.sheet(name)
        if not palette:
            raise Refusal("exchange.nobody")
        report = message("exchange.palette", who=who, count=len(palette), was=len(who.palette))
        self._other_reports.append(report)
        self._add_command(Command("palette", {"who": who.name, "clear": True}))
        for line in palette:
            self._add_command(Command("palette", {"who": who.name, "line": line}))

    def add_scenario(self, command: Command) -> None:
        """Add the command that saves a scenario."""
        self._try_steps()
        first_id = self._trial.state.next_id
        self._trial.events.clear()
        execute(self._trial, command)
        self._commands.append(command)
        self._from_scenarios.update(range(first_id, self._trial.state.next_id))
        self._other_reports += describe_scenario(command[CONTENTS])
        for event in self._trial.events:
            if not isinstance(event, ScenarioSaved):
                self._other_reports.append(event)

    def has_character(self, name: str) -> bool:
        """Return whether anyone at the table, or in the import so far, has this name."""
        self._try_steps()
        return self._trial.called(name) is not None

    def commands(self) -> list[Command]:
        """Return the commands to run, or refuse if any part of the import cannot be done."""
        self._try_steps()
        if problems := [part.problem for part in self._parts if part.problem]:
            if len(problems) > _MAX_PROBLEMS:
                problems[_MAX_PROBLEMS:] = [message("exchange.more-problems")]
            raise Refusal("exchange.refused", problems=problems)
        if not self._commands:
            raise Refusal("exchange.nobody")
        kept_away = [self._trial.state.characters[number] for number in self._kept_away]
        return self._commands + arrivals.arrival_commands(kept_away)

    @property
    def newcomers(self) -> list[Character]:
        """The characters whom the import adds."""
        self._try_steps()
        return [who for who in self._trial.state.everyone if self._is_new(who)]

    def report(self) -> list[Message | Event]:
        """Return what to tell the GM of newcomers, statuses, palettes and skipped pieces."""
        report: list[Message | Event] = []
        fight = self._trial.state.running
        for who in self.newcomers:
            if who.id in self._from_scenarios:
                continue
            joins_later = who.id in self._kept_away and arrivals.can_join(who)
            joins = joins_later or bool(fight and who.id in fight.members)
            report += describe_newcomer(self.game, who, self._sheets_by_id.get(who.id), joins=joins)
        if self._definitions.names:
            report.append(message("carrying.defined", names=self._definitions.names))
        return report + self._other_reports

    def _without_deleted(self, records: Iterable[Record]) -> Iterator[Record]:
        """Yield the records of the pieces that are not deleted, and report the others."""
        for record in records:
            if record.deleted:
                name = one_line(record.name.text)
                self._other_reports.append(message("exchange.skipped", name=name))
            else:
                yield record

    def _is_new(self, who: Character) -> bool:
        return who.id >= self._first_new_id

    def _fail(self, part: _Part, refusal: Refusal) -> None:
        part.problem = refusal.message
        if part.source:
            part.problem = message("exchange.at", place=part.source, reason=part.problem)
        self._problem_count += 1

    def _add_part(self, part: _Part, steps: Sequence[Step]) -> None:
        """Keep a part's steps to be tried, except those that define a status that is known."""
        kept: list[Step] = []
        for step in with_definitions_joined(steps):
            with located(step.place):
                self._require_room(len(kept) + 1)
                if step.command.verb != DEFINE or self._definitions.admit(step.command):
                    kept.append(step._replace(part=len(self._parts)))
        ability_verbs = ["status", *(collection.name for collection in self.game.collections)]
        part.has_abilities = any(step.command.verb in ability_verbs for step in kept)
        self._parts.append(part)
        self._untried += kept

    def _require_room(self, count: int) -> None:
        if len(self._commands) + len(self._untried) + count > MAX_COMMANDS:
            raise Refusal("exchange.too-much", most=MAX_COMMANDS)

    def _try_steps(self) -> None:
        """Try the steps gathered so far. After a bad one, the rest of its part is passed over."""
        steps = in_working_order(self._untried)
        self._untried = []
        for step in steps:
            part = self._parts[step.part]
            if part.problem is None:
                try:
                    with located(step.place):
                        self._try_command(part, step.command)
                except Refusal as refusal:
                    self._fail(part, refusal)

    def _try_command(self, part: _Part, command: Command) -> None:
        """Add a command, unless it is about someone who was at the table already."""
        for who in self._subjects(command):
            if not self._is_new(who):
                raise Refusal("exchange.not-theirs", who=who)
            if arrivals.AWAY in command.values and who.id in self._kept_away:
                self._kept_away.remove(who.id)
        if command.verb != lines.ADD:
            self._add_command(command)
            return
        first_id = self._trial.state.next_id
        if part.has_abilities and arrivals.joins_at_once(self._trial, command):
            self._add_command(command.with_values(away=True))
            self._kept_away += range(first_id, self._trial.state.next_id)
        else:
            self._add_command(command)
        if part.sheet:
            self._sheets_by_id[first_id] = part.sheet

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
        self._require_room(1)
        if len(self._table.format_command(command)) > MAX_LINE_LENGTH:
            raise Refusal("line.too-long", most=MAX_LINE_LENGTH)
        self._trial.events.clear()
        execute(self._trial, command)
        self._commands.append(command)
