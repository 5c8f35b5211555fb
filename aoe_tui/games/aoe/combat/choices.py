"""The choices of skills, support and convergence that are worth weighing for a check in a forecast.

Trying every subset is the work of `advise`. These are the few that a player would think of.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from aoe_tui.api import Command, View, effects, is_of_other, is_penalty, plain_skills
from aoe_tui.games.aoe.character import costs
from aoe_tui.games.aoe.character.kit import Ability, Purpose, Skill
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, converges_left
from aoe_tui.games.aoe.checks.attempt import Attempt
from aoe_tui.games.aoe.checks.dice import CONVERGENCE
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.games.aoe.checks.selection import skills_for

MAX_SUPPORTS = 2
"""How many of the side's support skills are weighed for one check."""


class Support(NamedTuple):
    """A support skill that an ally can pay for."""

    owner: str
    skill: Skill


def is_up(ability: Ability) -> bool:
    """Return whether it has the UP mark, or raises its user's release total by itself."""
    raises_release = ability.release and not is_penalty(ability.release)
    return ability.up or bool(raises_release and ability.on in (None, "self", "allies"))


def attempts(
    view: View[Sheet],
    who: Actor,
    purpose: Purpose,
    barred: Sequence[str],
    supports: Sequence[Support],
) -> Iterator[Attempt]:
    """Yield each choice as the check that it makes, with its RD paid, the plainest first."""
    fitting = [support for support in supports if support.skill.fits(purpose)][:MAX_SUPPORTS]
    helps = [{}, *({"support": (f"{owner}:{skill.name}",)} for owner, skill in fitting)]
    for skills in _bundles(view, who, purpose, barred):
        paid = _after_paying(who, skills)
        if paid is None:
            continue
        names = tuple(skill.name for skill in skills)
        for weapon in _weapons(who, purpose):
            for helped in helps:
                command = Command(purpose, {"skill": names, **weapon, **helped})
                attempt = plan_check(view, paid, purpose, command)
                yield attempt
                yield from _converging(attempt)


def _bundles(
    view: View[Sheet], who: Actor, purpose: Purpose, barred: Sequence[str]
) -> list[list[Skill]]:
    """Return the first free skill; the free ones together; and those with each other, or all."""
    skills = [
        skill
        for skill in skills_for(who, purpose)
        if skill.name not in barred
        and costs.can_pay(who, skill)
        and (is_of_other(skill.if_) or plain_skills.meets_condition(view, who, skill, ()))
    ]
    free = [skill for skill in skills if _has_no_catch(view, skill)]
    base = free[:1]
    for skill in free[1:]:
        brings_its_order = all(skill.order != other.order for other in base)
        if brings_its_order or _adds_something(skill):
            base.append(skill)
    others = [skill for skill in skills if skill not in free]
    limited = [skill for skill in others if not (is_up(skill) or skill.if_)]
    ups = [skill for skill in others if is_up(skill) and not skill.if_]
    candidates = [free[:1], base, *([*base, skill] for skill in others)]
    candidates += [base + limited, base + limited + ups]
    return [bundle for place, bundle in enumerate(candidates) if bundle not in candidates[:place]]


def _has_no_catch(view: View[Sheet], skill: Skill) -> bool:
    """Return whether a skill costs nothing, works against anyone, and takes nothing away."""
    if not skill.costs_nothing or is_up(skill) or is_of_other(skill.if_):
        return False
    if any(map(is_penalty, (skill.mod, skill.extra_rd, skill.power))):
        return False
    return not (skill.on in ("self", "allies") and effects.is_harmful(view, skill))


def _adds_something(skill: Skill) -> bool:
    adds_to_the_roll = skill.mod or skill.extra_rd or skill.area or skill.hits > 1
    return bool(adds_to_the_roll) or not skill.does_nothing


def _after_paying(who: Actor, skills: Sequence[Skill]) -> Actor | None:
    """Return a copy of them without the RD that these skills cost, or None if they lack it."""
    sheet = who.sheet
    paid = replace(sheet, tonight=replace(sheet.tonight, rd=dict(sheet.tonight.rd)))
    for skill in skills:
        if skill.order and skill.cost:
            if paid.rd_on([skill.order]) < skill.cost:
                return None
            paid.gain_rd(skill.order, -skill.cost)
    return replace(who, sheet=paid)


def _weapons(who: Actor, purpose: Purpose) -> list[dict[str, None]]:
    """Return the words for bare hands and for the equipped weapon, as far as each makes sense."""
    weapon = who.sheet.weapon
    if purpose != "attack" or weapon is None or weapon.when or weapon.costs_nothing:
        return [{}]
    bare_hands = {"weapon": None}
    return [bare_hands] if weapon.uses_left == 0 else [bare_hands, {}]


def _converging(attempt: Attempt) -> Iterator[Attempt]:
    """Yield the check with as many convergences as it allows, and the Kuze drive if they may."""
    rolls_for_rd = any(isinstance(ability.extra_rd, str) for ability in attempt.abilities)
    if attempt.stand_in or rolls_for_rd:
        return
    hand = attempt.hand
    count = min(hand.rd // CONVERGENCE, converges_left(attempt.roller))
    if count:
        command = attempt.command.with_values(converge=count)
        yield replace(attempt, command=command.with_values(kuze=True) if hand.may_kuze else command)
