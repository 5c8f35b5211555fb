"""Who may cast a spell, alone or together, and the MP that each of them pays (3-3)."""

from collections.abc import Sequence
from math import ceil

from aoe_tui.api import ActionContext, Refusal, View, fold, plain_skills, require_up, resource_pools
from aoe_tui.games.verse.sheet import COMPOUND, MULTILAYER, Hero, Sheet, Skill


def castable_spells(view: View[Sheet], caster: Hero) -> list[Skill]:
    """Return the spells that they can cast now, with those that need a mech or help last."""
    sheet = caster.sheet
    mech_mp = sheet.mech_mp if sheet.mech else 0
    team = compound_casters(view, caster)
    team_level = sum(_level_in(who, COMPOUND) for who in team)
    can_be_helped = caster in team and len(team) > 1
    own_level = min(_level_in(caster, COMPOUND), _level_in(caster, MULTILAYER))
    unaided = []
    aided = []
    for spell in sheet.skills:
        if not spell.is_spell:
            continue
        if not plain_skills.can_choose(view, caster, spell, view.state.present()):
            continue
        has_level = spell.compound <= own_level
        is_for_team = can_be_helped and 0 < spell.compound <= team_level
        if has_level and spell.mp <= sheet.mp:
            unaided.append(spell)
        elif is_for_team or (has_level and spell.mp <= mech_mp):
            aided.append(spell)
    return unaided + aided


def compound_casters(view: View[Sheet], caster: Hero) -> list[Hero]:
    """Return those of the caster's side who are up, and can take part in a compound spell."""
    return [who for who in view.state.standing(caster.side) if _level_in(who, COMPOUND)]


def _level_in(who: Hero, skill_names: Sequence[str]) -> int:
    """Return their level in a skill that goes by any of these names, or 0."""
    levels = [skill.level for skill in who.sheet.skills if fold(skill.name) in skill_names]
    return max(levels, default=0)


def require_able_to_cast(casters: Sequence[Hero], spell: Skill) -> None:
    """Refuse casters who lack the levels for a compound spell, or who join in on a plain one."""
    compound_levels = [_level_in(who, COMPOUND) for who in casters]
    if len(casters) == 1:
        if min(compound_levels[0], _level_in(casters[0], MULTILAYER)) < spell.compound:
            raise Refusal("spell.alone", skill=spell.name, level=spell.compound)
        return
    if not spell.compound:
        raise Refusal("spell.not-compound", skill=spell.name)
    if 0 in compound_levels or sum(compound_levels) < spell.compound:
        raise Refusal("spell.together", skill=spell.name, level=spell.compound)
    if spell.parts and len(spell.parts) != len(casters):
        raise Refusal("spell.casters", skill=spell.name, count=len(spell.parts))


def pay_mp(
    ctx: ActionContext[Sheet], casters: Sequence[Hero], spell: Skill, *, in_mech: bool
) -> None:
    """Spend a spell's MP, which is paid before the roll and never returns.

    A first caster who is in a mech pays with its MP.
    """
    for who, share in zip(casters, _mp_shares(spell, len(casters)), strict=True):
        require_up(who)
        pool = "mech-mp" if in_mech and who is casters[0] else "mp"
        resource_pools.spend(ctx, who, pool, share)


def _mp_shares(spell: Skill, caster_count: int) -> Sequence[int]:
    """Return what each caster pays: one of the spell's parts, or else an even share, rounded up."""
    if spell.parts and caster_count > 1:
        return spell.parts
    return [ceil(spell.mp / caster_count)] * caster_count
