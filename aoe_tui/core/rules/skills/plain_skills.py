"""Choosing skills and counting passives, for a game whose book has no rules of its own for that."""

from collections.abc import Sequence

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Term, nonzero_terms
from aoe_tui.core.rules.amounts import applies, holds, is_of_other
from aoe_tui.core.rules.boosts import boosted, scope_of, standing_scope
from aoe_tui.core.text import fold


def meets_condition(
    view: View, who: Character, skill: NamedEffects, others: Sequence[Character]
) -> bool:
    """Return whether a skill's `if` holds. One about the other has to for at least one of them."""
    if not skill.if_:
        return True
    scope = standing_scope if skill.passive else scope_of
    if not is_of_other(skill.if_):
        return holds(view, skill.if_, scope(who))
    return any(holds(view, skill.if_, scope(who, other)) for other in others)


def can_choose(
    view: View, who: Character, skill: NamedEffects, others: Sequence[Character]
) -> bool:
    """Return whether they can name a skill against any of these others, without `force`."""
    if skill.when or skill.uses_left == 0:
        return False
    return meets_condition(view, who, skill, others)


def require_untimed(skill: NamedEffects) -> None:
    """Refuse to let someone choose a skill or an item that has a moment of its own."""
    if skill.when:
        raise Refusal("use.timed", name=skill.name, when=skill.when)


def require_condition(
    ctx: ActionContext, who: Character, skill: NamedEffects, others: Sequence[Character]
) -> None:
    """Refuse a timed skill, and unless forced, one whose condition does not hold."""
    require_untimed(skill)
    if not meets_condition(ctx, who, skill, others):
        ctx.refuse_unless_forced("use.condition", name=skill.name, condition=skill.if_)


def require_active(skill: NamedEffects) -> None:
    """Refuse to let a timed or a passive skill be chosen as an action."""
    require_untimed(skill)
    if skill.passive:
        raise Refusal("use.passive", name=skill.name)


def passives(view: View, who: Character, other: Character | None) -> list[NamedEffects]:
    """Return their passive skills, items and defined statuses that hold against this other."""
    scope = standing_scope(who, other)
    return [ability for ability in always_on(view, who) if applies(view, ability, scope)]


def always_on(view: View, who: Character) -> list[NamedEffects]:
    """Return their passives with no moment, whether or not their conditions hold."""
    return [ability for ability in view.abilities_of(who) if ability.passive and ability.always_on]


def boost_to(who: Character, stat: str) -> int:
    """Return the sum of their boosts to a stat, however each of them spells it."""
    return sum(boost.amount for boost in who.boosts if fold(boost.stat) == fold(stat))


def boost_terms(
    view: View, who: Character, stat: str, other: Character | None = None
) -> tuple[Term, ...]:
    """Return all their boosts to a stat as one term of a roll, or no term if that is 0."""
    return nonzero_terms(Term(boost_to(boosted(view, who, other), stat), "boost"))
