"""A foe goes for whoever last hurt it."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import MarkLeft
from aoe_tui.core.model.character import Character


def leave_mark(ctx: ActionContext, hurt: Character, by: Character) -> None:
    applies = ctx.state.rules.counterattack == "on" and hurt.side == "foes" and not hurt.gone
    if applies and by is not hurt and hurt.mark != by.id and ctx.state.is_standing(by):
        hurt.mark = by.id
        ctx.emit(MarkLeft(who=hurt.ref, by=by.ref))


def erase_marks(ctx: ActionContext, maker: Character | None = None) -> None:
    """Erase one character's marks, or everyone's. A foe does not fall back to an earlier attacker."""
    for who in ctx.state.characters.values():
        if maker is None or who.mark == maker.id:
            who.mark = None


def marked(view: View, who: Character) -> Character | None:
    return None if who.mark is None else view.state.characters[who.mark]


def respect_mark(ctx: ActionContext, by: Character, target: Character) -> None:
    if (mark := marked(ctx, by)) and mark is not target:
        ctx.refuse_unless_forced("mark.binds", who=by, mark=mark)
