"""The address of a verb's form, which carries the values that the form starts with."""

from collections.abc import Mapping

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.players.seat.view import SeatView
from aoe_tui.web.pages.painting import Canvas

_GIVEN = "given."


def form_link(canvas: Canvas, view: SeatView, command: Command) -> str:
    """Return the address of the form that starts with a command's values."""
    given = written_values(view.table.grammar[command.verb], command.values)
    return canvas.link(page="form", verb=command.verb, **given)


def written_values(verb: Verb, values: Mapping[str, object]) -> dict[str, str]:
    """Return the values of a verb's arguments as the fields of a query."""
    return {
        _GIVEN + argument.key: argument.value_type.write(values[argument.key])
        for argument in verb.arguments
        if argument.key in values
    }


def read_values(verb: Verb, query: Mapping[str, str]) -> dict[str, object]:
    """Return the values that `written_values` wrote. Any other field is ignored."""
    return {
        argument.key: argument.read(query[_GIVEN + argument.key])
        for argument in verb.arguments
        if _GIVEN + argument.key in query
    }
