"""`roll`: any dice, in BCDice's notation, and CCFOLIA's changes such as `:HP-3`."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import CHANGE_MARKS, is_dice_command, read_request
from aoe_tui.core.dice.limits import clipped
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, empty_prefill
from aoe_tui.core.grammar.common import DICE, WHY, prefill_roster
from aoe_tui.core.grammar.seat_words import AS_TYPED, OWN_PC
from aoe_tui.core.grammar.value_types import NAME, TEXT
from aoe_tui.core.grammar.verb import SeatRule, Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.boosts import boosted
from aoe_tui.core.rules.references import expand_references


def _prefill_palette(view: View, command: Command) -> Prefill:
    """List the lines of the roller's palette that `roll` takes: not definitions or speech."""
    palette = view.sheet(command[AS]).palette if AS in command else []
    lines = dict.fromkeys(line.strip() for line in palette)
    choices = [Choice(line) for line in lines if is_dice_command(line) or REFERENCE.match(line)]
    return Prefill(choices=choices)


EXPRESSION = Argument(
    "expr",
    TEXT,
    "rest",
    required=True,
    topic="dice-command",
    prefill=_prefill_palette,
    seat=AS_TYPED,
)
AS = Argument("as", NAME, topic="roller", prefill=prefill_roster, new_row=True, seat=OWN_PC)


def _roll(ctx: ActionContext, command: Command) -> Result:
    from aoe_tui.core.verbs.rolling import roll_line  # It would slow every start.

    who = ctx.sheet(command[AS]) if AS in command else None
    return roll_line(ctx, who, command[EXPRESSION])


def _plain_open_roll(view: View, pc: Character, command: Command) -> Command:
    """Return a seat's roll with its references filled in from what the player knows."""
    text = expand_references(view, boosted(view, pc), command[EXPRESSION]).strip()
    if text.startswith(CHANGE_MARKS):
        raise Refusal("seat.no-change")
    if reference := REFERENCE.search(text):  # It would be filled in from the true sheet.
        raise Refusal("bcdice.reference-unknown", who=pc, name=clipped(reference[1]))
    if read_request(text).secret:
        raise Refusal("seat.no-secret")
    return command.with_values(expr=text)


ROLL = Verb(
    "roll",
    (EXPRESSION, AS, DICE.with_prefill(empty_prefill), WHY),
    _roll,
    aside=True,
    seat=SeatRule(restrict=_plain_open_roll),
)
