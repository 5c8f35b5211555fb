"""What the games with degrees of success and opposed checks have in common."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, get_args

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import ContestUndecided, ContestWon, SkillLacked
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result, not_on_form
from aoe_tui.core.grammar.common import CRITICAL, DEFENDER, FUMBLE, WHO, name_choices
from aoe_tui.core.grammar.value_types import FLAG, NAMES
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, other_side
from aoe_tui.core.model.roll import Term
from aoe_tui.core.rules.health import require_up
from aoe_tui.core.text import fold

Degree: TypeAlias = Literal["fumble", "failure", "success", "critical", "overcritical"]
DEGREES: tuple[Degree, ...] = get_args(Degree)


def succeeds(degree: Degree) -> bool:
    return DEGREES.index(degree) >= DEGREES.index("success")


def degree_result(degree: Degree) -> Result:
    return {"degree": degree, "success": succeeds(degree)}


CRITICAL_AND_FUMBLE = (CRITICAL.with_prefill(not_on_form), FUMBLE.with_prefill(not_on_form))
"""For a check of one die, whose face shows these by itself."""


def require_matching_degree(command: Command, degree: Degree) -> None:
    for edge in CRITICAL_AND_FUMBLE:
        if command.get(edge) and degree != edge.key:
            raise Refusal("contest.other-degree", key=edge.key, degree=label("degree", degree))


def skill_term(ctx: ActionContext, who: Character, levels: Mapping[str, int], name: str) -> Term:
    """A skill that they lack counts 0. The GM is told, in case its name was a slip."""
    owned = [(skill, skill) for skill in levels]
    if any(fold(each).startswith(fold(name)) for each, _ in owned):
        skill = find(name, owned, "skill")
        return Term(levels[skill], name=skill)
    ctx.hint("contest.untrained", who=who, name=name)
    ctx.emit(SkillLacked(who.ref, name))
    return Term(0, "untrained")


def _prefill_rivals(view: View, command: Command) -> Prefill:
    who = view.who(command[WHO])
    others = view.state.standing(other_side(who.side)) + [
        each for each in view.state.standing(who.side) if each is not who
    ]
    return Prefill((others[0].name,) if others else None, name_choices(others))


RIVALS = Argument("rivals", NAMES, "slots", required=True, prefill=_prefill_rivals)
EVEN = Argument("even", FLAG)


def contestants(ctx: ActionContext, command: Command) -> list[Character]:
    """The active one first."""
    first, rivals = ctx.who(command[WHO]), ctx.several(command[RIVALS])
    if first in rivals:
        raise Refusal("contest.self", who=first)
    for who in (first, *rivals):
        require_up(who)
    ctx.meet(first, *rivals)
    return [first, *rivals]


def rivals_command(command: Command, *basis: Argument[Any]) -> Command:
    """The `def-` words. Unless they give one of `basis`, the rivals roll on what the active one does."""
    theirs = command.part(DEFENDER)
    if any(argument in theirs for argument in basis):
        return theirs
    return theirs.but(
        **{argument.key: command[argument] for argument in basis if argument in command}
    )


def announce_winner(
    ctx: ActionContext, people: list[Character], winner: Character | None
) -> Result:
    if winner:
        ctx.emit(ContestWon(who=winner.ref))
    else:
        ctx.emit(ContestUndecided())
    losers = [who.name for who in people if winner and who is not winner]
    return {
        "winner": winner.name if winner else None,
        "losers": losers,
        "success": winner is people[0],
    }
