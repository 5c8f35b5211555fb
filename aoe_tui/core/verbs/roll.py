"""`roll`: any dice, in BCDice's notation."""

import re

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.bcdice import log
from aoe_tui.core.dice.bcdice.commands import Request
from aoe_tui.core.dice.bcdice.echo import echo
from aoe_tui.core.dice.bcdice.limits import clipped
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import is_dice_command, read_request
from aoe_tui.core.dice.bcdice.reader import Unreadable
from aoe_tui.core.dice.bcdice.text import output
from aoe_tui.core.dice.bcdice.throw import Run, throw
from aoe_tui.core.events.rolls import DiceRolled, DiceRolledAs, DrawnAs
from aoe_tui.core.grammar.arguments import (
    Argument,
    Choice,
    Command,
    Prefill,
    Result,
    Verb,
    empty_prefill,
)
from aoe_tui.core.grammar.common import DICE, WHY, prefill_roster
from aoe_tui.core.grammar.value_types import NAME, TEXT
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.extras import expand_references


def _prefill_palette(view: View, command: Command) -> Prefill:
    """A palette also holds definitions and things to say, which cannot be rolled."""
    palette = view.sheet(command[AS]).palette if AS in command else []
    lines = dict.fromkeys(line.strip() for line in palette)
    return Prefill(
        choices=[Choice(line) for line in lines if is_dice_command(line) or REFERENCE.match(line)]
    )


EXPRESSION = Argument(
    "expr", TEXT, "rest", required=True, topic="dice-command", prefill=_prefill_palette
)
AS = Argument("as", NAME, topic="roller", prefill=prefill_roster, new_row=True)


_ONLY_KEYS = re.compile(r"([a-z-]+)=\S*(?: +[a-z-]+=\S*)*")
"""Such a comment is a mistyped key, and taking it for text would lose what it says."""


def _roll(ctx: ActionContext, command: Command) -> Result:
    who = ctx.sheet(command[AS]) if AS in command else None
    request = _request(ctx, who, command[EXPRESSION])
    stray = _ONLY_KEYS.fullmatch(keyword(request.comment))
    if stray and not (who and command[EXPRESSION] in who.palette):
        raise Refusal("bcdice.stray-key", key=stray[1])
    ctx.secret |= request.secret
    ctx.hint(
        "hint.roll",
        dice=(f"x{request.repeats} " if request.repeats else "") + echo(request.command),
    )
    runs = throw(request, ctx.resolver)
    _tell(ctx, who, request, runs)
    only = runs[0] if request.repeats is None else Run([])
    return {"total": only.total, "success": only.success, "text": output(request, runs)}


def _request(ctx: ActionContext, who: Character | None, text: str) -> Request:
    if who:
        return read_request(expand_references(ctx, who, text))
    try:
        return read_request(text)
    except Unreadable:
        # Braces round commas are a list in the wrong brackets.
        if (reference := REFERENCE.search(text)) and "," not in reference[1]:
            raise Refusal("bcdice.reference-whose", name=clipped(reference[1])) from None
        raise


def _tell(ctx: ActionContext, who: Character | None, request: Request, runs: list[Run]) -> None:
    roll = log.in_full(request, runs)
    if who is None:
        ctx.emit(DiceRolled(roll))
    elif outcomes := log.outcomes(request, runs):
        ctx.emit(DiceRolledAs(who.ref, roll, outcomes))
    else:
        ctx.emit(DrawnAs(who.ref, roll))


ROLL = Verb("roll", (EXPRESSION, AS, DICE.with_prefill(empty_prefill), WHY), _roll)
