"""Whom a spell is cast on, and who of them resists it (3-3)."""

from aoe_tui.api import (
    Choice,
    Prefill,
    Refusal,
    View,
    effects,
    fold,
    name_choices,
    opponents,
)
from aoe_tui.games.verse.sheet import Hero, Sheet, Skill

_SIDES = ("party", "foes")


def is_harmful(view: View[Sheet], spell: Skill) -> bool:
    """Return whether a spell deals damage at any degree, or has another harmful effect."""
    return spell.deals_damage or effects.is_harmful(view, spell)


def _is_helpful(view: View[Sheet], spell: Skill) -> bool:
    """Return whether a spell heals, cures or gives a status, and does no harm."""
    return bool(spell.heal or spell.cures or spell.gives) and not is_harmful(view, spell)


def find_targets(
    view: View[Sheet], caster: Hero, spell: Skill, names: tuple[str, ...]
) -> list[Hero]:
    """Return a spell's targets. A harmful one on a whole side leaves out the downed.

    With no names, a harmful spell takes the only opponent or is refused, a helpful one takes its
    caster, and any other has no target.
    """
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
    if _is_helpful(view, spell):
        return not spell.heal and target.side != caster.side
    return True


def prefill_targets(view: View[Sheet], caster: Hero, spell: Skill) -> Prefill:
    """Start a harmful spell on the first opponent, and a helpful one on its caster."""
    allies = [who for who in view.state.present(caster.side) if not who.gone]
    rivals = opponents(view, caster)
    sides = [Choice(side) for side in _SIDES]
    if is_harmful(view, spell):
        first = (rivals[0].name,) if rivals else None
        return Prefill(first, [*name_choices(rivals + allies), *sides], implied=False)
    first = (caster.name,) if _is_helpful(view, spell) else None
    return Prefill(first, [*name_choices(allies + rivals), *sides], implied=False)
