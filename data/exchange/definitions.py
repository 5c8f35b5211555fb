"""The table's own statuses, as the `define` commands that travel with the sheets."""

from collections.abc import Iterable

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.sheets.needs import needs_force
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.define import STATUS_NAME, definer_of, definition_called

DEFINE = "define"


def define_commands(view: View, definitions: Iterable[NamedEffects]) -> list[Command]:
    """Return the commands that make these statuses, whichever sheets they come with."""
    definer = definer_of(view.game)
    anyone = Character(0, "", "enemy", view.game.sheet())
    commands = []
    for definition in definitions:
        assert definer
        command = definer.command(definition)
        if needs_force(view, anyone, definition):
            command = command.with_values(force=True)
        commands.append(command)
    return commands


class ImportedDefinitions:
    """The statuses that an import defines. Several sheets may bring one, but none may change it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._new: dict[str, NamedEffects] = {}

    @property
    def names(self) -> list[str]:
        """The names of those that the campaign does not have yet."""
        return [definition.name for definition in self._new.values()]

    def admit(self, command: Command) -> bool:
        """Return whether a `define` is of a new status. Refuse a change to a known one."""
        definer = definer_of(self._view.game)
        assert definer
        name = command[STATUS_NAME]
        if command.get(DROP):
            raise Refusal("carrying.no-drop", name=name)
        wanted = definer.skills.changed(self._view.game.skill(name=name), command.values)
        wanted.passive = True
        known = definition_called(self._view, name) or self._new.get(fold(name))
        if known is None:
            self._new[fold(name)] = wanted
            return True
        known_values = definer.skills.values(known)
        wanted_values = definer.skills.values(wanted)
        keys = [key for key, value in wanted_values.items() if value != known_values[key]]
        if keys:
            raise Refusal("carrying.other-definition", name=known.name, keys=keys)
        return False
