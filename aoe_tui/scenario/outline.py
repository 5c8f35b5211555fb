"""The outline of a scenario's Markdown: what each of its lines is."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from aoe_tui.core.text import keyword
from aoe_tui.scenario.hiding import (
    GAP,
    at_line,
    callout_lines,
    without_comments,
    without_front_matter,
)
from aoe_tui.scenario.plain import plain_title

PREPARING_TAG = "aoe-tui"

# Only blocks matter here, and only `#` makes a heading.
_PARSER = MarkdownIt("commonmark", {"html": False}).disable(
    ["lheading", "code", "inline", "text_join"]
)

_HEADING = re.compile(r"^[ \u3000]{0,3}(?P<signs>[#＃]{1,6})(?![#＃])[ \t\u3000]*", re.MULTILINE)
_TAGS = re.compile(r"#[^\s#]+(?:\s+#[^\s#]+)+\s*$")
_WIDE_QUOTE = re.compile(r"^[ \u3000]{0,3}[>＞]", re.MULTILINE)
_WIDE_RULE = re.compile(r"^[ \u3000]{0,3}(?:[-－ー―—─━＊＿][ \u3000]*){3,}$", re.MULTILINE)
_WIDE_FENCE = re.compile(r"^ {0,3}｀{3,}", re.MULTILINE)


class Line(NamedTuple):
    """One line of a scenario."""

    number: int
    written: str
    """As the GM wrote it."""
    shown: str
    """Without its comments, and without a quote's `>`. A heading has its plain text."""
    kind: Literal["text", "quote", "heading", "rule", "gm", "prepare", "fence"]
    """`gm` is never shown to players. `prepare` is a command, and `fence` a line around those."""
    level: int = 0


def outline(source: str) -> Iterator[Line]:
    """Yield a scenario's lines, each with what it is."""
    source = without_front_matter(source)
    written = source.split("\n")
    text = _narrowed(without_comments(_WIDE_FENCE.sub("```", source)))
    lines = text.split("\n")
    special, quoted = _structure(text, lines)
    ends = {index for index, line in special.items() if line.kind in ("heading", "rule")}
    in_callouts = callout_lines(lines, written, ends)
    for index, line in enumerate(lines):
        if index in special:
            yield special[index]._replace(written=written[index])
        elif index in in_callouts or line.strip() == GAP:
            yield Line(index + 1, written[index], "", "gm")
        elif index in quoted and line.startswith(">"):
            yield Line(index + 1, written[index], line[1:].removeprefix(" "), "quote")
        else:
            yield Line(index + 1, written[index], line, "text")


def _narrowed(text: str) -> str:
    """Return a text whose headings, quotes and rules are written as CommonMark wants them."""

    def heading(match: re.Match[str]) -> str:
        line_end = text.find("\n", match.start())
        if _TAGS.match(text[match.start() : line_end if line_end >= 0 else None]):
            return match[0]
        return "#" * len(match["signs"]) + " "

    return _WIDE_RULE.sub("---", _WIDE_QUOTE.sub(">", _HEADING.sub(heading, text)))


def _structure(text: str, lines: list[str]) -> tuple[dict[int, Line], set[int]]:
    """Return the headings, rules and code by their lines' indexes, and the lines of quotes."""
    special: dict[int, Line] = {}
    quoted: set[int] = set()
    tokens = _PARSER.parse(text)
    for place, token in enumerate(tokens):
        if token.map is None:
            continue
        start, end = token.map
        if token.type == "fence":
            special |= _code_lines(keyword(token.info), token.content, start, end)
        elif token.type == "blockquote_open" and token.level == 0:
            quoted.update(range(start, end))
        elif token.type == "hr" and not lines[start].startswith(">"):
            special[start] = Line(start + 1, "", "", "rule")
        elif token.type == "heading_open" and lines[start].startswith("#"):
            title = plain_title(tokens[place + 1].content)
            special[start] = Line(start + 1, "", title, "heading", int(token.tag[1]))
    return special, quoted


def _code_lines(tag: str, content: str, start: int, end: int) -> dict[int, Line]:
    """Return the lines of a code block that is not plain text. Refuse one that is never closed."""
    commands = content.removesuffix("\n").split("\n") if content else []
    if start + len(commands) + 2 > end:
        raise at_line(start + 1, "markdown.open-code")
    if tag in ("", "text"):
        return {}
    if tag != PREPARING_TAG:  # An editor's plug-in may make a callout of it.
        return {index: Line(index + 1, "", "", "gm") for index in range(start, end)}
    found = {index: Line(index + 1, "", "", "fence") for index in (start, end - 1)}
    for index, command in enumerate(commands, start + 1):
        found[index] = Line(index + 1, "", command, "prepare")
    return found
