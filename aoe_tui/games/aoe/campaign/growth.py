"""Spending growth points (3.14-9-2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from aoe_tui.api import (
    AMOUNT,
    NAME,
    NUMBER,
    TEXT,
    WHO,
    ActionContext,
    Argument,
    Command,
    Message,
    Number,
    Prefill,
    Refusal,
    Result,
    Verb,
    View,
    message,
)
from aoe_tui.games.aoe.campaign.closing_events import GrowthSpent
from aoe_tui.games.aoe.campaign.last_check import at_step, whose_step
from aoe_tui.games.aoe.character.fields import validate
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, Stat

WIDEST_GAP = 5


@dataclass(frozen=True)
class Gain:
    """`price` points buy `step` of a value."""

    key: str
    price: int = 1
    step: int = 1
    signed: bool = False

    @property
    def argument(self) -> Argument[int]:
        kind = NUMBER if self.signed else AMOUNT
        return Argument(
            self.key,
            kind,
            topic=f"gain-{self.key}",
            prefill=self._prefill,
            new_row=self.key in _ROW_STARTS,
        )

    def cost(self, command: Command) -> int:
        return -(-abs(command.get(self.argument, 0)) // self.step) * self.price

    def value(self, who: Actor) -> int:
        return who.max_hp if self.key == "max-hp" else who.sheet.base(cast(Stat, self.key))

    def apply(self, who: Actor, amount: int) -> Message:
        was = self.value(who)
        if self.key == "max-hp":
            who.max_hp += amount
        else:
            setattr(who.sheet, self.key, was + amount)
        return message("sheet.change", key=self.argument.label, was=was, now=was + amount)

    def _prefill(self, view: View[Sheet], command: Command) -> Prefill:
        """The form starts from an even split of the four, which is always legal."""
        who = view.who(command[WHO])
        even = 0
        if self in BASICS:
            share, extra = divmod(_points(who), len(BASICS))
            even = share + (BASICS.index(self) < extra)
        was, amount = self.value(who), command.get(self.argument, even)
        cost = self.cost(Command("", {self.key: amount}))
        note = message("growth.line", was=was, now=was + amount, cost=cost)
        return Prefill(even, implied=not even, note=note, asks=self is BASICS[0], step=self.step)


BASICS = (Gain("max-hp"), Gain("speed"), Gain("attack"), Gain("defence"))
GAINS = (
    *BASICS,
    Gain("adapt", price=3, signed=True),
    Gain("craft", step=2),
    Gain("romance", step=2),
)
_ROW_STARTS = ("max-hp", "attack", "adapt", "romance")


HAIR = Argument("hair", TEXT, topic="gain-hair")
HEIGHT = Argument("height", Number(-500, 500), topic="gain-height")
AGE = Argument("age", Number(-100, 100), topic="gain-age", new_row=True)
TITLE = Argument("title", TEXT, topic="gain-title")
SEX = Argument("sex", NAME, topic="gain-sex")


def _flavour_cost(command: Command) -> int:
    """Hair 1, each 5 cm begun 2, each year 4, a title 6, sex 10."""
    fives = -(-abs(command.get(HEIGHT, 0)) // 5)
    fixed = (HAIR in command) + 6 * (TITLE in command) + 10 * (SEX in command)
    return fixed + 2 * fives + 4 * abs(command.get(AGE, 0))


def _apply_flavour(who: Actor, command: Command) -> Iterator[Message]:
    for text in (HAIR, TITLE, SEX):
        if text in command:
            setattr(who.sheet, text.key, command[text])
            yield message("sheet.given", key=text.key, value=command[text])
    for number in (HEIGHT, AGE):
        if change := command.get(number):
            if (was := getattr(who.sheet, number.key)) is not None:
                setattr(who.sheet, number.key, AMOUNT.within(was + change))
            yield message("sheet.given", key=number.key, value=f"{change:+}")


def _points(who: Actor) -> int:
    growth = who.sheet.tonight.growth
    return growth.total if growth else 0


def _spend(ctx: ActionContext[Sheet], command: Command) -> Result:
    who = at_step(ctx, command, "spend")
    points, spent = _points(who), sum(gain.cost(command) for gain in GAINS) + _flavour_cost(command)
    ctx.hint("growth.spent", spent=spent, points=points, left=points - spent)
    for gain in GAINS:
        if command.get(gain.argument, 0) % gain.step:
            raise Refusal("growth.step", key=gain.key, step=gain.step, price=gain.price)
    _validate_basics({gain.key: command.get(gain.argument, 0) for gain in BASICS}, points, spent)
    if spent != points:
        raise Refusal("growth.all-at-once", spent=spent, points=points)
    changes = [
        gain.apply(who, command[gain.argument]) for gain in GAINS if command.get(gain.argument)
    ]
    changes += _apply_flavour(who, command)
    validate(who)
    who.sheet.tonight.grown = True
    ctx.emit(GrowthSpent(who.ref, points, changes))
    return {}


def _validate_basics(amounts: dict[str, int], points: int, spent: int) -> None:
    least, most = min(amounts.values()), max(amounts.values())
    if points < len(BASICS):
        if most > 1 or sum(amounts.values()) != spent:
            raise Refusal("growth.few", points=points)
    elif not least:
        raise Refusal("growth.each", keys=[key for key, amount in amounts.items() if not amount])
    elif most - least > WIDEST_GAP:
        high, low = max(amounts, key=amounts.__getitem__), min(amounts, key=amounts.__getitem__)
        raise Refusal("growth.gap", high=high, most=most, low=low, least=least, gap=WIDEST_GAP)


SPEND = Verb(
    "spend",
    (whose_step("spend"), *(gain.argument for gain in GAINS), HAIR, HEIGHT, AGE, TITLE, SEX),
    _spend,
)
