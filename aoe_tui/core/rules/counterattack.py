"""The counterattack rule: a foe has to attack whoever last hurt it, who is called its mark."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import MarkLeft
from aoe_tui.core.model.character import Character


def leave_mark(ctx: ActionContext, hurt: Character, by: Character) -> None:
    """Make `by` the mark of the foe whom they have just hurt, if the table plays this rule."""
    if ctx.state.rules.counterattack != "on" or hurt.side != "foes" or hurt.gone:
        return
    if by is not hurt and hurt.mark != by.id and ctx.state.is_standing(by):
        hurt.mark = by.id
        ctx.emit(MarkLeft(who=hurt.ref, by=by.ref))


def erase_marks(ctx: ActionContext, attacker: Character | None = None) -> None:
    """Erase the marks that one attacker has left, or else all marks.

    A foe does not fall back to an earlier attacker.
    """
    for who in ctx.state.characters.values():
        if attacker is None or who.mark == attacker.id:
            who.mark = None


def mark_of(view: View, who: Character) -> Character | None:
    """Return the character whom this foe has to attack, if there is one."""
    return None if who.mark is None else view.state.characters[who.mark]


def respect_mark(ctx: ActionContext, by: Character, target: Character) -> None:
    """Refuse, unless forced, to let a foe that has a mark go for anyone else."""
    mark = mark_of(ctx, by)
    if mark and mark is not target:
        ctx.refuse_unless_forced("mark.binds", who=by, mark=mark)
