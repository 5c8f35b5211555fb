"""The book's named modifiers: difficulties, circumstances and tools."""

from collections.abc import Mapping
from dataclasses import dataclass

from aoe_tui.api import (
    NUMBER,
    Choice,
    Displayable,
    OneOf,
    Refusal,
    Term,
    ValueType,
    keyword,
    label,
    message,
)

_DIFFICULTY_NAMES = (
    *("near-certain", "routine", "extremely-easy", "very-easy", "easy", "fairly-easy", "normal"),
    *("fairly-hard", "hard", "very-hard", "extremely-hard", "expert", "near-impossible"),
)


@dataclass(frozen=True, eq=False)
class Modifier(ValueType[str]):
    """A name, with the Keeper's pick if the book gives it a range: `dark`, `footing:-3`."""

    ranges: Mapping[str, tuple[int, int]]
    shape = "NAME[:N]"

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(
            name if low == high else f"{name}:{value:+}"
            for name, (low, high) in self.ranges.items()
            for value in range(low, high + 1)
        )

    @property
    def choices(self) -> list[Choice]:
        terms = ((option, self.term(option)) for option in self.options)
        return [
            Choice(
                option, message("modifier.about", name=label("term", term.label), value=term.value)
            )
            for option, term in terms
        ]

    def called(self, text: str) -> Displayable:
        return label("term", self.term(text).label) if text in self.options else text

    def read(self, text: str) -> str:
        typed, _, picked = keyword(text).partition(":")
        name = OneOf(tuple(self.ranges)).read(typed)
        low, high = self.ranges[name]
        if (low < high and not picked) or (picked and not low <= NUMBER.read(picked) <= high):
            raise Refusal("modifier.range", name=name, low=low, high=high)
        return name if low == high else f"{name}:{NUMBER.read(picked):+}"

    def term(self, option: str) -> Term:
        name, _, picked = option.partition(":")
        return Term(int(picked) if picked else self.ranges[name][0], name)


DIFFICULTIES = Modifier(
    {name: (12 - 2 * at, 12 - 2 * at) for at, name in enumerate(_DIFFICULTY_NAMES)}
)
CIRCUMSTANCES = Modifier(
    {
        "advantage": (1, 2),
        "disadvantage": (-2, -1),
        "dark": (-4, -4),
        "blind": (-8, -6),
        "blind-spot": (-4, -4),
        "footing": (-4, -2),
        "prone": (-4, -4),
        "kneeling": (-2, -2),
        "water": (-6, -4),
        "easy-slope": (2, 4),
        "hard-slope": (-4, -2),
        "makeshift": (-6, -4),
    }
)
TOOLS = Modifier(
    {
        "magnifier": (1, 3),
        "binoculars": (2, 6),
        "microphone": (4, 4),
        "dictionary": (4, 4),
        "compass": (1, 3),
        "gps": (4, 4),
        "fins": (4, 4),
        "rope": (2, 4),
        "first-aid": (2, 2),
        "medical-kit": (4, 4),
    }
)
