"""The arguments that say what a skill or an item does, and when."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, not_on_form
from aoe_tui.core.grammar.expression_types import CONDITION, EXPRESSION, POINTS
from aoe_tui.core.grammar.list_types import ListOf, Pairs
from aoe_tui.core.grammar.value_types import (
    AMOUNT,
    FLAG,
    NAME,
    NONE,
    TEXT,
    Maybe,
    Name,
    Number,
    OneOf,
    Words,
)
from aoe_tui.core.messages import message
from aoe_tui.core.model.abilities import ATTACK_MOMENTS, Moment, Period, Receivers
from aoe_tui.core.rules.skills.sentences import describe_with_text
from aoe_tui.core.rules.statuses import MAX_TURNS, StatusRule, defined_names
from aoe_tui.core.text import fold

MAX_HITS = 20
_USUAL_TURNS = 3


class StatusName(Name, frozen=True, eq=False):
    """The name of a status. One that is not the game's is looked up when the skill is entered."""

    rules: Mapping[str, StatusRule]
    shape = "STATUS"

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(self.rules)

    @property
    def words(self) -> Words:
        return {status: f"status.{status}" for status in self.rules}

    def read(self, text: str) -> str:
        for status, rule in self.rules.items():
            if fold(text.strip()) in (status, fold(rule.japanese)):
                return status
        return super().read(text)


class SkillWords(Struct, frozen=True):
    """Which of the shared words a game's skills and items take, by the rules that it has."""

    statuses: Mapping[str, StatusRule] = {}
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
        gives = Pairs(status, Maybe(Number(1, MAX_TURNS)), default_text="")
        arguments: list[Argument[Any]] = [
            Argument("heal", POINTS, new_row=True),
            Argument("deals", POINTS),
            Argument("gives", gives, prefill=_prefill_gives),
            Argument("cures", ListOf(status), prefill=_prefill_cures),
        ]
        if self.stats != ():
            stat = OneOf(self.stats, "stat") if self.stats else NAME
            arguments.append(
                Argument("boost", Pairs(stat, EXPRESSION), prefill=self._prefill_boost)
            )
            arguments.append(Argument("turns", Maybe(Number(1, MAX_TURNS)), topic="boost-turns"))
        if self.release:
            arguments.append(Argument("release", EXPRESSION, topic="skill-release"))
        return [
            *arguments,
            Argument("on", Maybe(OneOf(get_args(Receivers), "receivers"))),
            Argument("summon", Maybe(NAME), prefill=_prefill_entries),
            Argument("becomes", Maybe(NAME), prefill=_prefill_entries),
            Argument("text", TEXT, new_row=True),
        ]

    @property
    def arguments(self) -> list[Argument[Any]]:
        """All of them, in the order of a form."""
        return [*self.timing, *self.on_rolls, *self.effects]

    def _prefill_boost(self, view: View, command: Command) -> Prefill:
        return _stepping_pairs(map(Choice, self.stats or ()), command.values.get("boost"), 1)


def _status_choices(view: View) -> list[Choice]:
    """List the table's own statuses with what each does, and then the game's."""
    definitions = view.state.definitions
    choices = [Choice(status.name, describe_with_text(view, status)) for status in definitions]
    return choices + [Choice(status) for status in view.game.statuses]


def _prefill_gives(view: View, command: Command) -> Prefill:
    prefill = _stepping_pairs(_status_choices(view), command.values.get("gives"), _USUAL_TURNS)
    if defined_names(view) or "gives" in command.values:
        return prefill
    return replace(prefill, note=message("pattern-note.no-status"))


def _prefill_cures(view: View, command: Command) -> Prefill:
    return Prefill(choices=_status_choices(view))


def _prefill_entries(view: View, command: Command) -> Prefill:
    entries = [Choice(entry.name) for entry in view.state.bestiary]
    if not entries:
        return Prefill(note=message("pattern-note.no-entry"))
    return Prefill(choices=[Choice(NONE), *entries])


def _stepping_pairs(
    names: Iterable[Choice], pairs: Mapping[str, object] | None, usual: int
) -> Prefill:
    """Return one field for pairs, in which a lone pair steps through names and keeps its number."""
    numbers = list(pairs.values()) if pairs else [usual]
    if len(numbers) > 1:
        return Prefill(one_field=True)
    ending = "" if numbers[0] is None else f":{numbers[0]}"
    choices = [Choice(name.text + ending, name.note) for name in names]
    return Prefill(choices=choices, one_field=True)
