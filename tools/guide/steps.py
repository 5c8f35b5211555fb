"""What the guide asks its reader to do, read from its pages.

| On a page | Is |
|---|---|
| a row of a table headed Press or 操作 | keys, and in "..." or 「...」 what the screen then shows |
| a `text` block | commands for the prompt; a `# ` line quotes the screen |
| an `sh` block | each `aoe-tui` command in it; a `# ` line quotes its output or its screen |
| a picture | the screen at that point, which its description may quote |

Keys that end in … are pressed over and over, until the screen shows what the row quotes.
"""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode
from msgspec import Struct

from aoe_tui.core.catalogues import Language
from tools.guide.examples import lines_with_quotes, parse

ROOT = Path(__file__).parents[2]
GUIDE = ROOT / "docs" / "guide"
PLAYED_PAGES = ("README", "preparing", "fights", "skills", "secrets", "seats", "ssh", "other-games")
"""Each goes on where the one before it ends."""

_KEY_HEADINGS = ("Press", "操作")
_KEY_NAMES = {
    "Enter": "enter",
    "Tab": "tab",
    "Esc": "escape",
    "Backspace": "backspace",
    "Ctrl+S": "ctrl+s",
    "→": "right",
    "↑": "up",
    "↓": "down",
}
_REPEAT = "…"
_QUOTED = re.compile(r'"([^"]+)"|「([^」]+)」')
_OUR_COMMAND = re.compile(r"""\baoe-tui\b([^'"]*)""")


class Step(Struct, frozen=True, kw_only=True):
    """Something to do, and what then has to be in view."""

    quotes: tuple[str, ...] = ()


class Keys(Step, frozen=True):
    """Keys to press."""

    keys: list[str]
    repeats: bool


class Line(Step, frozen=True):
    """A command for the app's prompt."""

    line: str


class Shell(Step, frozen=True):
    """A run of `aoe-tui`."""

    arguments: list[str]
    is_remote: bool
    """Whether it runs on a server, which has campaigns of its own."""


class Picture(Step, frozen=True):
    """A picture to take."""

    path: Path

    @property
    def is_of_phone(self) -> bool:
        """Whether it shows the first seat that was invited, in the place of the app."""
        return self.path.name.startswith("phone")


def guide_steps(language: Language) -> Iterator[Step]:
    """Yield the steps of the whole guide, in order."""
    for name in PLAYED_PAGES:
        page = GUIDE / language / f"{name}.md"
        for node in parse(page.read_text(encoding="utf-8")).walk():
            if node.type == "table":
                yield from _table_steps(node)
            elif node.type == "fence":
                yield from _block_steps(node)
            elif node.type == "image":
                path = (page.parent / str(node.attrs["src"])).resolve()
                yield Picture(path, quotes=_quotes_in(node.content))


def _table_steps(table: SyntaxTreeNode) -> Iterator[Keys]:
    headings, *rows = (node.children for node in table.walk() if node.type == "tr")
    if headings[0].children[0].content not in _KEY_HEADINGS:
        return
    for keys_cell, outcome_cell in rows:
        keys = _keys_in(keys_cell)
        repeats = keys[-1] == _REPEAT
        quotes = _quotes_in(outcome_cell.children[0].content)
        yield Keys(keys[:-1] if repeats else keys, repeats, quotes=quotes)


def _quotes_in(text: str) -> tuple[str, ...]:
    return tuple(english or japanese for english, japanese in _QUOTED.findall(text))


def _keys_in(cell: SyntaxTreeNode) -> list[str]:
    """Return a key for each character of a cell's code, and for each of its other words."""
    keys: list[str] = []
    for node in cell.walk():
        if node.type == "code_inline":
            keys += list(node.content)
        elif node.type == "text":
            keys += [word if word == _REPEAT else _KEY_NAMES[word] for word in node.content.split()]
    return keys


def _block_steps(block: SyntaxTreeNode) -> Iterator[Step]:
    if block.info not in ("text", "sh"):
        return
    for line, quote in lines_with_quotes(block.content):
        quotes = (quote,) if quote else ()
        if block.info == "text":
            yield Line(line, quotes=quotes)
        elif ours := _OUR_COMMAND.search(line):
            yield Shell(shlex.split(ours[1]), is_remote=ours.start() > 0, quotes=quotes)
