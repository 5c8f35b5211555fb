"""Finding the few skills that work by themselves, so that a table with none pays nothing."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from aoe_tui.core.model.abilities import Moment, NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import State

Topic: TypeAlias = Moment | Literal["standing", "aura", "varying", "per-round"]
"""Why a skill is listed.

- a moment: it is timed for it. `foe-turn-start` comes with `turn-start`, and is listed there.
- `standing`: it has a boost that stands. If that reaches a side, it is also an `aura`.
- `varying`: it is not timed, and has a condition or an expression, or is a status.
- `per-round`: its uses come back each round.
"""


class Held(NamedTuple):
    """A skill, an item or a status of the table's own, with whoever has it."""

    holder: Character
    ability: NamedEffects
    sheet: object
    """The sheet that it is on, which its holder may trade for another. None for a status."""

    @property
    def is_status(self) -> bool:
        """Whether it is a status of the table's own."""
        return self.sheet is None

    @property
    def is_still_held(self) -> bool:
        """Whether its holder has it yet."""
        if self.sheet is None:
            return self.holder.has(self.ability.name)
        return self.holder.sheet is self.sheet


SkillIndex: TypeAlias = dict[Topic, list[Held]]


def held_by(state: State, attributes: Sequence[str], who: Character) -> Iterator[Held]:
    """Yield what someone has in these lists of their sheet, and then their defined statuses."""
    sheet = who.sheet
    for attribute in attributes:
        for ability in getattr(sheet, attribute):
            yield Held(who, ability, sheet)
    for definition in state.definitions:
        if definition.name in who.statuses:
            yield Held(who, definition, None)


def index_skills(state: State, attributes: Sequence[str]) -> SkillIndex:
    """List the roster's skills by topic: foes before the party (3.9-2), then as they are kept."""
    index: SkillIndex = {}
    for who in sorted(state.holders(attributes), key=_is_of_the_party):
        sheet = who.sheet
        listed = [
            Held(who, ability, sheet)
            for attribute in attributes
            for ability in getattr(sheet, attribute)
            if ability.when or ability.boost or ability.per == "round" or ability.varies
        ]
        if state.definitions:
            listed += held_by(state, (), who)
        for held in listed:
            for topic in _topics(held):
                index.setdefault(topic, []).append(held)
    return index


def _is_of_the_party(who: Character) -> bool:
    return who.side == "party"


def _topics(held: Held) -> list[Topic]:
    ability = held.ability
    topics: list[Topic] = []
    if ability.when:
        topics.append("turn-start" if ability.when == "foe-turn-start" else ability.when)
    elif held.is_status or ability.varies:
        topics.append("varying")
    if ability.boost and ability.boost_stands:
        topics.append("standing")
        if ability.on in ("allies", "opponents"):
            topics.append("aura")
    if ability.per == "round":
        topics.append("per-round")
    return topics
