"""The move that a character makes in a forecast."""

from collections.abc import Callable, Sequence

from aoe_tui.api import TARGETS, Command, View, opponents, plain_attack
from aoe_tui.games.psychic.combat import RESISTED_DAMAGE, WEAK_DAMAGE, usable_attacks
from aoe_tui.games.psychic.sheet import Psychic, Sheet, Skill, stat_for


def choose(
    view: View[Sheet], who: Psychic, pick: Callable[[Sequence[Psychic]], Psychic]
) -> Command:
    """Return the attack with the most damage times stat, counting everyone whom it reaches."""
    command = plain_attack(view, who, pick)
    main_target = view.who(command[TARGETS][0])

    def targets_of(skill: Skill) -> list[Psychic]:
        return opponents(view, who) if skill.area else [main_target]

    def worth(skill: Skill) -> int:
        stat = stat_for(skill.attack_element)
        return _total_damage(skill, targets_of(skill)) * who.sheet.stat(stat)

    normal_attack = Skill(name="", damage=who.sheet.damage)
    best = max([normal_attack, *usable_attacks(view, who)], key=worth)
    skill_name = None if best is normal_attack else best.name
    target_names = [target.name for target in targets_of(best)]
    return command.with_values(skill=skill_name, targets=tuple(target_names))


def _total_damage(skill: Skill, targets: Sequence[Psychic]) -> int:
    """Return what a skill deals to these targets together, if each takes a direct hit."""
    element = skill.attack_element
    total = 0
    for target in targets:
        if element in target.sheet.immune:
            continue
        damage = skill.damage
        if element in target.sheet.weak:
            damage += WEAK_DAMAGE
        if element in target.sheet.resist:
            damage += RESISTED_DAMAGE
        total += max(0, damage)
    return total
