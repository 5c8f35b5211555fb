"""The arguments that say what a skill or an item does, and when."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from aoe_tui.core.grammar.arguments import Argument, not_on_form
from aoe_tui.core.grammar.expression_types import CONDITION, EXPRESSION, POINTS
from aoe_tui.core.grammar.value_types import (
    AMOUNT,
    FLAG,
    NAME,
    TEXT,
    ListOf,
    Maybe,
    Name,
    Number,
    OneOf,
    Pairs,
)
from aoe_tui.core.messages import Displayable, label
from aoe_tui.core.model.abilities import ATTACK_MOMENTS, Moment, Period, Receivers
from aoe_tui.core.rules.statuses import MAX_TURNS, StatusRule
from aoe_tui.core.text import fold

MAX_HITS = 20


@dataclass(frozen=True, eq=False)
class StatusName(Name):
    """The name of a status. One that is not the game's is looked up when the skill is entered."""

    rules: Mapping[str, StatusRule]
    shape = "STATUS"

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(self.rules)

    def called(self, text: str) -> Displayable:
        return label("status", text) if text in self.rules else text

    def read(self, text: str) -> str:
        for status, rule in self.rules.items():
            if fold(text.strip()) in (status, fold(rule.japanese)):
                return status
        return super().read(text)


@dataclass(frozen=True)
class SkillWords:
    """Which of the shared words a game's skills and items take, by the rules that it has."""

    statuses: Mapping[str, StatusRule] = field(default_factory=dict)
    stats: tuple[str, ...] | None = ()
    """What a boost can change, or None if each table names its own stats."""
    checks: tuple[str, ...] = ()
    """What `for=` takes with `when=failed`. Leave it empty if the game has a `for` of its own."""
    attacks: bool = False
    """Whether it has `attack`, with the moments of a hit."""
    protection: bool = False
    """Whether its sheets have a protection that can be pierced."""
    release: bool = False

    @property
    def timing(self) -> list[Argument[Any]]:
        """The arguments that say when it works, and how often."""
        moments = [
            moment for moment in get_args(Moment) if self.attacks or moment not in ATTACK_MOMENTS
        ]
        arguments: list[Argument[Any]] = [
            Argument("when", Maybe(OneOf(tuple(moments), "moment")), new_row=True),
            Argument("passive", FLAG),
        ]
        if self.checks:
            arguments.append(Argument("for", ListOf(OneOf(self.checks, "timing")), topic="failed"))
        return [
            *arguments,
            Argument("if", CONDITION),
            Argument("uses", Maybe(Number(1))),
            Argument("per", OneOf(get_args(Period), "period")),
            Argument("used", AMOUNT, prefill=not_on_form),
        ]

    @property
    def on_rolls(self) -> list[Argument[Any]]:
        """The arguments that change a hit or a roll."""
        arguments: list[Argument[Any]] = []
        if self.attacks:
            arguments.append(Argument("power", EXPRESSION, topic="skill-power"))
        if self.attacks or self.protection:
            arguments.append(Argument("protection", EXPRESSION, topic="skill-protection"))
        if self.protection:
            arguments.append(Argument("pierce", FLAG))
        if self.attacks:
            arguments += [Argument("hits", Number(1, MAX_HITS)), Argument("cover", FLAG)]
        return [*arguments, Argument("reroll", FLAG)]

    @property
    def effects(self) -> list[Argument[Any]]:
        """The arguments for what it does to someone, and for its text."""
        status = StatusName(self.statuses) if self.statuses else NAME
        arguments: list[Argument[Any]] = [
            Argument("heal", POINTS, new_row=True),
            Argument("deals", POINTS),
            Argument("gives", Pairs(status, Maybe(Number(1, MAX_TURNS)), default_text="")),
            Argument("cures", ListOf(status)),
        ]
        if self.stats != ():
            stat = OneOf(self.stats, "stat") if self.stats else NAME
            arguments.append(Argument("boost", Pairs(stat, EXPRESSION)))
            arguments.append(Argument("turns", Maybe(Number(1, MAX_TURNS)), topic="boost-turns"))
        if self.release:
            arguments.append(Argument("release", EXPRESSION, topic="skill-release"))
        return [
            *arguments,
            Argument("on", Maybe(OneOf(get_args(Receivers), "receivers"))),
            Argument("summon", Maybe(NAME)),
            Argument("becomes", Maybe(NAME)),
            Argument("text", TEXT, new_row=True),
        ]

    @property
    def arguments(self) -> list[Argument[Any]]:
        """All of them, in the order of a form."""
        return [*self.timing, *self.on_rolls, *self.effects]
