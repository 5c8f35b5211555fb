"""Choosing the skills, the support and the weapon that go into a check (3.8, 3.9-2)."""

from collections.abc import Sequence

from aoe_tui.api import (
    NAME,
    NAMES,
    OWN_ABILITIES,
    ActionSlot,
    Argument,
    Command,
    Maybe,
    Pairs,
    Refusal,
    View,
    label,
    plain_skills,
    require_alive,
    require_present,
    require_untimed,
)
from aoe_tui.games.aoe.character.abilities import ITEMS, SKILLS
from aoe_tui.games.aoe.character.kit import Item, Purpose, Skill
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.checks.support_offers import ON_OFFER

SKILL = Argument("skill", NAMES, spends=True, seat=OWN_ABILITIES)
SUPPORT = Argument("support", NAMES, topic="supporters", spends=True, seat=ON_OFFER)
WEAPON = Argument("weapon", Maybe(NAME), seat=OWN_ABILITIES)


def skills_for(who: Actor, purpose: Purpose) -> list[Skill]:
    """Return the skills that they can choose for such a check of their own, conditions aside."""
    return [
        skill
        for skill in who.sheet.skills
        if skill.fits(purpose) and not skill.passive and not skill.support
    ]


def usual_skill(
    view: View[Sheet],
    who: Actor,
    purpose: Purpose,
    slot: ActionSlot | None,
    others: Sequence[Actor] = (),
) -> list[Skill]:
    """Return the skill to use when none is named, as a list of one or an empty list.

    Nothing is spent unasked, so it is the first that costs nothing. In a hasted action there is
    none, since every skill costs an UP there.
    """
    if slot and slot.source == "cut-in":
        return []
    barred = slot.barred if slot else ()
    for skill in skills_for(who, purpose):
        is_free = skill.costs_nothing and skill.name not in barred
        if is_free and plain_skills.meets_condition(view, who, skill, others):
            return [skill]
    return []


def named_skills(who: Actor, purpose: Purpose, names: Sequence[str]) -> list[Skill]:
    """Return their skills of these names, and refuse any that they cannot choose for the check."""
    skills: list[Skill] = []
    for name in names:
        skill = SKILLS.find(who, name)
        if skill in skills:
            raise Refusal("value.repeated", typed=skill.name)
        require_untimed(skill)
        if skill.passive:
            raise Refusal("skill.passive", skill=skill.name)
        if skill.support:
            raise Refusal("skill.supports", who=who, skill=skill.name)
        _require_fit(skill, purpose)
        skills.append(skill)
    return skills


def named_support(
    view: View[Sheet], roller: Actor, purpose: Purpose, pair: str
) -> tuple[Actor, Skill]:
    """Return the supporter and the skill that `NAME:SKILL` stands for, or refuse them."""
    [(name, skill_name)] = Pairs(NAME, NAME).read(pair).items()
    supporter = view.who(name)
    require_alive(supporter)
    require_present(view, supporter)
    skill = SKILLS.find(supporter, skill_name)
    require_untimed(skill)
    if not skill.support or supporter is roller:
        raise Refusal("skill.no-support", who=supporter, skill=skill.name)
    _require_fit(skill, purpose)
    return supporter, skill


def _require_fit(skill: Skill, purpose: Purpose) -> None:
    if not skill.fits(purpose):
        raise Refusal("skill.unfit", skill=skill.name, purpose=label("timing", purpose))


def chosen_weapon(who: Actor, command: Command) -> Item | None:
    """Return the weapon that the command names, or else the equipped one. None is unarmed."""
    if WEAPON not in command:
        return who.sheet.weapon
    name = command[WEAPON]
    if name is None:
        return None
    item = ITEMS.find(who, name)
    if not item.weapon:
        raise Refusal("item.no-weapon", item=item.name)
    if not item.count:
        raise Refusal("shelved.none-left", who=who, item=item.name)
    return item
