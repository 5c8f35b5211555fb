"""`totals=`: a check by several people, some of whom have added up their own dice."""

from collections.abc import Callable
from typing import TypeVar

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result
from aoe_tui.core.grammar.common import CRITICAL, FUMBLE, GROUP, TOTAL, name_choices, run_for_each
from aoe_tui.core.grammar.list_types import Pairs
from aoe_tui.core.grammar.value_types import NAME, NUMBER
from aoe_tui.core.grammar.verb import OddsMeasure
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character

T = TypeVar("T")


def _rollers(view: View, command: Command) -> list[Character]:
    """Return those whom a check names, which may be nobody."""
    names = command.get(GROUP)
    return view.find_group(names) if names else []


def _prefill_totals(view: View, command: Command) -> Prefill | None:
    """Give each of several rollers a field, starting with those who roll their own dice."""
    rollers = _rollers(view, command)
    if len(rollers) < 2:
        return None
    rollers.sort(key=lambda who: who.rolls != "table")
    return Prefill({}, name_choices(rollers), focused=rollers[0].rolls == "table")


GROUP_TOTALS = Argument(
    "totals", Pairs(NAME, NUMBER), topic="group-totals", prefill=_prefill_totals, new_row=True
)


def for_lone_roller(argument: Argument[T]) -> Argument[T]:
    """Return an argument, such as `total`, that leaves the form while several people are named."""

    def prefill(view: View, command: Command) -> Prefill | None:
        if len(_rollers(view, command)) > 1:
            return None
        return argument.prefill(view, command)

    return argument.with_prefill(prefill)


def run_group_check(
    ctx: ActionContext, command: Command, roll: Callable[[Character, Command], Result]
) -> Result:
    """Call `roll` for everyone whom a check names, and combine the results.

    Each gets the command with their own entry of `totals` as its `total`.
    """
    totals = _totals_by_id(ctx, command)
    return run_for_each(ctx, command, lambda who: roll(who, _own_command(command, totals, who)))


def refuse_totals(command: Command) -> None:
    """Refuse `totals` in a check that names nobody."""
    if command.get(GROUP_TOTALS):
        raise Refusal("group-totals.nobody")


def _totals_by_id(view: View, command: Command) -> dict[int, int]:
    """Return the typed totals by character id. Refuse any that does not belong to one roller."""
    rollers = _rollers(view, command)
    typed = command.get(GROUP_TOTALS)
    if TOTAL in command and (typed or len(rollers) > 1):
        raise Refusal("group-totals.one-total")
    if not typed:
        return {}
    if len(rollers) > 1 and (command.get(CRITICAL) is True or command.get(FUMBLE)):
        raise Refusal("group-totals.whose-dice")
    totals = {}
    for name, total in typed.items():
        who = view.who(name)
        if who not in rollers:
            raise Refusal("group-totals.outsider", who=who)
        if who.id in totals:
            raise Refusal("value.repeated", typed=who.name)
        totals[who.id] = total
    return totals


def _own_command(command: Command, totals: dict[int, int], who: Character) -> Command:
    """Return the command as it is for one roller alone."""
    own = command.without(GROUP_TOTALS.key).with_values(who=(who.name,))
    return own.with_values(total=totals[who.id]) if who.id in totals else own


def _split_by_roller(view: View, command: Command) -> list[tuple[str, Command]]:
    """Return the command once for each one whom it names, or whole if it names nobody."""
    rollers = _rollers(view, command)
    if not rollers:
        return [("", command)]
    totals = _totals_by_id(view, command)
    return [(who.name, _own_command(command, totals, who)) for who in rollers]


GROUP_CHECK_ODDS = OddsMeasure(parts=_split_by_roller)
"""The chance that a check with `totals` succeeds, for each one whom it names."""
