"""Rolling a PC's growth points, and spending them (3.14-9-2)."""

from math import ceil
from typing import cast

from msgspec import Struct

from aoe_tui.api import (
    AMOUNT,
    AS_TYPED,
    NUMBER,
    WHO,
    ActionContext,
    Argument,
    Check,
    Command,
    Message,
    Pool,
    Prefill,
    Refusal,
    Result,
    SeatRule,
    Term,
    Verb,
    View,
    message,
    nonzero_terms,
    typed_total,
)
from aoe_tui.games.aoe.campaign import flavour
from aoe_tui.games.aoe.campaign.closing_events import GrowthRolled, GrowthSpent
from aoe_tui.games.aoe.campaign.closing_steps import (
    ASKED_TOTAL,
    require_at_step,
    require_closing,
    who_at_step,
)
from aoe_tui.games.aoe.character.fields import validate
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, Stat

GROWTH_DICE = Pool(2, 6)
POINTS_PER_TIER = 5
MAX_BASIC_GAP = 5
"""How many more points a basic value, or adaptation, may take than the least basic value."""


class Gain(Struct, frozen=True):
    """A value that growth can raise. Each `price` points buy `step` of it."""

    key: str
    price: int = 1
    step: int = 1
    signed: bool = False
    """Whether points can lower it as well."""
    new_row: bool = False
    """Whether its field starts a row of the form."""

    @property
    def argument(self) -> Argument[int]:
        """The argument of `spend` that says how much it changes by."""
        value_type = NUMBER if self.signed else AMOUNT
        topic = f"gain-{self.key}"
        return Argument(
            self.key,
            value_type,
            topic=topic,
            prefill=self._prefill,
            new_row=self.new_row,
            seat=AS_TYPED,
        )

    def amount_in(self, command: Command) -> int:
        """Return how much a `spend` command changes it by."""
        return command.get(self.argument, 0)

    def cost(self, amount: int) -> int:
        """Return the points that a change costs. Part of a step costs as much as a whole one."""
        return ceil(abs(amount) / self.step) * self.price

    def value(self, who: Actor) -> int:
        """Return the value on their sheet, without boosts."""
        if self.key == "max-hp":
            return who.max_hp
        return who.sheet.base(cast(Stat, self.key))

    def apply(self, who: Actor, amount: int) -> Message:
        """Change the value on their sheet, and return a message that says so."""
        before = self.value(who)
        after = before + amount
        if self.key == "max-hp":
            who.max_hp = after
        else:
            raise_stat(who, cast(Stat, self.key), amount)
        return message("sheet.change", key=self.argument.label, was=before, now=after)

    def _prefill(self, view: View[Sheet], command: Command) -> Prefill:
        """Start from an even split among the basic values, which is always legal."""
        who = view.who(command[WHO])
        suggested = _even_share(self, _growth_points(who))
        amount = command.get(self.argument, suggested)
        before = self.value(who)
        note = message("growth.line", was=before, now=before + amount, cost=self.cost(amount))
        return Prefill(
            suggested, implied=suggested == 0, note=note, focused=self is BASICS[0], step=self.step
        )


BASICS = (
    Gain("max-hp", new_row=True),
    Gain("speed"),
    Gain("attack", new_row=True),
    Gain("defence"),
)
"""The four values that have to grow together."""
ADAPT = Gain("adapt", price=3, signed=True, new_row=True)
GAINS = (
    *BASICS,
    ADAPT,
    Gain("craft", step=2),
    Gain("romance", step=2, new_row=True),
)


def raise_stat(who: Actor, name: Stat, amount: int) -> None:
    """Raise a stat on their sheet for good."""
    setattr(who.sheet, name, who.sheet.base(name) + amount)


def _growth_points(who: Actor) -> int:
    """Return the points that they rolled in this session, or 0 before the roll."""
    roll = who.sheet.tonight.growth
    return roll.total if roll else 0


