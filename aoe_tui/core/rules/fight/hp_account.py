"""Keeps the log's account of each fighter's HP whole, so that a fight can be charted from it."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import Healed, HpChanged, StartingHp
from aoe_tui.core.model.character import Character, refs


class HpAccount:
    """Notes each fighter's HP as a command starts."""

    def __init__(self, ctx: ActionContext) -> None:
        self._ctx = ctx
        self._first_event = len(ctx.events)
        self._logged = {who.id: (who.hp, who.max_hp) for who in _fighters(ctx)}

    def settle(self) -> None:
        """Log any change of HP that no event has told since, and what newcomers start with."""
        ctx, logged = self._ctx, self._logged
        if not ctx.state.running:
            return
        for event in ctx.events[self._first_event :]:
            if isinstance(event, (HpChanged, Healed)) and event.who.id in logged:
                logged[event.who.id] = (event.hp, event.most)
        newcomers = []
        for who in _fighters(ctx):
            if who.id not in logged:
                newcomers.append(who)
            elif logged[who.id] != (who.hp, who.max_hp):
                ctx.emit(HpChanged(who.ref, who.hp, who.max_hp))
        if newcomers:
            # The players see the party's HP and no one else's, so each gets an event of its own.
            self._log_start([who for who in newcomers if who.ref.seen == "party"])
            self._log_start([who for who in newcomers if who.ref.seen != "party"])

    def _log_start(self, newcomers: list[Character]) -> None:
        if newcomers:
            levels = [HpChanged(who.ref, who.hp, who.max_hp) for who in newcomers]
            self._ctx.emit(StartingHp(refs(newcomers), levels))


def _fighters(view: View) -> list[Character]:
    fight = view.state.running
    return [view.state.characters[member] for member in fight.members] if fight else []
