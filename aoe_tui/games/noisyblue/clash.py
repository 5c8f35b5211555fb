"""The `clash` verb: an opposed check, the Keeper's damage on a win, and the turn."""

from math import ceil

from msgspec.structs import replace

from aoe_tui.api import (
    DEFENDER,
    DEFENDER_DICE,
    POINTS,
    TARGETS,
    WHO,
    ActionContext,
    Argument,
    Command,
    Refusal,
    Result,
    Verb,
    View,
    actions,
    actor_of,
    clashes,
    deal_damage,
    find,
    require_readable,
)
from aoe_tui.games.noisyblue.arguments import (
    SKILL,
    STAT,
    against_untrained,
    basis_in,
    check_arguments,
)
from aoe_tui.games.noisyblue.contest import run_oppose
from aoe_tui.games.noisyblue.events import DamageHalved
from aoe_tui.games.noisyblue.habits import Board, Habit, last_damage, usual_attack, usual_defence
from aoe_tui.games.noisyblue.sheet import Person, Sheet

PARTIAL_DAMAGE = Argument("partial", POINTS, topic="partial-damage")


def _run_clash(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Spend a turn on an opposed check that deals damage if it is won, and remember how."""
    sides = clashes.begin(ctx, command)
    actor, target = sides
    amount = clashes.damage_of(ctx, actor, command, last_damage(ctx, actor))
    require_readable(ctx, actor, command.get(PARTIAL_DAMAGE, 0))
    command = _with_basis(command, actor, _usual_attack(ctx, command))
    command = _with_basis(command, target, _usual_defence(ctx, command), DEFENDER)
    if PARTIAL_DAMAGE not in command:
        ctx.hint("clash.partial-halves")
    result = run_oppose(ctx, command.with_values(rivals=(target.name,)))

    board: Board = ctx.state.board
    habit = board.habits.setdefault(actor.id, Habit())
    habit.attack = _spelled(actor, command)
    habit.damage = amount
    board.habits.setdefault(target.id, Habit()).defence = _spelled(target, command.part(DEFENDER))

    damage = 0
    if result["success"] and not target.gone:
        if result["partial"] and PARTIAL_DAMAGE in command:
            damage = clashes.roll_damage(ctx, sides, command[PARTIAL_DAMAGE])
        elif result["partial"]:
            whole = clashes.roll_damage(ctx, sides, amount)
            ctx.emit(DamageHalved(target.ref, whole))
            damage = ceil(whole / 2)
        else:
            damage = clashes.roll_damage(ctx, sides, amount)
        deal_damage(ctx, target, damage, actor)
    actions.end(ctx, actor)
    return result | clashes.damage_result(target, damage)


def _with_basis(command: Command, who: Person, usual: str | None, prefix: str = "") -> Command:
    """Return a command with one side's usual skill or stat in it, unless it names another."""
    if basis_in(command.part(prefix)):
        return command
    if usual is None:
        raise Refusal("clash.nothing-to-roll", who=who, key=prefix + SKILL.key)
    argument = SKILL if usual in who.sheet.levels else STAT
    return command.with_values(**{prefix + argument.key: usual})


def _spelled(who: Person, own: Command) -> str | None:
    """Return the skill or stat of their part of a command, as their sheet has it, if it does."""
    names = who.sheet.levels if SKILL in own else who.sheet.stats
    try:
        return find(basis_in(own) or "", [(name, name) for name in names], "skill")
    except Refusal:
        return None


def _usual_attack(view: View[Sheet], command: Command) -> str | None:
    return usual_attack(view, *clashes.sides_of(view, command))


def _usual_defence(view: View[Sheet], command: Command) -> str | None:
    actor, target = clashes.sides_of(view, command)
    return usual_defence(view, target, actor, _spelled(actor, command))


def _target(view: View[Sheet], command: Command) -> Person:
    return clashes.sides_of(view, command).target


def _to_try_out(command: Command) -> Command:
    return against_untrained(clashes.without_harm(command))


CLASH = Verb(
    "clash",
    (
        WHO,
        TARGETS,
        *check_arguments(actor_of, _usual_attack),
        *check_arguments(_target, _usual_defence, DEFENDER),
        DEFENDER_DICE,
        clashes.damage_argument(last_damage),
        PARTIAL_DAMAGE,
    ),
    _run_clash,
    rolls=True,
    odds_measure=clashes.ODDS,
    usual=("skill", "def-skill", "stat", "def-stat", "mod", "total"),
    seat=replace(clashes.seat_rule(last_damage), trial=_to_try_out),
)