def _even_share(gain: Gain, points: int) -> int:
    """Return a value's share of points split among the basic values. The first get any extra."""
    if gain not in BASICS:
        return 0
    share, left_over = divmod(points, len(BASICS))
    if BASICS.index(gain) < left_over:
        return share + 1
    return share


def _roll_growth(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll a PC's growth points. The dice are plain, with no critical and no adaptation."""
    who = ctx.who(command[WHO])
    require_at_step(ctx, who, "grow")
    bonus = POINTS_PER_TIER * who.sheet.tier
    check = Check((GROWTH_DICE,), nonzero_terms(Term(bonus, "tier")), given=typed_total(command))
    roll = ctx.roll(check, who)
    minimum = bonus + GROWTH_DICE.count
    maximum = bonus + GROWTH_DICE.count * GROWTH_DICE.sides
    if not minimum <= roll.total <= maximum:
        raise Refusal("value.range", typed=roll.total, low=minimum, high=maximum)
    who.sheet.tonight.growth = roll
    ctx.emit(GrowthRolled(who.ref, roll))
    return {"points": roll.total}


def _spend_growth(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Spend a PC's growth points, which all have to go at once."""
    who = ctx.who(command[WHO])
    require_at_step(ctx, who, "spend")
    points = _growth_points(who)
    amounts = {gain: gain.amount_in(command) for gain in GAINS}
    spent = sum(gain.cost(amount) for gain, amount in amounts.items()) + flavour.cost(command)
    ctx.hint("growth.spent", spent=spent, points=points, left=points - spent)

    for gain, amount in amounts.items():
        if amount % gain.step:
            raise Refusal("growth.step", key=gain.key, step=gain.step, price=gain.price)
    _validate_basics({gain: amounts[gain] for gain in BASICS}, points, spent)
    _validate_adaptation(amounts)
    if spent != points:
        raise Refusal("growth.all-at-once", spent=spent, points=points)

    changes = [gain.apply(who, amount) for gain, amount in amounts.items() if amount]
    changes += flavour.apply(who, command)
    validate(who)
    who.sheet.tonight.grown = True
    ctx.emit(GrowthSpent(who.ref, points, changes))
    return {}


def _validate_basics(amounts: dict[Gain, int], points: int, spent: int) -> None:
    """Refuse unless every basic value gains something, and none gains far more than another.

    With too few points for that, they go one each to different basic values.
    """
    lowest = min(amounts, key=lambda gain: amounts[gain])
    highest = max(amounts, key=lambda gain: amounts[gain])
    minimum = amounts[lowest]
    maximum = amounts[highest]
    if points < len(BASICS):
        if maximum > 1 or sum(amounts.values()) != spent:
            raise Refusal("growth.few", points=points)
    elif minimum == 0:
        missing = [gain.key for gain, amount in amounts.items() if amount == 0]
        raise Refusal("growth.each", keys=missing)
    elif maximum - minimum > MAX_BASIC_GAP:
        high, low = highest.argument.word, lowest.argument.word
        raise Refusal(
            "growth.gap", high=high, most=maximum, low=low, least=minimum, gap=MAX_BASIC_GAP
        )


def _validate_adaptation(amounts: dict[Gain, int]) -> None:
    """Refuse far more points on adaptation than on the least of the basic values."""
    lowest = min(BASICS, key=lambda gain: amounts[gain])
    cost = ADAPT.cost(amounts[ADAPT])
    if cost - amounts[lowest] > MAX_BASIC_GAP:
        low = lowest.argument.word
        raise Refusal(
            "growth.adapt-gap", cost=cost, low=low, least=amounts[lowest], gap=MAX_BASIC_GAP
        )


VERBS = (
    Verb(
        "grow",
        (who_at_step("grow"), ASKED_TOTAL),
        _roll_growth,
        rolls=True,
        seat=SeatRule(require_closing),
    ),
    Verb(
        "spend",
        (who_at_step("spend"), *(gain.argument for gain in GAINS), *flavour.ARGUMENTS),
        _spend_growth,
        usual=[gain.argument.key for gain in GAINS],
        seat=SeatRule(require_closing),
    ),
)
