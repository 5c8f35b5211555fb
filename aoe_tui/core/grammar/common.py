"""Words that many verbs share, and the offers that go with them."""

from collections.abc import Callable, Iterable

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.check import TypedTotal
from aoe_tui.core.grammar import parse
from aoe_tui.core.grammar.arguments import (
    Argument,
    Choice,
    Command,
    OddsMeasure,
    Prefill,
    Result,
    not_on_form,
)
from aoe_tui.core.grammar.value_types import FLAG, NAME, NAMES, NUMBER, TEXT, ListOf
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character


def name_choices(people: Iterable[Character]) -> list[Choice]:
    return [Choice(who.name) for who in people]


def prefill_roster(view: View, command: Command) -> Prefill:
    return Prefill(choices=name_choices(view.state.roster))


WHO = Argument("who", NAME, "slot", required=True, prefill=prefill_roster)
GROUP = Argument("who", NAMES, "slot", required=True, topic="group", prefill=prefill_roster)
MOD = Argument("mod", NUMBER)
TOTAL = Argument("total", NUMBER)
DICE = Argument("dice", ListOf(NUMBER, repeats=True), prefill=not_on_form)
FORCE = Argument("force", FLAG, prefill=not_on_form)
AUTO = Argument("auto", FLAG, prefill=not_on_form)
CRITICAL = Argument("critical", FLAG)
FUMBLE = Argument("fumble", FLAG)
SECRET = Argument(parse.SECRET, FLAG, "lead")
WHY = Argument("why", TEXT)


def typed_total(command: Command) -> TypedTotal | None:
    """The flags only report the base dice of a typed total."""
    critical, fumble = command.get(CRITICAL) is True, command.get(FUMBLE, False)
    if (critical or fumble) and (TOTAL not in command or (critical and fumble)):
        raise Refusal("dice.edges")
    return TypedTotal(command[TOTAL], critical, fumble) if TOTAL in command else None


def prefill_total(who: Character) -> Prefill:
    """A form opens on the total of someone who rolls their own dice."""
    return Prefill(asks=who.rolls == "table")


def run_for_each(
    ctx: ActionContext,
    command: Command,
    do: Callable[[Character], Result | None],
    *,
    bestiary: bool = False,
) -> Result:
    """One action on everyone that it names."""
    group = (ctx.sheets if bestiary else ctx.several)(command[GROUP])
    return combine_results([{"target": who.name, **(do(who) or {})} for who in group])


def _each_roller(view: View, command: Command) -> list[tuple[str, Command]]:
    group = view.several(command[GROUP]) if command.get(GROUP) else []
    return [(who.name, command.but(who=(who.name,))) for who in group] or [("", command)]


SUCCESS_ODDS = OddsMeasure()
SUCCESS_ODDS_EACH = OddsMeasure(parts=_each_roller)


def combine_results(results: list[Result]) -> Result:
    """The first one's result, with everyone's under `targets`."""
    return {**results[0], "targets": results}


DEFENDER = "def-"


DEFENDER_DICE = DICE.prefixed(DEFENDER)
