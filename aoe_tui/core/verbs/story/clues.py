"""`check ... clue=`: any game's check, made for a clue of the scenario."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.story import NothingNew
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import GROUP
from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.scenario import Block, MissedClue
from aoe_tui.core.rules.story import (
    Story,
    audience_of,
    current_chapter,
    current_story,
    give,
    meant_for,
    require_story,
)
from aoe_tui.core.verbs.story.sharing import TO, prefill_audience, titles_at_hand

TARGET_KEY = "vs"
"""The key of a check's number to reach. A game whose `check` lacks it rolls under."""


def _prefill_clue(view: View, command: Command) -> Prefill | None:
    """List the clues that have more to give. The box waits unless the open scene has one."""
    story = current_story(view)
    if story is None:
        return None
    clues = story.scenario.clues
    titles = [title for title in titles_at_hand(view, story) if title in clues]
    if not titles and CLUE not in command:
        return None
    chapter = current_chapter(view, story)
    blocks = chapter.blocks if chapter else ()
    is_at_hand = any(block.kind == "clue" and not story.is_given(block) for block in blocks)
    return Prefill(choices=[Choice(title) for title in titles], folded=not is_at_hand)


def _prefill_to(view: View, command: Command) -> Prefill | None:
    return prefill_audience(view, command) if command.get(CLUE) else None


CLUE = Argument("clue", TEXT, prefill=_prefill_clue)


def with_clues(check: Verb) -> Verb:
    """Return a game's `check` with `clue=`, and with room for several names."""
    return replace(
        check,
        arguments=(*map(_fitted, check.arguments), CLUE, TO.with_prefill(_prefill_to)),
        run=partial(_check, check),
        usual=None if check.usual is None else (CLUE.key, *check.usual),
    )


def _fitted(argument: Argument[Any]) -> Argument[Any]:
    """Let the rollers be named one after another, and take the target off a clue's form."""

    def prefill_target(view: View, command: Command) -> Prefill | None:
        return None if command.get(CLUE) else argument.prefill(view, command)

    if argument.key == GROUP.key:
        return replace(argument, place="slots")
    if argument.key == TARGET_KEY:
        return argument.with_prefill(prefill_target)
    return argument


def _check(check: Verb, ctx: ActionContext, command: Command) -> Result | None:
    """Make a check and, if it is for a clue, share the depths that it earns."""
    assert check.run
    if not command.get(CLUE):
        if TO in command:
            raise Refusal("clue.needed", key=TO.key)
        return check.run(ctx, command)
    story = require_story(ctx)
    depths = find(command[CLUE], story.scenario.clues.items(), "clue")
    depths = meant_for(ctx, depths, command.get(TO))
    audiences = [audience_of(ctx, depth, command.get(TO)) for depth in depths]
    if TARGET_KEY in command.values:
        raise Refusal("clue.own-target", key=TARGET_KEY)
    if TARGET_KEY in check.keys:
        command = command.with_values(**{TARGET_KEY: depths[0].vs})
    result: dict[str, Any] = check.run(ctx, command) or {}
    successes = [roller for roller in result.get("targets", [result]) if roller["success"]]
    missed = MissedClue(depths[0].key, [who.id for who in audiences[0]])
    for roller in result.get("targets", ()):
        if not roller["success"]:
            ctx.game.clue_missed(ctx, ctx.who(roller["target"]), missed)

    shared = 0
    if successes and ctx.resolver.waits_for_players:  # Odds have only stand-ins for the totals.
        best = max(roller["total"] or 0 for roller in successes)
        shared = _share_earned(ctx, story, depths, audiences, best)
    return {**result, "success": bool(successes), "shared": shared}


def _share_earned(
    ctx: ActionContext,
    story: Story,
    depths: list[Block],
    audiences: list[list[Character]],
    best: int,
) -> int:
    """Share the depths that a success with this total earns, and return how many were new."""
    shared = 0
    for depth, audience in zip(depths, audiences, strict=True):
        if depth.vs is None:
            is_earned = shared == 0
        else:
            is_earned = depth.vs <= best or depth.vs == depths[0].vs
        if is_earned:
            shared += give(ctx, story, depth, audience)
    if not shared:
        ctx.emit(NothingNew(depths[0].title))
    story.save(ctx)
    return shared


def share_missed(ctx: ActionContext, clue: MissedClue) -> int:
    """Share what a check missed, now that it has become a success. Return how many were new.

    Nothing is shared if the clue, or all who were to get it, have gone since.
    """
    story = current_story(ctx)
    audience = [who for who in ctx.state.roster if who.id in clue.to]
    if story is None or (clue.to and not audience):
        return 0
    depths = [block for block in story.scenario.blocks() if block.key == clue.key]
    shared = sum(give(ctx, story, depth, audience) for depth in depths)
    story.save(ctx)
    return shared
