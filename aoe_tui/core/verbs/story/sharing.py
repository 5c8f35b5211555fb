"""`share`, `read`, `say` and `whisper`: putting the story's words before the players."""

import re

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.story import NothingNew, Said, Whispered
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import SECRET, WHO, name_choices
from aoe_tui.core.grammar.list_types import PEOPLE
from aoe_tui.core.grammar.seat_words import AS_TYPED
from aoe_tui.core.grammar.value_types import LINES, NAME, TEXT, Number
from aoe_tui.core.grammar.verb import SeatRule, Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.scenario import Block, Chapter
from aoe_tui.core.rules.story import (
    Story,
    audience_of,
    current_chapter,
    give,
    meant_for,
    read_aloud,
    require_story,
)
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.offers import require_no_offer

_QUOTES = (('"', '"'), ("“", "”"), ("「", "」"))
_AUDIENCE = re.compile(r"\A(to|宛先)=\S|\s(to|宛先)=(\S+|\"[^\"]+\")\Z")
"""The `to=` of `share`, at either end of a text."""


def titles_at_hand(view: View, story: Story) -> list[str]:
    """Return the titles of the marks that are not shared: the open scene's, then the others'."""
    chapter = current_chapter(view, story)
    here = [fold(block.title) for block in chapter.blocks] if chapter else []
    return sorted(story.unshared(), key=lambda title: fold(title) not in here)


def _prefill_title(view: View, command: Command) -> Prefill:
    story = require_story(view)
    marks = story.scenario.marks
    choices = [
        Choice(title, label("mark", marks[title][0].kind), marks[title][0].text)
        for title in titles_at_hand(view, story)
    ]
    return Prefill(choices=choices)


def prefill_audience(view: View, command: Command) -> Prefill:
    """List the party, for a mark to be given to some of them alone."""
    party = [who for who in view.state.roster if who.side == "party" and not who.gone]
    return Prefill(choices=name_choices(party))


def _passages(view: View, story: Story) -> tuple[Chapter, list[Block]]:
    """Return the open scene and what it has to read aloud. Refuse if it is not a prepared one."""
    chapter = current_chapter(view, story)
    if chapter is None:
        raise Refusal("read.no-scene")
    return chapter, [block for block in chapter.blocks if block.kind in ("opening", "aloud")]


def _prefill_passage(view: View, command: Command) -> Prefill:
    """List the open scene's passages by their text."""
    _, passages = _passages(view, require_story(view))
    numbered = enumerate(passages, 1)
    return Prefill(choices=[Choice(str(n), " ".join(block.text.split())) for n, block in numbered])


TITLE = Argument("title", TEXT, "slot", required=True, topic="mark", prefill=_prefill_title)
TO = Argument("to", PEOPLE, topic="audience", prefill=prefill_audience)
PASSAGE = Argument("passage", Number(1), "slot", prefill=_prefill_passage)
SPEECH = Argument("text", LINES, "rest", required=True, topic="speech", seat=AS_TYPED)


def _share(ctx: ActionContext, command: Command) -> Result:
    """Give every mark of one title to those who lack it. With `force`, give it again."""
    story = require_story(ctx)
    blocks = find(command[TITLE], story.scenario.marks.items(), "mark")
    names = command.get(TO)
    blocks = meant_for(ctx, blocks, names)
    shared = 0
    for block in sorted(blocks, key=lambda block: block.vs or 0):
        audience = audience_of(ctx, block, names)
        shared += give(ctx, story, block, audience, again=ctx.forced)
    if not shared:
        ctx.emit(NothingNew(blocks[0].title))
    story.save(ctx)
    return {"shared": shared}


def _read(ctx: ActionContext, command: Command) -> Result:
    """Read one of the open scene's passages aloud: the one of that number, or the next unread."""
    story = require_story(ctx)
    chapter, passages = _passages(ctx, story)
    if not passages:
        raise Refusal("read.none", title=chapter.title)
    unread = [number for number, block in enumerate(passages, 1) if not story.is_given(block)]
    if PASSAGE not in command and not unread:
        raise Refusal("read.none-left", title=chapter.title)
    number = command[PASSAGE] if PASSAGE in command else unread[0]
    if number > len(passages):
        raise Refusal("read.no-such", title=chapter.title, count=len(passages))
    read_aloud(ctx, story, passages[number - 1])
    story.save(ctx)
    return {"passage": number}


def refuse_audience(command: Command) -> None:
    """Refuse a new note or speech that is addressed with `to=`, as every player would read it."""
    if command.verb not in ("note", "say") or command.get(SECRET):
        return
    if _AUDIENCE.search(fold(command[SPEECH])):
        raise Refusal("story.no-audience")


def _open_speech(view: View, pc: Character, command: Command) -> Command:
    if _AUDIENCE.search(fold(command[SPEECH])):
        raise Refusal("story.all-hear")
    return command


def _prefill_listener(view: View, command: Command) -> Prefill:
    return Prefill(choices=name_choices(who for who in view.state.roster if who.side == "party"))


LISTENER = Argument("who", NAME, "slot", required=True, topic="listener", prefill=_prefill_listener)


def _whisper(ctx: ActionContext, command: Command) -> None:
    """Log words that only one member's player gets."""
    who = ctx.who(command[LISTENER])
    if who.side != "party":
        raise Refusal("share.no-player", who=who)
    if who.hidden:
        ctx.hint("story.unheard", who=who)
    ctx.emit(Whispered(who.ref, command[SPEECH]))


def _say(ctx: ActionContext, command: Command) -> None:
    """Log someone's words. The players have then met them, unless they are hidden."""
    who = ctx.who(command[WHO])
    if who.hidden:
        ctx.hint("story.unheard", who=who)
    elif who.ref.seen == "unseen":
        require_no_offer(ctx)  # The waiting action needs the state as it is.
        ctx.meet(who)
    ctx.emit(Said(who.ref, _unquoted(command[SPEECH])))


def _unquoted(speech: str) -> str:
    """Return speech without one pair of quotation marks around it all, as the log adds its own."""
    inside = speech[1:-1]
    for opening, closing in _QUOTES:
        is_quoted = speech.startswith(opening) and speech.endswith(closing)
        if is_quoted and inside.strip() and closing not in inside:
            return inside
    return speech


VERBS = (
    Verb("share", (TITLE, TO), _share, needs=require_story),
    Verb("read", (PASSAGE,), _read, needs=require_story),
    Verb("say", (WHO, SPEECH), _say, aside=True, seat=SeatRule(restrict=_open_speech)),
    Verb("whisper", (LISTENER, SPEECH), _whisper, aside=True),
)
