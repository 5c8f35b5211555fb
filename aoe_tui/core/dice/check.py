"""A check before it is rolled: a frozen value that holds all that decides its outcome."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.dice.arithmetic import Node, dice_in, evaluate
from aoe_tui.core.model.roll import Step, Term, sum_terms


class Pool(Struct, frozen=True):
    """Dice of one size. With no `scores` and no `free`, they are plain dice."""

    count: int
    sides: int
    scores: tuple[int, ...] = ()
    """What each face counts as, from face 1 up."""
    free: tuple[int, ...] = ()
    """How many more dice each face earns, from face 1 up."""
    sign: int = 1
    """1 if the dice are added, and -1 if they are subtracted."""


class Formula(Struct, frozen=True):
    """An expression whose dice are not simply added up, such as `1d6*2` or `4d6kh3`."""

    node: Node
    text: str
    name: str = ""
    """The skill or the item that gives it."""

    @property
    def pools(self) -> list[Pool]:
        """Its dice, from left to right."""
        return [Pool(dice.count, dice.sides) for dice in dice_in(self.node)]

    def value(self, faces: Iterable[Sequence[int]]) -> int:
        """Return what it comes to, given the faces of each of its pools."""
        remaining = iter(faces)
        return evaluate(self.node, lambda dice: dice.score(next(remaining)), lenient=True)


class TypedTotal(Struct, frozen=True):
    """A sum that a player added up at the table, and what they said of their base dice."""

    total: int
    critical: bool = False
    fumble: bool = False


class Check(Struct, frozen=True):
    """Dice to roll, terms to add to them, and steps to apply to the sum."""

    pools: tuple[Pool, ...] = ()
    terms: tuple[Term, ...] = ()
    steps: tuple[Step, ...] = ()
    critical: range = range(0)
    """The natural sums of the first pool that are a critical."""
    fumble: range = range(0)
    """The natural sums of the first pool that are a fumble."""
    swing: int = 0
    """What a critical adds to the sum, and a fumble takes off it."""
    given: TypedTotal | None = None
    """A total from the table, which takes the place of the dice and the terms."""
    bare: bool = False
    """Whether it is one plain die, so that a typed total is its face."""
    formulas: tuple[Formula, ...] = ()
    """What is rolled after the pools, and added to them."""

    def plus(self, other: "Check") -> "Check":
        """Return this check with the dice and the terms of another after its own."""
        return replace(
            self,
            pools=self.pools + other.pools,
            terms=self.terms + other.terms,
            formulas=self.formulas + other.formulas,
        )

    @property
    def notation(self) -> str:
        """The dice to pick up and what to add, such as `2D6+1D100+15`."""
        text = "".join(f"{pool.sign * pool.count:+}D{pool.sides}" for pool in self.pools)
        text += "".join(f"+({formula.text})" for formula in self.formulas)
        constant = sum_terms(self.terms)
        if constant or not text:
            text += f"{constant:+}"
        return text.removeprefix("+")
