"""Turning Markdown into the plain text that players get."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from aoe_tui.core.text import printable_lines
from aoe_tui.scenario.hiding import GAP, without_comments_in_code
from aoe_tui.scenario.links import without_links

_PARSER = MarkdownIt("zero").enable(["autolink", "backticks", "emphasis", "entity", "escape"])
_PARSER.core.ruler.enableOnly(["block", "inline", "text_join"])

_INLINE_MARKUP = re.compile(r"[*_`\\<&]")
_PIECE = re.compile(r".{1,2000}(?:\n|\Z)|.{1,2000}", re.DOTALL)
"""The parser's time grows with the square of a paragraph's length, so it gets one in pieces."""

_EMPTIED_LINE = re.compile(rf"^[ \t]*+{GAP}[ \t]*+$\n?", re.MULTILINE)
_BLOCK_ID = re.compile(r"(?:^|[ \t])\^[A-Za-z0-9-]++[ \t]*+$", re.MULTILINE)
_HIGHLIGHT = re.compile(r"==(?=\S)([^=\n]++)(?<=\S)==")
_LINE_BREAK_TAG = re.compile(r"<br\s*+/?>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|abbr|audio|b|big|blockquote|center|cite|code|div|em|embed|figcaption|figure|font"
    r"|h[1-6]|i|iframe|img|ins|kbd|li|mark|object|ol|p|picture|pre|rp|rt|ruby|small|source|span"
    r"""|strong|sub|sup|table|tbody|td|th|thead|tr|u|ul|video)(?:\s(?:"[^"<]*+"|[^<>])*+)?/?>""",
    re.IGNORECASE,
)
"""The tags that editors write. Other text in angle brackets, such as a skill's name, stays."""

_QUOTE_SIGNS = re.compile(r"(?:[ \t\u3000]*+[>＞])++ ?")
_FENCE = re.compile(r"\s*+(?P<signs>`{3,}+(?!.*`)|~{3,}+)")
_TABLE_RULE = re.compile(r"(?=[^|]*+\|)(?=[^-]*+-)[- |:]++$")
_BULLET = re.compile(r"^(\s*+)[*+] ")
_HEADING_SIGNS = re.compile(r"^#{1,6} ")

# CommonMark leaves these as they are next to Japanese punctuation, which editors show as bold.
_LEFTOVER_BOLD = re.compile(r"\*\*(?=\S)([^*\n]++)(?<=\S)\*\*")


def plain_text(markdown: str) -> str:
    """Return Markdown as plain text. A link leaves only its label, and a picture nothing."""
    text = _without_editors_marks(_EMPTIED_LINE.sub("", markdown))
    text = printable_lines("\n".join(_plain_parts(text)))
    lines = [line.rstrip() for line in text.split("\n")]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def plain_title(markdown: str) -> str:
    """Return a heading's text as plain text."""
    return " ".join(printable_lines(_inline(_without_editors_marks(markdown))).split())


def _without_editors_marks(markdown: str) -> str:
    text = without_links(without_comments_in_code(markdown.replace(GAP, "")))
    text = _TAG.sub("", _LINE_BREAK_TAG.sub("\n", text))
    return _HIGHLIGHT.sub(r"\1", _BLOCK_ID.sub("", text))


def _plain_parts(text: str) -> Iterator[str]:
    """Yield each paragraph without its markup, and each blank line or line of code as it is."""
    paragraph: list[str] = []
    open_fence = ""
    for written in text.split("\n"):
        signs = _QUOTE_SIGNS.match(written)
        line = written[signs.end() :] if signs else written
        fence = _FENCE.match(line)
        if open_fence:
            if fence and fence["signs"].startswith(open_fence):
                open_fence = ""
            else:
                yield written
        elif fence or not line.strip():
            if paragraph:
                yield _inline("\n".join(paragraph))
            paragraph = []
            open_fence = fence["signs"] if fence else ""
            if not fence:
                yield ""
        elif not _TABLE_RULE.match(line):
            paragraph.append(_BULLET.sub(r"\1- ", _HEADING_SIGNS.sub("", line)))
    if paragraph:
        yield _inline("\n".join(paragraph))


def _inline(paragraph: str) -> str:
    """Return a paragraph without the signs of emphasis and code, and with its escapes read."""
    if not _INLINE_MARKUP.search(paragraph):
        return paragraph
    texts = []
    for piece in _PIECE.findall(paragraph):
        for token in _PARSER.parseInline(piece)[0].children or ():
            texts.append("\n" if token.type == "hardbreak" else token.content)
    return _LEFTOVER_BOLD.sub(r"\1", "".join(texts))
