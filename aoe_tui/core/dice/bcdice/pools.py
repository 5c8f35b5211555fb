"""Parsing the commands that take pools of dice in place of a sum: B, R, U, TY and TZ."""

from aoe_tui.core.dice import limits
from aoe_tui.core.dice.arithmetic import constant
from aoe_tui.core.dice.bcdice.commands import (
    Comparison,
    DiceCommand,
    Exploding,
    Reroll,
    Separate,
    Tally,
)
from aoe_tui.core.dice.bcdice.reader import Reader
from aoe_tui.core.dice.check import Pool
from aoe_tui.core.messages import Refusal


def read_pools(reader: Reader) -> DiceCommand | None:
    """Read one of these commands. For any other, read nothing and return None."""
    letters = _peek_letters(reader)
    match letters:
        case "B":
            pools = _read_pool_list(reader, letters)
            return Separate(pools, reader.read_comparison())
        case "R":
            return _read_reroll(reader)
        case "U":
            return _read_exploding(reader)
        case "TY" | "TZ":
            pool = _read_pool(reader, letters, limits.MAX_TALLIED_SIDES)
            if pool.count == 0:
                raise Refusal("bcdice.empty-tally")
            return Tally(pool, letters)
    return None


def _peek_letters(reader: Reader) -> str:
    """Return the token after the count that comes next, and leave both unread."""
    if not reader.at_atom:
        return ""
    start = reader.position
    reader.read_atom()
    letters = reader.next
    reader.position = start
    return letters


def _read_pool(reader: Reader, letters: str, max_sides: int = limits.MAX_SIDES) -> Pool:
    """Read one pool, such as `2B6`."""
    count = constant(reader.read_atom())
    reader.expect(letters)
    sides = constant(reader.read_atom())
    limits.require_dice_in_range(count, sides, max_sides)
    return Pool(count, sides)


def _read_pool_list(reader: Reader, letter: str) -> tuple[Pool, ...]:
    """Read pools such as `2B6+1B10`. A `+` before anything else is left unread."""
    pools = [_read_pool(reader, letter)]
    while reader.take("+"):
        if _peek_letters(reader) != letter:
            reader.position -= 1
            break
        pools.append(_read_pool(reader, letter))
    return tuple(pools)


def _read_reroll(reader: Reader) -> Reroll:
    """Read `2R6[>=5]>=4`, `2R6>=4@>=5` or `2R6>=4`, whose comparison is also its condition.

    A threshold with no sign takes that of the comparison, or else `>=`.
    """
    pools = _read_pool_list(reader, "R")
    sign = ""
    threshold = None
    if reader.take("["):
        sign = reader.read_sign()
        threshold = reader.read_constant()
        reader.expect("]")
    comparison = reader.read_comparison()
    if threshold is None and reader.take("@"):
        sign = reader.read_sign()
        threshold = reader.read_constant()
    if not sign:
        sign = comparison.sign if comparison else ">="
    again = comparison if threshold is None else Comparison(sign, threshold)
    if again is None:
        raise Refusal("bcdice.no-reroll")
    if any(_holds_for_every_face(again, pool.sides) for pool in pools):
        raise Refusal("bcdice.endless", sign=again.sign, target=again.target)
    return Reroll(pools, again, comparison)


def _holds_for_every_face(comparison: Comparison, sides: int) -> bool:
    # If any face fails a comparison, then the lowest, the highest or the target does.
    faces = [face for face in (1, sides, comparison.target) if 1 <= face <= sides]
    return all(comparison.holds(face) for face in faces)


def _read_exploding(reader: Reader) -> Exploding:
    """Read `2U6[6]+1>=7` or `2U6+1>=7@6`. The modifier and the comparison may be left out."""
    pools = _read_pool_list(reader, "U")
    threshold = None
    if reader.take("["):
        threshold = reader.read_constant()
        reader.expect("]")
    modifier = constant(reader.read_additions(first=0))
    comparison = reader.read_comparison()
    if threshold is None and reader.take("@"):
        threshold = reader.read_constant()
    if threshold is None:
        raise Refusal("bcdice.no-threshold")
    if threshold <= 1:
        raise Refusal("bcdice.endless", sign=">=", target=threshold)
    return Exploding(pools, threshold, modifier, comparison)
