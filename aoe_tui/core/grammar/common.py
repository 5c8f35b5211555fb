"""Words that many verbs share, and the offers that go with them."""

from collections.abc import Callable, Iterable

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.check import Given
from aoe_tui.core.grammar import parse
from aoe_tui.core.grammar.arguments import Choice, Command, Gauge, Offer, Result, Word, unoffered
from aoe_tui.core.grammar.value_types import FLAG, NAME, NAMES, NUMBER, TEXT, ListOf
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character


def naming(people: Iterable[Character]) -> list[Choice]:
    return [Choice(who.name) for who in people]


def anyone(view: View, command: Command) -> Offer:
    return Offer(choices=naming(view.state.roster))


WHO = Word("who", NAME, "slot", required=True, offer=anyone)
GROUP = Word("who", NAMES, "slot", required=True, topic="group", offer=anyone)
MOD = Word("mod", NUMBER)
TOTAL = Word("total", NUMBER)
DICE = Word("dice", ListOf(NUMBER, repeats=True), offer=unoffered)
FORCE = Word("force", FLAG, offer=unoffered)
AUTO = Word("auto", FLAG, offer=unoffered)
CRITICAL = Word("critical", FLAG)
FUMBLE = Word("fumble", FLAG)
SECRET = Word(parse.SECRET, FLAG, "lead")
WHY = Word("why", TEXT)


def given(command: Command) -> Given | None:
    """The flags only report the base dice of a typed total."""
    critical, fumble = command.get(CRITICAL) is True, command.either(FUMBLE, False)
    if (critical or fumble) and (TOTAL not in command or (critical and fumble)):
        raise Refusal("dice.edges")
    return Given(command[TOTAL], critical, fumble) if TOTAL in command else None


def total_offer(who: Character) -> Offer:
    """A form opens on the total of someone who rolls their own dice."""
    return Offer(asks=who.rolls == "table")


def for_each(
    p: Play, command: Command, do: Callable[[Character], Result | None], *, bestiary: bool = False
) -> Result:
    """One action on everyone that it names."""
    group = (p.sheets if bestiary else p.several)(command[GROUP])
    return listed([{"target": who.name, **(do(who) or {})} for who in group])


def _each_roller(view: View, command: Command) -> list[tuple[str, Command]]:
    group = view.several(command[GROUP]) if command.get(GROUP) else []
    return [(who.name, command.but(who=(who.name,))) for who in group] or [("", command)]


SUCCESS = Gauge()
EACH_ONES_SUCCESS = Gauge(parts=_each_roller)


def listed(results: list[Result]) -> Result:
    """The first one's result, with everyone's under `targets`."""
    return {**results[0], "targets": results}


DEFENDER = "def-"


DEFENDER_DICE = DICE.prefixed(DEFENDER)
