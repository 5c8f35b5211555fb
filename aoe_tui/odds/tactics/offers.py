"""Whether a skilled side takes an offer."""

from aoe_tui.core.model.abilities import NamedEffects, is_penalty
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.offer import Offer
from aoe_tui.core.rules.amounts import Scope, typical
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.rules.skills import effects
from aoe_tui.core.verbs.offers import offered_ability
from aoe_tui.odds.tactics.situation import Situation


def is_worth_taking(situation: Situation, offer: Offer) -> bool:
    """Return whether an offer helps its holder's side, and any UP that it costs is needed."""
    view = situation.view
    characters = view.state.characters
    holder = characters[offer.holder]
    ability = offered_ability(view, offer)
    other = characters.get(offer.other) if offer.other else None
    about = characters[offer.about] if offer.about else holder
    if not _helps(situation, ability, scope_of(holder, other, offer.amount), about):
        return False
    return situation.may_pay_for(holder, ability)


def _helps(situation: Situation, ability: NamedEffects, scope: Scope, about: Character) -> bool:
    """Judge an offer by the first of its effects that decides it. `about` is whom it came to."""
    holder = scope.holder
    if ability.cover:
        left_standing = holder.hp - scope.amount
        return left_standing > 0 and (scope.amount >= about.hp or left_standing >= about.hp)
    if ability.when == "down" and (ability.heal or ability.becomes):
        return True
    if ability.reroll or ability.summon or ability.becomes:
        return True
    if ability.changes_the_hit:
        return _improves_the_hit(ability, scope)
    receivers = effects.receivers(situation.view, ability, scope)
    return any(_is_welcome(situation, ability, scope, who) for who in receivers)


def _improves_the_hit(ability: NamedEffects, scope: Scope) -> bool:
    """Return whether it adds to a hit that would not fell, or takes from one that hurts."""
    more_power = bool(ability.power) and not is_penalty(ability.power)
    adds_damage = more_power or ability.pierce or is_penalty(ability.protection)
    if ability.when == "hitting":
        return adds_damage and scope.other is not None and scope.amount < scope.other.hp
    return not adds_damage and scope.amount > 0


def _is_welcome(situation: Situation, ability: NamedEffects, scope: Scope, who: Character) -> bool:
    """Return whether the holder's side gains by what one receiver gets."""
    view = situation.view
    is_ally = who.side == scope.holder.side
    if effects.is_harmful(view, ability):
        return not is_ally
    if not is_ally:
        return False
    if ability.boost or ability.gives or is_penalty(ability.release):
        return True
    if any(map(who.has, ability.cures)):
        return True
    missing = who.max_hp - who.hp
    enough = 0 if ability.costs_nothing else typical(view, ability.heal, scope) / 2
    return bool(ability.heal) and missing > 0 and (missing >= enough or who.hp <= scope.amount)
