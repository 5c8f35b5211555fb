"""Reading `choice`, whose items stay as they were typed."""

import re

from aoe_tui.core.dice.bcdice import limits
from aoe_tui.core.dice.bcdice.commands import Pick
from aoe_tui.core.dice.bcdice.reader import narrowed
from aoe_tui.core.messages import Refusal

CLOSERS = {"[": "]", "(": ")", " ": ""}

_HEAD = re.compile(r"(?ai:choice)([0-9]*)([\[(\s])")
_TYPED_CLOSERS = {"[": r"\]", "(": r"\)", "［": r"[\]］]", "（": r"[)）]"}


def read_choice(text: str) -> tuple[Pick, str] | None:
    """The command and its comment, or None for any other command."""
    if not (head := _HEAD.match(narrowed(text))):
        return None
    limits.require_length(len(text), limits.MAX_TEXT_LENGTH)
    opener, rest = text[head.start(2)], text[head.end() :]
    parts, comment = (rest.split(), "") if opener.isspace() else _enclosed(rest, opener)
    items = [part.strip() for part in parts if part.strip()]
    if len(items) < 2:
        items = _range(narrowed("".join(items)))
    _validate_size(len(items))
    count = limits.number(head[1] or "1")
    if not 1 <= count <= len(items):
        raise Refusal("bcdice.picks", count=count, most=len(items))
    return Pick(tuple(items), count, head[2].strip() or " "), comment.strip()


def _enclosed(text: str, opener: str) -> tuple[list[str], str]:
    """The list ends at the first closer after the last comma. Wide commas count where no other is used."""
    *parts, last = text.split(",")
    last, *comment = re.split(_TYPED_CLOSERS[opener], last, maxsplit=1)
    if not comment:
        raise Refusal("bcdice.unclosed", closer=CLOSERS[narrowed(opener)])
    return [*parts, last] if parts else re.split("[，、]", last), comment[0]


def _range(text: str) -> list[str]:
    items = []
    if re.fullmatch("[0-9]+-[0-9]+", text):
        first, last = map(limits.number, text.split("-"))
        _validate_size(last - first + 1)
        items = [*map(str, range(first, last + 1))]
    elif re.fullmatch("[a-z]-[a-z]|[A-Z]-[A-Z]", text):
        items = [*map(chr, range(ord(text[0]), ord(text[2]) + 1))]
    if not items:
        raise Refusal("bcdice.few-items")
    return items


def _validate_size(items: int) -> None:
    if items > limits.MAX_ITEMS:
        raise Refusal("bcdice.many-items", most=limits.MAX_ITEMS)
