"""What a game adds to the sentence that describes a skill, and to the form that enters one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from aoe_tui.core.context import View
from aoe_tui.core.messages import Displayable, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.skills.patterns import ABILITY_RECIPES, STATUS_RECIPES, Frame, Recipe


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

    def protection_stands(self, ability: Any) -> bool:
        """Return whether its `protection` is its holder's own, whatever rolls it joins."""
        return False

    def clauses(self, view: View, ability: Any) -> Sequence[Displayable]:
        """Return a clause for each thing that its own words do, such as "they roll with +4"."""
        return ()

    def costs(self, ability: Any) -> Sequence[Displayable]:
        """Return what each use costs, apart from one of its `uses`."""
        return ()

    def usual_stat(self, view: View, who: Character | None) -> str | None:
        """Return the stat that a pattern with a boost starts on. A status has no `who`."""
        return None

    def own_recipes(self, verb: str) -> Sequence[Recipe]:
        """Return the game's own patterns for `skill` or `item`. They come before the shared."""
        return ()

    def frames(self, verb: str) -> Mapping[Frame, str]:
        """Return the words that bring a `skill` or an `item` into play in each way that it has."""
        return {"action": "", "unchosen": "reusable" if verb == "item" else ""}

    def recipes(self, verb: str) -> Iterator[Recipe]:
        """Yield every pattern of a verb, each with the words of its frame."""
        if verb == "define":
            yield from STATUS_RECIPES
            return
        frames = {"whole": "", **self.frames(verb)}
        for recipe in (*self.own_recipes(verb), *ABILITY_RECIPES):
            if recipe.frame in frames:
                yield Recipe(recipe.name, "whole", f"{frames[recipe.frame]} {recipe.words}")
