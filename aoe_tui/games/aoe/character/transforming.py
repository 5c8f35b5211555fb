"""What a skill's `release` and `becomes` do to a sheet of this game."""

from aoe_tui.api import ActionContext
from aoe_tui.games.aoe.character.events import ReleaseChanged
from aoe_tui.games.aoe.character.sheet import Actor, Sheet

_OF_THE_PERSON = (
    "release",
    "exp",
    "tonight",
    "sex",
    "age",
    "bonds",
    "obeys",
    "gifts_due",
    "sessions",
    "release_after",
    "made_ex",
    "limit_over",
    "met_ending",
    "heir",
    "forebear",
)
"""What a PC has earned and risked in the campaign, which no change of form takes away."""


def change_release(ctx: ActionContext[Sheet], who: Actor, amount: int) -> None:
    """Change their release total, which stops at 0."""
    before = who.sheet.release
    who.sheet.release = max(0, before + amount)
    ctx.emit(ReleaseChanged(who.ref, was=before, release=who.sheet.release))


def transformed(who: Actor, former_sheet: Sheet) -> None:
    """Let a PC keep their release total, UP uses, experience, ties and career in a new form.

    A PC always has orders, so one who becomes a plain stat block keeps those too, with their RD.
    """
    who.sheet.lost_limbs = ()
    if who.kind == "pc":
        for attribute in _OF_THE_PERSON:
            setattr(who.sheet, attribute, getattr(former_sheet, attribute))
        if who.sheet.orders:
            who.sheet.tonight.rd = {}
        else:
            who.sheet.orders = former_sheet.orders
            who.sheet.rd = former_sheet.rd
