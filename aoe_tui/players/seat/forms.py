"""A seat's forms: the GM's own model, with only the boxes that this player may fill in."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill
from aoe_tui.core.messages import Refusal
from aoe_tui.core.verbs.initiative import TOTALS
from aoe_tui.forms.model import FormModel
from aoe_tui.players.seat.known_table import KnownTable
from aoe_tui.players.seat.words import GUESS, is_only_for


class SeatForm(FormModel):
    """A form whose actor is the seat's PC, and has no box."""

    def _choose_fields(self) -> None:
        super()._choose_fields()
        self.fields = [field for field in self.fields if not _is_actor(field.argument)]


def seat_form(table: KnownTable, verb_name: str, given: Mapping[str, object]) -> FormModel:
    """Open the form of one of a seat's verbs."""
    verb = table.grammar.get(verb_name)
    if verb is None:
        raise Refusal("seat.gm-only", typed=verb_name)
    has_own_dice = table.pc.rolls == "table"
    arguments = [
        _own_box_only(argument, table.pc.name) if argument.key == TOTALS.key else argument
        for argument in verb.arguments
        if has_own_dice or not is_only_for(argument, "own-dice")
    ]
    usual = None if verb.usual is None else (*verb.usual, GUESS.key)
    verb = replace(verb, arguments=tuple(arguments), usual=usual)
    return SeatForm(table, verb, {**given, **table.as_actor(Command(verb.name)).values})


def _own_box_only(argument: Argument[Any], name: str) -> Argument[Any]:
    """Return an argument that has a box for each character, with only the PC's."""

    def prefill(view: View, command: Command) -> Prefill | None:
        whole = argument.prefill(view, command)
        if whole is None:
            return None
        return replace(whole, choices=[choice for choice in whole.choices if choice.text == name])

    return argument.with_prefill(prefill)


def _is_actor(argument: Argument[Any]) -> bool:
    return argument.seat is not None and argument.seat.is_actor
