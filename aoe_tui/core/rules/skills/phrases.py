"""Wording amounts and conditions as a GM would say them. An unusual one is left as it is."""

import re

from msgspec import Struct

from aoe_tui.core.context import View
from aoe_tui.core.grammar.expression_types import with_references_called
from aoe_tui.core.messages import Displayable, Message, label, message
from aoe_tui.core.model.abilities import Amount
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.amounts import DAMAGE, OTHER, ROUND, references_in
from aoe_tui.core.text import fold

_REFERENCE = r"\{(?P<name>[^{}]+)\}"
_ALONE = re.compile(_REFERENCE)
_DIVIDED = re.compile(rf"{_REFERENCE}/(?P<number>\d+)(?P<rounding>[UCF]?)", re.IGNORECASE)
_MULTIPLIED = (
    re.compile(rf"{_REFERENCE}\*(?P<number>\d+)"),
    re.compile(rf"(?P<number>\d+)\*{_REFERENCE}"),
)
_DICE_FOR_EACH = re.compile(rf"\(?{_REFERENCE}\)?(?P<die>d\d+)", re.IGNORECASE)
_NUMBER_OR_DICE = re.compile(r"\d+(d\d+)?", re.IGNORECASE)
_OUTSIDE_BRACES = r"(?![^{]*\})"
_PLUS_OR_MINUS = re.compile(rf"([+-]){_OUTSIDE_BRACES}")
_SIGN = re.compile(rf"(<=|>=|<>|!=|==|=<|=>|<|>|=){_OUTSIDE_BRACES}")

_SIGN_NAMES = {
    "<=": "at-most",
    "<": "below",
    ">=": "at-least",
    ">": "above",
    "=": "is",
    "<>": "not",
}
_FRACTIONS = ("2", "3", "4")
"""The divisors that have a word of their own."""
_HAS = (">0", ">=1", "<>0")
_LACKS = ("=0", "<=0", "<1")
_HP_SHARES = (
    re.compile(r"\{(other\.|)hp\}\*(?P<number>\d) \{\1max-hp\}"),
    re.compile(r"(?P<number>\d)\*\{(other\.|)hp\} \{\2max-hp\}"),
    re.compile(r"\{(other\.|)hp\} \{\1max-hp\}/(?P<number>\d)"),
)
"""The ways to hold HP against a share of its maximum, with a space for the sign."""


class Person(Struct, frozen=True):
    """Whom a clause is about."""

    name: Message
    number: int = 1
    """The grammatical number of the name: 1 for the singular."""


HOLDER = Person(message("person.self"), 2)


