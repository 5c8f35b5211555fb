"""Taking out of a scenario's Markdown what no player may see, with every line left in its place."""

import re
from collections.abc import Sequence

from aoe_tui.core.messages import Refusal, message

_FRONT_MATTER = re.compile(r"\A\s*^(---|\+\+\+)[ \t]*\n(.*?\n)??(\1|\.\.\.)[ \t]*$", re.M | re.S)
_YAML_OR_TOML = re.compile(r"^[^\s#>].*[:=]|^\s*$", re.M)

# Code comes first, since a comment's mark in it is only text. A comment may have no end.
_CODE_OR_COMMENT = re.compile(
    r"""
    (?P<code> ^[ ]{0,3}(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n .*? (?:^[ ]{0,3}(?P=fence)[`~]*[ \t]*$|\Z)
            | `[^`\n]+` )
    | [%％]{2} .*? (?:(?P<percent_end>[%％]{2})|\Z)
    | [<＜][!！][-－—ー]{1,2} .*? (?:(?P<arrow_end>[-－—ー]{1,2}[>＞])|\Z)
    | <details\b .*? (?:(?P<details_end></details>)|\Z)
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE | re.IGNORECASE,
)
_CALLOUT = re.compile(r"[>＞]\s*\\?[\[［][!！]")


def at_line(line: int, key: str, /, **fields: str | int) -> Refusal:
    """Return the refusal of one line of a scenario."""
    return Refusal("scenario.at-line", line=line, reason=message(key, **fields))


def without_front_matter(source: str) -> str:
    """Return a text with its front matter blanked."""
    match = _FRONT_MATTER.match(source)
    if match is None or not _YAML_OR_TOML.match(match[2] or ""):
        return source
    return "\n" * match[0].count("\n") + source[match.end() :]


def without_comments(source: str) -> str:
    """Return a text with its comments blanked. Refuse one that is never closed."""

    def blanked(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        if not (match["percent_end"] or match["arrow_end"] or match["details_end"]):
            line = source.count("\n", 0, match.start()) + 1
            raise at_line(line, "markdown.open-comment", start=match[0].split()[0][:8])
        # What follows it on its last line must not come to start that line, and so be a mark.
        line_breaks = "\n" * match[0].count("\n")
        return line_breaks + GAP if line_breaks or _starts_line(source, match) else ""

    return _CODE_OR_COMMENT.sub(blanked, source)


GAP = "\u2063"
"""Stands where a comment has gone from the start of a line. It is invisible."""


def _starts_line(source: str, match: re.Match[str]) -> bool:
    line_start = source.rfind("\n", 0, match.start()) + 1
    return not source[line_start : match.start()].strip()


def callout_lines(lines: Sequence[str], written: Sequence[str], ends: set[int]) -> set[int]:
    """Return the indexes of the lines in callouts.

    In doubt text is the GM's, so one lasts up to a line that was `written` blank, or one of `ends`.
    """
    inside = set()
    is_open = False
    for index, line in enumerate(lines):
        if index in ends or not written[index].strip():
            is_open = False
        elif is_open or (("!" in line or "！" in line) and _CALLOUT.search(line)):
            is_open = True
            inside.add(index)
    return inside
