"""Running a scenario's lines, which prepare bestiary entries, encounters, tables and statuses.

Importing it again replaces what they made. An entry then keeps its id, and an encounter whether it
was played.
"""

from aoe_tui.core.context import ActionContext, ForceNeeded
from aoe_tui.core.events.story import HandChangeUndone, ScenarioPrepared, ScenarioRetired
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import FORCE
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.value_types import NAME
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.scenario import Made, Progress, Scenario
from aoe_tui.core.rules.copies import add_to_roster
from aoe_tui.core.rules.fight.course import remove_character
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.encounters import encounter_called
from aoe_tui.core.verbs.story.prepared_lines import (
    PreparedLine,
    naming_words,
    prepared_lines,
    refusing_by_line,
)
from aoe_tui.core.verbs.story.prepared_things import Key, Thing, changes_undone, describe


class Preparation:
    """One run of a scenario's lines."""

    def __init__(self, ctx: ActionContext, grammar: Grammar, progress: Progress) -> None:
        self._ctx = ctx
        self._grammar = grammar
        self._progress = progress
        self._earlier = {Thing(made.kind, made.name).key: made for made in progress.made}
        """What the scenario's last version made."""
        self._first_lines: dict[Key, PreparedLine] = {}
        """The line that first makes each thing in this version."""
        self._replaced: dict[Key, list[str]] = {}
        """How each thing stood that it has replaced."""

    def run(self, scenario: Scenario) -> None:
        """Add its NPCs and run its lines, and then log what that has made and undone."""
        ctx = self._ctx
        lines = prepared_lines(ctx.game, self._grammar, scenario)
        wanted = {line.makes.key for line in lines if line.makes}
        events_before = len(ctx.events)
        renamed = self._restore_names(wanted)
        earlier = [Thing(made.kind, made.name) for made in self._progress.made]
        by_hand = {thing: self._describe(thing) for thing in earlier}
        retired = self._retire(wanted)
        people = self._add_people(scenario, wanted)
        for line in lines:
            with refusing_by_line(line.number), naming_words(self._grammar, line.command):
                self._run_line(line)
        self._progress.made = [self._claim(line) for line in self._first_lines.values()]
        del ctx.events[events_before:]  # They only repeat the file.

        if names := [*people, *(made.name for made in self._progress.made)]:
            ctx.emit(ScenarioPrepared(names))
        if retired:
            ctx.emit(ScenarioRetired([thing.name for thing in retired]))
        for thing in earlier:
            if thing.key in wanted or thing in retired:
                self._log_changes_undone(thing, by_hand[thing], renamed.get(thing.key))

    # What an earlier version made.

    def _restore_names(self, wanted: set[Key]) -> dict[Key, str]:
        """Give each entry that is to be replaced its name back. Return the GM's names for them."""
        state = self._ctx.state
        renamed = {}
        for key, made in self._earlier.items():
            if key not in wanted or made.id not in state.ids or self._ctx.called(made.name):
                continue
            entry = state.characters[made.id]
            if entry.template:
                renamed[key] = entry.name
                entry.name = made.name
        return renamed

    def _log_changes_undone(self, thing: Thing, by_hand: list[str], new_name: str | None) -> None:
        """Say what the GM had changed of a thing, which `by_hand` describes as it stood."""
        made = self._earlier[thing.key].lines
        undone = []
        if new_name:
            renaming = Command("set", {"who": (thing.name,), "name": new_name})
            undone.append(format_command(self._grammar, renaming))
        if not by_hand:
            undone.append(format_command(self._grammar, thing.removal))
        elif by_hand != made:
            undone += changes_undone(self._grammar, made, by_hand, self._describe(thing))
        if undone:
            self._ctx.emit(HandChangeUndone(thing.name, undone))

    def _retire(self, wanted: set[Key]) -> list[Thing]:
        """Remove and return what the scenario no longer makes."""
        needed = wanted | self._needed_elsewhere()
        retired = []
        for key, made in self._earlier.items():
            thing = Thing(made.kind, made.name)
            if key in needed or not self._describe(thing):
                continue
            if thing.kind == "entry" and (entry := self._ctx.entry_called(thing.name)):
                remove_character(self._ctx, entry)
            else:
                self._do(thing.removal.with_values(force=True))
            retired.append(thing)
        return retired

    def _needed_elsewhere(self) -> set[Key]:
        """Return what other scenarios make, and what the encounters that it never made rely on."""
        state = self._ctx.state
        things = [
            Thing(made.kind, made.name)
            for title in state.library.scenario_titles[:-1]
            for made in state.library.progress(title).made
        ]
        for encounter in state.encounters:
            if Thing("encounter", encounter.name).key not in self._earlier:
                things += [Thing("entry", state.characters[who].name) for who in encounter.members]
                if encounter.then:
                    things.append(Thing("encounter", encounter.then))
        return {thing.key for thing in things}

    # Making things.

    def _add_people(self, scenario: Scenario, wanted: set[Key]) -> list[str]:
        """Put each NPC on the roster who is neither there nor a bestiary entry. Return who was."""
        ctx = self._ctx
        people = self._progress.people
        added = []
        for block in scenario.blocks():
            if block.kind != "npc":
                continue
            name = fold(block.title)
            if ("entry", name) in wanted or people.get(name) in ctx.state.ids:
                continue
            who = ctx.called(block.title)
            if who is None:
                newcomer = Character(ctx.state.next_id, "", "npc", ctx.game.sheet())
                with refusing_by_line(block.line):
                    who = add_to_roster(ctx, newcomer, NAME.read(block.title))
                added.append(who.name)
            people[name] = who.id
        return added

    def _run_line(self, line: PreparedLine) -> None:
        command = line.command
        if line.makes is None:
            name = command[self._grammar[command.verb].slots[0]]
            entry = self._ctx.entry_called(name)
            if entry is None or Thing("entry", entry.name).key not in self._first_lines:
                raise Refusal("prepare.sheet", name=name)
            self._do(command)
        elif line.makes.key in self._first_lines:
            self._do(command)
        else:
            self._first_lines[line.makes.key] = line
            self._make_anew(line.makes, command)

    def _make_anew(self, thing: Thing, command: Command) -> None:
        """Run the first line that makes a thing, so that nothing is left of any of its name."""
        ctx = self._ctx
        if former := self._describe(thing):
            self._replaced[thing.key] = former
        if thing.kind == "entry" and (entry := ctx.entry_called(thing.name)):
            self._replace_entry(entry, command)
            return
        if thing.kind == "encounter" and (encounter := encounter_called(ctx, thing.name)):
            encounter.then = None
        elif thing.kind == "status" and former:
            self._do(thing.removal)
        self._do(command)

    def _replace_entry(self, entry: Character, command: Command) -> None:
        """Add an entry in the place of another. It takes the id by which encounters know that."""
        state = self._ctx.state
        state.remove(entry)
        self._do(command)
        state.next_id -= 1
        new_entry = state.characters.pop(state.next_id)
        new_entry.id = entry.id
        state.characters[entry.id] = new_entry
        self._ctx.skills_changed()

    def _do(self, command: Command) -> None:
        ctx = self._ctx
        run = self._grammar[command.verb].run
        assert run
        was_forced = ctx.forced
        ctx.forced = command.get(FORCE, False)
        run(ctx, command)
        ctx.forced = was_forced

    def _claim(self, line: PreparedLine) -> Made:
        """Return what a line has made, as it stands. Replacing anyone else's needs `force`."""
        thing = line.makes
        assert thing
        lines = self._describe(thing)
        is_forced = self._ctx.forced or line.command.get(FORCE, False)
        is_same = self._replaced.get(thing.key, lines) == lines
        if not (thing.key in self._earlier or is_same or is_forced):
            reason = message("prepare.taken", line=line.number, name=thing.name)
            raise ForceNeeded("prepare.force", reason=reason)
        entry = self._ctx.entry_called(thing.name) if thing.kind == "entry" else None
        return Made(thing.kind, thing.name, lines, line.number, entry.id if entry else 0)

    def _describe(self, thing: Thing) -> list[str]:
        return describe(self._ctx, self._grammar, thing)
