"""`remove`: taking characters off the roster, and entries out of the bestiary."""

from collections.abc import Sequence

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import CharacterRemoved
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import name_choices
from aoe_tui.core.grammar.list_types import ListOf
from aoe_tui.core.grammar.value_types import NameOr
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.fight.course import remove_character
from aoe_tui.core.rules.skills.summons import require_unneeded
from aoe_tui.core.text import fold

DEAD = "dead"
"""Stands for all the dead but PCs, unless it is someone's whole name or alias."""


def _the_dead(view: View) -> list[Character]:
    """Return whom `dead` stands for. A PC's sheet is its player's, so it goes only by name."""
    return [who for who in view.state.roster if who.condition == "dead" and who.kind != "pc"]


def _prefill_names(view: View, command: Command) -> Prefill:
    """List the roster, after `dead` if that stands for anyone."""
    choices = name_choices(view.state.roster)
    dead = _the_dead(view)
    if dead and not view.called(DEAD):
        choices.insert(0, Choice(DEAD, message("list.plain", items=dead)))
    return Prefill(choices=choices)


REMOVED = Argument(
    "who", ListOf(NameOr((DEAD,))), "slots", required=True, topic="removed", prefill=_prefill_names
)


def _find_all(view: View, names: Sequence[str]) -> list[Character]:
    """Return everyone whom these names stand for, once each."""
    # Without its quotes, "Old Ghoul" would remove a plain Ghoul as well.
    unquoted = view.called(" ".join(names))
    if unquoted and len(names) > 1:
        raise Refusal("roster.needs-quotes", who=unquoted)
    found: dict[int, Character] = {}
    for name in names:
        if fold(name) == DEAD and not view.called(name):
            group = _the_dead(view)
        else:
            group = [view.sheet(name)]
        for who in group:
            found[who.id] = who
    if not found:
        raise Refusal("roster.nobody-dead")
    return list(found.values())


def _remove(ctx: ActionContext, command: Command) -> Result:
    group = _find_all(ctx, command[REMOVED])
    for who in group:
        ctx.emit(CharacterRemoved(who.ref))
        remove_character(ctx, who)
    for who in group:
        if who.template:
            require_unneeded(ctx, who.name)
    return {"names": [who.name for who in group]}


REMOVE = Verb("remove", (REMOVED,), _remove)
