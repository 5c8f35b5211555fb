"""Carrying out the line that `roll` is given."""

import re

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.bcdice import log
from aoe_tui.core.dice.bcdice.commands import Request
from aoe_tui.core.dice.bcdice.echo import echo
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import CHANGE_MARKS, read_request
from aoe_tui.core.dice.bcdice.reader import Unreadable
from aoe_tui.core.dice.bcdice.text import bcdice_text
from aoe_tui.core.dice.bcdice.throw import Run, throw
from aoe_tui.core.dice.limits import clipped
from aoe_tui.core.events.rolls import DiceRolled, DiceRolledAs, DrawnAs
from aoe_tui.core.grammar.arguments import Result
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.boosts import boosted
from aoe_tui.core.rules.references import expand_references
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.changes import make_change, parse_changes
from aoe_tui.core.verbs.offers import require_no_offer

_ONLY_KEYS = re.compile(r"[a-z-]+=\S*(?: +[a-z-]+=\S*)*")
"""Text that is nothing but `key=value` pairs."""


def roll_line(ctx: ActionContext, who: Character | None, text: str) -> Result:
    """Roll a dice command or make a change, as someone's or as nobody's, and log it."""
    from_palette = who is not None and text in who.palette
    if who:
        text = expand_references(ctx, boosted(ctx, who), text).strip()
    if text.startswith(CHANGE_MARKS):
        return _change_values(ctx, who, text, from_palette=from_palette)
    request = read_request(text) if who else _parse_without_references(text)
    if not from_palette:
        _refuse_stray_keys(request.comment)
    if request.secret:
        ctx.secret = True
    repeats = f"x{request.repeats} " if request.repeats else ""
    ctx.hint("hint.roll", dice=repeats + echo(request.command))

    runs = throw(request, ctx.resolver)
    _log_roll(ctx, who, request, runs)
    # A repeated roll has no one total or verdict, and nor has an empty run.
    run = runs[0] if request.repeats is None else Run([])
    return {"total": run.total, "success": run.success, "text": bcdice_text(request, runs)}


def _change_values(
    ctx: ActionContext, who: Character | None, text: str, *, from_palette: bool
) -> Result:
    """Make the changes of a line such as `:HP-3 :MP-1`, and return the result of the last."""
    require_no_offer(ctx)
    if who is None:
        raise Refusal("change.whose", typed=clipped(text))
    changes = parse_changes(ctx, who, text)
    if not from_palette:
        _refuse_stray_keys(changes[-1].comment)
    results = [make_change(ctx, who, change) for change in changes]
    return results[-1]


def _parse_without_references(text: str) -> Request:
    """Read a dice command that is nobody's, so that its `{references}` cannot be filled in."""
    try:
        return read_request(text)
    except Unreadable:
        reference = REFERENCE.search(text)
        # Braces that hold commas are no reference, but a list in the wrong brackets.
        if reference and "," not in reference[1]:
            raise Refusal("bcdice.reference-whose", name=clipped(reference[1])) from None
        raise


def _refuse_stray_keys(comment: str) -> None:
    """Refuse a comment that looks like mistyped arguments. As text, what it says would be lost."""
    if _ONLY_KEYS.fullmatch(keyword(comment)):
        first_key = re.split("[=＝]", comment)[0]
        raise Refusal("bcdice.stray-key", key=clipped(first_key))


def _log_roll(ctx: ActionContext, who: Character | None, request: Request, runs: list[Run]) -> None:
    roll = log.describe_roll(request, runs)
    if who is None:
        ctx.emit(DiceRolled(roll))
    elif outcomes := log.describe_outcomes(request, runs):
        ctx.emit(DiceRolledAs(who.ref, roll, outcomes))
    else:
        ctx.emit(DrawnAs(who.ref, roll))
