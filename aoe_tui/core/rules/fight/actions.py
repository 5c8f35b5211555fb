"""Who may take a main action now, and what taking one sets off."""

from typing import Literal

from msgspec import Struct

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import ActionLost, CutIn
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.fight import one_more, order
from aoe_tui.core.rules.health import require_attending, require_up


class ActionSlot(Struct, frozen=True):
    """What entitles someone to a main action."""

    source: Literal["turn", "one-more", "cut-in", "opening", "spare"]
    """Where the action comes from.

    - `turn`: their own turn.
    - `one-more`: the extra action that their attack earned.
    - `cut-in`: an opposing turn, in which their game lets them act.
    - `opening`: an opposing turn that lies open to all.
    - `spare`: no turn at all, as no fight is on or the GM forced the action.
    """
    barred: tuple[str, ...] = ()
    """The skills that they may not use in it."""


_OWN_TURN = ActionSlot("turn")


def slot_of(view: View, who: Character) -> ActionSlot | None:
    """Return the slot that they would act in now, or None if they may not act."""
    fight = view.state.running
    if fight is None:
        return ActionSlot("spare")
    if fight.one_more and who is one_more.holder(view):
        return ActionSlot("one-more", tuple(one_more.barred(view, who)))
    if who in order.ready(view):
        return _OWN_TURN
    if who in who_may_cut_in(view):
        return ActionSlot("opening" if fight.exposed else "cut-in")
    return None


def who_may_cut_in(view: View) -> list[Character]:
    """Return those who may act right now, although the turn is their opponents'.

    Each may cut into a turn once, and only one of them before each of that turn's own actions.
    """
    fight = view.state.running
    waiting = order.waiting(view)
    if not fight or not waiting:
        return []
    if fight.interrupted or one_more.holder(view) or view.state.attack:
        return []
    return [
        who
        for who in view.state.standing()
        if who.side != waiting[0].side
        and who.id not in fight.cut_in
        and (fight.exposed or view.game.may_cut_in(who))
    ]


def begin(ctx: ActionContext, who: Character) -> ActionSlot | None:
    """Start their main action, and return the slot that it used up.

    Return None if they fell as it started. The action is then lost, and needs no `end`.
    """
    require_up(who)
    require_no_open_attack(ctx)
    require_present(ctx, who)
    slot = slot_of(ctx, who)
    if fight := ctx.state.running:
        if slot is None:
            _refuse_out_of_turn(ctx, fight, who)
            # The GM has forced it. It still uses up their turn, if they are waiting to take one.
            slot = ActionSlot("turn" if who in order.waiting(ctx) else "spare")
        _use_slot(ctx, fight, who, slot)
    ctx.game.action_starts(ctx, who)
    if not who.up:
        ctx.emit(ActionLost(who.ref))
        return None
    return slot


def end(ctx: ActionContext, who: Character) -> None:
    """Finish the main action that `begin` started."""
    ctx.game.action_ends(ctx, who)


def require_no_open_attack(view: View) -> None:
    """Refuse while a declared attack waits for a defence."""
    if attack := view.state.attack:
        raise Refusal("attack.still-open", who=view.state.characters[attack.waiting[0]])


def require_present(view: View, who: Character) -> None:
    """Refuse someone who is away, has fled, or is not in the fight that is on."""
    require_attending(who)
    if view.state.is_present(who):
        return
    if view.state.condition(who) == "fled":
        raise Refusal("fight.has-fled", who=who)
    raise Refusal("fight.outsider", who=who)


def _use_slot(ctx: ActionContext, fight: Fight, who: Character, slot: ActionSlot) -> None:
    if slot.source == "turn":
        fight.acted.append(who.id)
        fight.interrupted = False
    elif slot.source == "one-more":
        fight.one_more = None
    elif slot.source in ("cut-in", "opening"):
        fight.cut_in.append(who.id)
        fight.interrupted = True
        ctx.emit(CutIn(who.ref))


def _refuse_out_of_turn(ctx: ActionContext, fight: Fight, who: Character) -> None:
    """Refuse, unless forced, with the reason why they may not act now."""
    waiting = order.waiting(ctx)
    if fight.phase == "prep":
        ctx.refuse_unless_forced("turn.not-begun")
    elif holder := one_more.holder(ctx):
        ctx.refuse_unless_forced("turn.one-more-first", who=holder)
    elif who in waiting:
        ctx.refuse_unless_forced("turn.lags", who=who, others=order.ready(ctx))
    elif who.id in fight.acted or who.id in fight.cut_in:
        ctx.refuse_unless_forced("turn.has-acted", who=who, others=waiting)
    elif waiting and ctx.game.may_cut_in(who) and who.side != waiting[0].side:
        ctx.refuse_unless_forced("turn.one-cut-in", others=waiting)
    else:
        ctx.refuse_unless_forced("turn.not-theirs", who=who, others=waiting)
