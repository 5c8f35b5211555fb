"""Keeping a seat from using over and over what takes no turn and costs nothing.

The rules set no limit on that, since at a table the GM is the limit.
"""

from collections.abc import Iterator

from aoe_tui.core.events.actions import AbilityUsed
from aoe_tui.core.events.fight import FightEnded, FightOpened, FightWon, RoundStarted
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.verbs.use import TARGETS, WHAT
from aoe_tui.players.projection import Projection

_FRESH_STARTS = (FightOpened, RoundStarted, FightWon, FightEnded)


def refuse_free_repeat(projection: Projection, pc: Character, use: Command) -> None:
    """Refuse a checked `use` that takes no turn, if it is free and has been made already.

    In a fight that is once a round. Outside one, only a boost is limited: once for each target.
    """
    known = projection.view
    owned = {held.ability.name: held.ability for held in known.held_by(pc)}
    ability = owned.get(use.get(WHAT, ""))
    if not (ability and ability.costs_nothing):
        return
    if not (ability.reaches_someone or ability.summon or ability.becomes):
        return
    if known.state.running:
        if any(_uses_lately(projection, pc, ability.name)):
            raise Refusal("seat.once-a-round", name=ability.name)
    elif ability.boost:
        uses = _uses_lately(projection, pc, ability.name)
        boosted = {target.name for earlier in uses for target in earlier.targets}
        if boosted.intersection(use.get(TARGETS, boosted)):
            raise Refusal("seat.boosted-already", name=ability.name)


def _uses_lately(projection: Projection, pc: Character, name: str) -> Iterator[AbilityUsed]:
    """Yield their uses of something since a round, a fight, a scene or a session began or ended."""
    for item in projection.log(summaries=False):
        if item.entry.session < projection.view.state.session:
            return
        for event in reversed(item.entry.events):
            is_new_scene = event.scene_title is not None and not projection.view.state.running
            if is_new_scene or isinstance(event, _FRESH_STARTS):
                return
            if isinstance(event, AbilityUsed) and (event.who.id, event.name) == (pc.id, name):
                yield event
