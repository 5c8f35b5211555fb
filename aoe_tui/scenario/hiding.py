"""Finding in a scenario's Markdown what no player may see. Every line stays in its place."""

import re
from collections.abc import Sequence

from aoe_tui.core.messages import Refusal, message

GAP = "\u2063"
"""Stands where a comment has gone from the start of a line. It is invisible."""

_FRONT_MATTER = re.compile(r"\s*^(---|\+\+\+)[ \t]*\n(.*?\n)??(\1|\.\.\.)[ \t]*$", re.M | re.S)
_SETTING = re.compile(r"^[^\s#>][^\n:=：]*+[:=：]", re.MULTILINE)
_SCENE_OR_QUOTE = re.compile(r"^(?:[#＃]{2}|[>＞])", re.MULTILINE)

_DASH = "[-－–—ー]"
_COMMENT_STARTS = (
    r"(?P<percent>[%％]{2})",
    rf"[<＜][!！](?P<dashes>{_DASH}{{1,2}})",
    # Notion writes a callout as `aside`, and editors fold `details` away.
    r"<(?P<element>aside|details|[a-z]++(?=\s[^<>]*?(?:(?<=\s)hidden\b|display: ?none)))\b",
)
_CODE = r"""
    ^[ \t]*+(?P<fence>(?P<sign>[`~])(?P=sign){2,}+)(?:(?<=~)[^\n]*+|[^`\n]*+)\n
    .*?(?:^[ \t]*+(?P=fence)(?P=sign)*+[ \t]*+$|\Z)
    | `[^`\n]++`
"""
_CODE_OR_COMMENT = re.compile(
    "|".join((f"(?P<code>{_CODE})", *(start.replace(" ", "[ ]") for start in _COMMENT_STARTS))),
    re.MULTILINE | re.DOTALL | re.VERBOSE | re.IGNORECASE,
)
_EACH_COMMENT_START = [re.compile(start, re.IGNORECASE) for start in _COMMENT_STARTS]
_QUOTE_START = re.compile(r"[ \t\u3000]*[>＞]")

_CALLOUT = re.compile(rf"[>＞][\s{GAP}]*+\\?[\[［]\\?[!！]")
_FOOTNOTE = re.compile(r"[>\s]*+\[\^[^\]]++\][:：]")
_CONTAINER = re.compile(r"[>\s]*+:{3,}+\s*+(?P<name>\S)?")
LINK_DEFINITION = re.compile(
    r"""[>\s]*+\[(?P<label>[^\[\]]++)\]:\s*+(?:\S++\s*+(?:$|["'(])|[#<]|\S*?[/\\])"""
)
"""A line that gives the target of `[text][label]`, or is a comment: `[//]: # (this)`."""


def at_line(line: int, key: str, /, **fields: str | int) -> Refusal:
    """Return the refusal of one line of a scenario."""
    return Refusal("scenario.at-line", line=line, reason=message(key, **fields))


def without_front_matter(source: str) -> str:
    """Return a text with its front matter blanked. Two rules around scenes are not that."""
    match = _FRONT_MATTER.match(source)
    if match is None:
        return source
    inside = match[2] or ""
    if _SCENE_OR_QUOTE.search(inside) or (inside.strip() and not _SETTING.search(inside)):
        return source
    return "\n" * match[0].count("\n") + source[match.end() :]


def without_comments(source: str) -> list[str]:
    """Return a text's lines without their comments. Refuse one that is never closed.

    The sign of a comment opens none in code.
    """
    lines: list[list[str]] = [[]]
    position = 0
    for start, end in _comments(source):
        _extend(lines, source[position:start])
        line = lines[-1]
        is_in_quote = bool(line and _QUOTE_START.match(line[0]))
        # What follows a comment must not come to start its line, and so be a heading or a quote.
        if len(line) <= 1 and not "".join(line).strip(" \t\u3000>＞"):
            line.append(GAP)
        for inner_line in source[start:end].split("\n")[1:]:
            stays_in_quote = is_in_quote and _QUOTE_START.match(inner_line)
            lines.append([f"> {GAP}" if stays_in_quote else GAP])
        position = end
    _extend(lines, source[position:])
    return ["".join(pieces) for pieces in lines]


def _extend(lines: list[list[str]], text: str) -> None:
    """Add text to some lines, each of which is a list of its pieces."""
    first, *others = text.split("\n")
    if first:
        lines[-1].append(first)
    lines += [[line] if line else [] for line in others]


def _comments(source: str) -> list[tuple[int, int]]:
    """Return where each comment starts and ends."""
    spans = []
    position = 0
    while match := _CODE_OR_COMMENT.search(source, position):
        if match["code"]:
            position = match.end()
            continue
        end = _comment_end(match)
        if end is None:
            line = source.count("\n", 0, match.start()) + 1
            raise at_line(line, "markdown.open-comment", start=match[0][:20])
        spans.append((match.start(), end))
        position = end
    return spans


def _comment_end(start: re.Match[str]) -> int | None:
    """Return where the comment that has this start ends, if it ever does."""
    found = start.groupdict()
    if element := found.get("element"):
        return _element_end(start, element)
    dashes = found.get("dashes")
    closer = f"{_DASH}{{{len(dashes)}}}[>＞]" if dashes else "[%％]{2}"
    end = re.compile(closer).search(start.string, start.end())
    return end.end() if end else None


def _element_end(start: re.Match[str], name: str) -> int | None:
    """Return where an HTML element ends. It may hold others of its name."""
    depth = 1
    tags = re.compile(rf"<{name}\b|(?P<closing></{name}\s*+>)", re.IGNORECASE)
    for tag in tags.finditer(start.string, start.end()):
        depth += -1 if tag["closing"] else 1
        if depth == 0:
            return tag.end()
    return None


def without_comments_in_code(text: str) -> str:
    """Return text for players without the whole comments that its code still holds."""
    for comment_start in _EACH_COMMENT_START:
        pieces = []
        position = 0
        while (start := comment_start.search(text, position)) and (end := _comment_end(start)):
            pieces.append(text[position : start.start()])
            position = end
        text = "".join(pieces) + text[position:]
    return text


def aside_lines(lines: Sequence[str], ends: set[int]) -> set[int]:
    """Return the indexes of the lines of callouts, footnotes and links' definitions.

    In doubt text is the GM's. So a callout lasts up to a blank line, a footnote as long as its
    paragraphs are indented, and a `:::` container until it closes. Each of `ends` ends them all.
    """
    inside = set()
    in_paragraph = in_footnote = False
    containers = 0
    for index, line in enumerate(lines):
        if index in ends:
            in_paragraph = in_footnote = False
            containers = 0
        elif not line.strip():
            in_paragraph = False
        elif (container := _CONTAINER.match(line)) and (container["name"] or containers):
            containers += 1 if container["name"] else -1
            inside.add(index)
        else:
            in_footnote = in_footnote and (in_paragraph or line[0].isspace())
            in_footnote = in_footnote or bool(_FOOTNOTE.match(line))
            in_paragraph = in_paragraph or in_footnote or bool(_CALLOUT.search(line))
            if in_paragraph or containers or LINK_DEFINITION.match(line):
                inside.add(index)
    return inside
