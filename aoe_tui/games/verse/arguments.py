"""The arguments that `check`, `oppose` and `cast` share, and how a form shows them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace

from aoe_tui.api import (
    AMOUNT,
    AS_TYPED,
    CRITICAL,
    DEFENDER,
    FLAG,
    FUMBLE,
    IN_ODDS,
    MOD,
    NAMES,
    NUMBER,
    OWN_ABILITIES,
    TOTAL,
    Argument,
    Choice,
    Command,
    OneOf,
    Prefill,
    View,
    plain_skills,
    prefill_total,
)
from aoe_tui.games.verse.sheet import MECH_STATS, PERSONAL_STATS, Hero, Sheet, Stat

_MAX_LISTED_HERO_POINTS = 4
"""Enough to lift a fumble to an overcritical. A rival's points are matched on top of these."""

STAT: Argument[Stat] = Argument("stat", OneOf(get_args(Stat), "term"), new_row=True, seat=AS_TYPED)
SKILL = Argument("skill", NAMES, seat=OWN_ABILITIES)
MECH = Argument("mech", FLAG, seat=AS_TYPED)
DIFFICULTY = Argument("vs", NUMBER, seat=IN_ODDS)
HERO_POINTS = Argument("hero", AMOUNT, topic="hero-after", spends=True, seat=AS_TYPED)

_RollerPrefiller: TypeAlias = Callable[[Hero, Command], Prefill | None]
"""Says how a form shows an argument, given the roller and their own part of the command."""

Starter: TypeAlias = Callable[[View[Sheet], Command], object]
"""Gives the value that a form starts an argument on."""


class RollerArguments(Struct, frozen=True):
    """Builds the arguments of one side's roll."""

    roller_of: Callable[[View[Sheet], Command], Hero | None]
    """Finds the character who rolls. While it gives None, the form hides these arguments."""
    prefix: str = ""
    """What comes before each key."""

    def for_check(self) -> list[Argument[Any]]:
        """Return the arguments of a roll whose stat and skills are chosen on the line."""
        return [
            self._bind(STAT, self._prefill_stat),
            self._bind(MECH, _prefill_mech),
            SKILL.prefixed(self.prefix).with_prefill(self._prefill_skills),
            *self._modifier_and_total(),
        ]

    def for_casting(self) -> list[Argument[Any]]:
        """Return the arguments of a roll whose stat and skill are the spell's."""
        return [self._bind(MECH, _prefill_mech), *self._modifier_and_total()]

    def hero_points(self) -> Argument[Any]:
        """Return the argument that spends hero points on the roll."""
        return self._bind(HERO_POINTS, _prefill_hero_points)

    def best_stat(self, view: View[Sheet], command: Command) -> Stat | None:
        """Return the roller's highest stat, or their mech's if they are in it."""
        who = self.roller_of(view, command)
        if who is None:
            return None
        if command.part(self.prefix).get(MECH):
            return max(MECH_STATS, key=lambda stat: who.sheet.mech_stats.get(stat, 0))
        return max(PERSONAL_STATS, key=lambda stat: who.sheet.stats.get(stat, 0))

    def _modifier_and_total(self) -> list[Argument[Any]]:
        return [
            self._bind(MOD, lambda who, command: Prefill()),
            self._bind(TOTAL, lambda who, command: prefill_total(who)),
            self._bind(CRITICAL, _prefill_with_total),
            self._bind(FUMBLE, _prefill_with_total),
        ]

    def _bind(self, argument: Argument[Any], prefill: _RollerPrefiller) -> Argument[Any]:
        """Return the argument with this side's prefix, prefilled for this side's roller."""

        def prefill_for_roller(view: View[Sheet], command: Command) -> Prefill | None:
            who = self.roller_of(view, command)
            if who is None:
                return None
            return prefill(who, command.part(self.prefix))

        return argument.prefixed(self.prefix).with_prefill(prefill_for_roller)

    def _prefill_skills(self, view: View[Sheet], command: Command) -> Prefill | None:
        """List the skills that the roller can add now. In a plain check there is no other."""
        who = self.roller_of(view, command)
        if who is None:
            return None
        others = [] if command.verb == "check" else view.state.standing()
        choices = [
            Choice(skill.name, skill.level, skill.text)
            for skill in who.sheet.skills
            if skill.is_rolled and plain_skills.can_choose(view, who, skill, others)
        ]
        return Prefill((), choices, ticks=True) if choices else None

    def _prefill_stat(self, who: Hero, command: Command) -> Prefill:
        stats = MECH_STATS if command.get(MECH) else PERSONAL_STATS
        return Prefill(choices=[Choice(stat) for stat in stats], focused=not self.prefix)


def starting_on(
    arguments: Sequence[Argument[Any]], starters: Mapping[str, Starter]
) -> list[Argument[Any]]:
    """Return these arguments, of which a form starts some on a value that its line then says."""

    def started(argument: Argument[Any]) -> Argument[Any]:
        def prefill(view: View[Sheet], command: Command) -> Prefill | None:
            plain = argument.prefill(view, command)
            value = starters[argument.key](view, command) if plain else None
            return replace(plain, value=value, implied=False) if plain and value else plain

        return argument.with_prefill(prefill)

    return [started(argument) if argument.key in starters else argument for argument in arguments]


def _prefill_mech(who: Hero, command: Command) -> Prefill | None:
    return Prefill() if who.sheet.mech else None


def _prefill_with_total(who: Hero, command: Command) -> Prefill | None:
    """Show the field only once a total is typed."""
    return Prefill() if TOTAL in command else None


def _prefill_hero_points(who: Hero, command: Command) -> Prefill | None:
    if not who.sheet.hep:
        return None
    to_outbid = command.part(DEFENDER).get(HERO_POINTS, 0)
    maximum = min(_MAX_LISTED_HERO_POINTS + to_outbid, who.sheet.hep)
    return Prefill(0, [Choice(str(points)) for points in range(maximum + 1)])
