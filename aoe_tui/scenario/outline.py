"""The outline of a scenario's Markdown: what each of its lines is."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from aoe_tui.core.text import keyword
from aoe_tui.scenario.hiding import (
    GAP,
    aside_lines,
    at_line,
    without_comments,
    without_front_matter,
)
from aoe_tui.scenario.links import defined_labels, without_references
from aoe_tui.scenario.plain import plain_title

PREPARING_TAG = "aoe-tui"
INDENTED = 7
"""The level of a heading after an indent or a comment. It ends a mark, but is never a scene."""

_INDENT = r"[ \u3000\xa0\u200b]"
_HEADING = re.compile(rf"(?P<indent>(?:\s|{_INDENT}|{GAP})*+)(?P<signs>[#＃]{{1,6}})(?![#＃])\s*")
_TAGS = re.compile(r"#[^\s#]++(?:\s++#[^\s#]++)++\s*$")
_QUOTE = re.compile(rf"{_INDENT}{{0,3}}[>＞][\xa0\u3000]?")
_RULE = re.compile(rf"{_INDENT}{{0,3}}(?:(?:[-－ー―—─━＊＿]\s*+){{3,}}+|<hr ?/?>\s*+)$")
_WIDE_FENCE = re.compile(r"^ {0,3}｀{3,}", re.MULTILINE)

LineKind: TypeAlias = Literal["text", "quote", "heading", "rule", "gm", "prepare", "fence"]
"""`gm` is never shown to players. `prepare` is a command, and `fence` a line around those."""


class Line(NamedTuple):
    """One line of a scenario."""

    number: int
    written: str
    """As the GM wrote it."""
    shown: str
    """Without its comments, and without a quote's `>`. A heading has its plain text."""
    kind: LineKind
    level: int = 0
    has_comment: bool = False


class _Structural(NamedTuple):
    """What the parser makes of a line that is a heading, a rule or code."""

    kind: LineKind
    shown: str = ""
    level: int = 0


def _line_of_text(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Pass over one line of text, in the place of the parser's rule for a paragraph.

    So no line runs on into a quote, or takes in an indented heading or code block under it.
    """
    if not silent:
        state.line = start + 1
    return True


# Only `#` makes a heading. Lists are left as text, as a deep one would hide all that follows it.
_PARSER = MarkdownIt("zero").enable(["blockquote", "fence", "heading", "hr"])
_PARSER.core.ruler.enableOnly(["block"])
_PARSER.block.ruler.at("paragraph", _line_of_text, {"alt": ["blockquote"]})


def outline(source: str) -> Iterator[Line]:
    """Yield a scenario's lines, each with what it is."""
    source = _WIDE_FENCE.sub("```", without_front_matter(source))
    uncommented = without_comments(source)
    lines = [_narrowed(line) for line in uncommented]
    labels = defined_labels(lines)
    structural, quoted = _structure(lines, labels)
    ends = {index for index, line in structural.items() if line.kind in ("heading", "rule")}
    asides = aside_lines(lines, ends)
    for index, written in enumerate(source.split("\n")):
        level = 0
        if index in structural:
            kind, shown, level = structural[index]
        elif index in asides or lines[index].strip() == GAP:
            kind, shown = "gm", ""
        elif index in quoted and lines[index].startswith(">"):
            kind, shown = "quote", without_references(lines[index][1:].removeprefix(" "), labels)
        else:
            kind, shown = "text", without_references(uncommented[index], labels)
        yield Line(index + 1, written, shown, kind, level, written != uncommented[index])


def _narrowed(line: str) -> str:
    """Return a heading, a quote or a rule as CommonMark wants it, and any other line as it is."""
    if heading := _HEADING.match(line):
        if _TAGS.match(line, heading.start("signs")):
            return line
        is_indented = len(heading["indent"].expandtabs(4)) > 3 or GAP in heading["indent"]
        indent = "    " if is_indented else ""
        return f"{indent}{'#' * len(heading['signs'])} {line[heading.end() :]}"
    if quote := _QUOTE.match(line):
        return ">" + line[quote.end() :]
    return "---" if _RULE.match(line) else line


def _structure(lines: list[str], labels: set[str]) -> tuple[dict[int, _Structural], set[int]]:
    """Return the headings, rules and code by their lines' indexes, and the lines of quotes."""
    structural: dict[int, _Structural] = {}
    quoted: set[int] = set()
    tokens = _PARSER.parse("\n".join(lines))
    for place, token in enumerate(tokens):
        if token.map is None:
            continue
        start, end = token.map
        if token.type == "fence":
            structural |= _code_lines(token, start, end)
        elif token.level > 0:
            continue
        elif token.type == "blockquote_open":
            quoted.update(range(start, end))
        elif token.type == "hr":
            structural[start] = _Structural("rule")
        elif token.type == "heading_open":
            title = plain_title(without_references(tokens[place + 1].content, labels))
            level = len(token.markup) if lines[start].startswith("#") else INDENTED
            structural[start] = _Structural("heading", title, level)
    return structural, quoted


def _code_lines(fence: Token, start: int, end: int) -> dict[int, _Structural]:
    """Return the lines of a code block that is not plain text. Refuse one that is never closed.

    One that holds the start of another has only run on to that one's end.
    """
    content = fence.content.removesuffix("\n").split("\n") if fence.content else []
    has_run_on = any(re.match(rf"\s*{fence.markup}\w[^`~]*$", line) for line in content)
    if has_run_on or start + len(content) + 2 > end:
        raise at_line(start + 1, "markdown.open-code")
    tag = keyword(fence.info).partition(" ")[0]
    if tag in ("", "text", "txt", "plain", "plaintext"):
        return {}
    if tag != PREPARING_TAG:  # An editor's plug-in may make a callout of it.
        return dict.fromkeys(range(start, end), _Structural("gm"))
    found = dict.fromkeys((start, end - 1), _Structural("fence"))
    for index, command in enumerate(content, start + 1):
        found[index] = _Structural("prepare", command)
    return found
