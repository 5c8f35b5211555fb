"""What this game adds to `status` and `cure` (3.10)."""

from dataclasses import replace
from typing import get_args

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Word
from aoe_tui.core.grammar.common import GROUP, for_each
from aoe_tui.core.grammar.value_types import FlagOr, ListOf, OneOf
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.health import become, require_alive
from aoe_tui.core.verbs.health import (
    CURE,
    GIVE,
    TURNS,
    cure_status,
    give_status,
    status_to_cure,
    status_to_give,
)
from aoe_tui.games.aoe.character.orders import ORDER, Order, mains, require_owned
from aoe_tui.games.aoe.character.sheet import Actor, Limb, Sheet
from aoe_tui.games.aoe.character.statuses import Status


def _given(view: View[Sheet], command: Command) -> str:
    return status_to_give(view, view.sheets(command[GROUP])[0], command)


def _offer_limbs(view: View[Sheet], command: Command) -> Offer | None:
    lost = view.sheets(command[GROUP])[0].sheet.lost_limbs
    choices = [Choice(limb) for limb in get_args(Limb) if limb not in lost]
    return Offer((), choices, ticks=True) if _given(view, command) == Status.MAIMED else None


def _offer_spend(view: View[Sheet], command: Command) -> Offer | None:
    status = status_to_cure(view, command)
    if status == Status.BOUND:
        return Offer(
            False, [Choice(each) for each in ("no", *mains(view.sheets(command[GROUP])[0].sheet.orders))]
        )
    return Offer(False) if status == Status.FEAR else None


LIMB: Word[tuple[Limb, ...]] = Word("limb", ListOf(OneOf(get_args(Limb), "limb")), offer=_offer_limbs)
SPEND = Word("spend", FlagOr(ORDER), offer=_offer_spend)


def _give(p: Play[Sheet], command: Command) -> Result:
    status, lost = _given(p, command), command.either(LIMB, ())
    if status == Status.DOWN and TURNS in command:
        raise Refusal("down.no-count")
    if lost:
        if status != Status.MAIMED or command.either(TURNS, len(lost)) != len(lost):
            raise Refusal("maimed.limbs")
        command = command.but(turns=len(lost))
    for who in p.sheets(command[GROUP]):
        if again := [limb for limb in lost if limb in who.sheet.lost_limbs]:
            raise Refusal("maimed.again", who=who, limb=label("limb", again[0]))
        who.sheet.lost_limbs += lost
    return give_status(p, command)


def _cure(p: Play[Sheet], command: Command) -> Result:
    status, spend = status_to_cure(p, command), command.either(SPEND, False)
    if spend and status not in (Status.FEAR, Status.BOUND):
        raise Refusal("spend.no-cure")
    if status == Status.DOWN:
        return for_each(p, command, lambda who: _raise(p, who))
    if not spend:
        return cure_status(p, command)
    return for_each(p, command, lambda who: _spend(p, who, status, None if spend is True else spend))


def _raise(p: Play[Sheet], who: Actor) -> None:
    require_alive(who)
    if who.up:
        raise Refusal("condition.not-held", who=who, status=label("status", Status.DOWN))
    if not who.hp:
        raise Refusal("down.needs-healing", who=who)
    become(p, who, "up")


def _spend(p: Play[Sheet], who: Actor, status: str, order: Order | None) -> Result:
    """Fear takes all RD, at any time. Bound takes all of one Main order's, as the main action."""
    sheet, one = who.sheet, Command("cure", {GROUP.key: (who.name,), "status": status})
    if not sheet.orders:
        raise Refusal("spend.no-orders", who=who)
    if order and (status == Status.FEAR or not mains([order])):
        raise Refusal("spend.wrong-order")
    spent = sheet.orders if status == Status.FEAR else (order or mains(sheet.orders)[0],)
    require_owned(SPEND.key, spent, sheet.orders)
    if status == Status.BOUND and who.has(status) and not actions.begin(p, who):
        return {"hp": who.hp}
    p.emit("rd.spent", who=who, count=sheet.rd_on(spent), orders=spent)
    for each in spent:
        sheet.gain_rd(each, -sheet.rd_on([each]))
    cure_status(p, one)
    if status == Status.BOUND:
        actions.end(p, who)
    return {"hp": who.hp}


VERBS = (replace(GIVE.adding(LIMB), run=_give), replace(CURE.adding(SPEND), run=_cure))
