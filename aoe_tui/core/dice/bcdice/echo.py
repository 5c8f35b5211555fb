"""Writing a parsed command back as text, the way that BCDice does."""

from collections.abc import Callable, Iterable

from aoe_tui.core.dice.arithmetic import Bracketed, Chain, Dice, Link, Negated, Node
from aoe_tui.core.dice.bcdice.choice import CLOSERS
from aoe_tui.core.dice.bcdice.commands import (
    Calculation,
    Comparison,
    DiceCommand,
    Exploding,
    Pick,
    Reroll,
    Separate,
    Sum,
    Tally,
    TwoDigits,
)
from aoe_tui.core.dice.check import Pool

_OPPOSITE = {"+": "-", "-": "+"}


def echo(command: DiceCommand) -> str:
    """Write a command in BCDice's spelling, without its prefixes and its comment."""
    match command:
        case Sum():
            return _format_sum(command)
        case Calculation(expression):
            if isinstance(expression, Bracketed):
                expression = expression.inner
            return f"c({format_expression(expression, format_dice, tidy=False)})"
        case Separate(pools, comparison):
            return _format_pools(pools, "B") + format_comparison(comparison)
        case Reroll():
            return _format_reroll(command)
        case Exploding(pools, threshold, modifier, comparison):
            dice = f"{_format_pools(pools, 'U')}[{threshold}]"
            return dice + format_modifier(modifier) + format_comparison(comparison)
        case TwoDigits(order):
            return f"D66{order}"
        case Tally(pool, letters):
            return _format_pools([pool], letters)
        case Pick():
            return _format_pick(command)


def format_dice(dice: Dice) -> str:
    """Write dice such as `2D6` or `4D6KH3`."""
    text = f"{dice.count}D{dice.sides}"
    if dice.keep:
        text += f"{dice.keep}{dice.amount}"
    return text


def format_comparison(comparison: Comparison | None) -> str:
    """Write a comparison such as `>=8`, or nothing if there is none."""
    return f"{comparison.sign}{comparison.target}" if comparison else ""


def format_modifier(modifier: int) -> str:
    """Write a modifier with its sign, or nothing if it is 0."""
    return f"{modifier:+}" if modifier else ""


def format_expression(node: Node, write_dice: Callable[[Dice], str], *, tidy: bool = True) -> str:
    """Write arithmetic, with `write_dice` for each roll in it.

    BCDice tidies a sum of dice: signs in a row cancel, and rounding up is written U. It does not
    tidy a calculation, and writes rounding up as C there.
    """
    if tidy:
        node = _cancel_double_minus(node)
    match node:
        case int():
            return str(node)
        case Dice():
            return write_dice(node)
        case Negated():
            return f"-{format_expression(node.inner, write_dice, tidy=tidy)}"
        case Bracketed():
            return f"({format_expression(node.inner, write_dice, tidy=tidy)})"
        case Chain():
            text = format_expression(node.first, write_dice, tidy=tidy)
            for link in node.links:
                text += _format_link(link, write_dice, tidy=tidy)
            return text


def _format_link(link: Link, write_dice: Callable[[Dice], str], *, tidy: bool) -> str:
    if tidy:
        link = _merge_minus_into_operator(link)
        rounding = link.rounding.replace("C", "U")
    else:
        rounding = link.rounding.replace("U", "C")
    return link.operator + format_expression(link.operand, write_dice, tidy=tidy) + rounding


def _cancel_double_minus(node: Node) -> Node:
    """Turn `--x` into `x`."""
    while isinstance(node, Negated) and isinstance(node.inner, Negated):
        node = node.inner.inner
    return node


def _merge_minus_into_operator(link: Link) -> Link:
    """Turn `+ -x` into `- x`, and `- -x` into `+ x`."""
    operand = _cancel_double_minus(link.operand)
    if link.operator in _OPPOSITE and isinstance(operand, Negated):
        return Link(_OPPOSITE[link.operator], operand.inner)
    return link


def _format_sum(command: Sum) -> str:
    expression = format_expression(command.expression, format_dice)
    if command.open_sign:
        return f"{expression}{command.open_sign}?"
    return expression + format_comparison(command.comparison)


def _format_reroll(command: Reroll) -> str:
    """Write a reroll. Its condition has no sign if the comparison has the same one."""
    comparison = command.comparison
    if comparison and comparison.sign == command.again.sign:
        condition = str(command.again.target)
    else:
        condition = format_comparison(command.again)
    return f"{_format_pools(command.pools, 'R')}[{condition}]{format_comparison(comparison)}"


def _format_pick(command: Pick) -> str:
    count = str(command.count) if command.count > 1 else ""
    separator = " " if command.opener == " " else ","
    items = separator.join(command.items)
    return f"choice{count}{command.opener}{items}{CLOSERS[command.opener]}"


def _format_pools(pools: Iterable[Pool], letters: str) -> str:
    return "+".join(f"{pool.count}{letters}{pool.sides}" for pool in pools)
