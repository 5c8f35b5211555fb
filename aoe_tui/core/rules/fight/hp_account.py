"""Keeps the log's account of each fighter's HP whole, so that a fight can be charted from its events."""

from collections.abc import Iterator
from contextlib import contextmanager

from aoe_tui.core.context import Play, View
from aoe_tui.core.messages import say
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.who import Who


@contextmanager
def tallied(p: Play) -> Iterator[None]:
    """Afterwards, tell what newcomers start with, and any change of HP that no event has told."""
    known: dict[int, object] = {who.id: (who.hp, who.max_hp) for who in _fighters(p)}
    before, since = set(known), len(p.events)
    yield
    for event in p.events[since:]:
        if event.key in ("hp.now", "hp.healed") and isinstance(told := event.fields["who"], Who):
            known[told.id] = (event.fields["hp"], event.fields["most"])
    fighters = _fighters(p)
    for who in fighters:
        if who.id in before and known[who.id] != (who.hp, who.max_hp):
            p.emit("hp.now", who=who, hp=who.hp, most=who.max_hp)
    for public in (True, False):
        if new := [who for who in fighters if who.id not in before and (who.ref.seen == "party") == public]:
            levels = [say("hp.level", who=who, hp=who.hp, most=who.max_hp) for who in new]
            p.emit("hp.levels", who=new, levels=levels)


def _fighters(view: View) -> list[Character]:
    fight = view.state.running
    return [view.state.characters[each] for each in fight.members] if fight else []
