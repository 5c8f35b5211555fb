"""Running a scenario's lines, which prepare bestiary entries, encounters, tables and statuses.

Importing it again replaces what they made. An entry then keeps its id, and an encounter whether it
was played.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.story import HandChangeUndone, ScenarioPrepared, ScenarioRetired
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.naming import with_words_named
from aoe_tui.core.grammar.parse import is_blank, parse
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.scenario import Made, Progress, Scenario
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.copies import add_to_roster
from aoe_tui.core.rules.fight.course import remove_character
from aoe_tui.core.sheets.to_commands import commands_to_build
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.define import definer_of, definition_called
from aoe_tui.core.verbs.tables import save_table_command, table_text

Kind: TypeAlias = Literal["entry", "encounter", "table", "status"]

_MAKERS: dict[str, Kind] = {
    "add": "entry",
    "encounter": "encounter",
    "table": "table",
    "define": "status",
}
"""The verbs that make something, and what each makes."""

_SHEET_VERBS = ("extra", "palette")
"""With those of the game's skills and items, the verbs that fill in a bestiary entry."""


class _Line(NamedTuple):
    number: int
    command: Command

    @property
    def makes(self) -> tuple[Kind, str] | None:
        """The kind and the name of what it makes, if it makes anything."""
        kind = _MAKERS.get(self.command.verb)
        return (kind, self.command.values["name"]) if kind else None


