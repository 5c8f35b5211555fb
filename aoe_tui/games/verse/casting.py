"""The `cast` verb: its form, and the casting roll (3-3)."""

from collections.abc import Sequence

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
    actor_of,
    check_failed,
    damage_measures,
    is_hostile,
    message,
    name_choices,
    plain_skills,
    require_alive,
    require_fair_aim,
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
from aoe_tui.games.verse.casters import (
    castable_spells,
    compound_casters,
    pay_mp,
    require_able_to_cast,
)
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
from aoe_tui.games.verse.sheet import SKILLS, Hero, Sheet, Skill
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
    caster = actor_of(view, command)
    spells = castable_spells(view, caster)
    if not spells:
        return Prefill(note=message("spell.none-now", who=caster))
    choices = [Choice(spell.name, skill_traits(view, spell), spell.text) for spell in spells]
    return Prefill(spells[0].name, choices, focused=True)


def _prefill_helpers(view: View[Sheet], command: Command) -> Prefill | None:
    """List the allies who could join in, if the spell is a compound one."""
    caster = actor_of(view, command)
    allies = [who for who in compound_casters(view, caster) if who is not caster]
    if not allies or not _spell(view, command).compound:
        return None
    return Prefill((), name_choices(allies), ticks=True)


def _prefill_targets(view: View[Sheet], command: Command) -> Prefill:
    return prefill_targets(view, actor_of(view, command), _spell(view, command))


def _prefill_waive(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if _targets(view, command) else None


def _prefill_takes_turn(view: View[Sheet], command: Command) -> Prefill | None:
    """Show the box in a fight, and tick it if the caster may act now."""
    if not view.state.running:
        return None
    may_act = actions.slot_of(view, actor_of(view, command)) is not None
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
    caster = actor_of(ctx, command)
    actions.begin(ctx, caster)
    result = _cast(ctx, command)
    actions.end(ctx, caster)
    return result


def _cast(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Pay for a spell, roll its casting, and settle what it does. Only the first caster rolls."""
    caster = actor_of(ctx, command)
    spell = _spell(ctx, command)
    targets = _targets(ctx, command)
    target_command = command.part(DEFENDER)
    in_mech = command.get(MECH, False)
    if in_mech:
        require_mech(caster)
    casters = ctx.find_group([caster.name, *command.get(HELPERS, ())])
    require_able_to_cast(casters, spell)
    plain_skills.require_condition(ctx, caster, spell, targets)
    uses.pay_plainly(ctx, caster, spell)
    pay_mp(ctx, casters, spell, in_mech=in_mech)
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


def _spell(view: View[Sheet], command: Command) -> Skill:
    """Return the caster's spell that the command names. Refuse a plain skill."""
    skill = SKILLS.find(actor_of(view, command), command[SPELL])
    if not skill.is_spell:
        plain_skills.require_active(skill)
        raise Refusal("spell.not-one", skill=skill.name)
    return skill


def _targets(view: View[Sheet], command: Command) -> list[Hero]:
    names = command.get(TARGETS, ())
    return find_targets(view, actor_of(view, command), _spell(view, command), names)


def _resisters(view: View[Sheet], command: Command) -> list[Hero]:
    """Return the targets who roll to resist."""
    if command.get(WAIVE):
        return []
    caster = actor_of(view, command)
    spell = _spell(view, command)
    return [who for who in _targets(view, command) if may_resist(view, caster, spell, who)]


def _first_resister(view: View[Sheet], command: Command) -> Hero | None:
    resisters = _resisters(view, command)
    return resisters[0] if resisters else None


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
    harms = spell.deals_damage or (is_harmful(view, spell) and is_hostile(view, pc, spell, targets))
    require_fair_aim(view, pc, targets, harms=harms, is_area=is_area)
    if view.state.running:
        command = command.with_values(turn=True)
    if is_area or not targets:
        return command.without(TARGETS.key)
    return command.with_values(target=tuple(who.name for who in targets))


def _without_dice_owed(view: View[Sheet], command: Command) -> Command:
    """Refuse a seat's casting ahead of its roll, if a resistance would be rolled at the table.

    Otherwise only a casting that succeeds would be refused, and one that fails would stand.
    """
    if owing := [who for who in _resisters(view, command) if who.rolls == "table"]:
        raise Refusal("seat.others-dice", who=owing)
    return command


_CASTER_ARGUMENTS = RollerArguments(actor_of)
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
    seat=SeatRule(_require_spell, _aimed, complete=_without_dice_owed, odds="chance"),
)
