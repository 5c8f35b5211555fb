"""Fleeing from a fight: a speed check against the fastest opponent."""

from aoe_tui.api import (
    ActionContext,
    ActionSlot,
    Command,
    InitiativeRolled,
    Roll,
    View,
    boosted,
    order,
    other_side,
    read_sum,
    spread_of,
)
from aoe_tui.games.aoe.character import statuses
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.checks.making import (
    apply_success,
    pay_and_roll,
    plan_check,
    with_second_chance,
)


def escapes(ctx: ActionContext[Sheet], who: Actor, command: Command, slot: ActionSlot) -> bool:
    """Roll an attempt to flee, and return whether they get away.

    The fastest opponent rolls first. With no opponent standing, any roll succeeds.
    """
    others = fastest_opponent(ctx, who, command)
    pursuer = others[0] if others else None
    attempt = plan_check(ctx, who, "speed", command, slot, others)
    pursuit = order.roll_speed(ctx, pursuer) if pursuer else None

    def judge(roll: Roll) -> bool:
        ctx.emit(InitiativeRolled(who.ref, roll))
        return pursuit is None or _outruns(ctx, who, roll, pursuit)

    first_roll = pay_and_roll(ctx, attempt).roll
    _, escaped = with_second_chance(ctx, attempt, first_roll, judge, pursuer)
    if escaped:
        apply_success(ctx, attempt, pursuer)
    return escaped


def fastest_opponent(view: View[Sheet], who: Actor, command: Command) -> list[Actor]:
    """Return whom an attempt to flee is against, as a list of one or an empty list."""
    opponents = view.state.standing(other_side(who.side))
    if not opponents:
        return []
    return [max(opponents, key=lambda foe: _speed_ranking(boosted(view, foe)))]


def _outruns(ctx: ActionContext[Sheet], who: Actor, roll: Roll, pursuit: Roll) -> bool:
    """Return whether their roll beats the pursuer's. The party wins a tie (3.2)."""
    comparison = ctx.resolver.compare(roll, pursuit)
    if comparison == 0:
        return who.side == "party"
    return comparison > 0


def _speed_ranking(who: Actor) -> tuple[int, float]:
    """Return a sort key: their speed, then the average of their stat block's initiative."""
    initiative = read_sum(who.sheet.initiative or "0")
    return statuses.speed(who), spread_of(initiative).mean
