"""The steps that each PC goes through at the end of a session, and the order that they keep."""

from typing import Literal, get_args

from aoe_tui.api import (
    TOTAL,
    WHO,
    ActionContext,
    Argument,
    Command,
    Message,
    Prefill,
    Refusal,
    Verb,
    View,
    label,
    message,
    name_choices,
    require_alive,
    require_attending,
)
from aoe_tui.games.aoe.campaign.closing_events import ClosingOpened
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

ClosingStep = Literal["lastcheck", "choose", "grow", "spend"]
"""The steps in their order, each named for its verb. `choose` comes only after a god's fall."""


def sits_out(who: Actor) -> bool:
    """Return whether they are a new heir who has not played this session, and so owes nothing."""
    tonight = who.sheet.tonight
    return tonight.sits_out and not tonight.ups


def next_step(who: Actor) -> ClosingStep | None:
    """Return the step that someone has to take next, or None if nothing is asked of them."""
    tonight = who.sheet.tonight
    if who.kind != "pc" or who.gone or who.away or tonight.grown or sits_out(who):
        return None
    if tonight.choosing:
        return "choose"
    if tonight.growth:
        return "spend"
    if tonight.last_check:
        return "grow"
    return "lastcheck"


def _pcs_at(view: View[Sheet], step: ClosingStep) -> list[Actor]:
    return [who for who in view.state.roster if next_step(who) == step]


def unfinished(view: View[Sheet]) -> list[Message]:
    """Return a message for each step that some PCs have yet to take."""
    messages = []
    for step in get_args(ClosingStep):
        if pcs := _pcs_at(view, step):
            messages.append(message("closing.open", step=label("step", step), who=pcs))
    return messages


def who_at_step(step: ClosingStep) -> Argument[str]:
    """Return a `who` argument whose form lists the PCs who have this step next."""

    def prefill(view: View[Sheet], command: Command) -> Prefill:
        choices = name_choices(_pcs_at(view, step))
        return Prefill(choices[0].text if choices else None, choices)

    return WHO.with_prefill(prefill)


def require_living_pc(who: Actor) -> None:
    """Refuse anyone but a PC who is neither dead nor lost."""
    if who.kind != "pc":
        raise Refusal("closing.not-pc", who=who)
    require_alive(who)


def require_at_step(ctx: ActionContext[Sheet], who: Actor, step: ClosingStep) -> None:
    """Refuse anyone but a PC who has this step next.

    `force` allows a step during a fight, and the growth roll without a last check. A new heir who
    takes a step is playing after all.
    """
    require_living_pc(who)
    require_attending(who)
    if ctx.state.running:
        ctx.refuse_unless_forced("session.fight-on")
    who.sheet.tonight.sits_out = False
    due = next_step(who)
    if due is None:
        raise Refusal("closing.done", who=who)
    if step == "grow" and due == "lastcheck":
        refuse_skipping_last_check(ctx, who)
    elif step != due:
        raise Refusal("closing.order", who=who, step=label("step", due), verb=due)


def refuse_skipping_last_check(ctx: ActionContext[Sheet], who: Actor) -> None:
    """Refuse, unless forced, something that should wait until after this PC's last check."""
    step = label("step", "lastcheck")
    ctx.refuse_unless_forced("closing.order", who=who, step=step, verb="lastcheck")


ASKED_TOTAL = TOTAL.with_prefill(lambda view, command: Prefill(focused=True))
"""`total`, as the field that a step's form opens on."""


def is_closing(view: View[Sheet]) -> bool:
    """Return whether the GM has opened the end of the session, or has made a last check."""
    tonights = [who.sheet.tonight for who in view.state.roster]
    return any(tonight.closing or tonight.last_check for tonight in tonights)


def require_closing(view: View[Sheet], pc: Actor) -> None:
    """Refuse a seat its closing steps until the GM has opened them."""
    if not is_closing(view):
        raise Refusal("closing.not-open")


def _open_closing(ctx: ActionContext[Sheet], command: Command) -> None:
    if ctx.state.running:
        ctx.refuse_unless_forced("session.fight-on")
    if is_closing(ctx):
        raise Refusal("closing.open-already")
    for who in ctx.state.roster:
        who.sheet.tonight.closing = who.kind == "pc"
    ctx.emit(ClosingOpened())


WRAP_UP = Verb("wrap-up", (), _open_closing)
