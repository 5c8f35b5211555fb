"""Putting an import's steps in an order in which all that a step names is there before it.

Skills, bestiary entries and defined statuses can name one another, even in circles.
"""

from collections.abc import Sequence

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.define import STATUS_NAME
from aoe_tui.core.verbs.roster import FROM, NEW_NAME
from data.exchange.definitions import DEFINE
from data.exchange.formats.lines import ADD
from data.exchange.steps import Step

_ENTRY_KEYS = ("summon", "becomes")
_NAMING_KEYS = ("gives", "cures", *_ENTRY_KEYS)


def in_working_order(steps: Sequence[Step]) -> list[Step]:
    """Return the steps with statuses defined first, and entries added before they are named.

    A status that names anything itself gets only its name at first, and its words last of all.
    """
    first = []
    middle = []
    last = []
    for step in steps:
        if step.command.verb != DEFINE:
            middle.append(step)
        elif _names_anything(step.command):
            name_only = Command(DEFINE, {STATUS_NAME.key: step.command[STATUS_NAME]})
            first.append(step._replace(command=name_only))
            last.append(step)
        else:
            first.append(step)
    return first + _with_entries_in_time(middle) + last


def with_definitions_joined(steps: Sequence[Step]) -> list[Step]:
    """Return the steps with all that define one status made into one, where the first was."""
    joined: list[Step] = []
    places: dict[str, int] = {}
    for step in steps:
        if step.command.verb == DEFINE:
            place = places.setdefault(fold(step.command[STATUS_NAME]), len(joined))
            if place < len(joined):
                values = {**joined[place].command.values, **step.command.values}
                joined[place] = step._replace(command=Command(DEFINE, values))
                continue
        joined.append(step)
    return joined


def _names_anything(command: Command) -> bool:
    if any(command.values.get(key) for key in _NAMING_KEYS):
        return True
    amounts = [*command.values.values(), *command.values.get("boost", {}).values()]
    return any(isinstance(amount, str) and "{" in amount for amount in amounts)


def _with_entries_in_time(steps: list[Step]) -> list[Step]:
    """Move to the front each `add` up to the last that comes after a step that names it.

    They all move, so that the roster keeps its order. A copy has to wait for its original's sheet.
    """
    named = set()
    end = 0
    for place, step in enumerate(steps):
        values = step.command.values
        named |= {fold(values[key]) for key in _ENTRY_KEYS if values.get(key)}
        if _is_plain_add(step) and fold(step.command[NEW_NAME]) in named:
            end = place + 1
    adds = [step for step in steps[:end] if _is_plain_add(step)]
    others = [step for step in steps[:end] if not _is_plain_add(step)]
    return adds + others + steps[end:]


def _is_plain_add(step: Step) -> bool:
    return step.command.verb == ADD and FROM not in step.command
