"""Skills and items as they stand for one check, with their conditions and references settled."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from aoe_tui.api import (
    Amount,
    Scope,
    View,
    applies,
    is_of_damage,
    is_of_other,
    needs_other,
    scope_of,
    settled,
    standing_scope,
)
from aoe_tui.games.aoe.character.kit import Ability
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

A = TypeVar("A", bound=Ability)


def always_on_now(view: View[Sheet], who: Actor, others: Sequence[Actor]) -> list[Ability]:
    """Return their passives, equipment and defined statuses whose conditions hold, each settled."""
    found = []
    for held in view.held_by(who):
        ability = held.ability
        assert isinstance(ability, Ability)
        if ability.always_on and (scope := _first_scope(view, ability, who, others)):
            found.append(_settle(view, ability, scope))
    return found


def settle(view: View[Sheet], ability: A, owner: Actor, others: Sequence[Actor]) -> A:
    """Return a chosen skill or weapon with the amounts that it adds to the roll filled in."""
    if not ability.varies:
        return ability
    if needs_other(ability) and not others:
        return replace(ability, mod=0, extra_rd=0)
    scope = _first_scope(view, ability, owner, others)
    return _settle(view, ability, scope or scope_of(owner, others[0] if others else None))


def settle_weapon(view: View[Sheet], weapon: A, owner: Actor, others: Sequence[Actor]) -> A:
    """Return a weapon as `settle` does. If its condition fails, it has nothing but its value."""
    if not weapon.if_ or _first_scope(view, weapon, owner, others):
        return settle(view, weapon, owner, others)
    return replace(weapon, for_=("free",))


def _first_scope(
    view: View[Sheet], ability: Ability, owner: Actor, others: Sequence[Actor]
) -> Scope | None:
    """Return its scope against the first of the others for whom it applies, if there is one."""
    candidates: list[Actor | None] = [*others] or [None]
    for other in candidates:
        scope = standing_scope(owner, other) if ability.always_on else scope_of(owner, other)
        if applies(view, ability, scope):
            return scope
    return None


def _settle(view: View[Sheet], ability: A, scope: Scope) -> A:
    """Return a copy with what can be known before the roll. The rest waits for a hit."""
    if not ability.varies:
        return ability
    power = ability.power
    if not _waits_for_a_hit(power) and isinstance(known := settled(view, power, scope), int):
        power = known
    return replace(
        ability,
        mod=settled(view, ability.mod, scope),
        extra_rd=settled(view, ability.extra_rd, scope),
        power=str(power) if power and is_of_other(ability.if_) else power,
    )


def _waits_for_a_hit(amount: Amount) -> bool:
    return is_of_other(amount) or is_of_damage(amount)
