"""A check before it is rolled: a frozen value that holds all that decides its outcome."""

from msgspec import Struct

from aoe_tui.core.model.roll import Step, Term, sum_terms


class Pool(Struct, frozen=True):
    """Dice of one size. `scores` and `free` are indexed by face - 1; left empty, the dice are plain."""

    count: int
    sides: int
    scores: tuple[int, ...] = ()
    free: tuple[int, ...] = ()
    sign: int = 1


class TypedTotal(Struct, frozen=True):
    """A sum that a player added up at the table, and what they said of their base dice."""

    total: int
    critical: bool = False
    fumble: bool = False


class Check(Struct, frozen=True):
    """`critical` and `fumble` hold natural sums of the first pool; either moves the sum by `swing`."""

    pools: tuple[Pool, ...] = ()
    terms: tuple[Term, ...] = ()
    steps: tuple[Step, ...] = ()
    critical: range = range(0)
    fumble: range = range(0)
    swing: int = 0
    given: TypedTotal | None = None
    bare: bool = False
    """Whether it is one plain die, so that a typed total is its face."""

    @property
    def notation(self) -> str:
        """The dice to pick up and what to add, such as `2D6+1D100+15`."""
        dice = "".join(f"{pool.sign * pool.count:+}D{pool.sides}" for pool in self.pools)
        constant = sum_terms(self.terms)
        return (dice + (f"{constant:+}" if constant or not dice else "")).removeprefix("+")
