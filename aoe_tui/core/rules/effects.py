"""The fixed set of things that a skill or an item can do. Anything else is text for the GM."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import BoostGained
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.value_types import (
    AMOUNT,
    NAME,
    NUMBER,
    TEXT,
    ListOf,
    Maybe,
    Number,
    OneOf,
    Pairs,
    ValueType,
)
from aoe_tui.core.messages import Displayable, label, message
from aoe_tui.core.model.character import Boost, Character, Effects
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.health import heal
from aoe_tui.core.rules.statuses import StatusRule
from aoe_tui.core.text import fold


class HasStatuses(Protocol):
    """What `is_harmful` needs of a game."""

    statuses: Mapping[str, StatusRule]


_HELPFUL_NAMES = ("haste", "flight", "absorb", "focus", "加速", "飛行", "吸収", "集中")
"""The statuses that count as help in a game that does not declare them."""


@dataclass(frozen=True, eq=False)
class StatusName(ValueType[str]):
    """The value type of an argument that names one of a game's statuses."""

    rules: Mapping[str, StatusRule]
    shape = "STATUS"

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(self.rules)

    def called(self, text: str) -> Displayable:
        return label("status", text) if text in self.rules else text

    def read(self, text: str) -> str:
        return statuses.find_status(self.rules, text)


def effect_arguments(
    rules: Mapping[str, StatusRule] | None = None, stats: tuple[str, ...] = ()
) -> list[Argument[Any]]:
    """Return the arguments that set the effects of a skill or an item.

    `rules` are the game's statuses; a game that has none accepts any name for one. `stats` are
    what the game lets a boost change.
    """
    status = StatusName(rules) if rules else NAME
    arguments: list[Argument[Any]] = [
        Argument("heal", AMOUNT, new_row=True),
        Argument("gives", Pairs(status, Maybe(Number(1, statuses.MAX_TURNS)), default_text="")),
        Argument("cures", ListOf(status)),
    ]
    if stats:
        arguments.append(Argument("boost", Pairs(OneOf(stats, "stat"), NUMBER)))
    arguments.append(Argument("text", TEXT, new_row=True))
    return arguments


def apply(
    ctx: ActionContext, effects: Effects, who: Character, by: Character | None = None
) -> None:
    """Heal, cure, boost and give statuses, in that order. The dead and the lost are unaffected.

    `by` is who causes them, if that is someone else.
    """
    if who.gone:
        return
    if effects.heal:
        heal(ctx, who, effects.heal)
    for status in effects.cures:
        if who.has(status):
            statuses.end(ctx, who, status)
    for stat, amount in effects.boost.items():
        who.boosts.append(Boost(stat, amount))
        ctx.emit(BoostGained(who.ref, stat, amount))
    for status, count in effects.gives.items():
        if not who.gone:  # An earlier status may have killed them.
            statuses.give(ctx, who, status, count, by)


def has_effect(effects: Effects) -> bool:
    """Return whether `apply` has anything to do. Text alone is for the GM to apply."""
    return bool(effects.heal or effects.gives or effects.cures or effects.boost)


def is_harmful(game: HasStatuses, effects: Effects) -> bool:
    """Return whether these effects lower a stat, or give a status that the game calls no help.

    Damage is harmful too, but is no part of `Effects`: a game whose skills deal it checks that.
    """
    if any(amount < 0 for amount in effects.boost.values()):
        return True
    helpful = {status for status, rule in game.statuses.items() if rule.helpful}
    helpful.update(name for name in _HELPFUL_NAMES if name not in game.statuses)
    return any(fold(status) not in helpful for status in effects.gives)


def on_target(effects: Effects) -> Effects:
    """Return what an attack does to those whom it hits: its statuses, cures and penalties."""
    penalties = {stat: amount for stat, amount in effects.boost.items() if amount < 0}
    return Effects(gives=effects.gives, cures=effects.cures, boost=penalties)


def on_attacker(effects: Effects) -> Effects:
    """Return what an attack that hits does for the attacker: its healing and bonuses."""
    bonuses = {stat: amount for stat, amount in effects.boost.items() if amount > 0}
    return Effects(heal=effects.heal, boost=bonuses)


def describe_effects(view: View, effects: Effects) -> Iterator[Displayable]:
    """Yield a short description of each effect."""
    if effects.heal:
        yield message("trait.heal", amount=effects.heal)
    for status, count in effects.gives.items():
        yield statuses.counted_label(view, status, count)
    for status in effects.cures:
        yield message("trait.cures", status=statuses.status_label(view, status))
    for stat, amount in effects.boost.items():
        yield message("trait.boost", stat=label("stat", stat), amount=amount)
