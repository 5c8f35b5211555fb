"""Parsing a text into a request: its prefixes, its dice command and its comment."""

import re
from functools import lru_cache

from aoe_tui.core.dice import limits
from aoe_tui.core.dice.arithmetic import dice_in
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
from aoe_tui.core.dice.bcdice.reader import SIGN_PATTERN, Reader, Unreadable, narrowed
from aoe_tui.core.messages import Refusal

_REPEAT = re.compile(r"(?P<secret>[Ss]?)(?ai:x|rep|repeat)(?P<count>[0-9]+)\s+")
_TWO_DIGITS = re.compile("D66([ANSD]?)", re.ASCII | re.IGNORECASE)

# A space ends the command and starts the comment, with two exceptions. One is a space after an
# operator or an opening bracket. The other is a space before a closing bracket, or before an
# operator that has an operand.
_OPERATOR = rf"(?:{SIGN_PATTERN}|[-+*/@])"
_OPERAND = r"[-+(\s]*+(?:[Dd]?[0-9{]|[Dd]\(|\?)"
_SPACE_AFTER_OPERATOR = r"(?<=[-+*/<>=(\[@])\s++"
_SPACE_BEFORE_OPERATOR = rf"\s++(?=[)\]]|{_OPERATOR}{_OPERAND})"
_COMMAND = re.compile(rf"\S*+(?:(?:{_SPACE_AFTER_OPERATOR}|{_SPACE_BEFORE_OPERATOR})\S++)*+")

CHANGE_MARKS = (":", "：")
"""What a line that changes a value starts with, in either width."""
CHANGE = re.compile(r":[^:]+?(?P<operator>[-+]=?|=)\s*(?:(?<!-)[-+])?(?:[0-9({]|[Dd][0-9(])")
"""Matches the start of a narrowed line such as `:HP-3`, which changes a value."""


def read_request(text: str) -> Request:
    """Parse a text such as `x3 S2d6+1>=8 comment`. The secret `S` may also come before the `x3`.

    A number and a space repeat too, as in Udonarium's `3 2d6`. There, `1 2d6` is a plain roll.
    """
    text = text.strip()
    first, rest = split_comment(text)
    count = narrowed(first)
    if rest and re.fullmatch("[0-9]+", count):
        return _read_prefixed(rest) if count == "1" else _read_repeated(count, rest)
    return _read_prefixed(text)


def split_comment(text: str) -> tuple[str, str]:
    """Return the command that a text starts with, and its comment, both as they were typed."""
    match = _COMMAND.match(narrowed(text))
    assert match
    return text[: match.end()], text[match.end() :].strip()


def compacted(text: str) -> str:
    """Return a command in ASCII and without its spaces, as a `Reader` takes it."""
    return "".join(narrowed(text).split())


@lru_cache(maxsize=4096)
def is_dice_command(line: str) -> bool:
    """Return whether a line has the form of a dice command, taking each reference for a number.

    So does one that cannot be rolled, such as `1d0`, which lets its refusal give the cause. So does
    a change such as `:HP-3`, since `roll` takes it.
    """
    if CHANGE.match(narrowed(line.strip())):
        return True
    try:
        read_request(REFERENCE.sub("2", line))
    except Unreadable:
        return False
    except Refusal:
        return True
    return True


def _read_prefixed(text: str) -> Request:
    """Parse a roll that may have a prefix such as `x3` or `Sx3`."""
    repeat = _REPEAT.match(narrowed(text))
    if repeat is None:
        return _read_single(text)
    return _read_repeated(repeat["count"], text[repeat.end() :], secret=bool(repeat["secret"]))


def _read_repeated(count: str, text: str, *, secret: bool = False) -> Request:
    """Parse a roll that is to be made `count` times."""
    if _REPEAT.match(narrowed(text)):
        raise Refusal("bcdice.nested-repeat")
    single = _read_single(text)
    repeats = limits.read_number(count)
    if not 1 <= repeats <= limits.MAX_REPEATS:
        raise Refusal("bcdice.repeats", count=repeats, most=limits.MAX_REPEATS)
    return Request(single.command, single.comment, secret or single.secret, repeats)


def _read_single(text: str) -> Request:
    """Parse a command and its comment. It may start with the `S` of a secret roll."""
    secret = re.match(r"[Ss]\S", narrowed(text[:2])) is not None
    start = 1 if secret else 0
    if choice := read_choice(text[start:]):
        pick, comment = choice
        return Request(pick, comment, secret)
    typed, comment = split_comment(text)
    return Request(_read_command(compacted(typed[start:]), typed), comment, secret)


def _read_command(text: str, typed: str) -> DiceCommand:
    """Parse any command but `choice`, from a compacted text. A refusal quotes `typed`."""
    if match := _TWO_DIGITS.fullmatch(text):
        return TwoDigits(match[1].upper())
    reader = Reader(text, typed)
    command: DiceCommand
    if reader.take("C"):
        command = Calculation(reader.read_sum())
    elif pool_command := read_pools(reader):
        command = pool_command
    else:
        command = _read_compared_sum(reader)
    reader.expect_end()
    if isinstance(command, Sum) and not any(dice_in(command.expression)):
        raise Unreadable("notation.no-dice", typed=limits.clipped(typed))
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
