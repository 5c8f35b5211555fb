"""The statuses (3.10): one plain function for each place where one matters."""

from collections.abc import Sequence
from enum import StrEnum

from aoe_tui.api import (
    ActionContext,
    Boost,
    BoostGained,
    Check,
    Pool,
    SecretStatusesCleared,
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
from aoe_tui.games.aoe.character.sheet import Actor, Purpose, Sheet, stat


class Status(StrEnum):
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


_JAPANESE = [
    "毒",
    "盲目",
    "麻痺",
    "加速",
    "停滞",
    "飛行",
    "吸収",
    "集中",
    "恐怖",
    "狂気",
    "暴走",
    "欠損",
    "崩壊",
    "行動不可",
    "行動不能",
]
RULES = {
    status.value: StatusRule(japanese, wound=status is Status.MAIMED)
    for status, japanese in zip(Status, _JAPANESE, strict=True)
}

POISON_LOSS = 2
COLLAPSE_LOSS = 2
PARALYSIS_RD = 10
FLIGHT_BONUS = 20
LIMBS = 4
_BARS_TO_EVADING = tuple(
    each.value for each in (Status.FEAR, Status.MADNESS, Status.BERSERK, Status.BOUND)
)


def limbs(who: Actor) -> int:
    return who.statuses.get(Status.MAIMED) or 0


def missing_limbs(who: Actor) -> int:
    """Those that no equipment makes up for."""
    return max(0, limbs(who) - sum(item.offsets for item in who.sheet.worn))


def full_speed(who: Actor) -> int:
    return max(1, stat(who, "speed"))


def speed(who: Actor) -> int:
    return halved(full_speed(who)) if who.has(Status.SLOW) else full_speed(who)


def last_steps(who: Actor, purpose: Purpose) -> tuple[Step, ...]:
    """Statuses come last, after every skill (3.9-2): blind, then maimed, then flight."""
    steps = []
    if purpose == "speed" and who.has(Status.SLOW):
        lost = Step(Status.SLOW.value, add=speed(who) - full_speed(who))
        steps.append(Step(Status.SLOW.value, halve=True) if who.sheet.initiative else lost)
    if purpose in ("attack", "evade") and who.has(Status.BLIND):
        steps.append(Step(Status.BLIND.value, halve=True))
    if purpose == "evade" and missing_limbs(who):
        steps.append(Step(Status.MAIMED.value, halve=True))
    if purpose == "evade" and who.has(Status.FLIGHT):
        steps.append(Step(Status.FLIGHT.value, add=FLIGHT_BONUS))
    return tuple(steps)


def usable_rd(who: Actor, rd: int, *, main_action: bool) -> int:
    return max(0, rd - PARALYSIS_RD * (main_action and who.has(Status.PARALYSIS)))


def bar_to_evading(who: Actor) -> str | None:
    return next(filter(who.has, _BARS_TO_EVADING), None)


def focus(evader: Actor) -> Step | None:
    """What they make of the attacker's final value."""
    return Step(Status.FOCUS.value, halve=True) if evader.has(Status.FOCUS) else None


def is_slow(who: Actor, *, next_turn: bool = False) -> bool:
    return who.has(Status.SLOW) and not (next_turn and who.statuses[Status.SLOW] == 0)


def turn_starts(ctx: ActionContext[Sheet], holders: Sequence[Actor]) -> None:
    """A side that is all slow has to win a speed check, or lies open to every opponent."""
    acting = [who for who in holders if who.up]
    if not (
        acting and is_slow(acting[0]) and all(map(is_slow, ctx.state.standing(acting[0].side)))
    ):
        return
    side = acting[0].side
    ctx.emit(SlowCheckCalled(side))
    speeds = {who.id: order.roll_speed(ctx, who, set_off=True).total for who in order.rollers(ctx)}
    if order.faster_side(ctx, speeds) != side:
        course.require_fight(ctx).exposed = True
        ctx.emit(SlowCheckLost(side))


def action_starts(ctx: ActionContext[Sheet], who: Actor) -> None:
    if who.has(Status.POISON):
        ctx.emit(PoisonBit(who.ref, amount=POISON_LOSS))
        lose_hp(ctx, who, POISON_LOSS, damage=False)


def action_ends(ctx: ActionContext[Sheet], who: Actor) -> None:
    if who.has(Status.COLLAPSE) and not who.gone:
        who.max_hp = max(0, who.max_hp - COLLAPSE_LOSS)
        who.hp = min(who.hp, who.max_hp)
        ctx.emit(CollapseBit(who.ref, most=who.max_hp))
        if not who.max_hp:
            destroy(ctx, who)


def harmed(ctx: ActionContext[Sheet], who: Actor, damage: int) -> None:
    if who.has(Status.BERSERK):
        who.boosts.append(Boost("attack", 2 * damage))
        ctx.emit(BoostGained(who.ref, stat="attack", amount=2 * damage))
    if who.has(Status.FEAR):
        if who.hp:
            set_condition(ctx, who, "down")
        statuses.end(ctx, who, Status.FEAR.value)


def fell(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Only a PC is rid of their statuses by falling."""
    if who.kind == "pc" and (dropped := statuses.clear_statuses(ctx, who)):
        if any(status in who.gifts for status in dropped):
            ctx.emit(SecretStatusesCleared(who.ref, statuses=dropped))
        else:
            ctx.emit(StatusesCleared(who.ref, statuses=dropped))


def status_given(ctx: ActionContext[Sheet], who: Actor, status: str) -> None:
    if status == Status.MAIMED and missing_limbs(who) > LIMBS:
        destroy(ctx, who)
    elif status == Status.DOWN:
        del who.statuses[status]
        set_condition(ctx, who, "down")


def status_ended(ctx: ActionContext[Sheet], who: Actor, status: str) -> None:
    if status == Status.MAIMED:
        who.sheet.lost_limbs = ()
    elif status == Status.FLIGHT and who.hp and not who.gone:
        fall = ctx.roll(Check((Pool(1, 10),)), who, set_off=True)
        ctx.emit(FellFromFlight(who.ref, roll=fall))
        lose_hp(ctx, who, ctx.resolver.judge(fall, lambda outcome: outcome.total))
