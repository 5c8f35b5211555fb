"""Who may take a main action now, and what taking one sets off."""

from typing import Literal

from msgspec import Struct

from aoe_tui.core.context import Play, View
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.fight import one_more, order
from aoe_tui.core.rules.health import require_attending, require_up


class Slot(Struct, frozen=True):
    """What entitles someone to a main action.

    `haste` is their own status, `opening` a turn that lies open to all, and `spare` no turn at all.
    """

    source: Literal["turn", "one-more", "haste", "opening", "spare"]
    barred: tuple[str, ...] = ()


def slot_of(view: View, who: Character) -> Slot | None:
    """The slot that they would act in now, if they have one."""
    fight = view.state.running
    if fight is None:
        return Slot("spare")
    if who is one_more.holder(view):
        return Slot("one-more", tuple(one_more.barred(view, who)))
    if who in order.ready(view):
        return Slot("turn")
    if who in may_cut_in(view):
        return Slot("opening" if fight.exposed else "haste")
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
        and (fight.exposed or view.game.hasted(who))
    ]


def begin(p: Play, who: Character) -> Slot | None:
    """Use up their main action. None if they fell as it started, so that the action is lost."""
    require_up(who)
    require_settled(p)
    require_present(p, who)
    slot = slot_of(p, who)
    if fight := p.state.running:
        if slot is None:
            _object(p, fight, who)
            slot = Slot("turn" if who in order.waiting(p) else "spare")
        _spend(p, fight, who, slot)
    p.game.action_starts(p, who)
    if not who.up:
        p.emit("turn.lost", who=who)
        return None
    return slot


def end(p: Play, who: Character) -> None:
    p.game.action_ends(p, who)


def require_settled(view: View) -> None:
    if attack := view.state.attack:
        raise Refusal("attack.still-open", who=view.state.characters[attack.waiting[0]])


def require_present(view: View, who: Character) -> None:
    require_attending(who)
    if not view.state.is_present(who):
        fled = view.state.condition(who) == "fled"
        raise Refusal("fight.has-fled", who=who) if fled else Refusal("fight.outsider", who=who)


def _spend(p: Play, fight: Fight, who: Character, slot: Slot) -> None:
    if slot.source == "turn":
        fight.acted.append(who.id)
        fight.interrupted = False
    elif slot.source == "one-more":
        fight.one_more = None
    elif slot.source != "spare":
        fight.cut_in.append(who.id)
        fight.interrupted = True
        p.emit("turn.cuts-in", who=who)


def _object(p: Play, fight: Fight, who: Character) -> None:
    if fight.phase == "prep":
        p.object("turn.not-begun")
    elif holder := one_more.holder(p):
        p.object("turn.one-more-first", who=holder)
    elif who in order.waiting(p):
        p.object("turn.lags", who=who, others=order.ready(p))
    elif who.id in fight.acted + fight.cut_in:
        p.object("turn.has-acted", who=who, others=order.waiting(p))
    elif p.game.hasted(who) and who.side != order.waiting(p)[0].side:
        p.object("turn.one-cut-in", others=order.waiting(p))
    else:
        p.object("turn.not-theirs", who=who, others=order.waiting(p))
