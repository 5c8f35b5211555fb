"""Degrees of success and opposed checks, for the games that have them."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, get_args

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import ContestUndecided, ContestWon, SkillLacked
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result, not_on_form
from aoe_tui.core.grammar.common import CRITICAL, DEFENDER, FUMBLE, WHO, name_choices
from aoe_tui.core.grammar.list_types import PEOPLE
from aoe_tui.core.grammar.seat_words import KNOWN_PEOPLE
from aoe_tui.core.grammar.value_types import FLAG
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, other_side
from aoe_tui.core.model.roll import Term
from aoe_tui.core.rules.health import require_up
from aoe_tui.core.text import fold

Degree: TypeAlias = Literal["fumble", "failure", "success", "critical", "overcritical"]
DEGREES: tuple[Degree, ...] = get_args(Degree)
"""From worst to best."""


def succeeds(degree: Degree) -> bool:
    """Return whether this degree is a success or better."""
    return DEGREES.index(degree) >= DEGREES.index("success")


def degree_result(degree: Degree) -> Result:
    """Return what a check's result says about its degree."""
    return {"degree": degree, "success": succeeds(degree)}


CRITICAL_AND_FUMBLE = (CRITICAL.with_prefill(not_on_form), FUMBLE.with_prefill(not_on_form))
"""The two flags, kept off the form. In a check of one die, the face shows them by itself."""


def require_matching_degree(command: Command, degree: Degree) -> None:
    """Refuse a `critical` or `fumble` flag that disagrees with the check's degree."""
    for flag in CRITICAL_AND_FUMBLE:
        if command.get(flag) and degree != flag.key:
            raise Refusal("contest.other-degree", key=flag.key, degree=label("degree", degree))


def skill_term(ctx: ActionContext, who: Character, levels: Mapping[str, int], name: str) -> Term:
    """Return the level of the named skill, as a term of a check.

    A skill that they lack counts 0. The GM is told, in case its name was mistyped.
    """
    if any(fold(skill).startswith(fold(name)) for skill in levels):
        found = find(name, [(skill, skill) for skill in levels], "skill")
        return Term(levels[found], "skill", found)
    ctx.hint("contest.untrained", who=who, name=name)
    ctx.emit(SkillLacked(who.ref, name))
    return Term(0, "untrained")


def _prefill_rivals(view: View, command: Command) -> Prefill:
    """List their opponents and then their allies, and start on the first."""
    who = view.who(command[WHO])
    opponents = view.state.standing(other_side(who.side))
    allies = [ally for ally in view.state.standing(who.side) if ally is not who]
    rivals = opponents + allies
    return Prefill((rivals[0].name,) if rivals else None, name_choices(rivals))


RIVALS = Argument(
    "rivals", PEOPLE, "slots", required=True, prefill=_prefill_rivals, seat=KNOWN_PEOPLE
)
EVEN = Argument("even", FLAG)


def one_rival(view: View, pc: Character, command: Command) -> Command:
    """Refuse a seat an opposed check against several, whose rolls are for the GM to call for."""
    if len(view.find_group(command[RIVALS])) > 1:
        raise Refusal("seat.one-rival")
    return command


def contestants(ctx: ActionContext, command: Command) -> list[Character]:
    """Return the active character and then their rivals. All must be up, and count as met."""
    active = ctx.who(command[WHO])
    rivals = ctx.find_group(command[RIVALS])
    if active in rivals:
        raise Refusal("contest.self", who=active)
    people = [active, *rivals]
    for who in people:
        require_up(who)
    ctx.meet(*people)
    return people


def rivals_command(command: Command, *basis: Argument[Any]) -> Command:
    """Return the rivals' part of a command: its `def-` arguments, without the prefix.

    `basis` are the arguments that say what a check is rolled on. If the rivals are given none of
    them, they roll on the same as the active character.
    """
    theirs = command.part(DEFENDER)
    if any(argument in theirs for argument in basis):
        return theirs
    shared = {argument.key: command[argument] for argument in basis if argument in command}
    return theirs.with_values(**shared)


def announce_winner(
    ctx: ActionContext, people: list[Character], winner: Character | None
) -> Result:
    """Log who won a contest, if anyone did. It is a success if that is the first of `people`."""
    if winner is None:
        ctx.emit(ContestUndecided())
        return {"winner": None, "losers": [], "success": False}
    ctx.emit(ContestWon(who=winner.ref))
    losers = [who.name for who in people if who is not winner]
    return {"winner": winner.name, "losers": losers, "success": winner is people[0]}
