"""The arguments that many verbs share, with the functions that prefill and read them."""

from collections.abc import Callable, Iterable

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.check import TypedTotal
from aoe_tui.core.grammar import parse
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, not_on_form
from aoe_tui.core.grammar.list_types import PEOPLE, ListOf
from aoe_tui.core.grammar.seat_words import OWN_DICE, OWN_PC, OWN_PC_ALONE
from aoe_tui.core.grammar.value_types import FLAG, NAME, NUMBER, TEXT
from aoe_tui.core.grammar.verb import OddsMeasure
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character


def name_choices(people: Iterable[Character]) -> list[Choice]:
    """Return these characters' names as choices for a form."""
    return [Choice(who.name) for who in people]


def prefill_roster(view: View, command: Command) -> Prefill:
    """Suggest everyone on the roster."""
    return Prefill(choices=name_choices(view.state.roster))


def prefill_living(view: View, command: Command) -> Prefill:
    """Suggest everyone on the roster who is neither dead nor lost."""
    return Prefill(choices=name_choices(who for who in view.state.roster if not who.gone))


def _prefill_standing(view: View, command: Command) -> Prefill:
    return Prefill(choices=name_choices(view.state.standing()))


WHO = Argument("who", NAME, "slot", required=True, prefill=prefill_roster, seat=OWN_PC)
HOLDER = Argument("who", NAME, "slot", required=True, topic="holder", prefill=prefill_roster)
ACTOR = WHO.with_prefill(_prefill_standing)
"""`who`, for an action in a fight. Its form lists only those who are present and up."""
GROUP = Argument(
    "who", PEOPLE, "slot", required=True, topic="group", prefill=prefill_living, seat=OWN_PC_ALONE
)
MOD = Argument("mod", NUMBER)
TOTAL = Argument("total", NUMBER, seat=OWN_DICE)
DICE = Argument("dice", ListOf(NUMBER, repeats=True), prefill=not_on_form, seat=OWN_DICE)
FORCE = Argument("force", FLAG, prefill=not_on_form)
AUTO = Argument("auto", FLAG, prefill=not_on_form)
CRITICAL = Argument("critical", FLAG, seat=OWN_DICE)
FUMBLE = Argument("fumble", FLAG, seat=OWN_DICE)
SECRET = Argument(parse.SECRET, FLAG, "lead")
WHY = Argument("why", TEXT)

DEFENDER = "def-"
"""The prefix of the arguments that are for the defender's roll."""
DEFENDER_DICE = DICE.prefixed(DEFENDER)


def typed_total(command: Command) -> TypedTotal | None:
    """Return the total that was added up at the table, if the line gives one.

    `critical` and `fumble` only report how the base dice of such a total fell. So they are refused
    without one, and together.
    """
    critical = command.get(CRITICAL) is True
    fumble = command.get(FUMBLE, False)
    if critical and fumble:
        raise Refusal("dice.edges")
    if TOTAL in command:
        return TypedTotal(command[TOTAL], critical, fumble)
    if critical or fumble:
        raise Refusal("dice.edges")
    return None


def prefill_total(who: Character) -> Prefill:
    """Open the form on the total, for someone who rolls their own dice."""
    return Prefill(focused=who.rolls == "table")


def run_for_each(
    ctx: ActionContext,
    command: Command,
    do: Callable[[Character], Result | None],
    *,
    bestiary: bool = False,
) -> Result:
    """Call `do` on everyone whom the command names, and combine the results.

    With `bestiary`, it may name entries of the bestiary too.
    """
    names = command[GROUP]
    group = ctx.sheets(names) if bestiary else ctx.find_group(names)
    results = []
    for who in group:
        result: Result = {"target": who.name}
        if details := do(who):
            result |= details
        results.append(result)
    return combine_results(results)


def combine_results(results: list[Result]) -> Result:
    """Return the first target's result, with everyone's under `targets`."""
    return {**results[0], "targets": results}


SUCCESS_ODDS = OddsMeasure()
"""The chance that a command succeeds."""
