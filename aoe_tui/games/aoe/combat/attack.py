"""An attack and its evasion: the rolls, who wins a tie, and the damage (3.2, 3.8, 3.9-1)."""

from aoe_tui.api import (
    FLAG,
    GUARD_STAT,
    ActionContext,
    ActionSlot,
    Argument,
    Blow,
    Boost,
    Command,
    Event,
    HitOutcome,
    Refusal,
    RolledStrike,
    Strike,
    Term,
    View,
    actions,
    label,
    nonzero_terms,
    sum_terms,
)
from aoe_tui.games.aoe.character import damage, statuses
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, stat
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.attempt import apply_success, pay_and_roll, plan_check
from aoe_tui.games.aoe.combat.events import (
    EvasionBarred,
    EvasionRolled,
    FocusedEvasionRolled,
)

ABSORB = Argument("absorb", FLAG)

_MIN_DEFENCE_AFTER_ABSORBING = 1


def covers_area(view: View[Sheet], by: Actor, command: Command) -> bool:
    """Return whether a skill or an item in this attack makes it reach every opponent."""
    attempt = plan_check(view, by, "attack", command, actions.slot_of(view, by))
    return any(ability.area for ability in attempt.abilities)


def strike(
    ctx: ActionContext[Sheet], by: Actor, command: Command, slot: ActionSlot
) -> RolledStrike:
    """Pay for an attack and roll it, and return the attacker's half."""
    attempt = plan_check(ctx, by, "attack", command, slot)
    roll = pay_and_roll(ctx, attempt)
    weapon = attempt.weapon
    payoff = attempt.payoff
    return RolledStrike(
        Strike(
            by=by.id,
            roll=roll,
            power=payoff.power,
            pierce=damage.pierce(weapon) or 0,
            skills=[skill.name for skill in attempt.skills],
            weapon=weapon.name if weapon else None,
            effects=payoff.effects,
        )
    )


def answer(ctx: ActionContext[Sheet], strike: Strike, target: Actor, command: Command) -> Blow:
    """Roll a target's evasion, and return how the attack fared against them.

    A target whose status keeps them from evading is hit without a roll (3.10).
    """
    absorbs = command.get(ABSORB)
    if absorbs and not target.has(Status.ABSORB):
        raise Refusal("condition.not-held", who=target, status=label("status", Status.ABSORB))
    attempt = plan_check(ctx, target, "evade", command)

    event: Event
    outcome: HitOutcome
    if barring_status := statuses.bar_to_evading(target):
        event = EvasionBarred(who=target.ref, status=barring_status)
        evasion_total = None
        outcome = "hit"
    else:
        evasion = pay_and_roll(ctx, attempt)
        evasion_total = evasion.total
        focus = statuses.focus_step(target)
        if focus:
            against = focus.apply(strike.roll.total)
            event = FocusedEvasionRolled(who=target.ref, roll=evasion, against=against)
        else:
            event = EvasionRolled(who=target.ref, roll=evasion)
        attacker = ctx.state.characters[strike.by]
        outcome = _outcome(attacker, target, ctx.resolver.compare(evasion, strike.roll, focus))
        if outcome == "missed":
            apply_success(ctx, attempt)

    protection = sum_terms(damage.protection(target))
    reductions = nonzero_terms(
        Term(-protection, "protection"),
        Term(strike.pierce, "pierce"),
        Term(-target.boost(GUARD_STAT), "guard"),
    )
    damage_terms = (Term(strike.power, "power"), *reductions)
    if absorbs and outcome == "hit":
        damage_terms += _absorb(target, sum_terms(damage_terms))
    return Blow(outcome, event, damage_terms, evasion_total)


def _outcome(attacker: Actor, target: Actor, comparison: int) -> HitOutcome:
    """Return the outcome when the evasion is below (-1), level with (0) or above (1) the attack.

    The party wins ties with foes, two PCs draw, and the defender wins any other tie (3.2).
    """
    if comparison < 0:
        return "hit"
    if comparison > 0:
        return "missed"
    if attacker.side == "party" and target.side == "foes":
        return "hit"
    if attacker.kind == "pc" and target.kind == "pc":
        return "draw"
    return "missed"


def _absorb(target: Actor, incoming: int) -> tuple[Term, ...]:
    """Give up defence to cancel damage point for point, and return the term for it (3.10).

    The target gives up as much as helps, but keeps at least 1. It returns when the fight ends.
    """
    spare_defence = stat(target, "defence") - _MIN_DEFENCE_AFTER_ABSORBING
    given_up = min(incoming, spare_defence)
    if given_up <= 0:
        return ()
    target.boosts.append(Boost("defence", -given_up))
    return (Term(-given_up, "absorbed"),)
