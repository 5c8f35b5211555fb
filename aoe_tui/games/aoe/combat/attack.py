"""An attack and its evasion: the rolls, and who wins a tie (3.2, 3.8)."""

from collections.abc import Sequence

from aoe_tui.api import (
    AS_TYPED,
    FLAG,
    TARGETS,
    ActionContext,
    ActionSlot,
    Argument,
    Blow,
    Command,
    Defence,
    Event,
    HitOutcome,
    Refusal,
    RolledStrike,
    Strike,
    View,
    actions,
    label,
    opponents,
    second_chances,
)
from aoe_tui.games.aoe.character import damage, statuses
from aoe_tui.games.aoe.character.no_effect import warn_of_idle_statuses
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.making import pay_and_roll, plan_check, roll_unpaid
from aoe_tui.games.aoe.combat.events import EvasionBarred, EvasionRolled, FocusedEvasionRolled

ABSORB = Argument("absorb", FLAG, seat=AS_TYPED)

_OUTCOMES: dict[int, HitOutcome] = {-1: "hit", 0: "draw", 1: "missed"}
"""By whether the evasion is below, level with or above the attack."""


def covers_area(view: View[Sheet], by: Actor, command: Command) -> bool:
    """Return whether a skill or an item in this attack makes it reach every opponent."""
    slot = actions.slot_of(view, by)
    attempt = plan_check(view, by, "attack", command, slot, likely_targets(view, by, command))
    return any(ability.area for ability in attempt.abilities)


def likely_targets(view: View[Sheet], by: Actor, command: Command) -> list[Actor]:
    """Return whom an attack may be against, for conditions, before its skills have decided that."""
    if "varying" not in view.skills:
        return []
    names = command.get(TARGETS)
    return view.find_group(names) if names else opponents(view, by)


def strike(
    ctx: ActionContext[Sheet],
    by: Actor,
    targets: Sequence[Actor],
    command: Command,
    slot: ActionSlot,
    earlier: Strike | None = None,
) -> RolledStrike:
    """Pay for an attack and roll it, or roll an earlier strike anew."""
    if earlier:
        same_means = command.with_values(skill=tuple(earlier.skills), weapon=earlier.weapon)
        with second_chances.repeating():
            attempt = plan_check(ctx, by, "attack", same_means, None, targets)
        roll, payoff = roll_unpaid(ctx, attempt)
    else:
        attempt = plan_check(ctx, by, "attack", command, slot, targets)
        roll, payoff = pay_and_roll(ctx, attempt)
    if ctx.hints is not None:
        warn_of_idle_statuses(ctx, payoff.effects, targets)
    weapon = attempt.weapon
    return RolledStrike(
        Strike(
            by=by.id,
            roll=roll,
            power=payoff.power,
            pierce=damage.pierce(weapon) or 0,
            skills=[skill.name for skill in attempt.skills],
            weapon=weapon.name if weapon else None,
            effects=payoff.effects,
        ),
        hits=payoff.hits,
    )


def defend(
    ctx: ActionContext[Sheet],
    strike: Strike,
    target: Actor,
    command: Command,
    earlier: Defence | None = None,
) -> Defence:
    """Roll a target's evasion. One whose status keeps them from evading rolls nothing (3.10)."""
    others = [ctx.state.characters[strike.by]]
    absorbs = command.get(ABSORB, False)
    if earlier:
        with second_chances.repeating():
            attempt = plan_check(ctx, target, "evade", command, None, others)
        roll, payoff = roll_unpaid(ctx, attempt)
    else:
        if absorbs and not target.has(Status.ABSORB):
            raise Refusal("condition.not-held", who=target, status=label("status", Status.ABSORB))
        attempt = plan_check(ctx, target, "evade", command, None, others)
        if statuses.bar_to_evading(target):
            return Defence(target.id, absorbs=absorbs)
        roll, payoff = pay_and_roll(ctx, attempt)
    return Defence(target.id, roll, effects=payoff.effects, absorbs=absorbs)


def blow(ctx: ActionContext[Sheet], strike: Strike, defence: Defence) -> Blow:
    """Return how a strike fares against an evasion. Without one it hits."""
    target = ctx.state.characters[defence.who]
    evasion = defence.roll
    if evasion is None:
        return Blow("hit", EvasionBarred(target.ref, statuses.bar_to_evading(target) or ""))
    event: Event
    if focus := statuses.focus_step(target):
        against = focus.apply(strike.roll.total)
        event = FocusedEvasionRolled(who=target.ref, roll=evasion, against=against)
    else:
        event = EvasionRolled(who=target.ref, roll=evasion)
    attacker = ctx.state.characters[strike.by]
    outcome = _OUTCOMES[ctx.resolver.compare(evasion, strike.roll, focus, _tie(attacker, target))]
    return Blow(outcome, event, evaded=outcome == "missed", failed=outcome == "hit")


def _tie(attacker: Actor, target: Actor) -> int:
    """Return whether an evasion that ties counts as below the attack (-1), above it (1) or level.

    The party wins ties with foes, two PCs draw, and the defender wins any other tie (3.2).
    """
    if attacker.side == "party" and target.side == "foes":
        return -1
    if attacker.kind == "pc" and target.kind == "pc":
        return 0
    return 1
