"""Reading a heading as a mark: `Handout:`, `Clue:` or `NPC:`."""

import re
from typing import NamedTuple

from aoe_tui.core.grammar.list_types import NAMES
from aoe_tui.core.grammar.value_types import NUMBER
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.scenario import Block, BlockKind
from aoe_tui.core.text import fold
from aoe_tui.scenario.hiding import at_line

_KINDS: dict[str, BlockKind] = {
    "handout": "handout",
    "ハンドアウト": "handout",
    "ho": "handout",
    "": "handout",  # With 秘匿 alone.
    "clue": "clue",
    "情報": "clue",
    "手がかり": "clue",
    "手掛かり": "clue",
    "npc": "npc",
}
_SECRET = "秘匿"
_WORD = re.compile(
    rf"\W*+(?:{_SECRET})?\W*+(?P<word>{'|'.join(_KINDS)})\W*+(?P<number>\d*+)\W*+(?:{_SECRET})?\W*+"
)
"""What stands before a mark's colon. Brackets and signs such as ■ may surround its words."""

_PLAYERS_OWN = re.compile(rf"{_SECRET}|(?<![a-z])(?:ho|ハンドアウト)[\s#-]*+\d|(?<![a-z])to\s*+=")
"""Finds what says that a mark is for one player, though not for which."""

_KEY = re.compile(
    r"[(（]?(?<![A-Za-zＡ-Ｚａ-ｚ])(?P<key>[tｔ][oｏ]|[vｖ][sｓ])\s*[=＝]", re.IGNORECASE
)


class Mark(NamedTuple):
    """A heading that is a mark."""

    block: Block
    """Its block, which has no text yet."""
    word: str
    """What stands before its colon, such as `HO1`."""


def read_mark(heading: str, written: str, line: int) -> Mark | None:
    """Return the mark that a heading is, if it is one. Refuse a bad one.

    `written` is its whole line. Even a comment there can say that it is not for the table.
    """
    word, colon, _ = heading.replace("：", ":").partition(":")
    match = _WORD.fullmatch(fold(word))
    if not (colon and match and (match["word"] or _SECRET in word)):
        return None
    kind = _KINDS[match["word"]]
    title, values = _split_keys(heading[len(word) + 1 :], line)
    if not title and not match["number"]:
        raise at_line(line, "markdown.no-title")
    if "vs" in values and kind != "clue":
        raise at_line(line, "markdown.not-a-clue")
    try:
        to = NAMES.read(values["to"]) if "to" in values else ()
        vs = NUMBER.read(values["vs"]) if "vs" in values else None
    except Refusal as refusal:
        raise Refusal("scenario.at-line", line=line, reason=refusal.message) from None
    if "to" in values and not to:
        raise at_line(line, "markdown.to-nobody")
    is_private = bool(to or _PLAYERS_OWN.search(fold(f"{heading} {written}")))
    if [fold(name) for name in to] in (["party"], ["全員"]):
        to, is_private = (), False
    block = Block(kind, line, title or word.strip(), to=to, is_private=is_private, vs=vs)
    return Mark(block, word.strip())


def _split_keys(text: str, line: int) -> tuple[str, dict[str, str]]:
    """Return a mark's title, and the text of its `vs=` and its `to=`, which takes all the rest."""
    title, *pairs = _KEY.split(text)
    values: dict[str, str] = {}
    for key, value in zip(pairs[::2], pairs[1::2], strict=True):
        if "to" in values or fold(key) in values:
            raise at_line(line, "markdown.stray-sign")
        values[fold(key)] = value.strip()
    if re.search("[=＝]", title + "".join(values.values())):
        raise at_line(line, "markdown.stray-sign")
    if re.search(r"[(（]\s*(?i:[tｔ][oｏ]|[vｖ][sｓ])\s*[=＝]", text):
        last = list(values)[-1]
        values[last] = values[last].rstrip(")）")
    return title.strip(), values
