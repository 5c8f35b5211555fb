"""The statuses, and what each one does (3.10).

The first functions answer questions about a character. Those from `turn_starts` on are the
`Game` hooks of the same names.
"""

from collections.abc import Sequence
from enum import StrEnum

from aoe_tui.api import (
    ActionContext,
    Boost,
    BoostGained,
    Check,
    HpChanged,
    Pool,
    StatusesCleared,
    StatusRule,
    Step,
    course,
    destroy,
    halved,
    lose_hp,
    order,
    set_condition,
    statuses,
)
from aoe_tui.games.aoe.character.events import (
    CollapseBit,
    FellFromFlight,
    PoisonBit,
    SlowCheckCalled,
    SlowCheckLost,
)
from aoe_tui.games.aoe.character.kit import Purpose
from aoe_tui.games.aoe.character.no_effect import note_idle_status
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, stat


class Status(StrEnum):
    """A status of the rulebook. Its value is the name that is typed and stored."""

    POISON = "poison"
    BLIND = "blind"
    PARALYSIS = "paralysis"
    HASTE = "haste"
    SLOW = "slow"
    FLIGHT = "flight"
    ABSORB = "absorb"
    FOCUS = "focus"
    FEAR = "fear"
    MADNESS = "madness"
    BERSERK = "berserk"
    MAIMED = "maimed"
    COLLAPSE = "collapse"
    BOUND = "bound"
    DOWN = "down"


STATUS_RULES = {
    Status.POISON.value: StatusRule("毒"),
    Status.BLIND.value: StatusRule("盲目"),
    Status.PARALYSIS.value: StatusRule("麻痺"),
    Status.HASTE.value: StatusRule("加速", helpful=True),
    Status.SLOW.value: StatusRule("停滞"),
    Status.FLIGHT.value: StatusRule("飛行", helpful=True),
    Status.ABSORB.value: StatusRule("吸収", helpful=True),
    Status.FOCUS.value: StatusRule("集中", helpful=True),
    Status.FEAR.value: StatusRule("恐怖"),
    Status.MADNESS.value: StatusRule("狂気"),
    Status.BERSERK.value: StatusRule("暴走"),
    Status.MAIMED.value: StatusRule("欠損", wound=True),
    Status.COLLAPSE.value: StatusRule("崩壊"),
    Status.BOUND.value: StatusRule("行動不可"),
    Status.DOWN.value: StatusRule("行動不能"),
}

POISON_LOSS = 2
COLLAPSE_LOSS = 2
PARALYSIS_RD = 10
FLIGHT_BONUS = 20
BERSERK_ATTACK_PER_DAMAGE = 2
LIMBS = 4
"""How many limbs someone can be missing and survive."""

_FALL_DAMAGE = Check((Pool(1, 10),))
_BARS_TO_EVADING = (
    Status.FEAR.value,
    Status.MADNESS.value,
    Status.BERSERK.value,
    Status.BOUND.value,
)


def limbs(who: Actor) -> int:
    """Return how many limbs they have lost."""
    return who.statuses.get(Status.MAIMED) or 0


def missing_limbs(who: Actor) -> int:
    """Return how many of their lost limbs no equipment makes up for."""
    replaced = sum(item.offsets for item in who.sheet.equipped_items)
    return max(0, limbs(who) - replaced)


def full_speed(who: Actor) -> int:
    """Return their speed before slow halves it. It is at least 1."""
    return max(1, stat(who, "speed"))


def speed(who: Actor) -> int:
    """Return their speed, which is halved while they are slow."""
    value = full_speed(who)
    if who.has(Status.SLOW):
        value = halved(value)
    return value


def last_steps(who: Actor, purpose: Purpose) -> tuple[Step, ...]:
    """Return what their statuses do to a check's total.

    Statuses come after every skill (3.9-2): blind first, then maimed, then flight.
    """
    steps = []
    if purpose == "speed" and who.has(Status.SLOW):
        steps.append(_slow_step(who))
    if purpose in ("attack", "evade") and who.has(Status.BLIND):
        steps.append(Step(Status.BLIND.value, halve=True))
    if purpose == "evade" and missing_limbs(who):
        steps.append(Step(Status.MAIMED.value, halve=True))
    if purpose == "evade" and who.has(Status.FLIGHT):
        steps.append(Step(Status.FLIGHT.value, add=FLIGHT_BONUS))
    return tuple(steps)


def _slow_step(who: Actor) -> Step:
    """Halve the speed in a speed check. A stat block's own initiative is halved as a whole."""
    if who.sheet.initiative:
        return Step(Status.SLOW.value, halve=True)
    lost = full_speed(who) - speed(who)
    return Step(Status.SLOW.value, add=-lost)


