"""Skills and items as data: what they do, to whom, when, and how often."""

import re
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import ClassVar, Literal, TypeAlias

from msgspec import field

from aoe_tui.core.stored import Stored

Amount: TypeAlias = int | str
"""A plain number, or an expression such as `1d6+{tier}`."""

Moment: TypeAlias = Literal[
    "fight-start",
    "fight-end",
    "round-start",
    "turn-start",
    "foe-turn-start",
    "failed",
    "hitting",
    "ally-hit",
    "hit",
    "evaded",
    "damaged",
    "down",
    "dealt",
]
"""When a timed skill or item comes into play."""

ATTACK_MOMENTS: tuple[Moment, ...] = ("hitting", "ally-hit", "hit", "evaded")
"""The moments that only a game with attacks has."""

Receivers: TypeAlias = Literal["self", "other", "allies", "opponents"]
Period: TypeAlias = Literal["session", "fight", "round"]


class Effects(Stored, kw_only=True):
    """What a skill or an item does. `aoe_tui.core.rules.skills.effects` applies it."""

    name: str = ""
    if_: str = field(default="", name="if")
    """Comparisons with commas between them, which must all hold."""
    on: Receivers | None = None
    """Who receives the effects, if not those who usually do."""
    heal: Amount = 0
    deals: Amount = 0
    gives: dict[str, int | None] = {}
    """The statuses that it gives, each with its count of turns, if it has one."""
    cures: tuple[str, ...] = ()
    boost: dict[str, Amount] = {}
    """The amount that it adds to each stat."""
    turns: int | None = None
    """How many of the receiver's turns its boosts last, if not the whole fight."""
    release: Amount = 0
    """What it adds to the release total, in a game that has one."""
    summon: str | None = None
    """The name of the bestiary entry of which a copy joins the fight."""
    becomes: str | None = None
    """The name of the bestiary entry that its holder turns into."""
    power: Amount = 0
    protection: Amount = 0
    """What it adds to the target's protection, for one hit."""
    pierce: bool = False

    amount_fields: ClassVar[tuple[str, ...]] = ("heal", "deals", "release", "power", "protection")
    """The attributes that hold an amount. A game with more of them adds to this."""

    @property
    def expressions(self) -> list[tuple[str, str]]:
        """Its condition and each amount that is no plain number, with the key that sets it."""
        found = [("if", self.if_)] if self.if_ else []
        for attribute in self.amount_fields:
            amount = getattr(self, attribute)
            if isinstance(amount, str):
                found.append((attribute.replace("_", "-"), amount))
        for amount in self.boost.values():
            if isinstance(amount, str):
                found.append(("boost", amount))
        return found

    @property
    def varies(self) -> bool:
        """Whether it has a condition or an expression."""
        amounts = _amount_getter(self.amount_fields)(self)
        if self.boost:
            amounts += tuple(self.boost.values())
        return self.if_ != "" or str in map(type, amounts)

    @property
    def reaches_someone(self) -> bool:
        """Whether it has any of the effects that `on` directs."""
        return bool(
            self.heal or self.deals or self.gives or self.cures or self.boost or self.release
        )

    @property
    def changes_the_hit(self) -> bool:
        """Whether it goes into the sum that gives a hit's damage."""
        return bool(self.power or self.protection or self.pierce)


class Rider(Effects, kw_only=True):
    """The effects that a skill or an item brings to a roll, which wait for how that comes out."""

    holder: int
    """The id of its owner, who is not the roller if it is a support skill."""


class NamedEffects(Effects, kw_only=True):
    """A skill, an item, or a status of the table's own."""

    when: Moment | None = None
    """Its moment, if it is timed. It then joins no check and takes no action."""
    passive: bool = False
    """Whether it fires unasked or, with no moment, is always on."""
    for_: tuple[str, ...] = field(default=(), name="for")
    """The kinds of check that it is for."""
    hits: int = 1
    cover: bool = False
    reroll: bool = False
    uses: int | None = None
    """How often it can be used in each period, or None for no limit."""
    per: Period = "session"
    used: int = 0
    text: str = ""
    """Any other effect, which the GM applies."""

    @property
    def uses_left(self) -> int | None:
        """The uses that remain in this period, or None for no limit."""
        return None if self.uses is None else max(0, self.uses - self.used)

    @property
    def at_hand(self) -> bool:
        """Whether it can work without being named. An item may be put away, or used up."""
        return True

    @property
    def costs_nothing(self) -> bool:
        """Whether using it spends nothing at all."""
        return self.uses is None

    @property
    def always_on(self) -> bool:
        """Whether it holds for as long as its condition does, without anyone choosing it."""
        return self.passive and not self.when and self.at_hand

    @property
    def boost_stands(self) -> bool:
        """Whether it has a boost that holds while it does, rather than one that it gives."""
        return bool(self.boost) and self.always_on and self.turns is None and self.on != "other"

    @property
    def does_nothing(self) -> bool:
        """Whether the rules have nothing to apply, so that it is at most text for the GM."""
        if self.reaches_someone or self.changes_the_hit:
            return False
        return not (self.summon or self.becomes or self.cover or self.reroll)

    @property
    def is_reminder(self) -> bool:
        """Whether it only puts its text in the log at its moment, which stops nothing."""
        return self.when is not None and self.costs_nothing and self.does_nothing

    @property
    def untimed_keys(self) -> list[str]:
        """The keys that are set on it, and that a timed skill cannot have. A game adds its own."""
        return ["hits"] if self.hits > 1 else []

    def joins(self, check: Literal["attack", "evade"]) -> bool:
        """Return whether it goes into an attack or an evasion. A game with those overrides this."""
        return False

    def use_up(self) -> None:
        """Take one away, if it is a thing that each use consumes."""


@cache
def _amount_getter(attributes: tuple[str, ...]) -> Callable[[Effects], tuple[Amount, ...]]:
    """Return what reads all these attributes at once. Every action asks it of every skill."""
    return attrgetter(*attributes)


def fixed(amount: Amount) -> int:
    """Return a plain number, or 0 for an expression, which is worked out when it is applied."""
    return amount if isinstance(amount, int) else 0


def is_penalty(amount: Amount) -> bool:
    """Return whether an amount is written with a minus sign before it."""
    return str(amount).startswith("-")


def plus(amount: Amount, number: int) -> Amount:
    """Return an amount with a number added to it: `1d6+2` plus 1 is `1d6+3`."""
    if isinstance(amount, int):
        return amount + number
    if match := re.fullmatch(r"(.*(?:[dD][0-9]+|[)}]).*?)(?<=[\w)}])([+-][0-9]+)", amount):
        amount = match[1]
        number += int(match[2])
    return f"{amount}{number:+}" if number else amount
