"""This game's part of the sentence that describes a skill, and of its form."""

from collections.abc import Mapping, Sequence

from aoe_tui.api import (
    Character,
    Displayable,
    Frame,
    Message,
    NamedEffects,
    Occasion,
    Recipe,
    SkillGuide,
    View,
    label,
    message,
    phraser_for,
)
from aoe_tui.games.psychic.sheet import Sheet, Skill


class PsychicSkillGuide(SkillGuide):
    """Words an attack's element and damage."""

    def occasions(self, ability: NamedEffects) -> Sequence[Occasion]:
        if isinstance(ability, Skill) and ability.is_attack:
            return [Occasion("attack", message("occasion.attack"))]
        return super().occasions(ability)

    def protection_stands(self, ability: NamedEffects) -> bool:
        return bool(ability.protection) and ability.passive and not (ability.when or ability.for_)

    def clauses(self, view: View[Sheet], ability: NamedEffects) -> Sequence[Displayable]:
        if not isinstance(ability, Skill):
            return ()
        clauses = []
        if ability.is_attack:
            element = label("element", ability.attack_element)
            damage = phraser_for(view, ability).amount(ability.damage)
            if isinstance(damage, Message):
                clauses.append(message("clause.element-worded", element=element, damage=damage))
            else:
                clauses.append(message("clause.element", element=element, damage=damage))
        if ability.area:
            clauses.append(message("clause.area"))
        return clauses

    def usual_stat(self, view: View[Sheet], who: Character[Sheet] | None) -> str:
        return "damage"

    def own_recipes(self, verb: str) -> Sequence[Recipe]:
        return [Recipe("attack", "attack", "")]

    def frames(self, verb: str) -> Mapping[Frame, str]:
        if verb == "item":
            return super().frames(verb)
        return {**super().frames(verb), "attack": "element=physical damage=3"}
