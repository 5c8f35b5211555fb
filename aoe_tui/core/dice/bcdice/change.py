"""Parsing CCFOLIA's lines that change a value, such as `:HP-3`, `:MP+1d6` and `:SAN=40`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from aoe_tui.core.dice import limits
from aoe_tui.core.dice.arithmetic import Chain, Negated, Node
from aoe_tui.core.dice.bcdice.parse import CHANGE, compacted, split_comment
from aoe_tui.core.dice.bcdice.reader import Reader, narrowed
from aoe_tui.core.messages import Refusal

_OPERATOR = re.compile("[-+]=?|=")


class Change(NamedTuple):
    """One change of a value."""

    label: str
    operator: str
    """`+`, `-` or `=`."""
    expression: Node
    """The new value after `=`. Otherwise it is what to add, with its sign."""
    comment: str


def read_changes(text: str, is_label: Callable[[str], bool]) -> list[Change]:
    """Parse one change, or several with spaces between them. The last may have a comment."""
    limits.require_length(text, limits.MAX_EXPRESSION_LENGTH)
    changes = [_read_change(text.strip(), is_label)]
    while CHANGE.match(narrowed(changes[-1].comment)):
        last = changes.pop()
        changes += [last._replace(comment=""), _read_change(last.comment, is_label)]
    return changes


def _read_change(text: str, is_label: Callable[[str], bool]) -> Change:
    """Parse the change that a text starts with. All that follows it is its comment."""
    operator = _find_operator(text, is_label)
    sign = operator[0][0]
    amount, comment = split_comment(text[operator.end() :].strip())
    if not amount:
        raise Refusal("change.unreadable", typed=limits.clipped(text))
    if sign == "-":
        expression = _read_subtraction(amount)
    else:
        reader = Reader(compacted(amount), amount)
        expression = reader.read_sum()
        reader.expect_end()
    return Change(_label_before(operator, text), sign, expression, comment)


def _find_operator(text: str, is_label: Callable[[str], bool]) -> re.Match[str]:
    """Find the operator after the label. A label may hold dashes, as `max-hp` and `パワー` do.

    The longest label that exists wins. If none does, the likeliest is taken, for a refusal to name.
    """
    ascii_text = narrowed(text)
    for operator in reversed(list(_OPERATOR.finditer(ascii_text))):
        if is_label(_label_before(operator, text)):
            return operator
    likeliest = CHANGE.match(ascii_text)
    if likeliest is None:
        raise Refusal("change.unreadable", typed=limits.clipped(text))
    found = _OPERATOR.match(ascii_text, likeliest.start("operator"))
    assert found
    return found


def _label_before(operator: re.Match[str], text: str) -> str:
    return text[1 : operator.start()].strip()


def _read_subtraction(amount: str) -> Node:
    """Read what follows a minus. The minus covers the first term only, once that is worked out.

    So `:HP-1d6+2` takes off 2 less than the die, and `:HP-7/2` takes off 3.
    """
    reader = Reader(f"-{compacted(amount)}", amount)
    from_zero = reader.read_additions(first=0)
    reader.expect_end()
    assert isinstance(from_zero, Chain)
    first, *others = from_zero.links
    return Chain(Negated(first.operand), tuple(others))
