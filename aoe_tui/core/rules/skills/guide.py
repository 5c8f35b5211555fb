"""What a game adds to the sentence that describes a skill, and to the form that enters one."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from aoe_tui.core.context import View
from aoe_tui.core.messages import Displayable, message
from aoe_tui.core.model.character import Character


class Occasion(NamedTuple):
    """One way to use a skill that is not timed."""

    kind: Literal["attack", "check", "use"]
    """It decides who receives the effects. An evasion is a check."""
    phrase: Displayable
    """What names a check, as "an attack" does, or opens the sentence on a use."""


ATTACK = Occasion("attack", message("occasion.attack"))
EVASION = Occasion("check", message("occasion.evade"))
USE = Occasion("use", message("occasion.use"))


class SkillGuide:
    """Words the shared parts of skills and items. A game with words of its own extends it."""

    def occasions(self, ability: Any) -> Sequence[Occasion]:
        """Return the ways to use a skill or an item that is not timed."""
        checks = []
        if ability.joins("attack"):
            checks.append(ATTACK)
        if ability.joins("evade"):
            checks.append(EVASION)
        return checks or [USE]

    def boost_stands(self, ability: Any) -> bool:
        """Return whether its boost holds unasked, or would if it were at hand."""
        return bool(ability.boost_stands)

    def clauses(self, view: View, ability: Any) -> Sequence[Displayable]:
        """Return a clause for each thing that its own words do, such as "they roll with +4"."""
        return ()

    def costs(self, ability: Any) -> Sequence[Displayable]:
        """Return what each use costs, apart from one of its `uses`."""
        return ()

    def usual_stat(self, who: Character) -> str | None:
        """Return the stat that a pattern with a boost starts on, if they have one."""
        return None
