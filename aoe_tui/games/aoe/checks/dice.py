"""The dice of a check: adaptation, convergence, dice omit and the Kuze drive (3.14-0 to 3.14-3)."""

from functools import cache

from msgspec import Struct

from aoe_tui.api import FLAG, Argument, Check, Command, Number, Pool, Refusal, Term, nonzero_terms
from aoe_tui.games.aoe.character.orders import MAX_RD, NUMBERS, Order

SWING = 25
CONVERGENCE = 10
GRAND_CONVERGENCE = 100
OMITTED_FACE = 3

CONVERGE = Argument("converge", Number(0, MAX_RD), spends=True)
GRAND = Argument("grand", FLAG, spends=True)
KUZE = Argument("kuze", FLAG, spends=True)
ADAPT_ZERO = Argument("adapt-zero", FLAG, spends=True)
OMIT = Argument("omit", FLAG, spends=True)
NO_ADAPT = Argument("no-adapt", FLAG, spends=True)
FORCE_ADAPT = Argument("force-adapt", FLAG, spends=True)


class Hand(Struct, frozen=True):
    """What a roller brings to a check."""

    orders: tuple[Order, ...]
    """All that they own: adaptation matches them whether the check uses them or not."""
    rd: int
    rd_on_one: int
    """The most RD that any one of the orders in use holds."""
    adapt: int
    critical: int

    @property
    def may_kuze(self) -> bool:
        return "ESP" in self.orders or "GN" in self.orders


def dice_of(hand: Hand, command: Command) -> Check:
    """The base dice, the D1000, the D100s and the D6s, in the order that typed faces fill them."""
    _validate(hand, command)
    grand, converged = int(command.get(GRAND, False)), command.get(CONVERGE, 0)
    left = hand.rd - grand * GRAND_CONVERGENCE - converged * CONVERGENCE
    rolled = left if not command.get(OMIT) else 0 if grand or converged else CONVERGENCE
    adapt = _adaptation(hand, command)
    numbers = frozenset(NUMBERS[order] for order in hand.orders) | (
        {0} if command.get(ADAPT_ZERO) else set()
    )
    pools = (
        Pool(2, 6, _d6_scores(numbers, adapt)),
        Pool(grand, 1000, _digit_scores(1000, numbers, adapt * grand)),
        Pool(
            converged, 100, _digit_scores(100, numbers, adapt), _ZEROS if command.get(KUZE) else ()
        ),
        Pool(rolled, 6, _d6_scores(numbers, adapt)),
    )
    return Check(
        tuple(pool for pool in pools if pool.count),
        nonzero_terms(Term((left - rolled) * OMITTED_FACE, "omitted")),
        critical=range(hand.critical, 13),
        fumble=range(2, 3),
        swing=SWING,
    )


def _validate(hand: Hand, command: Command) -> None:
    grand, converged = command.get(GRAND, False), command.get(CONVERGE, 0)
    needed = grand * GRAND_CONVERGENCE + converged * CONVERGENCE
    if grand and hand.rd_on_one < GRAND_CONVERGENCE:
        raise Refusal("converge.grand-rd", has=hand.rd_on_one)
    if hand.rd < needed:
        raise Refusal("converge.rd", needed=needed, has=hand.rd)
    if command.get(OMIT) and hand.rd < CONVERGENCE:
        raise Refusal("converge.omit-rd", has=hand.rd)
    if command.get(KUZE) and not hand.may_kuze:
        raise Refusal("kuze.orders")
    if command.get(KUZE) and not needed:
        raise Refusal("kuze.converge")
    if command.get(ADAPT_ZERO) and not command.get(KUZE):
        raise Refusal("kuze.adapt-zero")
    if command.get(NO_ADAPT) and command.get(FORCE_ADAPT):
        raise Refusal("adapt.both")


def _adaptation(hand: Hand, command: Command) -> int:
    """A positive value applies unless declined, a negative one only if asked for (3.14-1)."""
    applies = command.get(FORCE_ADAPT) or (hand.adapt > 0 and not command.get(NO_ADAPT))
    return hand.adapt if applies else 0


@cache
def _d6_scores(numbers: frozenset[int], adapt: int) -> tuple[int, ...]:
    return tuple(face + adapt * (face in numbers) for face in range(1, 7)) if adapt else ()


@cache
def _digit_scores(sides: int, numbers: frozenset[int], adapt: int) -> tuple[int, ...]:
    """Each matching digit moves, within 0 to 9. The top face stays as it is (3.14-2)."""

    def shifted(face: int) -> int:
        digits = map(int, str(face).zfill(len(str(sides)) - 1))
        return int(
            "".join(str(min(9, max(0, digit + adapt * (digit in numbers)))) for digit in digits)
        )

    return (*map(shifted, range(1, sides)), sides) if adapt else ()


# Each natural 0 on a D100 adds a free one: 07 and 70 add one, 100 adds two (3.14-3).
_ZEROS = tuple(f"{face:02}".count("0") for face in range(1, 101))
