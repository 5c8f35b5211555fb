"""Words that many verbs share, and the offers that go with them."""

from collections.abc import Callable, Iterable

from aoe_tui.core.character import Character
from aoe_tui.core.check import Given
from aoe_tui.core.grammar.kinds import FLAG, NAME, NAMES, NUMBER, ListOf
from aoe_tui.core.grammar.words import Choice, Command, Offer, Offering, Result, Word, unoffered
from aoe_tui.core.play import Play, View


def naming(people: Iterable[Character]) -> list[Choice]:
    return [Choice(who.name) for who in people]


def anyone(view: View, command: Command) -> Offer:
    return Offer(choices=naming(view.state.roster))


def starting_at(value: object) -> Offering:
    return lambda view, command: Offer(value)


WHO = Word("who", NAME, "slot", required=True, offer=anyone)
GROUP = Word("who", NAMES, "slot", required=True, topic="group", offer=anyone)
TOTAL = Word("total", NUMBER)
DICE = Word("dice", ListOf(NUMBER, repeats=True), offer=unoffered)
FORCE = Word("force", FLAG, offer=unoffered)


def given(command: Command) -> Given | None:
    return Given(command[TOTAL]) if TOTAL in command else None


def for_each(p: Play, command: Command, do: Callable[[Character], Result | None]) -> Result:
    """One action on everyone that it names."""
    return listed([{"target": who.name, **(do(who) or {})} for who in p.several(command[GROUP])])


def listed(results: list[Result]) -> Result:
    """The first one's result, with everyone's under `targets`."""
    return {**results[0], "targets": results}
