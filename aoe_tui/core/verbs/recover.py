"""`recover`: clearing the statuses that a fight has left."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.health import StatusesCleared
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.list_types import PEOPLE
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character, Side
from aoe_tui.core.rules import statuses


def with_statuses_left(view: View, side: Side = "party") -> list[Character]:
    """Return those of a side who are present and alive, and have a status that is no wound."""
    living = [who for who in view.state.present(side) if not who.gone]
    return [who for who in living if statuses.passing_statuses(view, who)]


def _prefill_people(view: View, command: Command) -> Prefill:
    """List everyone who has something to clear, with the party ticked."""
    party = with_statuses_left(view)
    choices = [Choice(who.name) for who in party + with_statuses_left(view, "foes")]
    if not choices:
        return Prefill()
    return Prefill(tuple(who.name for who in party), choices, ticks=True, focused=True)


RECOVERING = Argument("people", PEOPLE, "slot", topic="recovering", prefill=_prefill_people)


def _recover(ctx: ActionContext, command: Command) -> Result:
    """Clear every status but wounds, of those named or else of the party.

    Nothing that a status does as it ends is set off, so nobody falls from flight.
    """
    if ctx.state.running:
        ctx.refuse_unless_forced("recover.fight-on")
    if RECOVERING in command:
        people = ctx.find_group(command[RECOVERING])
    else:
        people = with_statuses_left(ctx)
    cleared = {}
    for who in people:
        if dropped := statuses.clear_statuses(ctx, who):
            cleared[who.name] = dropped
            ctx.emit(StatusesCleared(who.ref, statuses=dropped))
    if not cleared:
        raise Refusal("recover.nothing")
    ctx.skills_changed()
    return {"cleared": cleared}


RECOVER = Verb("recover", (RECOVERING,), _recover, usual=())
