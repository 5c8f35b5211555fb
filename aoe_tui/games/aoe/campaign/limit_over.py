"""LimitOver and the devil's deal, which a PC may take before their last check (3.14-9-4)."""

from aoe_tui.api import (
    TOTAL,
    WHO,
    ActionContext,
    Check,
    Command,
    Number,
    Pool,
    Refusal,
    Result,
    Verb,
    typed_total,
)
from aoe_tui.games.aoe.campaign.closing_events import DealTaken, LimitOverTaken
from aoe_tui.games.aoe.campaign.closing_steps import require_living_pc
from aoe_tui.games.aoe.campaign.growth import raise_stat
from aoe_tui.games.aoe.character.sheet import RELEASE_LIMIT, Actor, Sheet, Stat

RAISED_STATS: tuple[Stat, ...] = ("adapt", "speed", "attack", "defence")
RELEASE_PER_POINT = 10
"""LimitOver raises each of those stats by 1 for every full 10 of the release total."""
DEAL_DIE_SIDES = 2000


def _require_last_check_ahead(who: Actor) -> None:
    """Refuse anyone but a living PC who has not made this session's last check."""
    require_living_pc(who)
    if who.sheet.tonight.last_check:
        raise Refusal("limit.too-late", who=who)


def _take_limit_over(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Raise the stats of a PC whose release total has reached the limit. Each PC may do so once."""
    who = ctx.who(command[WHO])
    _require_last_check_ahead(who)
    sheet = who.sheet
    if sheet.release < RELEASE_LIMIT:
        raise Refusal("limit.not-reached", who=who, release=sheet.release, limit=RELEASE_LIMIT)
    if sheet.limit_over:
        raise Refusal("limit.once", who=who)
    sheet.limit_over = True
    gain = sheet.release // RELEASE_PER_POINT
    for name in RAISED_STATS:
        raise_stat(who, name, gain)
    ctx.emit(LimitOverTaken(who.ref, gain))
    return {"gain": gain}


def _take_deal(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll the devil's deal into a PC's release total."""
    who = ctx.who(command[WHO])
    _require_last_check_ahead(who)
    roll = ctx.roll(Check((Pool(1, DEAL_DIE_SIDES),), given=typed_total(command)), who)
    who.sheet.release += Number(1, DEAL_DIE_SIDES).require_in_range(roll.total)
    ctx.emit(DealTaken(who.ref, roll, release=who.sheet.release))
    return {"added": roll.total, "release": who.sheet.release}


VERBS = (
    Verb("limitover", (WHO,), _take_limit_over),
    Verb("deal", (WHO, TOTAL), _take_deal, rolls=True),
)
