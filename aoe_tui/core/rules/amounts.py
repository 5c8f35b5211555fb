"""Working out amounts and conditions, with the values that they refer to as those are now."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.check import Check
from aoe_tui.core.dice.expressions import expression_check, is_true, read_expression, without_dice
from aoe_tui.core.dice.spread import spread_of
from aoe_tui.core.events.skills import AmountRolled, AmountRolledUnseen, SkillMisfired
from aoe_tui.core.grammar.value_types import MAX_NUMBER
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import Amount, Effects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import sum_terms
from aoe_tui.core.rules.references import expand_references, names_a_value
from aoe_tui.core.rules.statuses import status_named
from aoe_tui.core.text import fold

OTHER = "other."
"""The prefix of a reference to the other's value."""

DAMAGE = "amount"
ROUND = "round"


class Scope(Struct, frozen=True):
    """What the references of an amount or a condition are about."""

    holder: Character
    other: Character | None
    amount: int
    """The damage in question."""
    as_read: Callable[[View, Character], Character]
    """Gives someone with the boosts that references count."""


@lru_cache(4096)
def references_in(amount: Amount) -> tuple[str, ...]:
    """Return the names that an amount or a condition refers to."""
    return () if isinstance(amount, int) else tuple(REFERENCE.findall(amount))


@lru_cache(4096)
def is_of_other(amount: Amount) -> bool:
    """Return whether an amount or a condition refers to the other."""
    return any(fold(name).startswith(OTHER) for name in references_in(amount))


def is_of_damage(amount: Amount) -> bool:
    """Return whether an amount or a condition refers to the damage in question."""
    return DAMAGE in map(fold, references_in(amount))


def needs_other(effects: Effects) -> bool:
    """Return whether a skill refers to the other anywhere, and so does nothing without one."""
    return effects.varies and any(is_of_other(text) for _, text in effects.expressions)


def unknown_references(view: View, who: Character, amount: Amount) -> list[str]:
    """Return the references that name nothing of theirs. One of the other's may name anything."""
    unknown = []
    for name in references_in(amount):
        if fold(name) in (DAMAGE, ROUND) or fold(name).startswith(OTHER):
            continue
        if not (names_a_value(view, who, name) or status_named(view, name, who.statuses)):
            unknown.append(name)
    return unknown


def require_readable(view: View, who: Character, amount: Amount) -> None:
    """Refuse an amount that refers to a value which they lack."""
    if unknown := unknown_references(view, who, amount):
        raise Refusal("bcdice.reference-unknown", who=who, name=unknown[0])


def applies(view: View, effects: Effects, scope: Scope) -> bool:
    """Return whether a skill's condition holds, and it has an other if it needs one."""
    if scope.other is None and needs_other(effects):
        return False
    return not effects.if_ or holds(view, effects.if_, scope)


def holds(view: View, condition: str, scope: Scope) -> bool:
    """Return whether every comparison of a condition is true."""
    try:
        return all(is_true(filled(view, part, scope)) for part in condition.split(","))
    except Refusal:  # A value has taken it past the limits of an expression.
        return False


def value_of(view: View, amount: Amount, scope: Scope) -> int:
    """Return what an amount comes to without rolling. Any dice in it count as 0."""
    if isinstance(amount, int):
        return amount
    try:
        return _in_range(without_dice(read_expression(filled(view, amount, scope))))
    except Refusal:
        return 0


def settled(view: View, amount: Amount, scope: Scope) -> Amount:
    """Return an amount with its references filled in. It is a number unless it has dice."""
    if isinstance(amount, int):
        return amount
    text = filled(view, amount, scope)
    try:
        check = expression_check(text)
    except Refusal:
        return 0
    return text if check.pools or check.formulas else _in_range(sum_terms(check.terms))


def typical(view: View, amount: Amount, scope: Scope) -> float:
    """Return what an amount comes to on average."""
    text = settled(view, amount, scope)
    return text if isinstance(text, int) else spread_of(expression_check(text)).mean


