"""The part of a recap that is for the GM alone: what is still secret, and what comes next."""

from collections.abc import Iterator

from aoe_tui.core.context import View
from aoe_tui.core.events.session import NoteChanged, NoteDropped, NoteMade
from aoe_tui.core.events.story import Given
from aoe_tui.core.messages import Message, logged_line, message
from aoe_tui.core.model.scenario import MARKS
from aoe_tui.core.model.who import Who
from aoe_tui.core.rules.story import Story, current_chapter, current_story
from aoe_tui.recap.lines import brief, latest
from aoe_tui.recap.span import Span
from aoe_tui.session.notes import NoteRevisions


def gm_lines(view: View, span: Span) -> list[Message]:
    """Return what some or all of the players do not know."""
    lines = [
        *_private_marks(span),
        *latest(_secret_notes(span)),
        *latest(_secret_actions(span)),
        *_secret_people(view),
    ]
    if story := current_story(view):
        lines += [*_unshared(story), _what_comes_next(view, story)]
    return lines


def _private_marks(span: Span) -> Iterator[Message]:
    """Say who alone has each thing that the table was not given afterwards."""
    holders: dict[tuple[str, str, str], dict[int, Who]] = {}
    public = set()
    for entry in reversed(span.entries):
        for event in entry.events:
            if isinstance(event, Given) and not entry.secret:
                part = (event.kind, event.title, event.text)
                holders.setdefault(part, {}).update({who.id: who for who in event.to})
                if not event.to:
                    public.add(part)
    rows = [
        (kind, title, tuple(people.values()))
        for (kind, title, text), people in holders.items()
        if (kind, title, text) not in public
    ]
    for kind, title, people in dict.fromkeys(rows):
        yield message("recap.private", kind=kind, title=title, who=people)


def _secret_notes(span: Span) -> list[Message]:
    revisions = NoteRevisions()
    rows = []
    for entry in span.entries:
        revisions.learn(entry)
        text = revisions.applied_to(entry, entry.number).note
        if entry.secret and text is not None:
            rows.append(message("recap.secret-note", number=entry.number, text=brief(text)))
    return rows[::-1]


def _secret_actions(span: Span) -> list[Message]:
    rows = []
    for entry in reversed(span.entries):
        is_note = all(
            isinstance(event, NoteMade | NoteChanged | NoteDropped) for event in entry.events
        )
        if entry.secret and entry.number == entry.first_number and not is_note:
            line = logged_line(entry.headline)
            rows.append(message("recap.secret-action", number=entry.number, line=line))
    return rows


def _secret_people(view: View) -> Iterator[Message]:
    people = [who for who in view.state.roster if not who.gone]
    if hidden := [who for who in people if who.hidden]:
        yield message("recap.hidden", who=hidden)
    covers = [
        message("recap.cover", who=who, known_as=who.known_as)
        for who in people
        if who.known_as and who.ref.seen != "unseen"
    ]
    if covers:
        yield message("recap.covers", covers=covers)


def _unshared(story: Story) -> Iterator[Message]:
    """Name what the played scenes hold that nobody has been given, with a clue's depths."""
    played = [scene for scene in story.scenario.scenes if story.progress.has_played(scene)]
    left_behind = {
        block.key
        for scene in played
        for block in scene.blocks
        if block.kind in MARKS and not story.is_given(block)
    }
    titles: list[str | Message] = []
    for title, blocks in story.scenario.marks.items():
        if not any(block.key in left_behind for block in blocks):
            continue
        if given := sum(map(story.is_given, blocks)):
            titles.append(message("recap.partly", title=title, given=given, count=len(blocks)))
        else:
            titles.append(title)
    if titles:
        yield message("scenario.unshared", titles=titles)


def _what_comes_next(view: View, story: Story) -> Message:
    scene = story.next_scene()
    if scene:
        return message("recap.next", title=scene.title)
    if chapter := current_chapter(view, story):
        return message("recap.last-scene", title=chapter.title)
    return message("scene.no-next", title=story.scenario.title)
