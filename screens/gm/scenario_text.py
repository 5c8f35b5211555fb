"""A scenario's text as the GM reads it. What players get has a caption, and a bar beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from aoe_tui.core.context import View
from aoe_tui.core.messages import Displayable, Message, Refusal, label, message
from aoe_tui.core.model.scenario import EVERYONE, MARKS, Block, Chapter
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.story import Story, audience_of
from aoe_tui.i18n.translator import Translator
from screens.gm.scenario_outline import Part
from widgets import styles
from widgets.reader import BLANK, Paragraph

_ALOUD_BAR = Text("| ", styles.WARNING)
_GIVEN_BAR = Text("> ", styles.GOOD)
_HEADING = re.compile(r"\s*[#＃]{1,6}\s+")


def audience_label(view: View, block: Block) -> Message:
    """Say who is to get a mark, as `share` would decide it."""
    try:
        audience = audience_of(view, block, None)
    except Refusal:
        return message("audience.unnamed")
    return message("audience.some", who=audience) if audience else message("audience.table")


class ScenarioText:
    """Puts the parts of a scenario into paragraphs."""

    def __init__(self, translator: Translator, view: View, story: Story) -> None:
        self._translator = translator
        self._view = view
        self._story = story

    def of_part(self, part: Part) -> list[Paragraph]:
        """Return all that there is to read of a row of the outline."""
        if part.kind == "overview":
            notes = self._view.game.scenario_notes(self._view, len(self._story.scenario.clues))
            return _spaced([self._remarks(notes), self.of_chapter(part.chapter)])
        if part.kind == "scene":
            return self.of_chapter(part.chapter)
        if part.kind == "end":
            return self._ending()
        if part.encounter:
            return self._members(part.encounter)
        return _spaced(map(self._block, part.blocks))

    def of_chapter(self, chapter: Chapter) -> list[Paragraph]:
        """Return a scene or the overview, in the order of its file."""
        return _spaced(map(self._block, chapter.blocks))

    def around(self, part: Part) -> list[Paragraph]:
        """Return the scene that a part is in, under its title, without that part or any mark."""
        blocks = [block for block in part.chapter.blocks if block not in part.blocks]
        paragraphs = _spaced(self._block(block) for block in blocks if block.kind not in MARKS)
        title = Paragraph(Text(part.chapter.title), is_title=True)
        return [BLANK, title, *paragraphs] if paragraphs else []

    def _block(self, block: Block) -> list[Paragraph]:
        if block.kind == "gm":
            return list(_gm_text(block.notes))
        if block.kind == "prepare":
            names = self._story.encounters(Chapter("", (block,)))
            return self._remarks([message("scenario-text.encounter", name=name) for name in names])
        is_given = self._story.is_given(block)
        bar = _GIVEN_BAR if block.kind in MARKS else _ALOUD_BAR
        caption = self._translator(self._caption(block))
        paragraphs = [Paragraph(Text(caption, styles.QUIET if is_given else bar.style))]
        if block.text:
            paragraphs.append(Paragraph(Text(block.text, "" if is_given else styles.STRONG), bar))
        if block.notes.strip():
            gm_only = Text(self._translator.text("scenario-text.gm-only"), styles.QUIET)
            paragraphs += [Paragraph(gm_only), *_gm_text(block.notes)]
        return paragraphs

    def _caption(self, block: Block) -> Message:
        """Say what a block is, and who has it or is to get it."""
        receivers = self._story.progress.given.get(block.key)
        if block.kind not in MARKS:
            return label("scenario-text", "read" if receivers else block.kind)
        what = message("scenario-text.mark", kind=block.kind, title=self._public_title(block))
        if block.vs is not None:
            what = message("scenario-text.depth", mark=what, vs=block.vs)
        if not receivers:
            return message("scenario-text.for", mark=what, to=audience_label(self._view, block))
        audience = message("audience.table")
        if EVERYONE not in receivers:
            people = [who for who in self._view.state.roster if who.id in receivers]
            audience = message("audience.some", who=people)
        return message("scenario-text.given", mark=what, to=audience)

    def _public_title(self, block: Block) -> Displayable:
        """Return a mark's title, with the name that players get for an NPC if that is another."""
        who = self._story.person(self._view, block) if block.kind == "npc" else None
        if who and who.known_as:
            return message("scenario-text.known-as", title=block.title, name=who.known_as)
        return block.title

    def _members(self, encounter: Encounter) -> list[Paragraph]:
        lines = []
        for member_id, count in sorted(encounter.members.items()):
            who = self._view.state.characters[member_id]
            lines.append(message("encounter.member", who=who, count=count))
        if encounter.then:
            lines.append(message("scenario-text.then", name=encounter.then))
        return [Paragraph(Text(self._translator(line))) for line in lines]

    def _ending(self) -> list[Paragraph]:
        lines = [message("scenario-text.end")]
        if unshared := self._story.unshared():
            lines.append(message("scenario.unshared", titles=unshared))
        return _spaced([Paragraph(Text(self._translator(line)))] for line in lines)

    def _remarks(self, lines: Sequence[Message]) -> list[Paragraph]:
        """Return what the app has to say, as against the scenario's own words."""
        return [Paragraph(Text(self._translator(line), styles.HEADING)) for line in lines]


def _gm_text(notes: str) -> Iterator[Paragraph]:
    """Yield the GM's text as it was written, except that a heading is bold and has no signs."""
    for line in notes.strip("\n").split("\n"):
        if signs := _HEADING.match(line):
            yield Paragraph(Text(line[signs.end() :], styles.STRONG))
        else:
            yield Paragraph(Text(line))


def _spaced(groups: Iterable[list[Paragraph]]) -> list[Paragraph]:
    """Join groups of paragraphs, with a blank line between any two."""
    paragraphs: list[Paragraph] = []
    for group in filter(None, groups):
        paragraphs += [BLANK, *group]
    return paragraphs[1:]
