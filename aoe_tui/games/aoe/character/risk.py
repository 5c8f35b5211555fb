"""The dice of the last check, and the risk that they lose a PC (3.14-9-1)."""

from aoe_tui.api import Check, Pool, View
from aoe_tui.games.aoe.character.sheet import LIMIT, Actor, Sheet


def special_gear(who: Actor) -> int:
    return sum(item.count for item in who.sheet.items if item.special)


def last_check_of(who: Actor, more_ups: int = 0) -> Check:
    pools = (Pool(who.sheet.tonight.ups + more_ups, 100), Pool(special_gear(who), 10))
    return Check(tuple(pool for pool in pools if pool.count))


def risk(view: View[Sheet], who: Actor, more_ups: int = 0) -> float | None:
    """None for anyone who has no last check ahead."""
    if who.kind != "pc" or who.gone or who.away or who.sheet.tonight.last_check:
        return None
    return view.chance_of(last_check_of(who, more_ups), LIMIT - who.sheet.release)
