"""Turning Markdown into the plain text that players get."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from aoe_tui.scenario.hiding import GAP

_PARSER = MarkdownIt("commonmark", {"html": False}).disable(["lheading", "code"])

_OPEN = r"(?:\\?\[\\?\[|［［)"
_CLOSE = r"(?:\\?\]\\?\]|］］)"
_WIKI_LINK = re.compile(rf"(?P<embed>[!！])?{_OPEN}(?P<inside>.*?)(?:{_CLOSE}|$)", re.MULTILINE)
_BLOCK_ID = re.compile(r"(?:^|\s)\^[A-Za-z0-9-]+$", re.MULTILINE)
_HIGHLIGHT = re.compile(r"==(\S(?:.*?\S)?)==")
_LINE_BREAK_TAG = re.compile(r"<br\s*/?>", re.IGNORECASE)
_TABLE_RULE = re.compile(r"^[ |:]*-[- |:]*\|[- |:]*$\n?|^ *\|[ :]*-[- |:]*$\n?", re.MULTILINE)

# CommonMark leaves these as they are next to Japanese punctuation, which editors show as bold.
_LEFTOVER_BOLD = re.compile(r"\*\*(\S(?:.*?\S)?)\*\*")

_MARKUP = re.compile(r"[*_`\\\[<&~]|^\s*(?:[-+>#]|\d+[.)])", re.MULTILINE)
"""Finds whatever could make a text other than plain paragraphs."""


def plain_text(markdown: str) -> str:
    """Return Markdown as plain text. A link leaves only its label, and a picture nothing."""
    text = _without_editors_marks(markdown)
    if _MARKUP.search(text):
        text = "".join(_blocks(_PARSER.parse(text)))
    lines = [line.rstrip() for line in _LINE_BREAK_TAG.sub("\n", text).split("\n")]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def plain_title(markdown: str) -> str:
    """Return a heading's text as plain text."""
    text = _without_editors_marks(markdown)
    if _MARKUP.search(text):
        text = _inline(_PARSER.parseInline(text)[0])
    return " ".join(text.split())


def _without_editors_marks(markdown: str) -> str:
    text = _WIKI_LINK.sub(_wiki_label, markdown.replace(GAP, ""))
    text = _HIGHLIGHT.sub(r"\1", _BLOCK_ID.sub("", text))
    return _TABLE_RULE.sub("", text)


def _wiki_label(link: re.Match[str]) -> str:
    """Return what a wiki link shows: its label, or else its note's name. An embed shows nothing."""
    if link["embed"]:
        return ""
    target, *labels = re.split(r"\\?[|｜]", link["inside"])
    if labels:
        return labels[-1].strip()
    note = re.split("[#＃^]", target)[0]
    return note.rpartition("/")[2].strip()


def _blocks(tokens: Sequence[Token]) -> Iterator[str]:
    """Yield the pieces of some blocks' text, with a bullet or a number before each list item."""
    depth = 0
    for token in tokens:
        if token.type == "list_item_open":
            yield "  " * (depth - 1) + (f"{token.info}. " if token.info else "- ")
        elif token.type.endswith("_list_open"):
            depth += 1
        elif token.type.endswith("_list_close"):
            depth -= 1
            yield "" if depth else "\n"
        elif token.type == "inline":
            yield _inline(token) + ("\n" if depth else "\n\n")
        elif token.type == "fence":
            yield token.content + "\n"


def _inline(token: Token) -> str:
    pieces = []
    for child in token.children or ():
        if child.type in ("text", "code_inline"):
            pieces.append(child.content)
        elif child.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
    return _LEFTOVER_BOLD.sub(r"\1", "".join(pieces))