class Preparation:
    """One run of a scenario's lines."""

    def __init__(self, ctx: ActionContext, grammar: Grammar, progress: Progress) -> None:
        self._ctx = ctx
        self._grammar = grammar
        self._progress = progress
        self._former: dict[tuple[Kind, str], list[str]] = {}
        """How each thing stood that was there before, by its kind and folded name."""
        self._renamed: dict[int, list[str]] = {}
        """How each entry stood that the GM had renamed, by its id."""
        self._made: dict[tuple[Kind, str], Made] = {}

    def run(self, scenario: Scenario) -> None:
        """Add its NPCs and run its lines, and then log what that has made and undone."""
        ctx = self._ctx
        lines = list(self._lines_of(scenario))
        events_before = len(ctx.events)
        earlier = [self._as_named_now(made) for made in self._progress.made]
        undone = [self._hand_change(made) for made in earlier]
        wanted = {(kind, fold(name)) for kind, name in filter(None, (line.makes for line in lines))}
        retired = self._retire(earlier, wanted)
        people = self._add_people(scenario, wanted)
        for line in lines:
            self._run_line(line)
        self._progress.made = self._claim({(made.kind, fold(made.name)) for made in earlier})
        del ctx.events[events_before:]  # They only repeat the file.

        if names := [*people, *(made.name for made in self._progress.made)]:
            ctx.emit(ScenarioPrepared(names))
        if retired:
            ctx.emit(ScenarioRetired(retired))
        for change in filter(None, undone):
            ctx.emit(change)

    # Reading the lines.

    def _lines_of(self, scenario: Scenario) -> Iterator[_Line]:
        for block in scenario.blocks():
            if block.kind != "prepare":
                continue
            for number, text in enumerate(block.notes.split("\n"), block.line):
                if is_blank(text):
                    continue
                try:
                    yield _Line(number, self._allowed(parse(self._grammar, text)))
                except Refusal as refusal:
                    raise Refusal("scenario.at-line", line=number, reason=refusal.message) from None

    def _allowed(self, command: Command) -> Command:
        """Return a command that only prepares. Refuse any other."""
        verb = self._grammar[command.verb]
        sheet_verbs = [collection.name for collection in self._ctx.game.collections]
        if verb.name not in (*_MAKERS, *sheet_verbs, *_SHEET_VERBS):
            raise Refusal("prepare.verb", verb=verb.word)
        barred = ["file", "secret", "drop", "dice"] + (["count"] if verb.name == "add" else [])
        for argument in verb.arguments:
            if argument.key in barred and argument in command:
                raise Refusal("prepare.key", key=argument.word)
        if verb.name == "add" and not command.values.get("template"):
            raise Refusal("prepare.entry")
        if verb.name == "table" and "rows" not in command.values:
            raise Refusal("prepare.roll")
        return command

    # What an earlier version made.

    def _as_named_now(self, made: Made) -> Made:
        """Return an earlier thing. An entry that was renamed by hand gets its name back."""
        state = self._ctx.state
        if made.kind == "entry" and made.id in state.ids and self._ctx.called(made.name) is None:
            entry = state.characters[made.id]
            if entry.template:
                self._renamed[made.id] = self._describe("entry", entry.name) or []
                entry.name = made.name
        return made

    def _hand_change(self, made: Made) -> HandChangeUndone | None:
        """Return what the GM has changed of something since it was made, if anything."""
        now = self._renamed.get(made.id) or self._describe(made.kind, made.name)
        if now is None or now == made.lines:
            return None
        added = [line for line in now if line not in made.lines]
        return HandChangeUndone(
            made.name, added or [self._dropping(line) for line in made.lines if line not in now]
        )

    def _dropping(self, line: str) -> str:
        """Return the command that takes off a sheet what this one put on it."""
        command = parse(self._grammar, line)
        slots = {
            slot.key: command[slot] for slot in self._grammar[command.verb].slots if slot in command
        }
        return format_command(self._grammar, Command(command.verb, {**slots, "drop": True}))

    def _retire(self, earlier: list[Made], wanted: set[tuple[Kind, str]]) -> list[str]:
        """Remove what the scenario no longer makes, unless another does. Return its names."""
        library = self._ctx.state.library
        others = {
            (made.kind, fold(made.name))
            for title in library.scenario_titles[:-1]
            for made in library.progress(title).made
        }
        names = []
        for made in earlier:
            key = (made.kind, fold(made.name))
            if key not in wanted | others and self._describe(made.kind, made.name) is not None:
                self._remove(made.kind, made.name)
                names.append(made.name)
        return names

    def _remove(self, kind: Kind, name: str) -> None:
        ctx = self._ctx
        if kind == "entry" and (entry := self._entry(name)):
            remove_character(ctx, entry)
            return
        verb = next(verb for verb, made in _MAKERS.items() if made == kind)
        self._do(Command(verb, {"name": name, "drop": True}), forced=True)

    # Making things.

    def _add_people(self, scenario: Scenario, wanted: set[tuple[Kind, str]]) -> list[str]:
        """Put each NPC on the roster who is neither there nor a bestiary entry. Return who was."""
        ctx = self._ctx
        people = self._progress.people
        added = []
        for block in scenario.blocks():
            name = fold(block.title)
            if (
                block.kind != "npc"
                or people.get(name) in ctx.state.ids
                or ("entry", name) in wanted
            ):
                continue
            who = ctx.called(block.title)
            if who is None:
                newcomer = Character(ctx.state.next_id, "", "npc", ctx.game.sheet())
                try:
                    who = add_to_roster(ctx, newcomer, NAME.read(block.title))
                except Refusal as refusal:
                    raise Refusal(
                        "scenario.at-line", line=block.line, reason=refusal.message
                    ) from None
                added.append(who.name)
            people[name] = who.id
        return added

    def _run_line(self, line: _Line) -> None:
        command = line.command
        try:
            if line.makes:
                self._make(line, *line.makes)
                return
            if self._entry(command.values["who"]) is None:
                raise Refusal("prepare.sheet", name=command.values["who"])
            self._do(command)
        except Refusal as refusal:
            reason = with_words_named(self._grammar, self._grammar[command.verb], refusal.message)
            raise Refusal("scenario.at-line", line=line.number, reason=reason) from None

    def _make(self, line: _Line, kind: Kind, name: str) -> None:
        """Run a line that makes something, from nothing if it is the first for that name."""
        state = self._ctx.state
        key = (kind, fold(name))
        former = None if key in self._made else self._describe(kind, name)
        self._made.setdefault(key, Made(kind, name, [], line.number))
        if former is None:
            self._do(line.command)
            return
        self._former[key] = former
        if kind == "entry" and (entry := self._entry(name)):
            state.remove(entry)
            self._do(line.command)
            state.next_id -= 1
            new_entry = state.characters.pop(state.next_id)
            new_entry.id = entry.id
            state.characters[entry.id] = new_entry
            return
        if kind == "encounter" and (encounter := self._encounter(name)):
            encounter.then = None
        elif kind == "status":
            self._remove(kind, name)
        self._do(line.command)

    def _do(self, command: Command, *, forced: bool = False) -> None:
        ctx = self._ctx
        run = self._grammar[command.verb].run
        assert run
        was_forced = ctx.forced
        ctx.forced = forced or command.values.get("force", False)
        run(ctx, command)
        ctx.forced = was_forced

    def _claim(self, own: set[tuple[Kind, str]]) -> list[Made]:
        """Return all that was made, as it stands. Replacing anyone else's needs `force`."""
        claimed = []
        for key, made in self._made.items():
            lines = self._describe(made.kind, made.name) or []
            if key not in own and self._former.get(key, lines) != lines:
                self._ctx.refuse_unless_forced("prepare.taken", line=made.line, name=made.name)
            entry = self._entry(made.name) if made.kind == "entry" else None
            claimed.append(Made(made.kind, made.name, lines, made.line, entry.id if entry else 0))
        return claimed

    # Looking things up, by their whole names.

    def _entry(self, name: str) -> Character | None:
        entry = self._ctx.called(name)
        return entry if entry and entry.template else None

    def _encounter(self, name: str) -> Encounter | None:
        encounters = self._ctx.state.encounters
        return next((one for one in encounters if fold(one.name) == fold(name)), None)

    def _describe(self, kind: Kind, name: str) -> list[str] | None:
        """Return the commands that describe a thing, or None if there is none of that name."""
        commands = self._commands_for(kind, name)
        return [format_command(self._grammar, command) for command in commands] or None

    def _commands_for(self, kind: Kind, name: str) -> list[Command]:
        ctx = self._ctx
        if kind == "entry" and (entry := self._entry(name)):
            return commands_to_build(ctx, entry)
        if kind == "encounter" and (encounter := self._encounter(name)):
            foes = {
                ctx.state.characters[who].name: count
                for who, count in sorted(encounter.members.items())
            }
            then = {"then": encounter.then} if encounter.then else {}
            return [Command("encounter", {"name": encounter.name, "foes": foes, **then})]
        definer = definer_of(ctx.game)
        if kind == "status" and definer and (definition := definition_called(ctx, name)):
            return [definer.command(definition)]
        for saved in ctx.state.library.table_names:
            if kind == "table" and fold(saved) == fold(name):
                return [save_table_command(saved, table_text(ctx.state.library.table(saved)))]
        return []
