"""Reading the commands whose dice are not added up: B, R, U, TY and TZ."""

from aoe_tui.core.dice.bcdice import limits
from aoe_tui.core.dice.bcdice.arithmetic import fixed
from aoe_tui.core.dice.bcdice.commands import (
    Comparison,
    DiceCommand,
    Exploding,
    Reroll,
    Separate,
    Tally,
)
from aoe_tui.core.dice.bcdice.limits import MAX_SIDES
from aoe_tui.core.dice.bcdice.reader import Reader
from aoe_tui.core.dice.check import Pool
from aoe_tui.core.messages import Refusal


def read_pools(reader: Reader) -> DiceCommand | None:
    """None, with nothing taken, for any other command."""
    match letters := _letters(reader):
        case "B":
            return Separate(_pools(reader, letters), reader.comparison())
        case "R":
            return _reroll(reader, _pools(reader, letters))
        case "U":
            return _exploding(reader, _pools(reader, letters))
        case "TY" | "TZ":
            return Tally(_pool(reader, letters, limits.MAX_TALLIED_SIDES), letters)
    return None


def _letters(reader: Reader) -> str:
    """What follows the number ahead."""
    if not reader.at_term:
        return ""
    start = reader.at
    reader.term()
    letters, reader.at = reader.next, start
    return letters


def _pool(reader: Reader, letters: str, most_sides: int = MAX_SIDES) -> Pool:
    count = fixed(reader.term())
    reader.expect(letters)
    sides = fixed(reader.term())
    limits.require_dice_in_range(count, sides, most_sides)
    return Pool(count, sides)


def _pools(reader: Reader, letter: str) -> tuple[Pool, ...]:
    pools = [_pool(reader, letter)]
    while reader.take("+"):
        if _letters(reader) != letter:
            reader.at -= 1
            break
        pools.append(_pool(reader, letter))
    return tuple(pools)


def _reroll(reader: Reader, pools: tuple[Pool, ...]) -> Reroll:
    sign, threshold = "", None
    if reader.take("["):
        sign, threshold = reader.sign(), fixed(reader.sum())
        reader.expect("]")
    comparison = reader.comparison()
    if threshold is None and reader.take("@"):
        sign, threshold = reader.sign(), fixed(reader.sum())
    again = comparison
    if threshold is not None:
        again = Comparison(sign or (comparison.sign if comparison else ">="), threshold)
    if again is None:
        raise Refusal("bcdice.no-reroll")
    if any(_every_face(again, pool.sides) for pool in pools):
        raise Refusal("bcdice.endless", sign=again.sign, target=again.target)
    return Reroll(pools, again, comparison)


def _every_face(again: Comparison, sides: int) -> bool:
    """If any face fails a comparison, then the lowest, the highest or the target does."""
    return all(again.holds(face) for face in (1, sides, again.target) if 1 <= face <= sides)


def _exploding(reader: Reader, pools: tuple[Pool, ...]) -> Exploding:
    threshold = None
    if reader.take("["):
        threshold = fixed(reader.sum())
        reader.expect("]")
    modifier = fixed(reader.added_to(0))
    comparison = reader.comparison()
    if threshold is None and reader.take("@"):
        threshold = fixed(reader.sum())
    if threshold is None:
        raise Refusal("bcdice.no-threshold")
    if threshold <= 1:
        raise Refusal("bcdice.endless", sign=">=", target=threshold)
    return Exploding(pools, threshold, modifier, comparison)
