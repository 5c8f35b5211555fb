"""The common steps of `clash`: an opposed check, its damage and the turn, as one action.

It is for a game whose book has no combat rules. The game rolls the check, and the damage is the
GM's number.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.clashes import ClashStarted
from aoe_tui.core.grammar.arguments import Argument, Command, Prefill, Result
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.expression_types import POINTS
from aoe_tui.core.grammar.verb import OddsMeasure, SeatRule
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import Amount, NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.amounts import require_readable, work_out
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.fight.seat_limits import aimed_attack, require_opponent
from aoe_tui.core.rules.fight.targets import targets_of, validate_targets
from aoe_tui.core.rules.skills.plain_skills import can_choose
from aoe_tui.core.text import fold

A = TypeVar("A", bound=NamedEffects)

DAMAGE = Argument("damage", POINTS, topic="clash-damage", new_row=True)

FIRST_DAMAGE = "1D6"
"""What a form suggests for someone's first clash, and what that deals from a player's seat."""

_DODGE_NAMES = ("dodge", "回避")


class Sides(NamedTuple):
    """Who attacks in a clash, and whom."""

    actor: Character
    target: Character


def sides_of(view: View, command: Command) -> Sides:
    """Return the two whom a command is about. Refuse unless it has just one target."""
    actor = view.who(command[WHO])
    targets = targets_of(view, actor, command)
    if not targets:
        raise Refusal("attack.nobody", who=actor)
    if len(targets) > 1:
        raise Refusal("clash.one-target")
    return Sides(actor, targets[0])


def begin(ctx: ActionContext, command: Command) -> Sides:
    """Use up the actor's turn, and log whom they attack."""
    actor, target = sides_of(ctx, command)
    actions.begin(ctx, actor)
    validate_targets(ctx, actor, [target], command)
    ctx.meet(actor, target)
    actor.last_target = target.id
    ctx.emit(ClashStarted(actor.ref, target.ref))
    return Sides(actor, target)


def damage_argument(last: Callable[[View, Character], Amount | None]) -> Argument[Amount]:
    """Return the damage's argument, which a form starts on the actor's `last` damage."""

    def prefill(view: View, command: Command) -> Prefill:
        amount = last(view, view.who(command[WHO]))
        return Prefill(FIRST_DAMAGE if amount is None else amount, implied=False)

    return DAMAGE.with_prefill(prefill)


def seat_rule(last: Callable[[View, Character], Amount | None]) -> SeatRule:
    """Return the rule of a seat's clash, whose damage is the GM's `last` for that PC."""

    def with_damage(view: View, command: Command) -> Command:
        amount = last(view, view.who(command[WHO]))
        return command.with_values(damage=FIRST_DAMAGE if amount is None else amount)

    return SeatRule(require_opponent, aimed_attack, trial=without_harm, complete=with_damage)


def without_harm(command: Command) -> Command:
    """Return a clash that deals nothing, to try out for a player who is not told its damage."""
    return command.with_values(damage=0)


def damage_of(
    ctx: ActionContext, actor: Character, command: Command, last: Amount | None
) -> Amount:
    """Return the damage of a win: the line's, or else the actor's last. Refuse with neither."""
    amount = command.get(DAMAGE, last)
    if amount is None:
        raise Refusal("clash.no-damage", who=actor)
    require_readable(ctx, actor, amount)
    if last is None:
        ctx.hint("clash.first-damage", who=actor)
    return amount


def roll_damage(ctx: ActionContext, sides: Sides, amount: Amount) -> int:
    """Return what the GM's amount comes to. Its references are the actor's, the target's other."""
    return max(0, work_out(ctx, amount, scope_of(sides.actor, sides.target)))


def free_skills(
    view: View, who: Character, skills: Iterable[A], other: Character | None
) -> list[A]:
    """Return those of their skills that they can roll on against this other, at no cost."""
    others = [other] if other else []
    return [
        skill for skill in skills if skill.costs_nothing and can_choose(view, who, skill, others)
    ]


def dodges(skills: Sequence[A]) -> list[A]:
    """Return the skills named Dodge or 回避. A first defence uses one, and a first attack none."""
    return [skill for skill in skills if fold(skill.name) in _DODGE_NAMES]


def damage_result(target: Character, damage: int) -> Result:
    """Return what a clash's result has beyond that of its opposed check."""
    return {"target": target.name, "damage": damage, "hp": target.hp}


def _measure(ctx: ActionContext, result: Result) -> dict[str, object]:
    dropped = not ctx.who(str(result["target"])).up
    return {"chance": result["success"], "damage": result["damage"], "drop": dropped}


ODDS = OddsMeasure(_measure)
"""The chance to win, the mean damage, and the chance that the target falls."""
