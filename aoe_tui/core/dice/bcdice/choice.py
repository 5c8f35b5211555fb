"""Parsing `choice`, whose items stay as they were typed."""

import re

from aoe_tui.core.dice import limits
from aoe_tui.core.dice.bcdice.commands import Pick
from aoe_tui.core.dice.bcdice.reader import narrowed
from aoe_tui.core.messages import Refusal

CLOSERS = {"[": "]", "(": ")", " ": ""}
"""What closes a list, for each way to open one."""

_HEAD = re.compile(r"(?ai:choice)(?P<count>[0-9]*)(?P<opener>[\[(\s])")
# A wide bracket may be closed by a wide one or a narrow one.
_CLOSER_PATTERNS = {"[": r"\]", "(": r"\)", "［": r"[\]］]", "（": r"[)）]"}


def read_choice(text: str) -> tuple[Pick, str] | None:
    """Return a `choice` and its comment, or None if the text is any other command."""
    head = _HEAD.match(narrowed(text))
    if head is None:
        return None
    limits.require_length(text, limits.MAX_TEXT_LENGTH)
    typed_opener = text[head.start("opener")]
    rest = text[head.end() :]
    if typed_opener.isspace():
        opener = " "
        parts = rest.split()
        comment = ""
    else:
        opener = head["opener"]
        parts, comment = _split_bracketed(rest, typed_opener)
    items = [part.strip() for part in parts if part.strip()]
    if len(items) < 2:
        items = _expand_range(narrowed("".join(items)))
    _require_few_enough(len(items))
    count = limits.read_number(head["count"]) if head["count"] else 1
    if not 1 <= count <= len(items):
        raise Refusal("bcdice.picks", count=count, most=len(items))
    return Pick(tuple(items), count, opener), comment.strip()


def _split_bracketed(text: str, opener: str) -> tuple[list[str], str]:
    """Split what follows an opening bracket into the list's parts and the comment.

    The list ends at the first closer after the last comma. Wide commas separate only in a text
    that has no narrow one.
    """
    *parts, tail = text.split(",")
    closer = re.search(_CLOSER_PATTERNS[opener], tail)
    if closer is None:
        raise Refusal("bcdice.unclosed", closer=CLOSERS[narrowed(opener)])
    last = tail[: closer.start()]
    comment = tail[closer.end() :]
    if parts:
        return [*parts, last], comment
    return re.split("[，、]", last), comment


def _expand_range(text: str) -> list[str]:
    """Return the items of a rising range such as `1-6` or `A-F`. Refuse anything else."""
    items = []
    if re.fullmatch("[0-9]+-[0-9]+", text):
        first, last = map(limits.read_number, text.split("-"))
        _require_few_enough(last - first + 1)
        items = [str(number) for number in range(first, last + 1)]
    elif re.fullmatch("[a-z]-[a-z]|[A-Z]-[A-Z]", text):
        first, last = map(ord, text.split("-"))
        items = [chr(code) for code in range(first, last + 1)]
    if not items:
        raise Refusal("bcdice.few-items")
    return items


def _require_few_enough(item_count: int) -> None:
    if item_count > limits.MAX_ITEMS:
        raise Refusal("bcdice.many-items", most=limits.MAX_ITEMS)
