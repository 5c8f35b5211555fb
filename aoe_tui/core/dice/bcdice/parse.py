"""From a text to a request: the prefixes, the command and the comment."""

import re
from functools import lru_cache

from aoe_tui.core.dice.bcdice import limits
from aoe_tui.core.dice.bcdice.arithmetic import dice_in, fixed
from aoe_tui.core.dice.bcdice.choice import read_choice
from aoe_tui.core.dice.bcdice.commands import (
    Calculation,
    Comparison,
    DiceCommand,
    Request,
    Sum,
    TwoDigits,
)
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.pools import read_pools
from aoe_tui.core.dice.bcdice.reader import SIGN, Reader, Unreadable, narrowed, unreadable
from aoe_tui.core.messages import Refusal

_REPEAT = re.compile(r"(?ai:x|rep|repeat)([0-9]+)\s+")
_TWO_DIGITS = re.compile("D66([ANSD]?)", re.ASCII | re.IGNORECASE)
# A space ends the command, unless an operator stands before it, or after it with something to work on.
_OPERATOR = rf"(?:{SIGN}|[-+*/@])"
_OPERAND = r"[-+(\s]*+(?:[Dd]?[0-9{]|[Dd]\(|\?)"
_GAP = rf"(?<=[-+*/<>=(\[@])\s++|\s++(?=[)\]]|{_OPERATOR}(?:{_OPERAND}|$))"
_COMMAND = re.compile(rf"\S*+(?:(?:{_GAP})\S++)*+")


def read_request(text: str) -> Request:
    secret, text = _without_secret(text.strip())
    if not (repeat := _REPEAT.match(narrowed(text))):
        return Request(*_commented(text), secret)
    also_secret, text = _without_secret(text[repeat.end() :])
    if _REPEAT.match(narrowed(text)):
        raise Refusal("bcdice.nested-repeat")
    command, comment = _commented(text)
    repeats = limits.number(repeat[1])
    if not 1 <= repeats <= limits.MAX_REPEATS:
        raise Refusal("bcdice.repeats", count=repeats, most=limits.MAX_REPEATS)
    return Request(command, comment, secret or also_secret, repeats)


@lru_cache(maxsize=4096)
def is_dice_command(line: str) -> bool:
    """Also true of one that will be refused, such as `0d6`, so that the refusal can give the cause."""
    try:
        read_request(REFERENCE.sub("2", line))
    except Refusal as refusal:
        return not isinstance(refusal, Unreadable)
    return True


def _without_secret(text: str) -> tuple[bool, str]:
    return (True, text[1:]) if re.match(r"[Ss]\S", narrowed(text[:2])) else (False, text)


def _commented(text: str) -> tuple[DiceCommand, str]:
    if choice := read_choice(text):
        return choice
    match = _COMMAND.match(narrowed(text))
    assert match
    return _command("".join(match[0].split())), text[match.end() :].strip()


def _command(text: str) -> DiceCommand:
    if match := _TWO_DIGITS.fullmatch(text):
        return TwoDigits(match[1].upper())
    reader = Reader(text)
    command = Calculation(reader.sum()) if reader.take("C") else read_pools(reader) or _sum(reader)
    if reader.next:
        raise unreadable(text)
    if isinstance(command, Sum) and not any(dice_in(command.expression)):
        raise Unreadable("notation.no-dice", typed=limits.clipped(text))
    return command


def _sum(reader: Reader) -> Sum:
    expression, sign = reader.sum(), reader.sign()
    if not sign or reader.take("?"):
        return Sum(expression, open_sign=sign)
    return Sum(expression, Comparison(sign, fixed(reader.sum())))
