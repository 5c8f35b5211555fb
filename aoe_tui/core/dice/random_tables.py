"""Making the GM's own random tables from their rows, and rolling on them."""

import re
from collections.abc import Callable
from itertools import product

from aoe_tui.core.dice.bcdice.sums import read_sum
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.dice.limits import clipped
from aoe_tui.core.dice.table_text import ROW
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.library import RandomTable
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.text import keyword

MAX_RESULTS = 10_000

_MAX_GAPS_LISTED = 10
_D66_ASCENDING = ("d66a", "d66s")
_D66_DESCENDING = ("d66d",)
_D66 = ("d66", "d66n", *_D66_ASCENDING, *_D66_DESCENDING)


def read_table(name: str, title: str, typed_dice: str, lines: list[str]) -> RandomTable:
    """Make a table. Refuse it unless each result that the dice can give has exactly one row."""
    dice = keyword(typed_dice)
    possible = _possible_results(dice)
    if not possible:
        raise Refusal("table.bad-dice", dice=clipped(typed_dice), most=MAX_RESULTS)
    covered: set[int] = set()
    rows = []
    for line in lines:
        low, high, text = _read_row(line, dice)
        if low not in possible or high not in possible or low > high:
            raise Refusal("table.impossible", row=clipped(line), dice=dice.upper())
        results = possible.intersection(range(low, high + 1))
        if repeated := results & covered:
            raise Refusal("table.twice", result=min(repeated))
        covered |= results
        rows.append(f"{low}-{high}:{text}" if high > low else f"{low}:{text}")
    if missing := sorted(possible - covered):
        raise Refusal("table.gaps", results=missing[:_MAX_GAPS_LISTED], dice=dice.upper())
    return RandomTable(name, title, dice, "\n".join(rows))


def roll_on(table: RandomTable, roller: Callable[[Check], Roll]) -> tuple[Roll, int, str]:
    """Roll on a table. Return the roll, the result that it stands for, and that row's text."""
    if table.dice in _D66:
        roll = roller(Check((Pool(2, 6),)))
        result = _d66_result(table.dice, roll.dice[0].faces)
    else:
        roll = roller(read_sum(table.dice))
        result = roll.total
    # BCDice writes a line break in a row as `\n`, and the log keeps to one line.
    text = _row_text(table, result).replace("\\n", " ")
    return roll, result, text


def _read_row(line: str, dice: str) -> tuple[int, int, str]:
    """Return a typed row's lowest result, its highest result and its text, which may be empty."""
    match = ROW.fullmatch(line)
    if match is None:
        raise Refusal("table.bad-row", row=clipped(line))
    low = _read_result(match["low"], dice)
    high = _read_result(match["high"], dice) if match["high"] else low
    return low, high, match["text"].strip()


def _read_result(digits: str, dice: str) -> int:
    """Read a row's number. As on the dice, `00` is 100 on a D100, and `0` is 10 on a D10."""
    result = int(digits)
    if result == 0 and (decimal_die := re.fullmatch("1?d(10+)", dice)):
        return int(decimal_die[1])
    return result


def _row_text(table: RandomTable, result: int) -> str:
    """Return the text of the saved row that covers a result."""
    for row in table.rows.split("\n"):
        results, _, text = row.partition(":")
        bounds = results.split("-")
        if int(bounds[0]) <= result <= int(bounds[-1]):
            return text
    raise LookupError(result)


def _possible_results(dice: str) -> set[int]:
    """Return all that these dice can give. That is nothing if a table cannot have them."""
    if dice in _D66:
        return {_d66_result(dice, faces) for faces in product(range(1, 7), repeat=2)}
    pool = _single_pool(dice)
    if pool is None:
        return set()
    results = range(pool.count, pool.count * pool.sides + 1)
    return set(results) if len(results) <= MAX_RESULTS else set()


def _single_pool(dice: str) -> Pool | None:
    """Return the dice if they are of one size with nothing added, such as `2d6` or `d100`."""
    try:
        pools = read_sum(dice).pools
    except Refusal:
        return None
    if not pools:
        return None
    pool = pools[0]
    in_full = f"1{dice}" if dice.startswith("d") else dice
    return pool if in_full == f"{pool.count}d{pool.sides}" else None


def _d66_result(dice: str, faces: tuple[int, ...]) -> int:
    """Read two faces as two digits, sorted first if this kind of D66 says so."""
    if dice in _D66_ASCENDING:
        tens, ones = sorted(faces)
    elif dice in _D66_DESCENDING:
        tens, ones = sorted(faces, reverse=True)
    else:
        tens, ones = faces
    return 10 * tens + ones
