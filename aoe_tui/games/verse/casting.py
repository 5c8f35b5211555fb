"""The `cast` verb: who may cast a spell, what it costs them, and the casting roll (3-3)."""

from collections.abc import Sequence
from math import ceil

from aoe_tui.api import (
    DEFENDER,
    DEFENDER_DICE,
    FLAG,
    KNOWN_PEOPLE,
    NAME,
    NAMES,
    OWN_ABILITIES,
    PEOPLE,
    WHO,
    AbilityTextRead,
    ActionContext,
    Argument,
    Choice,
    Command,
    OddsMeasure,
    Prefill,
    Refusal,
    Result,
    SeatRule,
    Term,
    Verb,
    View,
    actions,
    check_failed,
    damage_measures,
    fold,
    message,
    name_choices,
    plain_skills,
    require_alive,
    require_fair_aim,
    require_up,
    resource_pools,
    second_chances,
    skill_term,
    succeeds,
    uses,
)
from aoe_tui.games.verse.arguments import (
    DIFFICULTY,
    HERO_POINTS,
    MECH,
    SKILL,
    STAT,
    RollerArguments,
)
from aoe_tui.games.verse.board import Casting, Entrant, Target, keep_casting
from aoe_tui.games.verse.events import SpellCast
from aoe_tui.games.verse.panels import skill_traits
from aoe_tui.games.verse.rolls import (
    check_terms,
    modifier_terms,
    pay_for_skills,
    require_mech,
    roll_check,
    stat_terms,
)
from aoe_tui.games.verse.sheet import COMPOUND, MULTILAYER, SKILLS, Hero, Sheet, Skill
from aoe_tui.games.verse.spell_outcome import judge_casting, land_casting
from aoe_tui.games.verse.spell_targets import (
    find_targets,
    goes_by_on,
    is_harmful,
    may_resist,
    prefill_targets,
)


def _prefill_spell(view: View[Sheet], command: Command) -> Prefill:
    """List the spells that they can cast now, and start on the first that needs no mech or help."""
    caster = _caster(view, command)
    sheet = caster.sheet
    mech_mp = sheet.mech_mp if sheet.mech else 0
    team = [who for who in view.state.standing(caster.side) if _level_in(who, COMPOUND)]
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
    spells = unaided + aided
    if not spells:
        return Prefill(note=message("spell.none-now", who=caster))
    choices = [Choice(spell.name, skill_traits(view, spell), spell.text) for spell in spells]
    return Prefill(spells[0].name, choices, focused=True)


def _prefill_helpers(view: View[Sheet], command: Command) -> Prefill | None:
    """List the allies who could join in, if the spell is a compound one."""
    caster = _caster(view, command)
    standing = view.state.standing(caster.side)
    allies = [who for who in standing if who is not caster and _level_in(who, COMPOUND)]
    if not allies or not _spell(view, command).compound:
        return None
    return Prefill((), name_choices(allies), ticks=True)


def _prefill_targets(view: View[Sheet], command: Command) -> Prefill:
    return prefill_targets(view, _caster(view, command), _spell(view, command))