class Phraser(Struct, frozen=True):
    """Words the amounts and the condition of one skill."""

    view: View
    other: Person
    """Who the skill's other is."""

    def amount(self, amount: Amount) -> Displayable:
        """Word an amount, such as "1d6 plus twice their tier"."""
        return self._worded(amount) or self._as_typed(amount)

    def _as_typed(self, amount: Amount) -> Displayable:
        """Return an amount or a comparison that has no usual wording, as the GM would type it."""
        if isinstance(amount, int):
            return amount
        return with_references_called(amount, self.view.game.reference_labels)

    def _worded(self, amount: Amount) -> Message | None:
        """Put an amount into words, if it has references and a usual wording."""
        if not references_in(amount):
            return None
        first, *rest = _PLUS_OR_MINUS.split(str(amount).removeprefix("+"))
        worded = self._term(first)
        for operator, text in zip(rest[::2], rest[1::2], strict=True):
            term = self._term(text)
            if worded is None or term is None:
                return None
            key = "phrase.plus" if operator == "+" else "phrase.minus"
            worded = Message(key, {"left": worded, "right": term})
        return worded if isinstance(worded, Message) else None

    def points(self, amount: Amount, unit: str) -> Message:
        """Word an amount of `hp` or of `damage`, such as "3 HP" or "half of that damage"."""
        if self._worded(amount) is None:
            style = "plain"
        elif _is_share_of_damage(str(amount)):
            style = "share"
        else:
            style = "worded"
        return Message(f"points-of.{unit}.{style}", {"amount": self.amount(amount)})

    def change(self, what: Displayable, amount: Amount) -> Message:
        """Word a change to a value, such as "attack +4" or "speed lowered by their tier"."""
        text = str(amount)
        is_lone_penalty = text.startswith("-") and not _PLUS_OR_MINUS.search(text[1:])
        worded = self._worded(text[1:] if is_lone_penalty else amount)
        if worded is None and references_in(amount):
            signed = text if text.startswith(("+", "-")) else f"+{text}"
            return message("phrase.changed-by", what=what, amount=self._as_typed(signed))
        if worded is None:
            return message("phrase.changed", what=what, amount=amount)
        if is_lone_penalty:
            return message("phrase.lowered", what=what, amount=worded)
        return message("phrase.raised", what=what, amount=worded)

    def condition(self, condition: str) -> Message:
        """Word a condition, such as "they are at half HP or less"."""
        parts = [self._comparison(comparison) for comparison in condition.split(",")]
        return message("phrase.all-of", parts=parts)

    def _term(self, text: str) -> Displayable | None:
        """Word one term of a sum, or return None if it has no usual wording."""
        if _NUMBER_OR_DICE.fullmatch(text):
            return text
        if match := _ALONE.fullmatch(text):
            return self._value(match["name"])
        if match := _DICE_FOR_EACH.fullmatch(text):
            return message("phrase.dice", die=match["die"], value=self._value(match["name"]))
        if match := _DIVIDED.fullmatch(text):
            share = _share(self._value(match["name"]), match["number"])
            rounds_up = match["rounding"].upper() in ("U", "C")
            return message("phrase.rounded-up", value=share) if rounds_up else share
        for pattern in _MULTIPLIED:
            if match := pattern.fullmatch(text):
                value = self._value(match["name"])
                if match["number"] == "2":
                    return message("phrase.twice", value=value)
                return message("phrase.times", value=value, number=match["number"])
        return None

    def _value(self, reference: str) -> Message:
        """Word what a reference stands for."""
        if fold(reference) == DAMAGE:
            return message("phrase.damage")
        if fold(reference) == ROUND:
            return message("phrase.round")
        person, name = self._owner(reference)
        if status := statuses.status_named(self.view, name):
            value = message("phrase.count", status=statuses.status_label(self.view, status))
        elif name in ("hp", "max-hp"):
            value = label("phrase", name)
        else:
            value = stat_name(name)
        if person is HOLDER:
            return message("phrase.own", value=value)
        return message("phrase.others", who=person.name, value=value)

    def _owner(self, reference: str) -> tuple[Person, str]:
        """Return whose value a reference names, and the value's own name."""
        if fold(reference).startswith(OTHER):
            return self.other, reference[len(OTHER) :]
        return HOLDER, reference

    def _comparison(self, comparison: str) -> Displayable:
        parts = _SIGN.split(comparison)
        if len(parts) != 3 or parts[1] not in _SIGN_NAMES:
            return self._as_typed(comparison)
        left, sign, right = parts
        if worded := self._of_health(left, sign, right) or self._of_status(left, sign + right):
            return worded
        fields = {"left": self.amount(left), "right": self.amount(right)}
        if self._worded(left) is None:
            return self._as_typed(comparison)
        return Message(f"compared.{_SIGN_NAMES[sign]}", {**fields})

    def _of_health(self, left: str, sign: str, right: str) -> Message | None:
        """Word a comparison of someone's HP with its maximum, or with a share of that."""
        sides = f"{left} {right}"
        person = self.other if OTHER in left else HOLDER
        if sides in ("{hp} {max-hp}", "{other.hp} {other.max-hp}"):
            if sign in ("=", ">="):
                return message("health.full", who=person.name, n=person.number)
            if sign in ("<", "<>"):
                return message("health.hurt", who=person.name, n=person.number)
        for pattern in _HP_SHARES:
            match = pattern.fullmatch(sides)
            if match and match["number"] in _FRACTIONS and sign not in ("=", "<>"):
                share = label("health.share", match["number"])
                return Message(
                    f"health.{_SIGN_NAMES[sign]}",
                    {"who": person.name, "n": person.number, "share": share},
                )
        return None

    def _of_status(self, left: str, test: str) -> Message | None:
        """Word a comparison that asks whether someone has a status."""
        match = _ALONE.fullmatch(left)
        if match is None:
            return None
        person, name = self._owner(match["name"])
        status = statuses.status_named(self.view, name)
        if status is None or test not in (*_HAS, *_LACKS):
            return None
        shown = statuses.status_label(self.view, status)
        key = "phrase.has" if test in _HAS else "phrase.lacks"
        return Message(key, {"who": person.name, "n": person.number, "status": shown})


def stat_name(stat: str) -> Message:
    """Return a stat's name in the catalogue, or as it was typed if it is the table's own."""
    return message("phrase.stat", stat=stat)


def _share(value: Message, divisor: str) -> Message:
    if divisor in _FRACTIONS:
        return Message(f"phrase.share.{divisor}", {"value": value})
    return message("phrase.divided", value=value, number=divisor)


def _is_share_of_damage(text: str) -> bool:
    """Return whether an amount is the damage in question, or a share or a multiple of it."""
    for pattern in (_ALONE, _DIVIDED, *_MULTIPLIED):
        if match := pattern.fullmatch(text):
            return fold(match["name"]) == DAMAGE
    return False
