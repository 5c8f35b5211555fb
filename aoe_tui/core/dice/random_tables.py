"""The GM's own random tables, in BCDice's original-table text."""

import re
from collections.abc import Callable
from itertools import product

from aoe_tui.core.dice.bcdice.sums import read_sum
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.library import RandomTable
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.text import keyword, printable

MAX_RESULTS = 10_000

_D66 = {"d66": "n", "d66n": "n", "d66a": "a", "d66s": "a", "d66d": "d"}
_ROW = re.compile(r"\s*(\d{1,6})\s*(?:[-－ー−~～〜]\s*(\d{1,6})\s*)?[:：](.*)")


def table_lines(text: str) -> tuple[str, str, list[str]]:
    """A table's title, dice and rows."""
    lines = [line for raw in text.splitlines() if (line := printable(raw).strip())]
    if len(lines) < 3:
        raise Refusal("table.too-short")
    return lines[0], lines[1], lines[2:]


def read_table(name: str, title: str, dice: str, lines: list[str]) -> RandomTable:
    """Each result that the dice can give has to have exactly one row."""
    dice = keyword(dice)
    possible, rows, covered = _results(dice), [], set[int]()
    for line in lines:
        if not ((match := _ROW.fullmatch(line)) and match[3].strip()):
            raise Refusal("table.bad-row", row=line)
        low, high = int(match[1]), int(match[2] or match[1])
        if not {low, high} <= possible or low > high:
            raise Refusal("table.impossible", row=line, dice=dice.upper())
        own = {result for result in range(low, high + 1) if result in possible}
        if twice := own & covered:
            raise Refusal("table.twice", result=min(twice))
        covered |= own
        results = f"{low}-{high}" if high > low else str(low)
        rows.append(f"{results}:{match[3].strip()}")
    if missing := sorted(possible - covered):
        raise Refusal("table.gaps", results=missing[:10], dice=dice.upper())
    return RandomTable(name, title, dice, "\n".join(rows))


def roll_on(table: RandomTable, roller: Callable[[Check], Roll]) -> tuple[Roll, int, str]:
    """The roll, the result that it stands for, and that row's text."""
    roll = roller(Check((Pool(2, 6),)) if table.dice in _D66 else read_sum(table.dice))
    result = _d66(table.dice, roll.dice[0].faces) if table.dice in _D66 else roll.total
    return roll, result, _row_text(table, result).replace("\\n", " ")


def _row_text(table: RandomTable, result: int) -> str:
    for row in table.rows.split("\n"):
        results, _, text = row.partition(":")
        low, _, high = results.partition("-")
        if int(low) <= result <= int(high or low):
            return text
    raise LookupError(result)


def _results(dice: str) -> set[int]:
    if dice in _D66:
        return {_d66(dice, faces) for faces in product(range(1, 7), repeat=2)}
    pool = _single_pool(dice)
    if pool is None or pool.count * pool.sides > MAX_RESULTS:
        raise Refusal("table.bad-dice", dice=dice, most=MAX_RESULTS)
    return set(range(pool.count, pool.count * pool.sides + 1))


def _single_pool(dice: str) -> Pool | None:
    """Return the dice if they are of one size with nothing added, such as `2d6` or `d100`."""
    try:
        pools = read_sum(dice).pools
    except Refusal:
        return None
    if pools and f"{pools[0].count}d{pools[0].sides}" in (dice, f"1{dice}"):
        return pools[0]
    return None


def _d66(dice: str, faces: tuple[int, ...]) -> int:
    tens, ones = faces if _D66[dice] == "n" else sorted(faces, reverse=_D66[dice] == "d")
    return 10 * tens + ones
