"""The `clash` verb: an opposed check, the GM's damage on a win, and the turn."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from aoe_tui.api import (
    DEFENDER,
    DEFENDER_DICE,
    TARGETS,
    WHO,
    ActionContext,
    Argument,
    Command,
    DamagedBy,
    Refusal,
    Result,
    Verb,
    View,
    actions,
    actor_of,
    clashes,
)
from aoe_tui.games.verse.arguments import MECH, SKILL, STAT, RollerArguments, Starter, starting_on
from aoe_tui.games.verse.board import Basis, Clash, Habit, Target, board_of
from aoe_tui.games.verse.contest import run_oppose
from aoe_tui.games.verse.habits import attack_basis, defence_basis, last_damage
from aoe_tui.games.verse.sheet import MECH_STATS, PERSONAL_STATS, SKILLS, Hero, Sheet
from aoe_tui.games.verse.spell_damage import take_back_damage, take_hp


def _run_clash(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Spend a turn on an opposed check that deals damage if it is won, and remember how."""
    actor, target = clashes.begin(ctx, command)
    damage = clashes.damage_of(ctx, actor, command, last_damage(ctx, actor))
    attack = _attack(ctx, command)
    defence = _given(command.part(DEFENDER)) or _usual_defence(ctx, command)
    values = {"rivals": (target.name,), **_as_values(attack), **_as_values(defence, DEFENDER)}
    result = run_oppose(ctx, command.with_values(**values))

    board = board_of(ctx)
    habit = board.habits.setdefault(actor.id, Habit())
    habit.attack = _spelled(attack, actor)
    habit.damage = damage
    board.habits.setdefault(target.id, Habit()).defence = _spelled(defence, target)
    board.clash = Clash(actor.id, Target(target.id), damage)
    result |= land_clash(ctx, board.clash, won=bool(result["success"]))
    actions.end(ctx, actor)
    return result


def land_clash(ctx: ActionContext[Sheet], clash: Clash, *, won: bool) -> Result:
    """Deal a clash's damage if its actor has won, and otherwise take back any that it dealt.

    It is called again whenever hero points are spent on the check. The damage is rolled only once.
    """
    actor = ctx.state.characters[clash.actor]
    target = ctx.state.characters[clash.target.who]
    if not won:
        clash.is_dealt = False
        take_back_damage(ctx, clash.target, 0)
    elif not clash.is_dealt and not target.gone:
        clash.is_dealt = True
        damage = clashes.roll_damage(ctx, clashes.Sides(actor, target), clash.damage)
        clash.damage = damage
        ctx.emit(DamagedBy(target.ref, damage, actor.ref))
        if damage:
            take_hp(ctx, clash.target, actor, damage)
    return clashes.damage_result(target, int(clash.damage) if clash.is_dealt else 0)


def _given(own: Command) -> Basis | None:
    """Return what one side's part of a command rolls on, if it names a stat or skills."""
    if STAT not in own and SKILL not in own:
        return None
    return Basis(own.get(STAT), own.get(SKILL, ()), own.get(MECH, False))


def _as_values(basis: Basis, prefix: str = "") -> dict[str, object]:
    values: dict[str, object] = {prefix + SKILL.key: basis.skills, prefix + MECH.key: basis.mech}
    if basis.stat:
        values[prefix + STAT.key] = basis.stat
    return values


def _spelled(basis: Basis, who: Hero) -> Basis:
    """Return a basis with its skills named as on their sheet, and without those that they lack."""
    names = []
    for typed in basis.skills:
        with suppress(Refusal):
            names.append(SKILLS.find(who, typed).name)
    return Basis(basis.stat, tuple(names), basis.mech)


def _attack(view: View[Sheet], command: Command) -> Basis:
    return _given(command) or _usual_attack(view, command)


def _usual_attack(view: View[Sheet], command: Command) -> Basis:
    actor, target = clashes.sides_of(view, command)
    return _seated(attack_basis(view, actor, target), command)


def _usual_defence(view: View[Sheet], command: Command) -> Basis:
    actor, target = clashes.sides_of(view, command)
    basis = defence_basis(view, target, actor, _attack(view, command).skills)
    return _seated(basis, command.part(DEFENDER))


def _seated(basis: Basis, own: Command) -> Basis:
    """Return a basis in the mech or out of it, as the command says, on a stat that is there."""
    in_mech = own.get(MECH, basis.mech)
    stats = MECH_STATS if in_mech else PERSONAL_STATS
    stat = basis.stat if basis.stat is None or basis.stat in stats else "agility"
    return Basis(stat, basis.skills, in_mech)


def _side_arguments(
    roller: RollerArguments, usual: Callable[[View[Sheet], Command], Basis]
) -> list[Argument[Any]]:
    """Return one side's arguments, which a form starts on their `usual` basis."""

    def usual_in_mech(view: View[Sheet], command: Command) -> bool:
        return usual(view, command.without(mech_key)).mech

    mech_key = roller.prefix + MECH.key
    starters: dict[str, Starter] = {
        roller.prefix + STAT.key: lambda view, command: usual(view, command).stat,
        roller.prefix + SKILL.key: lambda view, command: usual(view, command).skills,
        mech_key: usual_in_mech,
    }
    return [*starting_on(roller.for_check(), starters), roller.hero_points()]


_ACTOR = RollerArguments(actor_of)
_TARGET = RollerArguments(lambda view, command: clashes.sides_of(view, command).target, DEFENDER)

CLASH = Verb(
    "clash",
    (
        WHO,
        TARGETS,
        *_side_arguments(_ACTOR, _usual_attack),
        *_side_arguments(_TARGET, _usual_defence),
        DEFENDER_DICE,
        clashes.damage_argument(last_damage),
    ),
    _run_clash,
    rolls=True,
    odds_measure=clashes.ODDS,
    usual=("skill", "def-skill", "stat", "def-stat", "hero", "mod", "total"),
    seat=replace(clashes.seat_rule(last_damage), odds="curve", guess="def-total"),
)
