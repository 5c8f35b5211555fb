"""Logging every change of a fighter's HP, so that a fight can be charted from the log alone."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import Healed, HpChanged, StartingHp
from aoe_tui.core.model.character import Character, refs


class HpAccount:
    """A note of each fighter's HP as a command starts, to find the changes that it did not log."""

    def __init__(self, ctx: ActionContext) -> None:
        self._ctx = ctx
        self._first_event = len(ctx.events)
        self._logged = {who.id: (who.hp, who.max_hp) for who in _fighters(ctx)}

    def log_missing_changes(self) -> None:
        """Log each change of HP that has no event yet, and the HP that newcomers start with."""
        ctx = self._ctx
        if not ctx.state.running:
            return
        for event in ctx.events[self._first_event :]:
            if isinstance(event, (HpChanged, Healed)) and event.who.id in self._logged:
                self._logged[event.who.id] = (event.hp, event.most)
        newcomers = []
        for who in _fighters(ctx):
            if who.id not in self._logged:
                newcomers.append(who)
            elif self._logged[who.id] != (who.hp, who.max_hp):
                ctx.emit(HpChanged(who.ref, who.hp, who.max_hp))
        if newcomers:
            self._log_starting_hp(newcomers)

    def log_late_arrivals(self) -> None:
        """Log the HP of those who have joined since, as a wave or a summon does."""
        fight = self._ctx.state.running
        if fight and len(fight.members) > len(self._logged):
            self._log_starting_hp(
                [who for who in _fighters(self._ctx) if who.id not in self._logged]
            )

    def _log_starting_hp(self, newcomers: list[Character]) -> None:
        """The players see the party's HP and no one else's, so each group gets its own event."""
        party = [who for who in newcomers if who.ref.seen == "party"]
        others = [who for who in newcomers if who.ref.seen != "party"]
        for group in (party, others):
            if group:
                levels = [HpChanged(who.ref, who.hp, who.max_hp) for who in group]
                self._ctx.emit(StartingHp(refs(group), levels))
        self._logged |= {who.id: (who.hp, who.max_hp) for who in newcomers}


def _fighters(view: View) -> list[Character]:
    """Return every member of the fight that is on, even those who have fallen or fled."""
    fight = view.state.running
    if fight is None:
        return []
    return [view.state.characters[member] for member in fight.members]
