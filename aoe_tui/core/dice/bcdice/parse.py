"""Parsing a text into a request: its prefixes, its dice command and its comment."""

import re
from functools import lru_cache

from aoe_tui.core.dice.bcdice import limits
from aoe_tui.core.dice.bcdice.arithmetic import dice_in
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
from aoe_tui.core.dice.bcdice.reader import SIGN_PATTERN, Reader, Unreadable, narrowed, unreadable
from aoe_tui.core.messages import Refusal

_REPEAT = re.compile(r"(?ai:x|rep|repeat)([0-9]+)\s+")
_TWO_DIGITS = re.compile("D66([ANSD]?)", re.ASCII | re.IGNORECASE)

# A space ends the command and starts the comment, with two exceptions. One is a space after an
# operator or an opening bracket. The other is a space before a closing bracket, or before an
# operator that has an operand or ends the text.
_OPERATOR = rf"(?:{SIGN_PATTERN}|[-+*/@])"
_OPERAND = r"[-+(\s]*+(?:[Dd]?[0-9{]|[Dd]\(|\?)"
_SPACE_AFTER_OPERATOR = r"(?<=[-+*/<>=(\[@])\s++"
_SPACE_BEFORE_OPERATOR = rf"\s++(?=[)\]]|{_OPERATOR}(?:{_OPERAND}|$))"
_COMMAND = re.compile(rf"\S*+(?:(?:{_SPACE_AFTER_OPERATOR}|{_SPACE_BEFORE_OPERATOR})\S++)*+")


def read_request(text: str) -> Request:
    """Parse a text such as `x3 S2d6+1>=8 comment`. The secret `S` may also come before the `x3`."""
    secret, text = _strip_secret(text.strip())
    repeat = _REPEAT.match(narrowed(text))
    if repeat is None:
        command, comment = _read_command_and_comment(text)
        return Request(command, comment, secret)
    secret_after_repeat, text = _strip_secret(text[repeat.end() :])
    if _REPEAT.match(narrowed(text)):
        raise Refusal("bcdice.nested-repeat")
    command, comment = _read_command_and_comment(text)
    repeats = limits.read_number(repeat[1])
    if not 1 <= repeats <= limits.MAX_REPEATS:
        raise Refusal("bcdice.repeats", count=repeats, most=limits.MAX_REPEATS)
    return Request(command, comment, secret or secret_after_repeat, repeats)


@lru_cache(maxsize=4096)
def is_dice_command(line: str) -> bool:
    """Return whether a line has the form of a dice command, taking each reference for a number.

    So does one that cannot be rolled, such as `0d6`, which lets its refusal give the cause.
    """
    try:
        read_request(REFERENCE.sub("2", line))
    except Unreadable:
        return False
    except Refusal:
        return True
    return True


def _strip_secret(text: str) -> tuple[bool, str]:
    """Return whether the text starts with the `S` of a secret roll, and the text without it."""
    if re.match(r"[Ss]\S", narrowed(text[:2])):
        return True, text[1:]
    return False, text


def _read_command_and_comment(text: str) -> tuple[DiceCommand, str]:
    if choice := read_choice(text):
        return choice
    match = _COMMAND.match(narrowed(text))
    assert match
    without_spaces = "".join(match[0].split())
    comment = text[match.end() :].strip()
    return _read_command(without_spaces), comment


def _read_command(text: str) -> DiceCommand:
    """Parse any command but `choice`, from a text with no spaces."""
    if match := _TWO_DIGITS.fullmatch(text):
        return TwoDigits(match[1].upper())
    reader = Reader(text)
    command: DiceCommand
    if reader.take("C"):
        command = Calculation(reader.read_sum())
    elif pool_command := read_pools(reader):
        command = pool_command
    else:
        command = _read_compared_sum(reader)
    if not reader.at_end:
        raise unreadable(text)
    if isinstance(command, Sum) and not any(dice_in(command.expression)):
        raise Unreadable("notation.no-dice", typed=limits.clipped(text))
    return command


def _read_compared_sum(reader: Reader) -> Sum:
    """Read a sum, and the comparison after it if there is one."""
    expression = reader.read_sum()
    sign = reader.read_sign()
    if not sign:
        return Sum(expression)
    if reader.take("?"):
        return Sum(expression, open_sign=sign)
    return Sum(expression, Comparison(sign, reader.read_constant()))
