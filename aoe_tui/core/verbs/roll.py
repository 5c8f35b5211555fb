"""`roll`: any dice, in BCDice's notation."""

import re

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.bcdice import log
from aoe_tui.core.dice.bcdice.commands import Request
from aoe_tui.core.dice.bcdice.echo import echo
from aoe_tui.core.dice.bcdice.limits import clipped
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import is_dice_command, read_request
from aoe_tui.core.dice.bcdice.reader import Unreadable
from aoe_tui.core.dice.bcdice.text import output
from aoe_tui.core.dice.bcdice.throw import Run, throw
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word, blank
from aoe_tui.core.grammar.common import DICE, WHY, anyone
from aoe_tui.core.grammar.value_types import NAME, TEXT
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.extras import expanded


def _offer_palette(view: View, command: Command) -> Offer:
    """A palette also holds definitions and things to say, which cannot be rolled."""
    palette = view.sheet(command[AS]).palette if AS in command else []
    lines = dict.fromkeys(line.strip() for line in palette)
    return Offer(choices=[Choice(line) for line in lines if is_dice_command(line) or REFERENCE.match(line)])


EXPRESSION = Word("expr", TEXT, "rest", required=True, topic="dice-command", offer=_offer_palette)
AS = Word("as", NAME, topic="roller", offer=anyone, new_row=True)


_ONLY_KEYS = re.compile(r"([a-z-]+)=\S*(?: +[a-z-]+=\S*)*")
"""Such a comment is a mistyped key, and taking it for text would lose what it says."""


def _roll(p: Play, command: Command) -> Result:
    who = p.sheet(command[AS]) if AS in command else None
    request = _request(p, who, command[EXPRESSION])
    stray = _ONLY_KEYS.fullmatch(keyword(request.comment))
    if stray and not (who and command[EXPRESSION] in who.palette):
        raise Refusal("bcdice.stray-key", key=stray[1])
    p.secret |= request.secret
    p.hint("hint.roll", dice=(f"x{request.repeats} " if request.repeats else "") + echo(request.command))
    runs = throw(request, p.resolver)
    _tell(p, who, request, runs)
    only = runs[0] if request.repeats is None else Run([])
    return {"total": only.total, "success": only.success, "text": output(request, runs)}


def _request(p: Play, who: Character | None, text: str) -> Request:
    if who:
        return read_request(expanded(p, who, text))
    try:
        return read_request(text)
    except Unreadable:
        # Braces round commas are a list in the wrong brackets.
        if (reference := REFERENCE.search(text)) and "," not in reference[1]:
            raise Refusal("bcdice.reference-whose", name=clipped(reference[1])) from None
        raise


def _tell(p: Play, who: Character | None, request: Request, runs: list[Run]) -> None:
    roll = log.in_full(request, runs)
    if who is None:
        p.emit("bcdice.rolled", roll=roll)
    elif outcomes := log.outcomes(request, runs):
        p.emit("bcdice.rolled-as", who=who, roll=roll, outcomes=outcomes)
    else:
        p.emit("bcdice.drawn-as", who=who, roll=roll)


ROLL = Verb("roll", (EXPRESSION, AS, DICE.offered(blank), WHY), _roll)
