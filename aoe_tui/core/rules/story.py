"""The scenario that is being played: finding its parts, and giving them to the players."""

from collections.abc import Sequence
from typing import NamedTuple

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.story import Given, ReadAloud
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, refs
from aoe_tui.core.model.scenario import EVERYONE, Block, Chapter, Progress, Scenario
from aoe_tui.core.text import fold


class Story(NamedTuple):
    """A scenario, with a copy of how far it has been played."""

    scenario: Scenario
    progress: Progress

    def save(self, ctx: ActionContext) -> None:
        """Keep the changes to its progress."""
        ctx.state.library.put_progress(self.scenario.title, self.progress)

    def is_given(self, block: Block) -> bool:
        """Return whether a block has been given to anyone."""
        return block.key in self.progress.given

    def unshared(self) -> list[str]:
        """Return the titles of the marks of which some part has been given to nobody."""
        marks = self.scenario.marks.items()
        return [title for title, blocks in marks if not all(map(self.is_given, blocks))]

    def next_scene(self) -> Chapter | None:
        """Return the first scene ahead after the last one played, or else the first one ahead."""
        scenes = self.scenario.scenes
        progress = self.progress
        last = self.scenario.scene_called(progress.played[-1]) if progress.played else None
        start = scenes.index(last) if last else 0
        for scene in (*scenes[start:], *scenes[:start]):
            if not (progress.has_played(scene) or progress.has_skipped(scene)):
                return scene
        return None

    def encounters(self, chapter: Chapter) -> list[str]:
        """Return the names of the encounters that a scene prepares."""
        names = []
        for block in chapter.blocks:
            if block.kind == "prepare":
                lines = range(block.line, block.line + block.notes.count("\n") + 1)
                for made in self.progress.made:
                    if made.kind == "encounter" and made.line in lines:
                        names.append(made.name)
        return names

    def person(self, view: View, block: Block) -> Character | None:
        """Return whom an NPC's mark stands for, if they are on the roster."""
        number = self.progress.people.get(fold(block.title), 0)
        who = view.state.characters.get(number) or view.called(block.title)
        return who if who and not who.template else None


def current_story(view: View) -> Story | None:
    """Return the scenario that is being played, if the campaign has any."""
    library = view.state.library
    titles = library.scenario_titles
    if not titles:
        return None
    return Story(library.scenario(titles[-1]), library.progress(titles[-1]))


def require_story(view: View) -> Story:
    """Return the scenario that is being played, or refuse if there is none."""
    if story := current_story(view):
        return story
    raise Refusal("scenario.none")


def current_chapter(view: View, story: Story) -> Chapter | None:
    """Return the prepared scene that is open, if the open scene is one."""
    scene = view.state.scene
    chapter = story.scenario.scene_called(scene.title) if scene else None
    return chapter if chapter and story.progress.has_played(chapter) else None


def read_aloud(ctx: ActionContext, story: Story, block: Block) -> None:
    """Read a passage to the table."""
    story.progress.given[block.key] = [EVERYONE]
    ctx.emit(ReadAloud(block.text))


def audience_of(view: View, block: Block, names: Sequence[str] | None) -> list[Character]:
    """Return who alone is to get a mark: those named, or else those in its file. None is the table.

    A private one goes to the table only if the GM names `party`. A name in the file has to be
    someone's whole name.
    """
    if names and _is_whole_party(names):
        return []
    if names:
        people = view.find_group(names)
    else:
        people = [_named_in_file(view, block, name) for name in block.to]
    if block.is_private and not people:
        raise Refusal("share.whose", title=block.title)
    for who in people:
        if who.side != "party":
            raise Refusal("share.no-player", who=who)
    return people


def meant_for(view: View, blocks: list[Block], names: Sequence[str] | None) -> list[Block]:
    """Of several marks that are each for someone else, return only those for all who are named."""
    if not names or _is_whole_party(names) or len({block.to for block in blocks}) == 1:
        return blocks
    people = view.find_group(names)

    def is_for_them(block: Block) -> bool:
        meant = [view.called(name) for name in block.to]
        return not meant or all(who in meant for who in people)

    theirs = [block for block in blocks if is_for_them(block)]
    if not theirs:
        raise Refusal("share.not-theirs", title=blocks[0].title, who=people)
    return theirs


def _is_whole_party(names: Sequence[str]) -> bool:
    return [fold(name) for name in names] == ["party"]


def _named_in_file(view: View, block: Block, name: str) -> Character:
    who = view.called(name)
    if who is None or who.template:
        raise Refusal("share.unknown", title=block.title, name=name)
    return who


def give(
    ctx: ActionContext,
    story: Story,
    block: Block,
    audience: list[Character],
    *,
    again: bool = False,
) -> bool:
    """Give a mark to those of an audience who lack it, and return whether there were any."""
    has_it = story.progress.given.get(block.key, [])
    lacking = audience if again else [who for who in audience if who.id not in has_it]
    if not again and (EVERYONE in has_it or (audience and not lacking)):
        return False
    title = block.title
    npc = None
    if block.kind == "npc" and (who := story.person(ctx, block) or ctx.called(title)):
        title = _public_name(ctx, who)
        if not (audience or who.template):
            _introduce(ctx, who, block.text)
        elif who.hidden:
            ctx.refuse_unless_forced("share.stays-hidden", who=who)
        npc = None if who.hidden else who.id
    receivers = [who.id for who in lacking] or [EVERYONE]
    story.progress.given[block.key] = sorted({*has_it, *receivers})
    assert block.kind in ("handout", "clue", "npc")
    ctx.emit(Given(block.kind, title, block.text, refs(lacking), npc))
    return True


def _public_name(view: View, who: Character) -> str:
    """Return what the players call someone, leaving out any secret change of name."""
    names = {"known_as": who.known_as, "name": who.name}
    for mask in reversed(view.state.masks):
        for key in names:
            if mask.path == ["characters", str(who.id), key]:
                names[key] = mask.before or None
    return names["known_as"] or names["name"] or who.name


def _introduce(ctx: ActionContext, who: Character, introduction: str) -> None:
    """Bring someone before the table. One who is hidden needs `force`, which ends that.

    The introduction becomes what the players know of them, unless the GM has written that.
    """
    if who.hidden:
        ctx.refuse_unless_forced("share.hidden", who=who)
        who.hidden = False
    who.about = who.about or introduction
    ctx.meet(who)


def scene_state(view: View, story: Story, scene: Chapter) -> str:
    """Return how a prepared scene stands: `now`, `done`, `skipped` or `ahead`."""
    if scene is current_chapter(view, story):
        return "now"
    if story.progress.has_played(scene):
        return "done"
    return "skipped" if story.progress.has_skipped(scene) else "ahead"


def is_under_way(view: View) -> bool:
    """Return whether a scenario has been begun, and has a scene open or still to come."""
    story = current_story(view)
    if story is None or not story.progress.played:
        return False
    return bool(current_chapter(view, story) or story.next_scene())
