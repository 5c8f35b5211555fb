"""A seat's `show`, which leaves out the blanks that stand for what its player does not know."""

from collections.abc import Sequence

from aoe_tui.core.context import View, trial_context
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.messages import Message, Refusal, label, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.statuses import status_labels
from aoe_tui.core.stored import to_json
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.show import NOTES, WHAT
from aoe_tui.players.view import foe_health

_TABLE_KEYS = ("game", "session", "rules", "names")


def answer_show(known: View, command: Command) -> tuple[Result, Sequence[Message]]:
    """Answer `show` for the fight, the table, or someone whom the player knows."""
    topic = "" if known.called(command[WHAT]) else keyword(command[WHAT])
    if topic in ("scenario", NOTES):
        raise Refusal("seat.gm-only", typed=topic)
    if topic not in ("fight", "table"):
        who = known.who(command[WHAT])
        if who.side == "foes":
            return _show_foe(known, who)
    ctx = trial_context(known.game, load_state(known.game, known.state.saved()))
    result = to_json(execute(ctx, command))
    if topic == "table":
        result = {key: result[key] for key in _TABLE_KEYS}
    return result, ctx.answers


def _show_foe(known: View, foe: Character) -> tuple[Result, Sequence[Message]]:
    health = foe_health(foe)
    result: Result = {
        "name": foe.name,
        "state": known.state.condition(foe),
        "health": health,
        "statuses": sorted(foe.statuses),
        "about": foe.about,
    }
    traits = [label("watch", health), *status_labels(known, foe)]
    lines = [message("seat.foe", who=foe, traits=traits)]
    if foe.about:
        lines.append(message("show.row", cells=[foe.about]))
    return result, lines
