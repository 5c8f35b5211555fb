"""Each party member's chance at each depth of a clue."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.core.rules.story import require_story
from aoe_tui.core.stored import Json
from aoe_tui.odds.branching import BranchingResolver
from aoe_tui.odds.exact import odds_together


class DepthOdds(NamedTuple):
    """The chances of earning one depth of a clue."""

    depth: Message
    chances: Mapping[str, float]
    """Each roller's chance alone, by their name. Anyone who would be refused is left out."""


def depth_odds(
    game: Game, stored: Json, title: str, checks: Mapping[str, Command]
) -> list[DepthOdds]:
    """Return the chances at each depth that is still to earn. `checks` has each roller's own.

    In a game that rolls under, a check can earn only the next depth.
    """
    story = require_story(View(game, load_state(game, stored)))
    depths = find(title, story.scenario.clues.items(), "clue")
    rows = []
    for number, depth in enumerate(depths, 1):
        if story.is_given(depth):
            continue
        needed = None if depth.vs == depths[0].vs else depth.vs  # Any success earns the first.
        chances = {}
        for name, check in checks.items():
            with suppress(Refusal):
                state = load_state(game, stored)
                play = partial(_check_reaching, needed)
                (odds,) = odds_together(game, stored, [name], check, state, play=play)
                chances[name] = odds.chance or 0
        if depth.vs is None:
            return [DepthOdds(message("clue-odds.next", number=number, count=len(depths)), chances)]
        rows.append(DepthOdds(message("clue-odds.target", vs=depth.vs), chances))
    return rows


def _check_reaching(needed: int | None, ctx: ActionContext, check: Command) -> Result:
    """Make one roller's check, and count it a success only if its total is also what is needed."""
    result = execute(ctx, check, start_turns=False)
    if needed is None or not result["success"]:
        return result
    resolver = ctx.resolver
    assert isinstance(resolver, BranchingResolver)
    # After a reroll, the roll that stands is the one whose stand-in the result holds.
    standing = next(roll for roll, _ in reversed(resolver.rolled) if roll.total is result["total"])
    return {**result, "success": resolver.reaches(standing, needed)}
