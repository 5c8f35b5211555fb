"""The dice of a check (3.14-0 to 3.14-3).

A check rolls two base D6, and a D6 for each resource die (RD). Four rules change that:

- Adaptation adds the roller's adaptation value to a die that shows one of their orders' numbers.
- Convergence trades 10 RD for a D100, and grand convergence 100 RD for a D1000.
- Dice omit counts RD as 3 each, to save rolling them.
- The Kuze drive gives a free D100 for each 0 that a D100 shows.
"""

from functools import cache

from msgspec import Struct

from aoe_tui.api import (
    AS_TYPED,
    FLAG,
    Argument,
    Check,
    Command,
    Number,
    Pool,
    Refusal,
    Term,
    nonzero_terms,
)
from aoe_tui.games.aoe.character.orders import MAX_RD, ORDER_NUMBERS, Order
from aoe_tui.games.aoe.character.sheet import MAX_CRITICAL

SWING = 25
"""What a critical adds to the total, and a fumble takes from it."""
FUMBLE_SUM = 2
CONVERGENCE = 10
"""The RD that make a D100."""
GRAND_CONVERGENCE = 100
"""The RD that make a D1000."""
OMIT_THRESHOLD = 10
"""The RD that dice omit needs. As many are still rolled if nothing is converged."""
OMITTED_FACE = 3

CONVERGE = Argument("converge", Number(0, MAX_RD), spends=True, seat=AS_TYPED)
GRAND = Argument("grand", FLAG, spends=True, seat=AS_TYPED)
KUZE = Argument("kuze", FLAG, spends=True, seat=AS_TYPED)
ADAPT_ZERO = Argument("adapt-zero", FLAG, spends=True, seat=AS_TYPED)
OMIT = Argument("omit", FLAG, spends=True, seat=AS_TYPED)
NO_ADAPT = Argument("no-adapt", FLAG, spends=True, seat=AS_TYPED)
FORCE_ADAPT = Argument("force-adapt", FLAG, spends=True, seat=AS_TYPED)

_KUZE_FREE_DICE = tuple(f"{face:02}".count("0") for face in range(1, 101))
"""The free D100s that each natural face adds: one for 07 or 70, and two for 100 (3.14-3)."""


class Hand(Struct, frozen=True):
    """What a roller brings to a check."""

    orders: tuple[Order, ...]
    """All that they own: adaptation matches them whether the check uses them or not."""
    rd: int
    rd_on_one: int
    """The most RD that any one of the orders in use holds."""
    adapt: int
    critical: int
    """The lowest sum of the base dice that is a critical."""

    @property
    def may_kuze(self) -> bool:
        """Whether they own an order that allows the Kuze drive (3.14-3)."""
        return "ESP" in self.orders or "GN" in self.orders


def dice_of(hand: Hand, command: Command) -> Check:
    """Return the dice that a hand rolls with the command's options, or refuse those options.

    The pools are in the order that typed faces fill them: base dice, D1000, D100s and D6s.
    """
    _validate(hand, command)
    adapt = _adaptation(hand, command)
    numbers = frozenset(ORDER_NUMBERS[order] for order in hand.orders)
    if command.get(ADAPT_ZERO):
        numbers |= {0}
    d6_scores = _d6_scores(numbers, adapt)

    pools = [Pool(2, 6, d6_scores)]
    if command.get(GRAND):
        pools.append(Pool(1, 1000, _digit_scores(1000, numbers, adapt)))
    if command.get(CONVERGE):
        free_dice = _KUZE_FREE_DICE if command.get(KUZE) else ()
        pools.append(Pool(command[CONVERGE], 100, _digit_scores(100, numbers, adapt), free_dice))

    converged_rd = _converged_rd(command)
    remaining_rd = hand.rd - converged_rd
    if not command.get(OMIT):
        rolled = remaining_rd
    elif converged_rd:
        rolled = 0
    else:
        rolled = OMIT_THRESHOLD
    if rolled:
        pools.append(Pool(rolled, 6, d6_scores))
    omitted = remaining_rd - rolled

    return Check(
        tuple(pools),
        nonzero_terms(Term(omitted * OMITTED_FACE, "omitted")),
        critical=range(hand.critical, MAX_CRITICAL + 1),
        fumble=range(FUMBLE_SUM, FUMBLE_SUM + 1),
        swing=SWING,
    )


def _converged_rd(command: Command) -> int:
    """Return how many RD the command trades for larger dice."""
    rd = command.get(CONVERGE, 0) * CONVERGENCE
    if command.get(GRAND):
        rd += GRAND_CONVERGENCE
    return rd


def _validate(hand: Hand, command: Command) -> None:
    """Refuse options that the hand does not allow, or that do not go together."""
    converged_rd = _converged_rd(command)
    if command.get(GRAND) and hand.rd_on_one < GRAND_CONVERGENCE:
        raise Refusal("converge.grand-rd", has=hand.rd_on_one)
    if hand.rd < converged_rd:
        raise Refusal("converge.rd", needed=converged_rd, has=hand.rd)
    if command.get(OMIT) and hand.rd < OMIT_THRESHOLD:
        raise Refusal("converge.omit-rd", has=hand.rd)
    if command.get(KUZE) and not hand.may_kuze:
        raise Refusal("kuze.orders")
    if command.get(KUZE) and not converged_rd:
        raise Refusal("kuze.converge")
    if command.get(ADAPT_ZERO) and not command.get(KUZE):
        raise Refusal("kuze.adapt-zero")
    if command.get(NO_ADAPT) and command.get(FORCE_ADAPT):
        raise Refusal("adapt.both")


def _adaptation(hand: Hand, command: Command) -> int:
    """Return the adaptation value to use (3.14-1).

    The roller has to opt out of a positive value, and opt in to a negative one.
    """
    if command.get(FORCE_ADAPT):
        return hand.adapt
    if hand.adapt > 0 and not command.get(NO_ADAPT):
        return hand.adapt
    return 0


@cache
def _d6_scores(numbers: frozenset[int], adapt: int) -> tuple[int, ...]:
    """Return what each face of a D6 counts after adaptation, or nothing for a plain die."""
    if not adapt:
        return ()
    return tuple(face + adapt if face in numbers else face for face in range(1, 7))


@cache
def _digit_scores(sides: int, numbers: frozenset[int], adapt: int) -> tuple[int, ...]:
    """Return what each face of a D100 or a D1000 counts, or nothing for a plain die (3.14-2).

    Adaptation moves each matching digit, within 0 to 9. Leading zeros are digits too. The top face
    stays as it is.
    """
    if not adapt:
        return ()
    width = len(str(sides - 1))
    scores = []
    for face in range(1, sides):
        score = 0
        for digit in map(int, str(face).zfill(width)):
            if digit in numbers:
                digit = min(9, max(0, digit + adapt))
            score = score * 10 + digit
        scores.append(score)
    return (*scores, sides)
