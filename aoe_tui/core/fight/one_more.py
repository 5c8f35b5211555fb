"""The extra action that an attack can earn."""

from collections.abc import Sequence

from aoe_tui.core.character import Character
from aoe_tui.core.fight.blows import Blow, Strike
from aoe_tui.core.play import Play, View
from aoe_tui.core.roll import total
from aoe_tui.core.state import OneMore


def award(p: Play, strike: Strike, blows: Sequence[Blow]) -> bool:
    """Give the attacker a One More if the table's trigger was met and they can still use one."""
    fight, by = p.state.running, p.state.characters[strike.by]
    earned = {
        "off": False,
        "miss": all(blow.outcome == "missed" for blow in blows),
        "critical": strike.roll.critical,
        "weakness": any(blow.weak and blow.outcome == "hit" and total(blow.damage) > 0 for blow in blows),
    }[p.state.rules.one_more]
    if not (earned and fight and fight.phase == "turns") or holder(p):
        return False
    if by not in p.state.standing() or not (p.state.standing("party") and p.state.standing("foes")):
        return False
    fight.one_more = OneMore(by.id, strike.skills)
    p.emit("one-more.earned", who=by)
    return True


def holder(view: View) -> Character | None:
    fight = view.state.running
    held = fight.one_more.holder if fight and fight.one_more else None
    return next((who for who in view.state.standing() if who.id == held), None)


def barred(view: View, who: Character) -> list[str]:
    """The skills that earned their One More, which they may not use in it."""
    fight = view.state.running
    return fight.one_more.barred if fight and fight.one_more and fight.one_more.holder == who.id else []
