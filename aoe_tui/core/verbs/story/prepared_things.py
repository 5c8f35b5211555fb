"""What a scenario can prepare: finding each thing, describing it, and telling what has changed."""

from typing import Literal, NamedTuple, TypeAlias

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.sheets.to_commands import commands_to_build
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.define import definer_of, definition_called
from aoe_tui.core.verbs.encounters import encounter_called
from aoe_tui.core.verbs.tables import save_table_command, table_text

Kind: TypeAlias = Literal["entry", "encounter", "table", "status"]
Key: TypeAlias = tuple[Kind, str]

MAKERS: dict[str, Kind] = {
    "add": "entry",
    "encounter": "encounter",
    "table": "table",
    "define": "status",
}
"""The verbs that make something, and what each makes."""


class Thing(NamedTuple):
    """A bestiary entry, an encounter, a table or a status, by its whole name."""

    kind: Kind
    name: str

    @property
    def key(self) -> Key:
        """What it is known by, in whatever case or width it is written."""
        return self.kind, fold(self.name)

    @property
    def removal(self) -> Command:
        """The command that removes it."""
        if self.kind == "entry":
            return Command("remove", {"who": (self.name,)})
        verb = next(verb for verb, kind in MAKERS.items() if kind == self.kind)
        return Command(verb, {"name": self.name, "drop": True})


def describe(view: View, grammar: Grammar, thing: Thing) -> list[str]:
    """Return the lines that would make a thing as it stands, or none if it does not exist."""
    return [format_command(grammar, command) for command in _commands_for(view, thing)]


def _commands_for(view: View, thing: Thing) -> list[Command]:
    kind, name = thing
    if kind == "entry" and (entry := view.entry_called(name)):
        return commands_to_build(view, entry)
    if kind == "encounter" and (encounter := encounter_called(view, name)):
        members = sorted(encounter.members.items())
        foes = {view.state.characters[who].name: count for who, count in members}
        then = {"then": encounter.then} if encounter.then else {}
        return [Command("encounter", {"name": encounter.name, "foes": foes, **then})]
    if kind == "status" and (definition := definition_called(view, name)):
        definer = definer_of(view.game)
        return [definer.command(definition)] if definer else []
    if kind == "table":
        library = view.state.library
        for saved in library.table_names:
            if fold(saved) == fold(name):
                return [save_table_command(saved, table_text(library.table(saved)))]
    return []


def changes_undone(
    grammar: Grammar, made: list[str], by_hand: list[str], anew: list[str]
) -> list[str]:
    """Return the GM's changes to a thing that a new version of its scenario does not keep.

    The lists describe it as the scenario first `made` it, as it then stood, and as it is made anew.
    """
    changed = [line for line in by_hand if line not in made and line not in anew]
    subjects = {_subject(grammar, line) for line in by_hand}
    # The first line makes the thing itself, and the others fill in its sheet.
    kept_lines = [line for line in made[1:] if line in anew]
    restored = [line for line in kept_lines if _subject(grammar, line) not in subjects]
    originals = {_subject(grammar, line): line for line in made}
    undone = [
        _differences(grammar, line, originals.get(_subject(grammar, line))) for line in changed
    ]
    return undone + [_dropping(grammar, line) for line in restored]


def _dropping(grammar: Grammar, line: str) -> str:
    """Return the line that takes off a sheet what this one puts on it."""
    return format_command(grammar, parse(grammar, _subject(grammar, line)).with_values(drop=True))


def _subject(grammar: Grammar, line: str) -> str:
    """Return a line without its keys, such as `skill Ghoul Bite`."""
    command = parse(grammar, line)
    slots = {slot.key: command[slot] for slot in grammar[command.verb].slots if slot in command}
    return format_command(grammar, Command(command.verb, slots))


def _differences(grammar: Grammar, line: str, original: str | None) -> str:
    """Return a line with only the keys that differ from those of the original, if any do."""
    if original is None:
        return line
    command = parse(grammar, line)
    before = parse(grammar, original).values
    changed = {key: value for key, value in command.values.items() if before.get(key) != value}
    if not changed:
        return line
    subject = parse(grammar, _subject(grammar, line))
    return format_command(grammar, subject.with_values(**changed))
