"""This game's part of the sentence that describes a spell, and of its form."""

from collections.abc import Mapping, Sequence

from aoe_tui.api import (
    Character,
    Displayable,
    Frame,
    NamedEffects,
    Occasion,
    Recipe,
    SkillGuide,
    View,
    message,
    phraser_for,
)
from aoe_tui.games.verse.sheet import Sheet, Skill


class VerseSkillGuide(SkillGuide):
    """Words a spell's damage and its cost in MP."""

    def occasions(self, ability: NamedEffects) -> Sequence[Occasion]:
        if isinstance(ability, Skill) and ability.is_spell:
            return [Occasion("use", message("occasion.cast"))]
        if ability.passive:
            return [Occasion("attack", message("occasion.casting"))]
        return super().occasions(ability)

    def protection_stands(self, ability: NamedEffects) -> bool:
        return bool(ability.protection) and ability.passive and not (ability.when or ability.for_)

    def clauses(self, view: View[Sheet], ability: NamedEffects) -> Sequence[Displayable]:
        if isinstance(ability, Skill) and ability.damage:
            damage = phraser_for(view, ability).points(ability.damage, "damage")
            return [message("clause.spell-damage", damage=damage)]
        return ()

    def costs(self, ability: NamedEffects) -> Sequence[Displayable]:
        if isinstance(ability, Skill) and ability.mp:
            return [message("trait.mp", mp=ability.mp)]
        return ()

    def usual_stat(self, view: View[Sheet], who: Character[Sheet] | None) -> str:
        return "strength"

    def own_recipes(self, verb: str) -> Sequence[Recipe]:
        return [Recipe("spell", "attack", "")]

    def frames(self, verb: str) -> Mapping[Frame, str]:
        if verb == "item":
            return super().frames(verb)
        return {**super().frames(verb), "attack": "mp=2 stat=magic damage=5"}
