"""This game's part of the sentence that describes a skill or an item, and of their forms."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from aoe_tui.api import (
    Displayable,
    Frame,
    Occasion,
    Recipe,
    SkillGuide,
    View,
    label,
    message,
    phraser_for,
)
from aoe_tui.games.aoe.character.kit import PURPOSES, Ability, Item, Skill
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

_ATTACK_OR_OTHER = (
    Occasion("attack", message("occasion.attack")),
    Occasion("check", message("occasion.other")),
)
"""Every check, for effects that go to the target in an attack and to the roller in the rest."""

_RECIPES = (
    Recipe("scaling", "attack", "power=1d6+{tier}"),
    Recipe("calm", "action", "release=-10 uses=1"),
)
_SKILL_RECIPES = (
    Recipe("attack", "attack", "mod=4 power=2"),
    Recipe("evade", "whole", "for=evade mod=4"),
    Recipe("support", "whole", "support mod=3 uses=2"),
    Recipe("more-rd", "whole", "passive boost=rd:1"),
    *_RECIPES,
)
_ITEM_RECIPES = (
    Recipe("weapon", "attack", ""),
    Recipe("armour", "whole", "category=armour value=2 equipped"),
    Recipe("more-rd", "unchosen", "boost=rd:1"),
    *_RECIPES,
)


class AoeSkillGuide(SkillGuide):
    """Words the checks that a skill joins, its modifiers, and its costs in RD and UPs."""

    def occasions(self, ability: Ability) -> Sequence[Occasion]:
        checks = [purpose for purpose in PURPOSES if ability.fits(purpose)]
        if isinstance(ability, Item) and not _is_equipment(ability):
            checks = []
        if len(checks) == len(PURPOSES):
            if ability.gives or ability.cures or (ability.boost and not self.boost_stands(ability)):
                return _ATTACK_OR_OTHER
            if ability.mod or ability.extra_rd or not ability.changes_the_hit:
                return [Occasion("check", message("occasion.any"))]
            checks = ["attack"] if ability.power or ability.pierce else ["evade"]
        occasions = []
        for purpose in checks:
            phrase = label("occasion", purpose)
            occasions.append(Occasion("attack" if purpose == "attack" else "check", phrase))
        alone = [timing for timing in ability.for_ if timing not in PURPOSES]
        if len(alone) == 1:
            occasions.append(Occasion("use", label("occasion", alone[0])))
        elif alone or not checks:
            occasions.append(Occasion("use", message("occasion.use")))
        return occasions

    def boost_stands(self, ability: Ability) -> bool:
        if isinstance(ability, Item) and _is_equipment(ability):
            return replace(ability, equipped=True, dormant=None).boost_stands
        return ability.boost_stands

    def clauses(self, view: View[Sheet], ability: Ability) -> Sequence[Displayable]:
        change = phraser_for(view, ability).change
        changes = []
        if ability.mod:
            changes.append(change(message("phrase.total"), ability.mod))
        if ability.extra_rd:
            changes.append(change(label("stat", "rd"), ability.extra_rd))
        clauses = []
        if changes and isinstance(ability, Skill) and ability.support:
            clauses.append(message("clause.supports", changes=changes))
        elif changes:
            clauses.append(message("clause.rolls-with", changes=changes))
        if ability.area:
            clauses.append(message("clause.area"))
        return clauses

    def costs(self, ability: Ability) -> Sequence[Displayable]:
        costs = []
        if isinstance(ability, Skill) and ability.cost:
            costs.append(message("trait.rd", count=ability.cost))
        if ability.up:
            costs.append(message("phrase.up"))
        return costs

    def usual_stat(self, view: View[Sheet], who: Actor | None) -> str:
        return "attack"

    def own_recipes(self, verb: str) -> Sequence[Recipe]:
        return _ITEM_RECIPES if verb == "item" else _SKILL_RECIPES

    def frames(self, verb: str) -> Mapping[Frame, str]:
        if verb == "item":
            weapon = "category=melee value=3 equipped"
            return {"attack": weapon, "action": "category=consumable", "unchosen": "equipped"}
        return {"attack": "for=attack", "action": "for=action", "unchosen": ""}


def _is_equipment(item: Item) -> bool:
    """Return whether an item works by being equipped, and not by being used."""
    if item.category == "consumable":
        return False
    joins_checks = bool(item.mod or item.extra_rd or set(item.for_) & set(PURPOSES))
    return item.equipped or item.weapon or item.category == "armour" or joins_checks
