"""Applying what a skill or an item does, to those who receive it."""

from collections.abc import Sequence

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.model.abilities import Effects, Rider, is_penalty
from aoe_tui.core.model.character import Character, other_side
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.amounts import AmountRoller, Scope, applies
from aoe_tui.core.rules.boosts import give_boost, scope_of
from aoe_tui.core.rules.health import deal_damage, heal
from aoe_tui.core.rules.skills.summons import summon, transform
from aoe_tui.core.text import fold

_HELPFUL_NAMES = ("haste", "flight", "absorb", "focus", "加速", "飛行", "吸収", "集中")
"""The statuses that count as help in a game that does not declare them."""


def receivers(view: View, effects: Effects, scope: Scope) -> list[Character]:
    """Return those whom `on` names, or else the holder, as far as they are up and present."""
    holder = scope.holder
    if effects.on == "allies":
        return view.state.standing(holder.side)
    if effects.on == "opponents":
        return view.state.standing(other_side(holder.side))
    who = scope.other if effects.on == "other" else holder
    return [who] if who and view.state.is_standing(who) else []


def apply(ctx: ActionContext, effects: Effects, scope: Scope, *, nobodys: bool = False) -> None:
    """Apply all of a skill's effects to its `receivers`. A status's effects are `nobodys`."""
    change_holder(ctx, effects, scope.holder)
    delivery = Delivery(ctx, effects, None if nobodys else scope.holder)
    for who in receivers(ctx, effects, scope):
        if who.up:  # What happened to an earlier one may have felled them.
            delivery.to(who, scope)


def change_holder(ctx: ActionContext, effects: Effects, holder: Character) -> None:
    """Apply `becomes` and `summon`, which have no receivers. They come before the other effects."""
    if effects.becomes and holder.up:
        transform(ctx, holder, effects.becomes, effects.name)
    if effects.summon:
        summon(ctx, holder, effects.summon, effects.name)


class Delivery:
    """One use of some effects. Each amount is rolled once, for the first who receives it."""

    def __init__(self, ctx: ActionContext, effects: Effects, by: Character | None) -> None:
        self._ctx = ctx
        self._effects = effects
        self._by = by
        self._amounts = AmountRoller(ctx, effects.name)

    def to(self, who: Character, scope: Scope) -> None:
        """Heal, damage, cure, boost, give statuses and change the release total, in that order.

        The dead and the lost are unaffected, also if an earlier one of these has made them so.
        """
        ctx = self._ctx
        effects = self._effects
        value = self._amounts.value
        if effects.heal and not who.gone:
            heal(ctx, who, max(0, value(effects.heal, scope, "heal")))
        if effects.deals and not who.gone:
            dealer = None if self._by is who else self._by
            deal_damage(ctx, who, max(0, value(effects.deals, scope, "deals")), dealer)
        if who.gone:
            return
        for status in effects.cures:
            if who.has(status):
                statuses.end(ctx, who, status)
        for stat, amount in effects.boost.items():
            boost = value(amount, scope, f"boost {stat}")
            give_boost(ctx, who, stat, boost, effects.turns, effects.name)
        for status, count in effects.gives.items():
            if not who.gone:
                statuses.give(ctx, who, status, count, self._by)
        if effects.release and not who.gone:
            ctx.game.change_release(ctx, who, value(effects.release, scope, "release"))


# Skills that are not timed. Unless they say `on`, each effect has its usual receivers.


def apply_used(
    ctx: ActionContext, effects: Effects, user: Character, targets: Sequence[Character]
) -> None:
    """Apply a skill or an item that is used on these targets, each of whom is its other.

    They receive all but `release`, which goes to the user. Unlike `on`, that reaches the downed.
    """
    scopes = [scope_of(user, target) for target in targets]
    if effects.on not in (None, "other"):
        apply(ctx, effects, scopes[0])
        return
    change_holder(ctx, effects, user)
    for_targets = effects if effects.on else replace(effects, release=0)
    delivery = Delivery(ctx, for_targets, user)
    for target, scope in zip(targets, scopes, strict=True):
        if effects.on is None or target.up:
            delivery.to(target, scope)
    if effects.on is None:
        _release_user(ctx, effects, scopes[0])


