"""Searching a scenario, the GM's text included."""

from collections.abc import Iterator
from typing import NamedTuple

from aoe_tui.core.model.scenario import Block, Chapter, Scenario
from aoe_tui.core.text import fold


class Hit(NamedTuple):
    """A part of a scenario that has every word of a query."""

    chapter: Chapter
    block: Block | None
    """None if it is the scene's title that has them."""
    line: str
    """Its first line that has one of the words."""


def search_scenario(scenario: Scenario, query: str) -> Iterator[Hit]:
    """Yield the hits in the order of the file. Case and width do not matter."""
    words = fold(query).split()
    for chapter in (scenario.overview, *scenario.scenes):
        if _matching_line(chapter.title or scenario.title, words):
            yield Hit(chapter, None, chapter.title or scenario.title)
        for block in chapter.blocks:
            text = "\n".join((block.title, block.text, block.notes, *block.to))
            if line := _matching_line(text, words):
                yield Hit(chapter, block, line)


def _matching_line(text: str, words: list[str]) -> str | None:
    """Return the first line that has one of the words, if the text has them all."""
    folded = fold(text)
    if not words or not all(word in folded for word in words):
        return None
    first = min(folded.index(word) for word in words)
    return " ".join(text.split("\n")[folded.count("\n", 0, first)].split())