def _prefill_waive(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if _targets(view, command) else None


def _prefill_takes_turn(view: View[Sheet], command: Command) -> Prefill | None:
    """Show the box in a fight, and tick it if the caster may act now."""
    if not view.state.running:
        return None
    may_act = actions.slot_of(view, _caster(view, command)) is not None
    return Prefill(may_act, implied=not may_act)


SPELL = Argument("spell", NAME, "slot", required=True, prefill=_prefill_spell, seat=OWN_ABILITIES)
TARGETS = Argument(
    "target", PEOPLE, "slots", topic="spell-target", prefill=_prefill_targets, seat=KNOWN_PEOPLE
)
HELPERS = Argument("with", NAMES, topic="casters", prefill=_prefill_helpers)
WAIVE = Argument("waive", FLAG, prefill=_prefill_waive)
TAKES_TURN = Argument("turn", FLAG, topic="takes-turn", prefill=_prefill_takes_turn)


def _run_cast(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Cast a spell. With `turn`, that is the caster's main action."""
    if not command.get(TAKES_TURN):
        return _cast(ctx, command)
    caster = _caster(ctx, command)
    actions.begin(ctx, caster)
    result = _cast(ctx, command)
    actions.end(ctx, caster)
    return result


def _cast(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Pay for a spell, roll its casting, and settle what it does. Only the first caster rolls."""
    caster = _caster(ctx, command)
    spell = _spell(ctx, command)
    targets = _targets(ctx, command)
    target_command = command.part(DEFENDER)
    in_mech = command.get(MECH, False)
    if in_mech:
        require_mech(caster)
    casters = ctx.find_group([caster.name, *command.get(HELPERS, ())])
    _require_able_to_cast(casters, spell)
    plain_skills.require_condition(ctx, caster, spell, targets)
    uses.pay_plainly(ctx, caster, spell)
    _pay_mp(ctx, casters, spell, in_mech=in_mech)
    if spell.text:
        ctx.emit(AbilityTextRead(caster.ref, name=spell.name, text=spell.text))

    ctx.meet(caster)
    entrant = _roll_casting(ctx, caster, spell, targets, command)
    casting = Casting(entrant, spell, command.get(DIFFICULTY))
    resisters = _resisters(ctx, command)
    for who in targets:
        require_alive(who)
        ctx.meet(who)
        target = Target(who.id)
        if who in resisters:
            target.resists_with = _resistance_terms(ctx, who, caster, spell, target_command)
        casting.targets.append(target)

    keep_casting(ctx, casting)
    resource_pools.spend(ctx, caster, "hep", entrant.spent)
    verdict = judge_casting(ctx, casting)

    def roll_again(again: Command) -> bool:
        nonlocal verdict
        casting.caster = _roll_casting(ctx, caster, spell, targets, again, again=True)
        verdict = judge_casting(ctx, casting)
        return succeeds(verdict.degree)

    if not succeeds(verdict.degree):
        other = targets[0] if targets else None
        check_failed(ctx, caster, "casting", command, roll_again, other=other)
    return land_casting(ctx, casting, verdict, casting.targets, target_command)


def _roll_casting(
    ctx: ActionContext[Sheet],
    caster: Hero,
    spell: Skill,
    targets: Sequence[Hero],
    command: Command,
    *,
    again: bool = False,
) -> Entrant:
    """Roll and log a casting: 2D6, the spell's stat and skill, and a magic mech's value.

    With `again` it is a reroll, which does not pay for that skill.
    """
    sheet = caster.sheet
    terms: list[Term] = []
    if spell.stat:
        terms += stat_terms(ctx, caster, spell.stat, targets[0] if targets else None)
    if spell.with_:
        with second_chances.repeating(again=again):
            level = skill_term(ctx, caster, sheet.levels, spell.with_)
        if not again and level.name != spell.name:
            pay_for_skills(ctx, caster, [level], targets)
        terms.append(level)
    if command.get(MECH) and sheet.mech and sheet.mech_casting:
        terms.append(Term(sheet.mech_casting, name=sheet.mech))
    roll = roll_check(ctx, caster, (*terms, *modifier_terms(command)), command)
    ctx.emit(SpellCast(caster.ref, skill=spell.name, roll=roll))
    return Entrant(caster.id, roll, spent=command.get(HERO_POINTS, 0))


def _caster(view: View[Sheet], command: Command) -> Hero:
    return view.who(command[WHO])


def _spell(view: View[Sheet], command: Command) -> Skill:
    """Return the caster's spell that the command names. Refuse a plain skill."""
    skill = SKILLS.find(_caster(view, command), command[SPELL])
    if not skill.is_spell:
        plain_skills.require_active(skill)
        raise Refusal("spell.not-one", skill=skill.name)
    return skill


def _targets(view: View[Sheet], command: Command) -> list[Hero]:
    names = command.get(TARGETS, ())
    return find_targets(view, _caster(view, command), _spell(view, command), names)


def _resisters(view: View[Sheet], command: Command) -> list[Hero]:
    """Return the targets who roll to resist."""
    if command.get(WAIVE):
        return []
    caster = _caster(view, command)
    spell = _spell(view, command)
    return [who for who in _targets(view, command) if may_resist(view, caster, spell, who)]


def _first_resister(view: View[Sheet], command: Command) -> Hero | None:
    resisters = _resisters(view, command)
    return resisters[0] if resisters else None


def _level_in(who: Hero, skill_names: Sequence[str]) -> int:
    """Return their level in a skill that goes by any of these names, or 0."""
    levels = [skill.level for skill in who.sheet.skills if fold(skill.name) in skill_names]
    return max(levels, default=0)


def _require_able_to_cast(casters: Sequence[Hero], spell: Skill) -> None:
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


def _pay_mp(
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


def _resistance_terms(
    ctx: ActionContext[Sheet], target: Hero, caster: Hero, spell: Skill, target_command: Command
) -> tuple[Term, ...]:
    """Return what a target adds to 2D6. Given no stat or skill, they use the spell's stat."""
    if spell.stat and STAT not in target_command and SKILL not in target_command:
        target_command = target_command.with_values(stat=spell.stat)
    return check_terms(ctx, target, target_command, caster)


def _measure_odds(ctx: ActionContext[Sheet], result: Result) -> dict[str, object]:
    """`lands` is the chance that the spell is cast, and that its target then fails to resist."""
    lands = result["success"] and result["resistance"] in (None, "failure", "fumble")
    return {"chance": result["success"], "lands": lands, **damage_measures(ctx, result)}


def _split_by_target(view: View[Sheet], command: Command) -> list[tuple[str, Command]]:
    """Return the casting once for each of several targets, with their name, or else whole."""
    targets = _targets(view, command)
    if len(targets) < 2:
        return [("", command)]
    return [(who.name, command.with_values(target=(who.name,))) for who in targets]


def _require_spell(view: View[Sheet], pc: Hero) -> None:
    if not any(skill.is_spell for skill in pc.sheet.skills):
        raise Refusal("spell.none-now", who=pc)


def _aimed(view: View[Sheet], pc: Hero, command: Command) -> Command:
    """Return a seat's casting with its targets named. In a fight, it takes their turn."""
    spell = _spell(view, command)
    targets = _targets(view, command)
    is_area = goes_by_on(spell)
    require_fair_aim(
        view, pc, targets, harms=is_harmful(view, spell) and not is_area, is_area=is_area
    )
    if view.state.running:
        command = command.with_values(turn=True)
    if is_area or not targets:
        return command.without(TARGETS.key)
    return command.with_values(target=tuple(who.name for who in targets))


_CASTER_ARGUMENTS = RollerArguments(_caster)
_RESISTER_ARGUMENTS = RollerArguments(_first_resister, DEFENDER)

CAST = Verb(
    "cast",
    (
        WHO,
        SPELL,
        TARGETS,
        TAKES_TURN,
        WAIVE,
        HELPERS,
        DIFFICULTY,
        *_CASTER_ARGUMENTS.for_casting(),
        _CASTER_ARGUMENTS.hero_points(),
        *_RESISTER_ARGUMENTS.for_check(),
        _RESISTER_ARGUMENTS.hero_points(),
        DEFENDER_DICE,
    ),
    _run_cast,
    rolls=True,
    odds_measure=OddsMeasure(_measure_odds, _split_by_target),
    usual=("turn", "with", "hero", "total", "def-stat", "def-total", "mech", "waive"),
    seat=SeatRule(_require_spell, _aimed, odds="chance"),
)
