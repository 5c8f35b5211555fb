"""The book's named modifiers: difficulties, circumstances and tools."""

from collections.abc import Mapping

from aoe_tui.api import (
    NUMBER,
    Choice,
    Message,
    OneOf,
    Refusal,
    Respell,
    Term,
    ValueType,
    Words,
    keyword,
    label,
    message,
    typeable,
)


class Modifier(ValueType[str], frozen=True, eq=False):
    """One of a table of named modifiers, such as `dark`.

    Where the book gives a range, the Keeper's pick follows the name, as in `footing:-3`.
    """

    ranges: Mapping[str, tuple[int, int]]
    """The lowest and the highest value of each modifier, by its name."""
    shape = "NAME[:N]"

    @property
    def options(self) -> tuple[str, ...]:
        options = []
        for name, (low, high) in self.ranges.items():
            if low == high:
                options.append(name)
            else:
                options += [f"{name}:{value:+}" for value in range(low, high + 1)]
        return tuple(options)

    @property
    def choices(self) -> list[Choice]:
        """The options as a form lists them, each with its label and its value."""
        return [Choice(option, self._note(self.term(option))) for option in self.options]

    def _note(self, term: Term) -> Message:
        return message("modifier.about", name=label("term", term.label), value=term.value)

    @property
    def words(self) -> Words:
        return {name: f"term.{name}" for name in self.ranges}

    def respelt(self, text: str, respell: Respell) -> str:
        name, colon, pick = text.replace("：", ":").partition(":")
        return respell(name, self.words) + colon + pick

    def read(self, text: str) -> str:
        typed_name, _, typed_pick = keyword(text).partition(":")
        name = OneOf(tuple(self.ranges), "term").read(typed_name)
        low, high = self.ranges[name]
        if low == high and not typed_pick:
            return name
        pick = NUMBER.read(typed_pick) if typed_pick else None
        if pick is None or not low <= pick <= high:
            raise Refusal(
                "modifier.range", name=typeable(name, label("term", name)), low=low, high=high
            )
        return name if low == high else f"{name}:{pick:+}"

    def term(self, option: str) -> Term:
        """Return what an option adds to a check's value."""
        name, _, pick = option.partition(":")
        if pick:
            return Term(int(pick), name)
        only_value, _ = self.ranges[name]
        return Term(only_value, name)


class Tool(Modifier, frozen=True):
    """A modifier from the book's table of tools, which names the skills that each one helps."""

    def _note(self, term: Term) -> Message:
        name = label("term", term.label)
        skills = label("tool-for", term.label)
        return message("modifier.about-tool", name=name, skills=skills, value=term.value)


_DIFFICULTY_VALUES = {
    "near-certain": 12,
    "routine": 10,
    "extremely-easy": 8,
    "very-easy": 6,
    "easy": 4,
    "fairly-easy": 2,
    "normal": 0,
    "fairly-hard": -2,
    "hard": -4,
    "very-hard": -6,
    "extremely-hard": -8,
    "expert": -10,
    "near-impossible": -12,
}
DIFFICULTIES = Modifier({name: (value, value) for name, value in _DIFFICULTY_VALUES.items()})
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
TOOLS = Tool(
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
