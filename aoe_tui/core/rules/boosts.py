"""Boosts: those that were given and run out, and those that stand while a skill holds."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import BoostEnded, BoostGained, TimedBoostGained
from aoe_tui.core.model.abilities import Amount, NamedEffects
from aoe_tui.core.model.character import Boost, Character
from aoe_tui.core.model.skill_index import Held
from aoe_tui.core.rules.amounts import Scope, applies, needs_other, typical, value_of
from aoe_tui.core.rules.statuses import MAX_TURNS

GUARD_STAT = "guard"
"""The stat of the boost that guarding gives."""


def boosted(view: View, who: Character, other: Character | None = None) -> Character:
    """Return someone with every boost on them now: given ones, passives, equipment and auras.

    The result may be a copy, so it is only for reading. `other` is whom they are up against.
    """
    boosts = standing_boosts(view, who)
    if other:
        boosts += boosts_against(view, who, other)
    return with_boosts(who, boosts)


def with_boosts(who: Character, boosts: tuple[Boost, ...]) -> Character:
    """Return someone with more boosts, for reading only."""
    return replace(who, boosts=[*who.boosts, *boosts]) if boosts else who


def scope_of(holder: Character, other: Character | None = None, amount: int = 0) -> Scope:
    """Return the scope of a skill that is being used. Its references count boosts."""
    return Scope(holder, other, amount, boosted)


def typical_sum(view: View, who: Character, amounts: Iterable[Amount]) -> float:
    """Return what some of a character's amounts add up to on average, against nobody."""
    return sum(typical(view, amount, scope_of(who)) for amount in amounts if amount)


def standing_scope(holder: Character, other: Character | None = None) -> Scope:
    """Return the scope of a skill that is always on. Its references leave boosts out."""
    return Scope(holder, other, 0, _without_boosts)


def _without_boosts(view: View, who: Character) -> Character:
    return replace(who, boosts=[])


def standing_boosts(view: View, who: Character) -> tuple[Boost, ...]:
    """Return the boosts that their own passives and equipment, and anyone's auras, give them."""
    if "standing" not in view.skills and not who.template:
        return ()
    boosts: list[Boost] = []
    for ability in _own_standing(view, who):
        boosts += _boosts_of(view, ability, standing_scope(who))
    for held in auras_on(view, who):
        boosts += _boosts_of(view, held.ability, standing_scope(held.holder, who))
    return tuple(boosts)


def boosts_against(view: View, who: Character, other: Character) -> tuple[Boost, ...]:
    """Return the further boosts of those of their passives that refer to the other."""
    if "varying" not in view.skills:
        return ()
    boosts: list[Boost] = []
    for ability in _own_standing(view, who):
        if needs_other(ability):
            boosts += _boosts_of(view, ability, standing_scope(who, other))
    return tuple(boosts)


def auras_on(view: View, who: Character) -> Iterator[Held]:
    """Yield the auras that reach someone. Both they and its holder have to be up and present."""
    auras = view.skills.get("aura")
    if not auras or not view.state.is_standing(who):
        return
    for held in auras:
        is_ally = held.holder.side == who.side
        reaches = is_ally == (held.ability.on == "allies")
        holds_yet = held.is_still_held and held.ability.always_on
        is_in_force = reaches and holds_yet and view.state.is_standing(held.holder)
        if is_in_force and view.feels_aura(who, held.holder):
            yield held


def _own_standing(view: View, who: Character) -> Iterator[NamedEffects]:
    for ability in view.abilities_of(who):
        if ability.boost and ability.boost_stands and ability.on in (None, "self"):
            yield ability


def _boosts_of(view: View, ability: NamedEffects, scope: Scope) -> Iterator[Boost]:
    if applies(view, ability, scope):
        for stat, amount in ability.boost.items():
            yield Boost(stat, value_of(view, amount, scope))


# Boosts that are given.


def give_boost(
    ctx: ActionContext, who: Character, stat: str, amount: int, turns: int | None, source: str
) -> None:
    """Give a boost until the fight ends, or for some turns. Those of one source do not add up."""
    if turns is None:
        who.boosts.append(Boost(stat, amount))
        ctx.emit(BoostGained(who.ref, stat, amount))
    else:
        who.boosts = [old for old in who.boosts if (old.source, old.stat) != (source, stat)]
        who.boosts.append(Boost(stat, amount, turns=turns, source=source))
        ctx.emit(TimedBoostGained(who.ref, stat, amount, turns))
    ctx.game.boost_given(ctx, who, stat)


def count_down(ctx: ActionContext, who: Character) -> None:
    """As their turn starts, end a guard, and count timed boosts down as statuses are."""
    kept = []
    for boost in who.boosts:
        if boost.turns == 0:
            ctx.emit(BoostEnded(who.ref, boost.stat, boost.amount))
        elif boost.turns is not None:
            kept.append(replace(boost, turns=boost.turns - 1))
        elif boost.until != "turn":
            kept.append(boost)
    who.boosts = kept


def count_up(who: Character) -> None:
    """Give each timed boost back the turn that `count_down` took."""
    for place, boost in enumerate(who.boosts):
        if boost.turns is not None:
            who.boosts[place] = replace(boost, turns=min(boost.turns + 1, MAX_TURNS))
