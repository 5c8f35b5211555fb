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
    """What entitles someone to a main action.

    `cut-in` is what their game lets them do in an opposing turn,
    `opening` a turn that lies open to all, and `spare` no turn at all.
    """

    source: Literal["turn", "one-more", "cut-in", "opening", "spare"]
    barred: tuple[str, ...] = ()


def slot_of(view: View, who: Character) -> ActionSlot | None:
    """The slot that they would act in now, if they have one."""
    fight = view.state.running
    if fight is None:
        return ActionSlot("spare")
    if who is one_more.holder(view):
        return ActionSlot("one-more", tuple(one_more.barred(view, who)))
    if who in order.ready(view):
        return ActionSlot("turn")
    if who in may_cut_in(view):
        return ActionSlot("opening" if fight.exposed else "cut-in")
    return None


def may_cut_in(view: View) -> list[Character]:
    """Each may cut into an opposing turn once, and only one of them before each of its actions."""
    fight, waiting = view.state.running, order.waiting(view)
    if not fight or not waiting or fight.interrupted or one_more.holder(view) or view.state.attack:
        return []
    return [
        who
        for who in view.state.standing()
        if who.side != waiting[0].side
        and who.id not in fight.cut_in
        and (fight.exposed or view.game.may_cut_in(who))
    ]


def begin(ctx: ActionContext, who: Character) -> ActionSlot | None:
    """Use up their main action. None if they fell as it started, so that the action is lost."""
    require_up(who)
    require_no_open_attack(ctx)
    require_present(ctx, who)
    slot = slot_of(ctx, who)
    if fight := ctx.state.running:
        if slot is None:
            _object(ctx, fight, who)
            slot = ActionSlot("turn" if who in order.waiting(ctx) else "spare")
        _spend(ctx, fight, who, slot)
    ctx.game.action_starts(ctx, who)
    if not who.up:
        ctx.emit(ActionLost(who.ref))
        return None
    return slot


def end(ctx: ActionContext, who: Character) -> None:
    ctx.game.action_ends(ctx, who)


def require_no_open_attack(view: View) -> None:
    if attack := view.state.attack:
        raise Refusal("attack.still-open", who=view.state.characters[attack.waiting[0]])


def require_present(view: View, who: Character) -> None:
    require_attending(who)
    if not view.state.is_present(who):
        fled = view.state.condition(who) == "fled"
        raise Refusal("fight.has-fled", who=who) if fled else Refusal("fight.outsider", who=who)


def _spend(ctx: ActionContext, fight: Fight, who: Character, slot: ActionSlot) -> None:
    if slot.source == "turn":
        fight.acted.append(who.id)
        fight.interrupted = False
    elif slot.source == "one-more":
        fight.one_more = None
    elif slot.source != "spare":
        fight.cut_in.append(who.id)
        fight.interrupted = True
        ctx.emit(CutIn(who.ref))


def _object(ctx: ActionContext, fight: Fight, who: Character) -> None:
    if fight.phase == "prep":
        ctx.refuse_unless_forced("turn.not-begun")
    elif holder := one_more.holder(ctx):
        ctx.refuse_unless_forced("turn.one-more-first", who=holder)
    elif who in order.waiting(ctx):
        ctx.refuse_unless_forced("turn.lags", who=who, others=order.ready(ctx))
    elif who.id in fight.acted + fight.cut_in:
        ctx.refuse_unless_forced("turn.has-acted", who=who, others=order.waiting(ctx))
    elif ctx.game.may_cut_in(who) and who.side != order.waiting(ctx)[0].side:
        ctx.refuse_unless_forced("turn.one-cut-in", others=order.waiting(ctx))
    else:
        ctx.refuse_unless_forced("turn.not-theirs", who=who, others=order.waiting(ctx))
