"""The move that a character makes in a forecast with plain tactics."""

from collections.abc import Callable, Sequence

from aoe_tui.api import (
    TARGETS,
    Command,
    View,
    boosted,
    opponents,
    plain_attack,
    plain_skills,
    scope_of,
    typical,
)
from aoe_tui.games.psychic.combat import usable_attacks
from aoe_tui.games.psychic.hit import RESISTED_DAMAGE, WEAK_DAMAGE
from aoe_tui.games.psychic.sheet import Psychic, Sheet, Skill, normal_damage, stat_for


def choose(
    view: View[Sheet], who: Psychic, pick: Callable[[Sequence[Psychic]], Psychic]
) -> Command:
    """Return the attack with the most damage times stat, counting everyone whom it reaches."""
    command = plain_attack(view, who, pick)
    skills = usable_attacks(view, who) if who.sheet.skills else []
    if not skills:
        return command
    main_targets = [view.who(command[TARGETS][0])]
    if who.boosts or "standing" in view.skills:
        as_boosted = boosted(view, who)
    else:
        as_boosted = who
    normal_attack = Skill(name="", damage=normal_damage(as_boosted))
    best_worth = worth(view, who, as_boosted, normal_attack, main_targets)
    for skill in skills:
        targets = opponents(view, who) if skill.area else main_targets
        skill_worth = worth(view, who, as_boosted, skill, targets)
        if skill_worth > best_worth:
            best_worth = skill_worth
            names = tuple([target.name for target in targets])
            command = command.with_values(skill=skill.name, targets=names)
    return command


def worth(
    view: View[Sheet], who: Psychic, as_boosted: Psychic, skill: Skill, targets: Sequence[Psychic]
) -> float:
    """Return a skill's stat, times what it deals if each of these targets takes a direct hit."""
    element = skill.attack_element
    total = 0.0
    for target in targets:
        if element in target.sheet.immune:
            continue
        if skill.if_ and not plain_skills.meets_condition(view, who, skill, [target]):
            continue
        damage = 0.0
        for amount in (skill.damage, skill.power, skill.deals):
            if type(amount) is int:
                damage += amount
            else:
                damage += typical(view, amount, scope_of(who, target))
        if element in target.sheet.weak:
            damage += WEAK_DAMAGE
        if element in target.sheet.resist:
            damage += RESISTED_DAMAGE
        if damage > 0:
            total += damage
    stat = stat_for(element)
    value = who.sheet.stat(stat)
    if as_boosted.boosts:
        value = max(0, value + as_boosted.boost(stat))
    return total * skill.hits * value
