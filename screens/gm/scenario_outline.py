"""A scenario as a list of parts to play, and which of them comes next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from aoe_tui.core.context import View
from aoe_tui.core.model.scenario import MARKS, Block, BlockKind, Chapter
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.story import Story, current_chapter
from aoe_tui.core.text import fold

PartKey = tuple[str, str, str]
"""A part's kind, its scene's title, and its own title or number."""

_OPEN = 2
"""A scene's `progress` while it is being played. It has 1 once it is over or skipped."""


@dataclass(frozen=True, eq=False)
class Part:
    """A row of the outline: a scene, something in one, the overview or the end."""

    kind: BlockKind | Literal["overview", "scene", "encounter", "end"]
    chapter: Chapter
    title: str = ""
    blocks: Sequence[Block] = ()
    """A passage, or every mark with its title, since those are given together."""
    number: int = 0
    """A passage's number, as `read` takes it."""
    encounter: Encounter | None = None
    progress: int = 0
    """How far it has been played, such as how many of a clue's depths have been given."""

    @property
    def key(self) -> PartKey:
        """What it is known by as the state changes."""
        return self.kind, self.chapter.title, str(self.number or self.title)

    @property
    def is_heading(self) -> bool:
        """Whether it stands in no scene or overview, but beside them."""
        return self.kind in ("overview", "scene", "end")

    @property
    def is_finished(self) -> bool:
        """Whether nothing of it is left to open, read, give or fight."""
        return self.progress >= max(1, len(self.blocks))


class Outline:
    """The parts of the scenario that is being played, in the order of its file."""

    def __init__(self, view: View, story: Story) -> None:
        self.story = story
        self.open_scene = current_chapter(view, story)
        self._encounters = {fold(encounter.name): encounter for encounter in view.state.encounters}
        self._marks = {fold(title): blocks for title, blocks in story.scenario.marks.items()}
        overview = story.scenario.overview
        self.parts = [Part("overview", overview), *self._parts_in(overview)]
        for scene in story.scenario.scenes:
            self.parts.append(Part("scene", scene, scene.title, progress=self._progress_of(scene)))
            self.parts += self._parts_in(scene)
        self.parts.append(Part("end", overview))
        self.by_key = {part.key: part for part in self.parts}

    def _progress_of(self, scene: Chapter) -> int:
        if scene is self.open_scene:
            return _OPEN
        progress = self.story.progress
        return int(progress.has_played(scene) or progress.has_skipped(scene))

    def _parts_in(self, chapter: Chapter) -> Iterator[Part]:
        """Yield what a chapter has to read, give and fight. Its opening goes with the scene."""
        passages = 0
        titles = set()
        for block in chapter.blocks:
            if block.kind in ("opening", "aloud"):
                passages += 1
                is_read = self.story.is_given(block)
                was_missed = not is_read and self.story.progress.has_played(chapter)
                if block.kind == "aloud" or was_missed:
                    yield Part("aloud", chapter, block.text, [block], passages, progress=is_read)
            elif block.kind in MARKS and fold(block.title) not in titles:
                titles.add(fold(block.title))
                blocks = sorted(self._marks[fold(block.title)], key=lambda mark: mark.vs or 0)
                given = sum(map(self.story.is_given, blocks))
                yield Part(block.kind, chapter, block.title, blocks, progress=given)
            elif block.kind == "prepare":
                for name in self.story.encounters(Chapter(chapter.title, (block,))):
                    if found := self._encounters.get(fold(name)):
                        yield Part(
                            "encounter", chapter, name, encounter=found, progress=found.played
                        )

    def shown(self, selected: PartKey | None) -> list[Part]:
        """Return the parts to list. A scene that is over keeps only those that were left."""

        def is_folded(part: Part) -> bool:
            scene = self.heading_of(part)
            if part.is_heading or part.key == selected or scene.progress != 1:
                return False
            return part.is_finished or self.story.progress.has_skipped(part.chapter)

        return [part for part in self.parts if not is_folded(part)]

    def heading_of(self, part: Part) -> Part:
        """Return the scene, or the overview, that a part is in."""
        title = part.chapter.title
        return self.by_key["scene" if title else "overview", title, title]

    # What comes next.

    def current(self) -> Part:
        """Return where play stands: after the last thing done in any open scene."""
        if not self.story.progress.played:
            return self.parts[0]
        in_scene = [part for part in self.parts if part.chapter is self.open_scene]
        if not in_scene:
            return self._next_scene()
        return self.arrived_at([part for part in in_scene if part.progress][-1])

    def arrived_at(self, played: Part) -> Part:
        """Return where the cursor goes once a part has been played.

        It stays on a scene that has only text, which the GM has yet to run.
        """
        following = self.after(played)
        if played.kind == "scene" and played.chapter is self.open_scene and following.is_heading:
            return played
        return following

    def after(self, part: Part) -> Part:
        """Return what comes after a part. Nothing in a scene does until that scene is open."""
        if part.kind == "overview" and self.story.scenario.scenes:
            return self.current() if self.story.progress.played else self._next_scene()
        if part.chapter is self.open_scene or not part.chapter.title:
            for later in self.parts[self.parts.index(part) + 1 :]:
                if later.chapter is part.chapter and not (later.is_heading or later.is_finished):
                    return later
        if self.open_scene and part.chapter is not self.open_scene and not part.is_heading:
            return self.current()
        return self._next_scene()

    def follow(self, earlier: "Outline | None") -> Part | None:
        """Return where the cursor goes if play has moved since an earlier outline.

        That is on to the next part, or back to one that has been undone.
        """
        if earlier is None or earlier.story.scenario.title != self.story.scenario.title:
            return self.current()
        played = None
        for part in self.parts:
            before = earlier.by_key.get(part.key, part).progress
            has_closed = part.kind == "scene" and part.progress == 1
            if part.progress < before and not has_closed:
                return part
            if part.progress > before:
                played = part
        return self.arrived_at(played) if played else None

    def _next_scene(self) -> Part:
        scene = self.story.next_scene()
        return self.by_key["scene", scene.title, scene.title] if scene else self.parts[-1]
