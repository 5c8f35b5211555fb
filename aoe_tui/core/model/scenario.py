"""A scenario as it was read from its Markdown, and how far it has been played."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, TypeAlias

from aoe_tui.core.stored import FrozenStored, Stored
from aoe_tui.core.text import fold

BlockKind: TypeAlias = Literal["gm", "opening", "aloud", "handout", "clue", "npc", "prepare"]
"""What a stretch of a scenario is.

- `gm`: text for the GM alone.
- `opening`: the passage that is read aloud as its scene opens. `aloud` is any later one.
- `handout`, `clue`, `npc`: a mark, with the text under it. Each depth of a clue is a block.
- `prepare`: lines that prepare bestiary entries, encounters, tables and statuses.
"""

MARKS: tuple[BlockKind, ...] = ("handout", "clue", "npc")

EVERYONE = 0
"""Stands among ids for the whole table."""


class Block(FrozenStored, frozen=True):
    """A stretch of a scenario."""

    kind: BlockKind
    line: int
    """Where it starts in the file, from 1."""
    title: str = ""
    text: str = ""
    """What the players get, as plain text."""
    notes: str = ""
    """What is for the GM alone, as it was written."""
    to: tuple[str, ...] = ()
    """The names of those whom it is for, if it is private."""
    is_private: bool = False
    """Whether it never goes to the table by default. Without `to`, the GM has to name someone."""
    vs: int | None = None
    key: str = ""
    """What progress knows it by, if it is something to give."""


class Chapter(FrozenStored, frozen=True):
    """A prepared scene, or the overview, which has no title."""

    title: str
    blocks: tuple[Block, ...]


class Scenario(FrozenStored, frozen=True, dict=True):
    """A scenario. It keeps its Markdown, to be edited and exported."""

    title: str
    overview: Chapter
    scenes: tuple[Chapter, ...]
    source: str

    def blocks(self) -> Iterator[Block]:
        """Yield every block, in the order of the file."""
        for chapter in (self.overview, *self.scenes):
            yield from chapter.blocks

    def scene_called(self, title: str) -> Chapter | None:
        """Return the scene with this whole title, if there is one."""
        return self._scenes_by_title.get(fold(title))

    @cached_property
    def _scenes_by_title(self) -> dict[str, Chapter]:
        return {fold(scene.title): scene for scene in self.scenes}

    @cached_property
    def marks(self) -> dict[str, list[Block]]:
        """The handouts, clues and NPCs by title, in order. Callers must not change it.

        A clue's depths share one title.
        """
        titles: dict[str, str] = {}
        marks: dict[str, list[Block]] = {}
        for block in self.blocks():
            if block.kind in MARKS:
                title = titles.setdefault(fold(block.title), block.title)
                marks.setdefault(title, []).append(block)
        return marks

    @cached_property
    def clues(self) -> dict[str, list[Block]]:
        """Each clue's depths by its title, from the shallowest. Callers must not change it."""
        clues = {}
        for title, blocks in self.marks.items():
            if depths := [block for block in blocks if block.kind == "clue"]:
                clues[title] = sorted(depths, key=lambda depth: depth.vs or 0)
        return clues


class Made(FrozenStored, frozen=True):
    """Something that a scenario's lines prepared, as they left it."""

    kind: Literal["entry", "encounter", "table", "status"]
    name: str
    lines: list[str]
    """The commands that describe it, by which a later change by hand is told."""
    line: int
    """Where the file prepares it."""
    id: int = 0
    """An entry's id, which outlasts its name."""


class Progress(Stored):
    """What has been played and shown of one scenario, and what it has put in the campaign."""

    played: list[str] = []
    """The titles of the scenes that have been opened, in that order."""
    skipped: list[str] = []
    given: dict[str, list[int]] = {}
    """Who has been given each block, by its key."""
    people: dict[str, int] = {}
    """The id of each of its NPCs, by their folded title."""
    made: list[Made] = []

    def has_played(self, scene: Chapter) -> bool:
        """Return whether a scene has been opened."""
        return fold(scene.title) in map(fold, self.played)

    def has_skipped(self, scene: Chapter) -> bool:
        """Return whether the GM has chosen to leave a scene out."""
        return fold(scene.title) in map(fold, self.skipped)


class MissedClue(FrozenStored, frozen=True):
    """The first depth of a clue, which a failed check would have earned."""

    key: str
    to: list[int]
    """The ids of those who alone would have got it, or none for the table."""


class Scene(Stored):
    """The scene that is being played."""

    members: list[int]
    """The ids of the characters who appear in it."""
    title: str = ""
    sealed: bool = False
    """Whether its members are barred from leaving, in a game with that rule."""
