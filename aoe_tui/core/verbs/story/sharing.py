"""`share`, `read` and `say`: putting the story's words before the players."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.story import NothingNew, Said
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.common import WHO, name_choices
from aoe_tui.core.grammar.value_types import LINES, PEOPLE, TEXT, Number
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.scenario import Block
from aoe_tui.core.rules.story import (
    Story,
    audience_of,
    current_chapter,
    give,
    read_aloud,
    require_story,
)
from aoe_tui.core.text import fold


def titles_at_hand(view: View, story: Story) -> list[str]:
    """Return the titles of the marks that are not shared: the open scene's, then the others'."""
    chapter = current_chapter(view, story)
    here = [fold(block.title) for block in chapter.blocks] if chapter else []
    return sorted(story.unshared(), key=lambda title: fold(title) not in here)


def _prefill_title(view: View, command: Command) -> Prefill:
    story = require_story(view)
    marks = story.scenario.marks()
    choices = [
        Choice(title, label("mark", marks[title][0].kind), marks[title][0].text)
        for title in titles_at_hand(view, story)
    ]
    return Prefill(choices=choices)


def prefill_audience(view: View, command: Command) -> Prefill:
    """List the party, for a mark to be given to some of them alone."""
    party = [who for who in view.state.roster if who.side == "party" and not who.gone]
    return Prefill(choices=name_choices(party))


TITLE = Argument("title", TEXT, "slot", required=True, topic="mark", prefill=_prefill_title)
TO = Argument("to", PEOPLE, topic="audience", prefill=prefill_audience)
PASSAGE = Argument("passage", Number(1), "slot")
SPEECH = Argument("text", LINES, "rest", required=True, topic="speech")


def _share(ctx: ActionContext, command: Command) -> Result:
    """Give every mark of one title to those who lack it. With `force`, give it again."""
    story = require_story(ctx)
    blocks = find(command[TITLE], story.scenario.marks().items(), "mark")
    names = command.get(TO)
    if names:
        blocks = _meant_for(ctx, blocks, names)
    shared = 0
    for block in sorted(blocks, key=lambda block: block.vs or 0):
        audience = audience_of(ctx, block, names)
        shared += give(ctx, story, block, audience, again=ctx.forced)
    if not shared:
        ctx.emit(NothingNew(blocks[0].title))
    story.save(ctx)
    return {"shared": shared}


def _meant_for(view: View, blocks: list[Block], names: tuple[str, ...]) -> list[Block]:
    """Of several marks that are each for someone else, return only those for all who are named."""
    if len({block.to for block in blocks}) == 1:
        return blocks
    people = view.find_group(names)

    def is_for_them(block: Block) -> bool:
        meant = [view.called(name) for name in block.to]
        return not meant or all(who in meant for who in people)

    theirs = [block for block in blocks if is_for_them(block)]
    if not theirs:
        raise Refusal("share.not-theirs", title=blocks[0].title, who=people)
    return theirs


def _read(ctx: ActionContext, command: Command) -> Result:
    """Read one of the open scene's passages aloud: the one of that number, or the next unread."""
    story = require_story(ctx)
    chapter = current_chapter(ctx, story)
    if chapter is None:
        raise Refusal("read.no-scene")
    passages = [block for block in chapter.blocks if block.kind in ("opening", "aloud")]
    unread = [number for number, block in enumerate(passages, 1) if not story.is_given(block)]
    if PASSAGE not in command and not unread:
        raise Refusal("read.none-left", title=chapter.title)
    number = command[PASSAGE] if PASSAGE in command else unread[0]
    if number > len(passages):
        raise Refusal("read.no-such", title=chapter.title, count=len(passages))
    read_aloud(ctx, story, passages[number - 1])
    story.save(ctx)
    return {"passage": number}


def _say(ctx: ActionContext, command: Command) -> None:
    """Log someone's words. The players have then met them, unless they are hidden."""
    who = ctx.who(command[WHO])
    if who.ref.seen == "unseen":
        ctx.meet(who)
    if who.hidden:
        ctx.hint("story.unheard", who=who)
    ctx.emit(Said(who.ref, command[SPEECH]))


VERBS = (
    Verb("share", (TITLE, TO), _share, needs=require_story),
    Verb("read", (PASSAGE,), _read, needs=require_story),
    Verb("say", (WHO, SPEECH), _say, aside=True),
)
