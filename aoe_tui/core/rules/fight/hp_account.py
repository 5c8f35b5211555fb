"""Keeps the log's account of each fighter's HP whole, so that a fight can be charted from its events."""

from collections.abc import Iterator
from contextlib import contextmanager

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.messages import message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.who import Who


@contextmanager
def tallied(ctx: ActionContext) -> Iterator[None]:
    """Afterwards, tell what newcomers start with, and any change of HP that no event has told."""
    known: dict[int, object] = {who.id: (who.hp, who.max_hp) for who in _fighters(ctx)}
    before, since = set(known), len(ctx.events)
    yield
    for event in ctx.events[since:]:
        if event.key in ("hp.now", "hp.healed") and isinstance(told := event.fields["who"], Who):
            known[told.id] = (event.fields["hp"], event.fields["most"])
    fighters = _fighters(ctx)
    for who in fighters:
        if who.id in before and known[who.id] != (who.hp, who.max_hp):
            ctx.emit("hp.now", who=who, hp=who.hp, most=who.max_hp)
    for public in (True, False):
        if new := [
            who for who in fighters if who.id not in before and (who.ref.seen == "party") == public
        ]:
            levels = [message("hp.level", who=who, hp=who.hp, most=who.max_hp) for who in new]
            ctx.emit("hp.levels", who=new, levels=levels)


def _fighters(view: View) -> list[Character]:
    fight = view.state.running
    return [view.state.characters[each] for each in fight.members] if fight else []
