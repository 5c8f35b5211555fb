"""Whom the line of a check names, for the forms of every game's checks."""

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command, Prefill
from aoe_tui.core.grammar.common import GROUP, WHO
from aoe_tui.core.model.character import Character, S


def actor_of(view: View[S], command: Command) -> Character[S]:
    """Return the one who acts in a command."""
    return view.who(command[WHO])


def first_roller(view: View[S], command: Command) -> Character[S]:
    """Return the first of those whom a check names, whose sheet decides what its form shows."""
    return view.find_group(command[GROUP])[0]


def prefill_if_nameless(view: View, command: Command) -> Prefill | None:
    """Show a field only while a check names nobody."""
    return None if command.get(GROUP) else Prefill()
