"""What becomes of the fallen: healing, revival, loss and rescue (combat rules 2)."""

from msgspec.structs import replace

from aoe_tui.api import (
    FIGHT,
    FLAG,
    WHO,
    ActionContext,
    Argument,
    Command,
    HpChanged,
    Prefill,
    Refusal,
    Result,
    Side,
    Verb,
    View,
    course,
    name_choices,
    open_fight,
    set_condition,
)
from aoe_tui.games.psychic.events import Marked, Rescued
from aoe_tui.games.psychic.sheet import Board, Psychic, Sheet

REVIVED_HP = 15

CHAIN = Argument("chain", FLAG)


def require_healable(view: View[Sheet], who: Psychic) -> None:
    """Refuse to heal someone who is down while a fight is on."""
    if not who.up and view.state.running:
        raise Refusal("psychic.no-healing", who=who)


def fight_ends(ctx: ActionContext[Sheet], winner: Side | None) -> None:
    """Lose the PCs who are left behind if nobody is up, or revive the downed after a win.

    Nobody is revived if another fight follows at once.
    """
    board: Board = ctx.state.board
    if not ctx.state.standing("party"):
        _lose_those_left_behind(ctx)
    elif winner == "party" and not board.chained:
        _revive_the_downed(ctx)


def _lose_those_left_behind(ctx: ActionContext[Sheet]) -> None:
    for who in ctx.state.present("party"):
        if who.kind == "pc" and not who.gone:
            who.sheet.marks += 1
            set_condition(ctx, who, "lost")
            ctx.emit(Marked(who.ref, marks=who.sheet.marks))


def _revive_the_downed(ctx: ActionContext[Sheet]) -> None:
    members = course.require_fight(ctx).members
    for who in ctx.state.roster:
        if who.id in members and who.side == "party" and who.condition == "down":
            _revive(ctx, who)


def _revive(ctx: ActionContext[Sheet], who: Psychic) -> None:
    """Put someone up, and raise their HP to 15, or to their maximum if that is less."""
    who.hp = max(who.hp, min(REVIVED_HP, who.max_hp))
    set_condition(ctx, who, "up")
    ctx.emit(HpChanged(who.ref, hp=who.hp, most=who.max_hp))


def _run_fight(ctx: ActionContext[Sheet], command: Command) -> None:
    """Open a fight, and note whether another follows it at once."""
    board: Board = ctx.state.board
    board.chained = command.get(CHAIN, False)
    open_fight(ctx, command)


def _run_rescue(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Bring back someone who is lost."""
    who = ctx.who(command[WHO])
    if who.condition == "down":
        raise Refusal("who.down", who=who)
    if who.condition != "lost":
        raise Refusal("psychic.not-lost", who=who)
    ctx.emit(Rescued(who.ref))
    _revive(ctx, who)
    return {"hp": who.hp}


def _prefill_lost(view: View[Sheet], command: Command) -> Prefill:
    lost = [who for who in view.state.roster if who.condition == "lost"]
    first = lost[0].name if lost else None
    return Prefill(first, name_choices(lost))


VERBS = (
    replace(FIGHT.adding(CHAIN), run=_run_fight),
    Verb("rescue", (replace(WHO, topic="rescued", prefill=_prefill_lost),), _run_rescue),
)
