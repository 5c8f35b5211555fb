"""Carrying out the lines that change a value, such as `:HP-3`, which `roll` takes."""

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.arithmetic import dice_in
from aoe_tui.core.dice.bcdice.change import Change, read_changes
from aoe_tui.core.dice.bcdice.commands import Request, Sum
from aoe_tui.core.dice.bcdice.echo import echo
from aoe_tui.core.dice.bcdice.log import describe_roll
from aoe_tui.core.dice.bcdice.throw import throw
from aoe_tui.core.dice.limits import clipped
from aoe_tui.core.events.health import HpChanged, HpLost
from aoe_tui.core.events.values import ChangeWorkedOut
from aoe_tui.core.grammar.arguments import Result
from aoe_tui.core.grammar.value_types import AMOUNT
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.health import heal, lower_hp, require_alive
from aoe_tui.core.sheets.common_fields import HP
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.sheet_numbers import SheetNumber, sheet_numbers


def parse_changes(ctx: ActionContext, who: Character, text: str) -> list[Change]:
    """Read a line of changes to someone's sheet. Its references are already filled in."""
    numbers = sheet_numbers(ctx, who)
    return read_changes(text, lambda label: fold(label) in numbers)


def make_change(ctx: ActionContext, who: Character, change: Change) -> Result:
    """Roll for one change if it has dice, and make it."""
    numbers = sheet_numbers(ctx, who)
    number = numbers.get(fold(change.label))
    if number is None:
        raise Refusal("change.unknown", who=who, label=clipped(change.label))
    total = _work_out(ctx, number, change)
    if number is numbers[HP.key]:
        _change_hp(ctx, who, change.operator, total)
        after = who.hp
    else:
        after = number.change_to(ctx, _new_value(number, change, total))
    text = f"[ {who.name} ] {change.label} : {number.value} → {after}"
    return {"total": total, "success": None, "text": text, "value": after, "hp": who.hp}


def _has_dice(change: Change) -> bool:
    return any(dice_in(change.expression))


def _work_out(ctx: ActionContext, number: SheetNumber, change: Change) -> int:
    """Return what a change's expression comes to, and log its dice and its comment."""
    request = Request(Sum(change.expression), change.comment)
    if _has_dice(change):
        ctx.hint("hint.roll", dice=echo(request.command))
    [run] = throw(request, ctx.resolver)
    assert run.total is not None
    if _has_dice(change):
        ctx.emit(ChangeWorkedOut(number.who.ref, number.label, describe_roll(request, [run])))
    elif change.comment:
        working = message("bcdice.commented", runs=[run.total], comment=change.comment)
        ctx.emit(ChangeWorkedOut(number.who.ref, number.label, working))
    return run.total


def _new_value(number: SheetNumber, change: Change, total: int) -> int:
    """Return the value that a change asks for. One that was rolled stops at the end of its range.

    A refusal would throw the roll away, whereas a fixed cost that cannot be paid should get one.
    """
    value = total if change.operator == "=" else number.plus(total)
    if _has_dice(change):
        return max(number.allowed.low, min(value, number.allowed.high))
    return value


def _change_hp(ctx: ActionContext, who: Character, operator: str, total: int) -> None:
    """Heal, or take HP away without dealing damage. A change that comes out below 0 is 0."""
    if who.template:
        raise Refusal("bestiary.only", who=who)
    require_alive(who)
    if operator == "+":
        heal(ctx, who, AMOUNT.require_in_range(max(0, total)))
    elif operator == "-":
        loss = AMOUNT.require_in_range(max(0, -total))
        ctx.emit(HpLost(who.ref, amount=loss))
        lower_hp(ctx, who, loss)
    elif total > who.hp:
        heal(ctx, who, min(total, who.max_hp) - who.hp)
    elif total < who.hp:
        # No loss is announced, since the amount would tell the players what a foe's HP was.
        lower_hp(ctx, who, who.hp - total)
    else:
        ctx.emit(HpChanged(who.ref, hp=who.hp, most=who.max_hp))
