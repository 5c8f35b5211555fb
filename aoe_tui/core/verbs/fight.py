"""`fight` and `end`: opening a fight, and ending it by hand."""

from typing import get_args

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.fight import FightOpened, FightOpenedWithoutFoes
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill
from aoe_tui.core.grammar.common import name_choices
from aoe_tui.core.grammar.list_types import PEOPLE
from aoe_tui.core.grammar.value_types import FLAG, NAME, OneOf
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.model.character import Character, Side, refs
from aoe_tui.core.model.state import Encounter, Fight
from aoe_tui.core.rules import counterattack, uses
from aoe_tui.core.rules.fight import course
from aoe_tui.core.rules.fight.actions import require_no_open_attack, require_present
from aoe_tui.core.rules.health import require_alive
from aoe_tui.core.verbs.encounters import (
    bring_in_encounter,
    encounter_choices,
    find_encounter,
    next_encounter,
)


def default_members(view: View, side: Side) -> list[Character]:
    """Return who fights on a side if nobody is named.

    That is the living party, or the foes who are up, except for NPCs and the beaten.
    """
    if side == "party":
        return [who for who in view.state.present("party") if not who.gone]
    return [who for who in view.state.standing("foes") if who.kind != "npc" and not who.beaten]


def likely_encounter(view: View) -> Encounter | None:
    """Return the next encounter, unless the roster has foes to fight already."""
    return None if default_members(view, "foes") else next_encounter(view)


def _prefill_members(view: View, command: Command) -> Prefill:
    """List who could fight, with the default members ticked. An encounter brings its own foes."""
    present = view.state.present("party" if ENCOUNTER in command else None)
    candidates = [who for who in present if not who.gone]
    ticked = tuple(who.name for who in candidates if who in default_members(view, who.side))
    return Prefill(ticked, name_choices(candidates), ticks=True)


def _prefill_encounter(view: View, command: Command) -> Prefill | None:
    """List the encounters. With no foe on the roster to fight, start on the next one."""
    choices = encounter_choices(view)
    if not choices:
        return None
    encounter = likely_encounter(view)
    name = encounter.name if encounter else None
    return Prefill(name, [Choice(""), *choices], implied=name is None, focused=True)


MEMBERS = Argument("members", PEOPLE, "slots", prefill=_prefill_members)
ENCOUNTER = Argument("encounter", NAME, prefill=_prefill_encounter)
HOLD = Argument("hold", FLAG)
WINNER: Argument[Side] = Argument("winner", OneOf(get_args(Side), "side"))


def _require_no_fight(view: View) -> None:
    if view.state.running:
        raise Refusal("fight.already")
    require_no_open_attack(view)


def open_fight(ctx: ActionContext, command: Command) -> None:
    """Open a fight. Each side needs someone standing, but with `hold` the foes may come later."""
    encounter = find_encounter(ctx, command[ENCOUNTER]) if ENCOUNTER in command else None
    members = _gather_members(ctx, command)
    newcomers = bring_in_encounter(ctx, encounter) if encounter else []
    members |= {who.id for who in newcomers}
    hold = command.get(HOLD, False)
    individual = ctx.state.rules.initiative == "individual"
    ctx.state.fight = Fight(individual, sorted(members), hold)
    if not ctx.state.standing("party"):
        raise Refusal("fight.one-sided", side=label("side", "party"))
    if not ctx.state.standing("foes") and not hold:
        raise Refusal("fight.one-sided", side=label("side", "foes"))

    for who in ctx.state.roster:
        if who.id not in members:
            counterattack.erase_marks(ctx, who)
    ctx.meet(*ctx.state.present())
    party = refs(ctx.state.present("party"))
    foes = refs(ctx.state.present("foes"))
    if foes:
        ctx.emit(FightOpened(party=party, foes=foes))
    else:
        ctx.emit(FightOpenedWithoutFoes(party=party))
    if encounter:
        course.plan_wave(ctx, encounter, newcomers)
    uses.refill(ctx, ctx.state.roster, ["fight", "round"])
    course.enter(ctx, ctx.state.present())


def _gather_members(ctx: ActionContext, command: Command) -> set[int]:
    """Return the ids of those named, and of the defaults.

    A side gets its default members only if the command supplies nobody for it.
    """
    named = ctx.find_group(command[MEMBERS]) if command.get(MEMBERS) else []
    for who in named:
        require_alive(who)
        require_present(ctx, who)
    named_sides = {who.side for who in named}
    members = list(named)
    if "party" not in named_sides:
        members += default_members(ctx, "party")
    if ENCOUNTER not in command and "foes" not in named_sides:
        members += default_members(ctx, "foes")
    return {who.id for who in members}


def _end(ctx: ActionContext, command: Command) -> None:
    course.conclude(ctx, command.get(WINNER))


FIGHT = Verb("fight", (ENCOUNTER, HOLD, MEMBERS), open_fight, needs=_require_no_fight)
END = Verb("end", (WINNER,), _end, needs=course.require_fight)
