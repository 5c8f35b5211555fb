"""`check ... clue=`: any game's check, made for a clue of the scenario."""

from dataclasses import replace
from functools import partial
from typing import Any

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.common import GROUP
from aoe_tui.core.grammar.value_types import TEXT
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.scenario import Block
from aoe_tui.core.rules.story import Story, audience_of, current_story, give, require_story
from aoe_tui.core.verbs.story.sharing import TO, prefill_audience, titles_at_hand

TARGET_KEY = "vs"
"""The key of a check's number to reach. A game whose `check` lacks it rolls under."""


def clues_of(story: Story) -> dict[str, list[Block]]:
    """Return each clue's depths by its title, from the shallowest."""
    clues = {}
    for title, blocks in story.scenario.marks().items():
        if depths := [block for block in blocks if block.kind == "clue"]:
            clues[title] = sorted(depths, key=lambda depth: depth.vs or 0)
    return clues


def _prefill_clue(view: View, command: Command) -> Prefill | None:
    story = current_story(view)
    if story is None:
        return None
    clues = clues_of(story)
    choices = [Choice(title) for title in titles_at_hand(view, story) if title in clues]
    return Prefill(choices=[Choice(""), *choices]) if choices else None


def _prefill_to(view: View, command: Command) -> Prefill | None:
    return prefill_audience(view, command) if command.get(CLUE) else None


CLUE = Argument("clue", TEXT, prefill=_prefill_clue)


def with_clues(check: Verb) -> Verb:
    """Return a game's `check` with `clue=`, and with room for several names."""
    arguments = [
        replace(argument, place="slots") if argument.key == GROUP.key else argument
        for argument in check.arguments
    ]
    return replace(
        check,
        arguments=(*arguments, CLUE, TO.with_prefill(_prefill_to)),
        run=partial(_check, check),
    )


def _check(check: Verb, ctx: ActionContext, command: Command) -> Result | None:
    """Make a check and, if it is for a clue, share the depths that it earns."""
    assert check.run
    if not command.get(CLUE):
        if TO in command:
            raise Refusal("clue.needed", key=TO.key)
        return check.run(ctx, command)
    story = require_story(ctx)
    depths = find(command[CLUE], clues_of(story).items(), "clue")
    audiences = [audience_of(ctx, depth, command.get(TO)) for depth in depths]
    if TARGET_KEY in command.values:
        raise Refusal("clue.own-target", key=TARGET_KEY)
    if TARGET_KEY in check.keys:
        command = command.with_values(**{TARGET_KEY: depths[0].vs})
    result: dict[str, Any] = check.run(ctx, command) or {}
    successes = [roller for roller in result.get("targets", [result]) if roller["success"]]

    shared = 0
    if successes and ctx.resolver.waits_for_players:  # Odds have only stand-ins for the totals.
        best = max(roller["total"] or 0 for roller in successes)
        for depth, audience in zip(depths, audiences, strict=True):
            if depth.vs is None:
                is_earned = shared == 0
            else:
                is_earned = depth.vs <= best or depth.vs == depths[0].vs
            if is_earned:
                shared += give(ctx, story, depth, audience)
        story.save(ctx)
    return {**result, "success": bool(successes), "shared": shared}
