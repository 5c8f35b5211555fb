"""What happens as a boss enters a fight, and as a fight ends (3.13, 3.14-7, 3.14-12)."""

from collections.abc import Sequence

from aoe_tui.api import ActionContext, Side, View, course, read_sum, set_condition
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.combat.events import GodFell, ReleaseForced


def entered(ctx: ActionContext[Sheet], newcomers: Sequence[Actor]) -> None:
    """Make each PC roll a new foe's release dice into their release total at once (3.14-7).

    A new heir who enters a fight is playing this session.
    """
    for who in newcomers:
        who.sheet.tonight.sits_out = False
    for boss in newcomers:
        if boss.side != "foes" or not boss.sheet.release_dice:
            continue
        for pc in _present_pcs(ctx):
            roll = ctx.roll(read_sum(boss.sheet.release_dice), pc, set_off=True)
            pc.sheet.release = max(0, pc.sheet.release + ctx.resolver.total_of(roll))
            ctx.emit(ReleaseForced(pc.ref, roll, release=pc.sheet.release))


def fight_ends(ctx: ActionContext[Sheet], winner: Side | None) -> None:
    """Settle what follows from a god's fall, and from the party's defeat.

    With World HP in play, a god's fall brings the final choice (3.14-12). A party with nobody
    standing survives, unless it faced true evil, in which case its PCs are lost (3.13).
    """
    members = course.require_fight(ctx).members
    foes = [who for who in ctx.state.roster if who.id in members and who.side == "foes"]

    god_fell = any(foe.sheet.god and not foe.up for foe in foes)
    if god_fell and board(ctx).world_limit is not None:
        board(ctx).god_fell = True
        ctx.emit(GodFell())

    party_wiped_out = not ctx.state.standing("party")
    if party_wiped_out and any(foe.sheet.true_evil for foe in foes):
        for pc in _present_pcs(ctx):
            set_condition(ctx, pc, "lost")


def _present_pcs(view: View[Sheet]) -> list[Actor]:
    """Return the party's PCs who are present, and neither dead nor lost."""
    return [who for who in view.state.present("party") if who.kind == "pc" and not who.gone]