def usable_rd(who: Actor, rd: int, *, main_action: bool) -> int:
    """Return how many of these RD they can roll. Paralysis holds some back in a main action."""
    if main_action and who.has(Status.PARALYSIS):
        rd -= PARALYSIS_RD
    return max(0, rd)


def bar_to_evading(who: Actor) -> str | None:
    """Return the status that keeps them from evading, or None if they can evade."""
    for status in _BARS_TO_EVADING:
        if who.has(status):
            return status
    return None


def focus_step(evader: Actor) -> Step | None:
    """Return the step that halves the attacker's final total, if this evader has focus."""
    if evader.has(Status.FOCUS):
        return Step(Status.FOCUS.value, halve=True)
    return None


def is_slow(who: Actor, *, next_turn: bool = False) -> bool:
    """Return whether they are slow. With `next_turn`, whether they still are once that starts."""
    if not who.has(Status.SLOW):
        return False
    if next_turn:
        return who.statuses[Status.SLOW] != 0
    return True


def turn_starts(ctx: ActionContext[Sheet], holders: Sequence[Actor]) -> None:
    """Roll a speed check for a side that is all slow. If it loses, every opponent may cut in."""
    acting = [who for who in holders if who.up]
    if not acting or not is_slow(acting[0]):
        return
    side = acting[0].side
    if not all(is_slow(who) for who in ctx.state.standing(side)):
        return
    ctx.emit(SlowCheckCalled(side))
    speeds = {who.id: order.roll_speed(ctx, who, set_off=True).total for who in order.rollers(ctx)}
    if order.faster_side(ctx, speeds) != side:
        course.require_fight(ctx).exposed = True
        ctx.emit(SlowCheckLost(side))


def action_starts(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Take poison's HP. That is not damage, so it sets off neither fear nor berserk."""
    if who.has(Status.POISON):
        ctx.emit(PoisonBit(who.ref, amount=min(who.hp, POISON_LOSS)))
        lose_hp(ctx, who, POISON_LOSS, damage=False)


def action_ends(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Let collapse lower their maximum HP, and destroy them if none is left."""
    if not who.has(Status.COLLAPSE) or who.gone:
        return
    who.max_hp = max(0, who.max_hp - COLLAPSE_LOSS)
    ctx.emit(CollapseBit(who.ref, most=who.max_hp))
    if who.hp > who.max_hp:
        who.hp = who.max_hp
        ctx.emit(HpChanged(who.ref, hp=who.hp, most=who.max_hp))
    if who.max_hp == 0:
        destroy(ctx, who)


def harmed(ctx: ActionContext[Sheet], who: Actor, damage: int) -> None:
    """Answer damage: berserk raises their attack, and fear puts them down and then ends."""
    if who.has(Status.BERSERK):
        gain = BERSERK_ATTACK_PER_DAMAGE * damage
        who.boosts.append(Boost("attack", gain))
        ctx.emit(BoostGained(who.ref, stat="attack", amount=gain))
    if who.has(Status.FEAR):
        if who.hp:  # At 0 HP they are about to fall anyway.
            set_condition(ctx, who, "down")
        statuses.end(ctx, who, Status.FEAR.value)


def fell(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Clear a fallen PC's statuses, except maimed. Anyone else keeps theirs."""
    if who.kind != "pc":
        return
    cleared = statuses.clear_statuses(ctx, who)
    if not cleared:
        return
    ctx.emit(StatusesCleared(who.ref, statuses=cleared))


def status_given(ctx: ActionContext[Sheet], who: Actor, status: str) -> None:
    """Destroy someone who is missing a fifth limb, and turn the status down into the condition."""
    if status == Status.MAIMED and missing_limbs(who) > LIMBS:
        destroy(ctx, who)
    elif status == Status.DOWN:
        del who.statuses[status]
        set_condition(ctx, who, "down")
    elif ctx.is_logged:
        note_idle_status(ctx, who, status)


def status_ended(ctx: ActionContext[Sheet], who: Actor, status: str) -> None:
    """Give back their limbs as maimed ends, and roll the damage of the fall as flight ends."""
    if status == Status.MAIMED:
        who.sheet.lost_limbs = ()
    elif status == Status.FLIGHT and who.hp and not who.gone:
        fall = ctx.roll(_FALL_DAMAGE, who, set_off=True)
        ctx.emit(FellFromFlight(who.ref, roll=fall))
        damage = ctx.resolver.total_of(fall)
        lose_hp(ctx, who, damage)
