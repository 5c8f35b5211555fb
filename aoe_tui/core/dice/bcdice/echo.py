"""A command as BCDice writes it back."""

from collections.abc import Callable, Iterable

from aoe_tui.core.dice.bcdice.arithmetic import Bracketed, Dice, Link, Negated, Node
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
    match command:
        case Sum():
            target = f"{command.open_sign}?" if command.open_sign else compared(command.comparison)
            return written(command.expression, notation) + target
        case Calculation(expression):
            inner = expression.inner if isinstance(expression, Bracketed) else expression
            return f"c({written(inner, notation, tidy=False)})"
        case Separate():
            return _pools(command.pools, "B") + compared(command.comparison)
        case Reroll(pools, again, comparison):
            sign = "" if comparison and comparison.sign == again.sign else again.sign
            return f"{_pools(pools, 'R')}[{sign}{again.target}]{compared(comparison)}"
        case Exploding(pools, threshold, modifier, comparison):
            return f"{_pools(pools, 'U')}[{threshold}]{signed(modifier)}{compared(comparison)}"
        case TwoDigits():
            return f"D66{command.order}"
        case Tally():
            return _pools([command.pool], command.letters)
        case Pick(items, count, opener):
            listed = (" " if opener == " " else ",").join(items)
            return f"choice{count if count > 1 else ''}{opener}{listed}{CLOSERS[opener]}"


def notation(dice: Dice) -> str:
    return f"{dice.count}D{dice.sides}" + (f"{dice.keep}{dice.amount}" if dice.keep else "")


def compared(comparison: Comparison | None) -> str:
    return f"{comparison.sign}{comparison.target}" if comparison else ""


def signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def written(node: Node, dice: Callable[[Dice], str], *, tidy: bool = True) -> str:
    """A sum of dice is tidied: signs in a row cancel, and rounding up is U. A calculation has C for it."""
    node = _cancelled(node) if tidy else node
    match node:
        case int():
            return str(node)
        case Dice():
            return dice(node)
        case Negated():
            return f"-{written(node.inner, dice, tidy=tidy)}"
        case Bracketed():
            return f"({written(node.inner, dice, tidy=tidy)})"
    parts = [written(node.first, dice, tidy=tidy)]
    for operator, operand, rounding in map(_folded, node.links) if tidy else node.links:
        letter = rounding.replace("C", "U") if tidy else rounding.replace("U", "C")
        parts += [operator, written(operand, dice, tidy=tidy), letter]
    return "".join(parts)


def _cancelled(node: Node) -> Node:
    while isinstance(node, Negated) and isinstance(node.inner, Negated):
        node = node.inner.inner
    return node


def _folded(link: Link) -> Link:
    operand = _cancelled(link.operand)
    if link.operator in _OPPOSITE and isinstance(operand, Negated):
        return Link(_OPPOSITE[link.operator], operand.inner)
    return link


def _pools(pools: Iterable[Pool], letters: str) -> str:
    return "+".join(f"{pool.count}{letters}{pool.sides}" for pool in pools)
