"""The attack's arguments. Its form starts on a free skill, and tells of the target's affinities."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from aoe_tui.api import (
    CRITICAL_AND_FUMBLE,
    MOD,
    NONE,
    SEAT_ATTACK,
    TARGETS,
    TOTAL,
    WHO,
    Argument,
    Choice,
    Command,
    Displayable,
    Message,
    Prefill,
    Refusal,
    View,
    attack_verbs,
    boosted,
    counterattack,
    defender_in,
    label,
    message,
    opponents,
    plain_skills,
    prefill_total,
    targets_of,
)
from aoe_tui.games.psychic.affinities import affinity_notes
from aoe_tui.games.psychic.checks import ACTOR_TOTAL
from aoe_tui.games.psychic.combat import SKILL, chosen_skill, usable_attacks
from aoe_tui.games.psychic.panels import skill_traits
from aoe_tui.games.psychic.sheet import AFFINITIES, Element, Psychic, Sheet, Skill, normal_damage
from aoe_tui.games.psychic.tactics import worth


def advice_reasons(view: View[Sheet], command: Command) -> list[Message]:
    """Say how an attack's element meets the affinities of its targets."""
    if command.verb != "attack":
        return []
    by = view.who(command[WHO])
    skill = chosen_skill(by, command)
    element: Element = skill.attack_element if skill else "physical"
    return affinity_notes(element, targets_of(view, by, command))


def _best_free_attack(
    view: View[Sheet], by: Psychic, targets: Sequence[Psychic]
) -> tuple[float, Skill | None]:
    """Return the most that an attack with no cost is worth, and its skill unless it is the normal.

    An area skill counts only against several targets, and any other only against one.
    """
    as_boosted = boosted(view, by)
    normal_attack = Skill(name="", damage=normal_damage(as_boosted))
    best_worth = worth(view, by, as_boosted, normal_attack, targets)
    best = None
    for skill in usable_attacks(view, by):
        if skill.costs_nothing and skill.area == (len(targets) > 1):
            skill_worth = worth(view, by, as_boosted, skill, targets)
            if skill_worth > best_worth:
                best_worth, best = skill_worth, skill
    return best_worth, best


def _prefill_targets(view: View[Sheet], command: Command) -> Prefill | None:
    """Start on their mark, or else on whom they can hurt most. A tie goes to their last target."""
    prefill = TARGETS.prefill(view, command)
    by = view.who(command[WHO])
    standing = opponents(view, by)
    if prefill is None or not standing or view.game.covers_area(view, by, command):
        return prefill
    if counterattack.mark_of(view, by):
        return prefill

    def rank(target: Psychic) -> tuple[float, bool]:
        return _best_free_attack(view, by, [target])[0], target.id == by.last_target

    return replace(prefill, value=(max(standing, key=rank).name,))


def _prefill_skill(view: View[Sheet], command: Command) -> Prefill | None:
    """List the attacks with how each meets the targets, and start on the best that is free."""
    by = view.who(command[WHO])
    try:
        targets = targets_of(view, by, command)
    except Refusal:  # No target is named yet.
        targets = []
    skills = [
        skill
        for skill in usable_attacks(view, by)
        if not targets or plain_skills.meets_condition(view, by, skill, targets)
    ]
    if not skills:
        return None
    choices = [
        Choice(NONE, _with_affinities(message("psychic.normal-attack"), "physical", targets))
    ]
    for skill in skills:
        note = _with_affinities(skill_traits(view, skill), skill.attack_element, targets)
        choices.append(Choice(skill.name, note, skill.text))
    _, best = _best_free_attack(view, by, targets)
    if best is None:
        return Prefill(None, choices)
    return Prefill(best.name, choices, implied=False)


def _with_affinities(
    traits: Displayable, element: Element, targets: Sequence[Psychic]
) -> Displayable:
    met = [
        label("affinity-met", affinity)
        for affinity in AFFINITIES
        if any(element in getattr(who.sheet, affinity) for who in targets)
    ]
    return message("list.plain", items=[traits, *met]) if met else traits


def _prefill_defence_mod(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if defender_in(view, command) else None


def _prefill_defence_total(view: View[Sheet], command: Command) -> Prefill | None:
    defender = defender_in(view, command)
    return prefill_total(defender) if defender else None


def _defence_arguments(prefix: str) -> list[Argument[Any]]:
    return [
        MOD.prefixed(prefix).with_prefill(_prefill_defence_mod),
        TOTAL.prefixed(prefix).with_prefill(_prefill_defence_total),
    ]


_ATTACK, _DEFEND = attack_verbs(
    [SKILL.with_prefill(_prefill_skill), MOD, ACTOR_TOTAL, *CRITICAL_AND_FUMBLE],
    _defence_arguments,
    usual=("skill", "mod"),
    seat=replace(SEAT_ATTACK, odds="chance", guess=""),  # It is rolled under their own stat.
)
_ATTACK_ARGUMENTS = tuple(
    argument.with_prefill(_prefill_targets) if argument.key == TARGETS.key else argument
    for argument in _ATTACK.arguments
)
VERBS = (replace(_ATTACK, arguments=_ATTACK_ARGUMENTS), _DEFEND)
