"""Attack, evasion, fleeing and what the start and the end of a fight bring (3.2, 3.8, 3.13, 3.14-7)."""

from collections.abc import Sequence

from aoe_tui.api import (
    FLAG,
    GUARD,
    ActionContext,
    ActionSlot,
    Argument,
    Blow,
    Boost,
    Command,
    Event,
    HitOutcome,
    InitiativeRolled,
    Refusal,
    RolledStrike,
    Side,
    Strike,
    Term,
    View,
    actions,
    course,
    label,
    nonzero_terms,
    order,
    other_side,
    read_sum,
    set_condition,
    sum_terms,
)
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.character import damage, statuses
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, stat
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.attempt import make, plan, succeed
from aoe_tui.games.aoe.combat.events import (
    EvasionBarred,
    EvasionRolled,
    FocusedEvasionRolled,
    GodFell,
    ReleaseForced,
)

ABSORB = Argument("absorb", FLAG)


def covers_area(view: View[Sheet], by: Actor, command: Command) -> bool:
    return any(
        each.area for each in plan(view, by, "attack", command, actions.slot_of(view, by)).abilities
    )


def strike(
    ctx: ActionContext[Sheet], by: Actor, command: Command, slot: ActionSlot
) -> RolledStrike:
    attempt = plan(ctx, by, "attack", command, slot)
    roll, weapon = make(ctx, attempt), attempt.weapon
    payoff = attempt.payoff
    strike = Strike(
        by.id,
        roll,
        payoff.power,
        damage.pierce(weapon) or 0,
        [skill.name for skill in attempt.skills],
        weapon.name if weapon else None,
        payoff.effects,
    )
    return RolledStrike(strike)


def answer(ctx: ActionContext[Sheet], strike: Strike, target: Actor, command: Command) -> Blow:
    if command.get(ABSORB) and not target.has(Status.ABSORB):
        raise Refusal("condition.not-held", who=target, status=label("status", Status.ABSORB))
    outcome: HitOutcome = "hit"
    defence = None
    told: Event
    attempt = plan(ctx, target, "evade", command)
    if bar := statuses.bar_to_evading(target):
        told = EvasionBarred(who=target.ref, status=bar)
    else:
        roll, focus = make(ctx, attempt), statuses.focus(target)
        defence, told = roll.total, EvasionRolled(who=target.ref, roll=roll)
        if focus:
            told = FocusedEvasionRolled(
                who=target.ref, roll=roll, against=focus.apply(strike.roll.total)
            )
        outcome = _outcome(
            ctx.state.characters[strike.by], target, ctx.resolver.compare(roll, strike.roll, focus)
        )
        if outcome == "missed":
            succeed(ctx, attempt)
    sums = (
        Term(strike.power, "power"),
        *nonzero_terms(Term(strike.pierce - sum_terms(damage.protection(target)), "protection")),
        *nonzero_terms(Term(-target.boost(GUARD), "guard")),
    )
    if outcome == "hit" and command.get(ABSORB):
        sums += _absorb(target, sum_terms(sums))
    return Blow(outcome, told, sums, defence)


def _outcome(by: Actor, target: Actor, evasion: int) -> HitOutcome:
    """The party wins ties with foes, two PCs draw, and otherwise the defender wins (3.2)."""
    if evasion < 0 or (evasion == 0 and (by.side, target.side) == ("party", "foes")):
        return "hit"
    return "draw" if evasion == 0 and by.kind == target.kind == "pc" else "missed"


def _absorb(target: Actor, dealt: int) -> tuple[Term, ...]:
    """As much own defence as helps, keeping at least 1."""
    given_up = max(0, min(dealt, stat(target, "defence") - 1))
    if given_up:
        target.boosts.append(Boost("defence", -given_up))
    return nonzero_terms(Term(-given_up, "absorbed"))


def escapes(ctx: ActionContext[Sheet], who: Actor, command: Command, slot: ActionSlot) -> bool:
    """A speed check against the fastest opponent, who rolls first."""
    attempt = plan(ctx, who, "speed", command, slot)
    pursuers = ctx.state.standing(other_side(who.side))
    against = order.roll_speed(ctx, max(pursuers, key=_pace)) if pursuers else None
    roll = make(ctx, attempt)
    ctx.emit(InitiativeRolled(who.ref, roll))
    if escaped := against is None or ctx.resolver.compare(roll, against) >= (who.side != "party"):
        succeed(ctx, attempt)
    return escaped


def _pace(who: Actor) -> tuple[int, float]:
    """Between stat blocks of equal speed, the better average initiative is the faster."""
    check = read_sum(who.sheet.initiative or "0")
    mean = sum_terms(check.terms) + sum(
        pool.sign * pool.count * (pool.sides + 1) / 2 for pool in check.pools
    )
    return statuses.speed(who), mean


def entered(ctx: ActionContext[Sheet], newcomers: Sequence[Actor]) -> None:
    """A boss's release dice go into each PC's release total at once."""
    for boss in newcomers:
        if boss.side == "foes" and boss.sheet.release_dice:
            for who in ctx.state.present("party"):
                if who.kind == "pc" and not who.gone:
                    roll = ctx.roll(read_sum(boss.sheet.release_dice), who, set_off=True)
                    who.sheet.release = max(0, who.sheet.release + roll.total)
                    ctx.emit(ReleaseForced(who.ref, roll, release=who.sheet.release))


def fight_ends(ctx: ActionContext[Sheet], winner: Side | None) -> None:
    """A wiped party survives, unless it faced true evil. A god's fall brings the final choice."""
    foes = [
        who
        for who in ctx.state.roster
        if who.id in course.require_fight(ctx).members and who.side == "foes"
    ]
    if any(foe.sheet.god and not foe.up for foe in foes) and board(ctx).world_limit is not None:
        board(ctx).god_fell = True
        ctx.emit(GodFell())
    if not ctx.state.standing("party") and any(foe.sheet.true_evil for foe in foes):
        for who in ctx.state.present("party"):
            if who.kind == "pc" and not who.gone:
                set_condition(ctx, who, "lost")
