"""Losing and regaining HP, and the falling and rising that follow from it."""

from collections.abc import Iterable

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import ConditionChanged, Damaged, DamagedBy, Healed, HpChanged
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, Condition
from aoe_tui.core.rules import counterattack


def deal_damage(
    ctx: ActionContext, who: Character, amount: int, by: Character | None = None
) -> None:
    """Log and deal damage that no attack brings, so that no protection counts."""
    if by:
        ctx.emit(DamagedBy(who.ref, amount=amount, by=by.ref))
    else:
        ctx.emit(Damaged(who.ref, amount=amount))
    lose_hp(ctx, who, amount, by=by)


def lose_hp(
    ctx: ActionContext,
    who: Character,
    amount: int,
    *,
    by: Character | None = None,
    damage: bool = True,
) -> None:
    """Take HP away, and let them fall at 0 unless a skill saves them. `by` is whoever hurt them.

    With `damage=False` it is a mere loss, as by poison, whose only moment is `down`.
    """
    if amount <= 0:
        return
    dealer = None if by is who else by
    had_hp = who.hp > 0
    _take_hp(ctx, who, amount)
    if damage:
        ctx.game.harmed(ctx, who, amount)
    if who.hp:
        if damage:
            ctx.reach("damaged", [who], dealer, amount)
    elif had_hp and who.id not in ctx.falling:
        ctx.falling.add(who.id)
        ctx.reach("down", [who], dealer, amount)
        ctx.falling.remove(who.id)
    fall_if_at_zero(ctx, who)
    if dealer:
        counterattack.leave_mark(ctx, who, dealer)
        if damage:
            ctx.reach("dealt", [dealer], who, amount)


def lower_hp(ctx: ActionContext, who: Character, amount: int) -> None:
    """Take HP away at the GM's word. That is no damage, and no skill answers it."""
    if amount > 0:
        _take_hp(ctx, who, amount)
        fall_if_at_zero(ctx, who)


def _take_hp(ctx: ActionContext, who: Character, amount: int) -> None:
    who.hp = max(0, who.hp - amount)
    ctx.emit(HpChanged(who.ref, hp=who.hp, most=who.max_hp))


def heal(ctx: ActionContext, who: Character, amount: int) -> None:
    """Restore HP, up to their maximum. Any amount above 0 gets a downed character up."""
    require_alive(who)
    ctx.game.require_healable(ctx, who)
    before = min(who.hp, who.max_hp)
    who.hp = min(before + amount, who.max_hp)
    gained = who.hp - before
    ctx.emit(Healed(who.ref, gained, hp=who.hp, most=who.max_hp))
    if amount:
        set_condition(ctx, who, "up")


def can_be_healed(view: View, who: Character) -> bool:
    """Return whether their game lets them be healed now."""
    try:
        view.game.require_healable(view, who)
    except Refusal:
        return False
    return True


def in_need_of_healing(view: View, people: Iterable[Character]) -> list[Character]:
    """Return those who are hurt and can be healed: the downed, and then the worst off, first."""
    hurt = [who for who in people if not who.gone and (who.hp < who.max_hp or not who.up)]
    healable = [who for who in hurt if can_be_healed(view, who)]
    return sorted(healable, key=lambda who: (who.up, who.hp / max(1, who.max_hp)))


def fall_if_at_zero(ctx: ActionContext, who: Character) -> None:
    """Make someone at 0 HP fall. They are down, or dead if their game says so."""
    if who.hp or who.gone or who.id in ctx.falling:
        return
    if ctx.game.dies_at_zero(who):
        set_condition(ctx, who, "dead")
    else:
        set_condition(ctx, who, "down")
        ctx.game.fell(ctx, who)


def destroy(ctx: ActionContext, who: Character) -> None:
    """Take someone out of play for good. A PC is lost, and anyone else is dead."""
    set_condition(ctx, who, "lost" if who.kind == "pc" else "dead")


def set_condition(ctx: ActionContext, who: Character, condition: Condition) -> None:
    """Change and log someone's condition, and erase the marks that it ends."""
    if who.condition == condition:
        return
    who.condition = condition
    if condition == "dead":
        ctx.emit(ctx.game.death_event(who))
    else:
        ctx.emit(ConditionChanged(who.ref, state=condition))
    ctx.game.condition_changed(ctx, who)
    if not who.up:
        counterattack.erase_marks(ctx, who)
    if who.gone:
        who.mark = None


def require_alive(who: Character) -> None:
    """Refuse someone who is dead or lost."""
    if who.gone:
        raise Refusal("who.gone", who=who, state=label("state", who.condition))


def require_attending(who: Character) -> None:
    """Refuse someone who is away from the table."""
    if who.away:
        raise Refusal("who.away", who=who)


def require_up(who: Character) -> None:
    """Refuse someone who is down, dead or lost."""
    if not who.up:
        require_alive(who)
        raise Refusal("who.down", who=who)
