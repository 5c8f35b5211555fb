"""Whom a spell is cast on, and who of them resists it (3-3)."""

from aoe_tui.api import (
    Choice,
    Prefill,
    Refusal,
    View,
    effects,
    fold,
    is_of_other,
    label,
    name_choices,
    needs_other,
    opponents,
    plain_skills,
    scope_of,
    typeable,
)
from aoe_tui.games.verse.sheet import Hero, Sheet, Skill

_SIDES = ("party", "foes")


def is_harmful(view: View[Sheet], spell: Skill) -> bool:
    """Return whether a spell deals damage at any degree, or has another harmful effect."""
    return spell.deals_damage or effects.is_harmful(view, spell)


def _is_helpful(view: View[Sheet], spell: Skill) -> bool:
    """Return whether a spell heals, cures, boosts or gives a status, and does no harm."""
    return spell.reaches_someone and not is_harmful(view, spell)


def find_targets(
    view: View[Sheet], caster: Hero, spell: Skill, names: tuple[str, ...]
) -> list[Hero]:
    """Return a spell's targets, without those who fail a condition that any of them meets."""
    targets = _aimed_at(view, caster, spell, names)
    if not is_of_other(spell.if_):
        return targets
    eligible = [who for who in targets if plain_skills.meets_condition(view, caster, spell, [who])]
    return eligible or targets


def goes_by_on(spell: Skill) -> bool:
    """Return whether all that a spell does goes to those whom its `on` names."""
    return spell.on not in (None, "other") and not spell.deals_damage and not needs_other(spell)


def _aimed_at(view: View[Sheet], caster: Hero, spell: Skill, names: tuple[str, ...]) -> list[Hero]:
    """Return whom a spell is cast on. A harmful one on a whole side leaves out the downed.

    With no names, a harmful spell takes the only opponent or is refused, a helpful one takes its
    caster, and any other has no target.
    """
    if goes_by_on(spell):
        receivers = effects.receivers(view, spell, scope_of(caster))
        if not receivers:
            raise Refusal("use.nobody", who=caster, name=spell.name)
        named = [who for who in view.find_group(names) if who.up] if names else []
        if any(who not in receivers for who in named):
            on = typeable(str(spell.on), label("receivers", str(spell.on)))
            raise Refusal("spell.receivers", skill=spell.name, on=on, who=receivers)
        return named + [who for who in receivers if who not in named]
    if not is_harmful(view, spell):
        if names:
            return view.find_group(names)
        return [caster] if _is_helpful(view, spell) else []
    if names:
        targets = view.find_group(names)
        if any(fold(name) in _SIDES for name in names):
            targets = [who for who in targets if who.up]
    else:
        targets = opponents(view, caster)
        if len(targets) > 1:
            raise Refusal("attack.whom", who=caster, names=targets)
    if not targets:
        raise Refusal("spell.nobody", skill=spell.name)
    return targets


def may_resist(view: View[Sheet], caster: Hero, spell: Skill, target: Hero) -> bool:
    """Return whether a target resists, unless they waive it.

    The downed cannot. Nobody resists healing, or other help from their own side.
    """
    if not target.up:
        return False
    if goes_by_on(spell) and target.side == caster.side:
        return False
    if _is_helpful(view, spell):
        return not spell.heal and target.side != caster.side
    return True


def prefill_targets(view: View[Sheet], caster: Hero, spell: Skill) -> Prefill:
    """Start a harmful spell on the first opponent, and a helpful one on its caster."""
    if goes_by_on(spell):
        receivers = effects.receivers(view, spell, scope_of(caster))
        return Prefill(tuple(who.name for who in receivers) or None, name_choices(receivers))
    allies = [who for who in view.state.present(caster.side) if not who.gone]
    rivals = opponents(view, caster)
    sides = [Choice(side) for side in _SIDES]
    if is_harmful(view, spell):
        likely = [who for who in rivals if plain_skills.meets_condition(view, caster, spell, [who])]
        first = (likely[0].name,) if likely else None
        return Prefill(first, [*name_choices(rivals + allies), *sides], implied=False)
    first = (caster.name,) if _is_helpful(view, spell) else None
    return Prefill(first, [*name_choices(allies + rivals), *sides], implied=False)
