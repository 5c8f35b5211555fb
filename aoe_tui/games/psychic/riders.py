"""What an attack skill and the passives of both sides bring to an attack."""

from collections.abc import Sequence
from typing import Literal

from aoe_tui.api import (
    NamedEffects,
    Rider,
    Strike,
    View,
    effects,
    is_of_damage,
    is_of_other,
    plain_skills,
    settled,
    standing_scope,
)
from aoe_tui.games.psychic.sheet import Psychic, Sheet, Skill, may_have_passives


def condition_on_targets(
    view: View[Sheet], by: Psychic, skill: Skill, targets: Sequence[Psychic]
) -> str:
    """Return the condition that a target has to meet for an attack skill to reach them, if any.

    A skill that is forced on its only target reaches them anyway.
    """
    if not is_of_other(skill.if_):
        return ""
    is_forced = not skill.area and not plain_skills.meets_condition(view, by, skill, targets)
    return "" if is_forced else skill.if_


def skill_riders(by: Psychic, skill: Skill, condition: str) -> list[Rider]:
    """Return an attack skill's riders. A `condition` comes first, for `reaches` to read.

    Its effects have no condition, since that may no longer hold once the damage is dealt.
    """
    riders = [Rider(holder=by.id, name=skill.name, if_=condition)] if condition else []
    if isinstance(skill.damage, str):
        riders.append(Rider(holder=by.id, power=skill.damage))
    rider = effects.rider_of(skill, by)
    rider.if_ = ""
    return [*riders, rider]


def condition_of(strike: Strike) -> str:
    """Return the `condition_on_targets` that a strike was rolled with."""
    return strike.effects[0].if_ if strike.skills and strike.effects else ""


def reaches(view: View[Sheet], strike: Strike, target: Psychic) -> bool:
    """Return whether a target meets the condition of a strike's skill."""
    if not condition_of(strike):
        return True
    return effects.rider_scope(view, strike.effects[0], target) is not None


def joining_passives(
    view: View[Sheet], who: Psychic, roll: Literal["attack", "evade"], others: Sequence[Psychic]
) -> list[NamedEffects]:
    """Return their passives that go into such a roll against any of these others."""
    if not may_have_passives(who):
        return []
    return [
        ability
        for ability in plain_skills.always_on(view, who)
        if ability.joins(roll) and plain_skills.meets_condition(view, who, ability, others)
    ]


def passive_rider(view: View[Sheet], who: Psychic, passive: NamedEffects) -> Rider:
    """Return what a passive brings to a roll, without what it does all the time anyway."""
    rider = effects.rider_of(passive, who)
    if passive.boost_stands:
        rider.boost = {}
    if not passive.for_:  # It is their own.
        rider.protection = 0
    if not is_of_other(rider.if_):
        rider.if_ = ""
    if not (is_of_other(rider.power) or is_of_damage(rider.power)):
        rider.power = settled(view, rider.power, standing_scope(who))
    return rider
