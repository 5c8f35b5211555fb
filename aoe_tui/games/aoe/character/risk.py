"""The dice of the last check, and the risk that a PC is lost to them (3.14-9-1)."""

from aoe_tui.api import Check, Pool, View
from aoe_tui.games.aoe.character.sheet import RELEASE_LIMIT, Actor, Sheet


def special_gear(who: Actor) -> int:
    """Return how many pieces of special gear they own, equipped or not."""
    return sum(item.count for item in who.sheet.items if item.special)


def last_check_of(who: Actor, more_ups: int = 0) -> Check:
    """Return their last check: a D100 for each UP use, and a D10 for each piece of special gear.

    `more_ups` counts uses that they have not made yet.
    """
    ups = who.sheet.tonight.ups + more_ups
    pools = (Pool(ups, 100), Pool(special_gear(who), 10))
    return Check(tuple(pool for pool in pools if pool.count))


def loss_chance(view: View[Sheet], who: Actor, more_ups: int = 0) -> float | None:
    """Return the chance that their last check loses them, or None if they have none ahead."""
    if who.kind != "pc" or who.gone or who.away or who.sheet.tonight.last_check:
        return None
    return view.chance_of(last_check_of(who, more_ups), RELEASE_LIMIT - who.sheet.release)