def work_out(ctx: ActionContext, amount: Amount, scope: Scope, name: str = "") -> int:
    """Return what an amount comes to, and roll and log its dice. `name` is that of its skill."""
    if isinstance(amount, int):
        return amount
    return AmountRoller(ctx, name).value(amount, scope)


class AmountRoller:
    """Works out the amounts of one use of a skill, so that one roll serves all its receivers."""

    def __init__(self, ctx: ActionContext, name: str = "") -> None:
        self._ctx = ctx
        self._name = name
        self._values: dict[str, int] = {}
        self._dice: dict[tuple[object, ...], int] = {}

    def value(self, amount: Amount, scope: Scope, key: str = "") -> int:
        """Return what an amount comes to. `key` tells apart amounts that are written alike.

        One that refers to the other is worked out for each receiver, with the same dice.
        """
        if isinstance(amount, int):
            return amount
        if key not in self._values or is_of_other(amount):
            self._values[key] = self.value_for_one(amount, scope, key)
        return self._values[key]

    def value_for_one(self, amount: Amount, scope: Scope, key: str = "") -> int:
        """Return what an amount comes to with this scope's values, and any dice already rolled."""
        if isinstance(amount, int):
            return amount
        try:
            check = expression_check(filled(self._ctx, amount, scope))
        except Refusal as refusal:  # Its values make too many dice, or a negative count of them.
            self._ctx.emit(SkillMisfired(scope.holder.ref, self._name or amount, refusal.message))
            return 0
        constant = sum_terms(check.terms)
        if not (check.pools or check.formulas):
            return _in_range(constant)
        dice = (key, check.pools, *(formula.text for formula in check.formulas))
        if dice not in self._dice:
            self._dice[dice] = self._roll(check, amount, scope) - constant
        return _in_range(self._dice[dice] + constant)

    def _roll(self, check: Check, amount: str, scope: Scope) -> int:
        ctx = self._ctx
        roll = ctx.resolver.roll(check)
        event = AmountRolledUnseen if is_of_other(amount) else AmountRolled
        ctx.emit(event(scope.holder.ref, self._name, roll))
        return ctx.resolver.total_of(roll)


def filled(view: View, text: str, scope: Scope) -> str:
    """Return a text with each reference replaced by its value, in brackets."""
    if not references_in(text):
        return text

    def replacement(reference: re.Match[str]) -> str:
        return f"({_referred_to(view, reference[1], scope)})"

    return REFERENCE.sub(replacement, text)


def _referred_to(view: View, name: str, scope: Scope) -> Amount:
    folded = fold(name)
    if folded == DAMAGE:
        return scope.amount
    if folded == ROUND:
        fight = view.state.running
        return fight.round if fight else 0
    if not folded.startswith(OTHER):
        return _value_named(view, scope.holder, name, scope)
    if scope.other is None:
        return 0
    value = _value_named(view, scope.other, name[len(OTHER) :], scope)
    return view.value_of_other(scope.other, value)


def _value_named(view: View, who: Character, name: str, scope: Scope) -> Amount:
    """Return one of their values, or the count of a status. Anything else is 0."""
    if name == "hp":
        return who.hp
    if name == "max-hp":
        return who.max_hp
    if name in view.game.statuses:
        return _status_count(who, name)
    try:
        text = expand_references(view, scope.as_read(view, who), f"{{{name}}}")
        read_expression(text)
    except Refusal:
        status = status_named(view, name, who.statuses)
        return _status_count(who, status) if status else 0
    return text


def _status_count(who: Character, status: str) -> int:
    """Return the count of a status, which is at least 1 while they have it."""
    if not who.has(status):
        return 0
    return who.statuses[status] or 1


def _in_range(value: int) -> int:
    return max(-MAX_NUMBER, min(value, MAX_NUMBER))
