"""Telling the GM of a status or a boost that has nothing to work on, as on a stat block."""

from collections.abc import Sequence

from aoe_tui.api import (
    HIDDEN,
    ActionContext,
    Event,
    Message,
    Rider,
    View,
    Who,
    boosted,
    label,
    message,
)
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, may_converge


class EffectIdle(Event, frozen=True, tag="no-effect.noted"):
    """What someone was just given changes nothing for them. Only the GM is told."""

    who: Who
    name: Message
    reason: Message

    players = HIDDEN


def note_idle_status(ctx: ActionContext[Sheet], who: Actor, status: str) -> None:
    """Log it if a status that they were just given can do nothing to them."""
    if who.up and (reason := _why_status_is_idle(ctx, who, status)):
        ctx.emit(EffectIdle(who.ref, label("status", status), reason))


def note_idle_boost(ctx: ActionContext[Sheet], who: Actor, stat: str) -> None:
    """Log it if a boost that they were just given can do nothing for them."""
    if ctx.is_logged and who.up and (reason := _why_boost_is_idle(who, stat)):
        ctx.emit(EffectIdle(who.ref, label("stat", stat), reason))


def warn_of_idle_statuses(
    ctx: ActionContext[Sheet], riders: Sequence[Rider], targets: Sequence[Actor]
) -> None:
    """Tell an attack's form of each status that a hit would give a target to no effect."""
    given = [status for rider in riders if rider.on in (None, "other") for status in rider.gives]
    for target in targets:
        for status in given:
            if reason := _why_status_is_idle(ctx, target, status):
                name = label("status", status)
                ctx.warn(message("no-effect.noted", who=target, name=name, reason=reason))


def _why_status_is_idle(view: View[Sheet], who: Actor, status: str) -> Message | None:
    if status == "paralysis":
        if who.sheet.hit:
            return message("no-effect.fixed-attack", value=who.sheet.hit)
        if not who.sheet.orders and not _has_extra_rd(who):
            return message("no-effect.no-rd")
    if status == "absorb" and who.sheet.defence + boosted(view, who).boost("defence") <= 1:
        return message("no-effect.no-defence")
    return None


def _why_boost_is_idle(who: Actor, stat: str) -> Message | None:
    sheet = who.sheet
    if stat not in ("rd", "adapt", "converge", "critical"):
        return None
    if sheet.hit and sheet.evade:
        return message("no-effect.fixed-checks")
    if stat == "converge" and not may_converge(who):
        return message("no-effect.no-convergence")
    if stat in ("rd", "adapt") and not sheet.orders:
        return message("no-effect.no-orders")
    return None


def _has_extra_rd(who: Actor) -> bool:
    return any(ability.extra_rd for ability in (*who.sheet.skills, *who.sheet.items))
