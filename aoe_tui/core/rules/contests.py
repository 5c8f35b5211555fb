"""What the games with degrees of success and opposed checks have in common."""

from typing import Any, Literal, TypeAlias, get_args

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Command, Offer, Result, Word, unoffered
from aoe_tui.core.grammar.common import CRITICAL, DEFENDER, FUMBLE, WHO, naming
from aoe_tui.core.grammar.value_types import FLAG, NAMES
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, other
from aoe_tui.core.model.roll import Term
from aoe_tui.core.rules.health import require_up
from aoe_tui.core.text import fold

Degree: TypeAlias = Literal["fumble", "failure", "success", "critical", "overcritical"]
DEGREES: tuple[Degree, ...] = get_args(Degree)


def succeeds(degree: Degree) -> bool:
    return DEGREES.index(degree) >= DEGREES.index("success")


def graded(degree: Degree) -> Result:
    return {"degree": degree, "success": succeeds(degree)}


EDGES = (CRITICAL.offered(unoffered), FUMBLE.offered(unoffered))
"""For a check of one die, whose face shows these by itself."""


def require_agreeing(command: Command, degree: Degree) -> None:
    for edge in EDGES:
        if command.get(edge) and degree != edge.key:
            raise Refusal("contest.other-degree", key=edge.key, degree=label("degree", degree))


def level_of(p: Play, who: Character, name: str) -> Term:
    """A skill that they lack counts 0. The GM is told, in case its name was a slip."""
    owned = [(skill.name, skill) for skill in who.sheet.skills]
    if any(fold(each).startswith(fold(name)) for each, _ in owned):
        skill = find(name, owned, "skill")
        return Term(skill.level, name=skill.name)
    p.hint("contest.untrained", who=who, name=name)
    p.emit("contest.untrained", who=who, name=name)
    return Term(0, "untrained")


def _offer_rivals(view: View, command: Command) -> Offer:
    who = view.who(command[WHO])
    others = view.state.standing(other(who.side)) + [
        each for each in view.state.standing(who.side) if each is not who
    ]
    return Offer((others[0].name,) if others else None, naming(others))


RIVALS = Word("rivals", NAMES, "slots", required=True, offer=_offer_rivals)
EVEN = Word("even", FLAG)


def contestants(p: Play, command: Command) -> list[Character]:
    """The active one first."""
    first, rivals = p.who(command[WHO]), p.several(command[RIVALS])
    if first in rivals:
        raise Refusal("contest.self", who=first)
    for who in (first, *rivals):
        require_up(who)
    p.meet(first, *rivals)
    return [first, *rivals]


def rivals_words(command: Command, *basis: Word[Any]) -> Command:
    """The `def-` words. Unless they give one of `basis`, the rivals roll on what the active one does."""
    theirs = command.part(DEFENDER)
    if any(word in theirs for word in basis):
        return theirs
    return theirs.but(**{word.key: command[word] for word in basis if word in command})


def announce(p: Play, people: list[Character], winner: Character | None) -> Result:
    if winner:
        p.emit("contest.won", who=winner)
    else:
        p.emit("contest.open")
    losers = [who.name for who in people if winner and who is not winner]
    return {"winner": winner.name if winner else None, "losers": losers, "success": winner is people[0]}
