"""Prepared groups of foes, and bringing reinforcements into a fight."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import EncounterDropped, EncounterSaved
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, Verb
from aoe_tui.core.grammar.common import TOTAL, name_choices
from aoe_tui.core.grammar.value_types import NAME, NAMES, Number, Pairs
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.fight import course
from aoe_tui.core.rules.health import require_alive, require_attending
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.roster import COUNT, add_to_roster, copy_of, numbered_names


def lineup(view: View, encounter: Encounter) -> Message:
    counted = [
        (view.state.characters[member], count)
        for member, count in sorted(encounter.members.items())
    ]
    return message(
        "list.plain",
        items=[message("encounter.member", who=who, count=count) for who, count in counted],
    )


def encounter_choices(view: View) -> list[Choice]:
    """Those yet to be played come first."""
    encounters = sorted(view.state.encounters, key=lambda encounter: encounter.played)
    return [Choice(encounter.name, lineup(view, encounter)) for encounter in encounters]


def encounter_called(view: View, name: str) -> Encounter:
    return find(name, ((each.name, each) for each in view.state.encounters), "encounter")


def _saved_as(view: View, command: Command) -> Encounter | None:
    return next(
        (each for each in view.state.encounters if fold(each.name) == fold(command[TITLE])), None
    )


def _prefill_lineup(view: View, command: Command) -> Prefill:
    saved = _saved_as(view, command) if TITLE in command else None
    members = (
        {view.state.characters[who].name: count for who, count in saved.members.items()}
        if saved
        else {}
    )
    foes = [who for who in view.state.roster if who.side == "foes" and not who.gone]
    return Prefill(members, name_choices(view.state.bestiary + foes), implied=False)


def _prefill_joiners(view: View, command: Command) -> Prefill:
    outside = [
        who for who in view.state.roster if not (view.state.is_present(who) or who.gone or who.away)
    ]
    choices = [*encounter_choices(view), *name_choices(view.state.bestiary + outside)]
    return Prefill((choices[0].text,) if choices else None, choices, asks=True)


TITLE = Argument("name", NAME, "slot", required=True, topic="encounter-name")
LINEUP = Argument(
    "foes", Pairs(NAME, Number(0, 100), lone="1"), "slot", prefill=_prefill_lineup, new_row=True
)
JOINERS = Argument(
    "names", NAMES, "slots", required=True, topic="joiners", prefill=_prefill_joiners
)


def _encounter(ctx: ActionContext, command: Command) -> None:
    if command.get(DROP):
        dropped = encounter_called(ctx, command[TITLE])
        ctx.state.encounters.remove(dropped)
        ctx.emit(EncounterDropped(name=dropped.name))
        return
    members: dict[int, int] = {}
    for name, count in command[LINEUP].items():
        who = ctx.sheet(name)
        if count > 1 and not who.template:
            raise Refusal("encounter.one-only", who=who)
        if count:
            members[who.id] = members.get(who.id, 0) + count
    if not members:
        raise Refusal("line.missing", verb=command.verb, key=LINEUP.key)
    encounter = _saved_as(ctx, command)
    if encounter is None:
        ctx.state.encounters.append(encounter := Encounter(command[TITLE]))
    encounter.members = members
    ctx.emit(EncounterSaved(name=encounter.name, foes=lineup(ctx, encounter)))


def summon(ctx: ActionContext, model: Character, count: int = 1) -> list[Character]:
    """Copies of a bestiary entry, or else the character themselves."""
    if model.template:
        return [
            add_to_roster(ctx, copy_of(ctx, model), name)
            for name in numbered_names(ctx, model.name, count)
        ]
    if count > 1:
        raise Refusal("encounter.one-only", who=model)
    require_alive(model)
    require_attending(model)
    return [model]


def summon_all(ctx: ActionContext, encounter: Encounter) -> list[Character]:
    encounter.played = True
    members = sorted(encounter.members.items())
    return [
        who for member, count in members for who in summon(ctx, ctx.state.characters[member], count)
    ]


def _join(ctx: ActionContext, command: Command) -> Result:
    named: list[tuple[str, int | Encounter]] = [*ctx.names_in_order()]
    named += [(each.name, each) for each in ctx.state.encounters]
    joiners: list[Character] = []
    for name in command[JOINERS]:
        found, count = find(name, named, "joiner"), command.get(COUNT, 1)
        if isinstance(found, Encounter):
            joiners += [who for _ in range(count) for who in summon_all(ctx, found)]
        else:
            joiners += summon(ctx, ctx.state.characters[found], count)
    for who in joiners:
        if ctx.state.is_present(who):
            raise Refusal("fight.insider", who=who)
        course.join(ctx, who, command.get(TOTAL))
    return {"names": [who.name for who in joiners]}


def _prefill_total(view: View, command: Command) -> Prefill | None:
    return Prefill() if course.require_fight(view).individual else None


VERBS = (
    Verb("encounter", (TITLE, LINEUP, DROP), _encounter),
    Verb(
        "join",
        (JOINERS, COUNT, TOTAL.with_prefill(_prefill_total)),
        _join,
        course.require_fight,
        rolls=True,
    ),
)
