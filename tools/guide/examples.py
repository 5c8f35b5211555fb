"""The code blocks of a page of the manual, and the answers that they quote."""

from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

QUOTE_MARK = "# "


class Block(NamedTuple):
    """A code block, with the heading that it stands under."""

    heading: str
    tag: str
    text: str


def parse(markdown: str) -> SyntaxTreeNode:
    """Return a page's syntax tree, with its tables."""
    return SyntaxTreeNode(MarkdownIt().enable("table").parse(markdown))


def code_blocks(markdown: str) -> list[Block]:
    """Return a page's code blocks."""
    blocks = []
    heading = ""
    for node in parse(markdown).children:
        if node.type == "heading":
            heading = node.children[0].content
        elif node.type == "fence":
            blocks.append(Block(heading, node.info, node.content))
    return blocks


def lines_with_quotes(block: str) -> list[tuple[str, str]]:
    """Return each command of a block, with the answer that a `# ` line quotes under it, if any."""
    pairs: list[tuple[str, str]] = []
    for line in block.splitlines():
        if line.startswith(QUOTE_MARK):
            command, earlier_quote = pairs.pop()
            assert not earlier_quote, f"{command} has two quotes."
            pairs.append((command, line.removeprefix(QUOTE_MARK)))
        else:
            pairs.append((line, ""))
    return pairs