def apply_success(
    ctx: ActionContext, rider: Rider, roller: Character, other: Character | None = None
) -> None:
    """Apply what a skill brings to a check that succeeded, other than an attack.

    The roller receives it, except that `deals` goes to the other, and `release` to its user.
    """
    scope = rider_scope(ctx, rider, other)
    if scope is None:
        return
    nobodys = _deals_as_status(ctx, rider, scope.holder)
    if rider.on:
        apply(ctx, rider, scope, nobodys=nobodys)
        return
    if roller.up:
        Delivery(ctx, replace(rider, deals=0, release=0), roller).to(roller, scope)
    if rider.deals:
        apply(ctx, Effects(name=rider.name, on="other", deals=rider.deals), scope, nobodys=nobodys)
    change_holder(ctx, rider, scope.holder)
    _release_user(ctx, rider, scope)


def apply_to_target(ctx: ActionContext, rider: Rider, by: Character, scope: Scope) -> None:
    """Apply what an attack does to one whom it hit: `deals`, statuses, cures and penalties."""
    assert scope.other
    dealer = None if _deals_as_status(ctx, rider, by) else by
    if rider.on is None:
        penalties = {stat: amount for stat, amount in rider.boost.items() if is_penalty(amount)}
        harms = replace(rider, heal=0, release=0, boost=penalties)
        Delivery(ctx, harms, dealer).to(scope.other, scope)
    elif rider.on == "other" and scope.other.up:
        Delivery(ctx, rider, dealer).to(scope.other, scope)


def apply_to_attacker(ctx: ActionContext, rider: Rider, by: Character, scope: Scope) -> None:
    """Apply the rest of what an attack does, once for all whom it hit."""
    if rider.on == "other":
        change_holder(ctx, rider, scope.holder)
    elif rider.on:
        apply(ctx, rider, scope, nobodys=_deals_as_status(ctx, rider, by))
    else:
        bonuses = {stat: amount for stat, amount in rider.boost.items() if not is_penalty(amount)}
        if by.up and (rider.heal or bonuses):
            gains = Effects(name=rider.name, heal=rider.heal, boost=bonuses, turns=rider.turns)
            Delivery(ctx, gains, by).to(by, scope)
        change_holder(ctx, rider, scope.holder)
        _release_user(ctx, rider, scope)


def _release_user(ctx: ActionContext, effects: Effects, scope: Scope) -> None:
    """Change the release total of whoever used a skill, even if they are down."""
    if effects.release:
        release = Effects(name=effects.name, release=effects.release)
        Delivery(ctx, release, scope.holder).to(scope.holder, scope)


def _deals_as_status(view: View, rider: Rider, holder: Character) -> bool:
    """Return whether a rider deals the damage of a defined status, which has no dealer."""
    if not (rider.deals and holder.has(rider.name)):
        return False
    return any(
        (definition.name, definition.deals) == (rider.name, rider.deals)
        for definition in view.state.definitions
    )


def rider_of(effects: Effects, holder: Character) -> Rider:
    """Return all of a skill's effects, to go with a roll."""
    values = {name: getattr(effects, name) for name in Effects.__struct_fields__}
    return Rider(holder=holder.id, **values)


def rider_scope(view: View, rider: Rider, other: Character | None, amount: int = 0) -> Scope | None:
    """Return the scope of a rider against someone, or None if it does nothing against them."""
    holder = view.state.characters.get(rider.holder)
    if holder is None:
        return None
    scope = scope_of(holder, other, amount)
    return scope if applies(view, rider, scope) else None


# Telling help from harm.


def is_harmful(view: View, effects: Effects) -> bool:
    """Return whether these effects deal damage, lower a stat, or give a status that is no help."""
    if effects.deals or any(map(is_penalty, effects.boost.values())):
        return True
    return not all(_is_helpful(view, status) for status in effects.gives)


def _is_helpful(view: View, status: str) -> bool:
    """Return whether a status is good to have. A defined one is, unless it harms its holder."""
    if status in view.game.statuses:
        return view.game.statuses[status].helpful
    for definition in view.state.definitions:
        if definition.name == status:
            is_for_others = definition.on in ("other", "opponents")
            amounts = [getattr(definition, name) for name in definition.amount_fields]
            lowers = any(map(is_penalty, [*amounts, *definition.boost.values()]))
            return is_for_others or not (definition.deals or definition.gives or lowers)
    return fold(status) in _HELPFUL_NAMES
