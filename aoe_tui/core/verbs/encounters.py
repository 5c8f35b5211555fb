"""`encounter` and `join`: prepared groups of foes, and bringing reinforcements into a fight."""

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import EncounterDropped, EncounterSaved
from aoe_tui.core.events.skills import WaveSet
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import TOTAL, name_choices
from aoe_tui.core.grammar.list_types import NAMES, Pairs
from aoe_tui.core.grammar.value_types import NAME, NONE, Maybe, Number
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Message, Refusal, label, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.copies import bring_in
from aoe_tui.core.rules.fight import course
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.roster import COUNT, MAX_COPIES

_STANDINGS = ("ahead", "skipped", "wave", "played")
"""Where an encounter can stand in the campaign, in the order in which forms list them."""


def _describe_members(view: View, encounter: Encounter) -> Message:
    members = [
        message("encounter.member", who=view.state.characters[member], count=count)
        for member, count in sorted(encounter.members.items())
    ]
    return message("list.plain", items=members)


def _standing_of(view: View, encounter: Encounter) -> str:
    """Return which of `_STANDINGS` an encounter has.

    One that is not played was skipped if the GM has opened a later one.
    """
    encounters = view.state.encounters
    followers = {other.then for other in encounters}
    if encounter.played:
        return "played"
    if encounter.name in followers:
        return "wave"
    later = encounters[encounters.index(encounter) + 1 :]
    if any(other.played and other.name not in followers for other in later):
        return "skipped"
    return "ahead"


def next_encounter(view: View) -> Encounter | None:
    """Return the first encounter that is neither played, skipped nor another's wave."""
    for encounter in view.state.encounters:
        if _standing_of(view, encounter) == "ahead":
            return encounter
    return None


def encounter_choices(view: View) -> list[Choice]:
    """Return the encounters as a form's choices: those ahead, and then the rest, noted as such."""
    by_standing: dict[str, list[Choice]] = {standing: [] for standing in _STANDINGS}
    for encounter in view.state.encounters:
        standing = _standing_of(view, encounter)
        note = _describe_members(view, encounter)
        if standing != "ahead":
            note = message("list.noted", name=note, note=label("encounter-standing", standing))
        by_standing[standing].append(Choice(encounter.name, note))
    return [choice for choices in by_standing.values() for choice in choices]


def find_encounter(view: View, name: str) -> Encounter:
    """Return the encounter with this name or a unique prefix of it, or refuse."""
    named = [(encounter.name, encounter) for encounter in view.state.encounters]
    return find(name, named, "encounter")


def encounter_called(view: View, name: str) -> Encounter | None:
    """Return the encounter with this whole name, if there is one."""
    for encounter in view.state.encounters:
        if fold(encounter.name) == fold(name):
            return encounter
    return None


def _prefill_members(view: View, command: Command) -> Prefill:
    """Start on the members of the encounter that is being changed, and list the possible foes."""
    saved = encounter_called(view, command.get(ENCOUNTER_NAME, ""))
    counts = {}
    if saved:
        for member, count in saved.members.items():
            counts[view.state.characters[member].name] = count
    foes = [who for who in view.state.roster if who.side == "foes" and not who.gone]
    return Prefill(counts, name_choices(view.state.bestiary + foes), implied=False)


def _prefill_joiners(view: View, command: Command) -> Prefill:
    """List the encounters, the bestiary, and those on the roster who could enter the fight.

    It starts on the next encounter or, at a table that has none, on the first of the rest.
    """
    available = [who for who in view.state.roster if not (who.gone or who.away)]
    outside = [who for who in available if not view.state.is_present(who)]
    choices = [*encounter_choices(view), *name_choices(view.state.bestiary + outside)]
    has_default = next_encounter(view) or (choices and not view.state.encounters)
    return Prefill((choices[0].text,) if has_default else None, choices, focused=True)


def _prefill_then(view: View, command: Command) -> Prefill | None:
    """List the other encounters, if there are any."""
    saved = encounter_called(view, command.get(ENCOUNTER_NAME, ""))
    own_name = saved.name if saved else None
    others = [choice for choice in encounter_choices(view) if choice.text != own_name]
    if not others:
        return None
    return Prefill(saved.then if saved else None, [Choice(NONE), *others])


def _prefill_total(view: View, command: Command) -> Prefill | None:
    """Ask for a joiner's initiative only if everyone has their own."""
    return Prefill() if course.require_fight(view).individual else None


ENCOUNTER_NAME = Argument("name", NAME, "slot", required=True, topic="encounter-name")
MEMBERS = Argument(
    "foes",
    Pairs(NAME, Number(0, MAX_COPIES), default_text="1"),
    "slot",
    prefill=_prefill_members,
    new_row=True,
)
THEN = Argument("then", Maybe(NAME), prefill=_prefill_then)
JOINERS = Argument(
    "names", NAMES, "slots", required=True, topic="joiners", prefill=_prefill_joiners
)


def _encounter(ctx: ActionContext, command: Command) -> None:
    """Save, replace or drop an encounter."""
    if command.get(DROP):
        dropped = find_encounter(ctx, command[ENCOUNTER_NAME])
        ctx.state.encounters.remove(dropped)
        for other in ctx.state.encounters:
            if other.then == dropped.name:
                ctx.refuse_unless_forced("encounter.follows", name=dropped.name, other=other.name)
                other.then = None
        ctx.emit(EncounterDropped(name=dropped.name))
        return
    encounter = encounter_called(ctx, command[ENCOUNTER_NAME])
    if encounter and THEN in command and MEMBERS not in command:
        members = encounter.members
    else:
        members = _read_members(ctx, command)
    if encounter is None:
        encounter = Encounter(command[ENCOUNTER_NAME])
        ctx.state.encounters.append(encounter)
    encounter.members = members
    ctx.emit(EncounterSaved(name=encounter.name, foes=_describe_members(ctx, encounter)))
    if THEN in command:
        encounter.then = _follower(ctx, encounter, command[THEN])
    if encounter.then:
        ctx.emit(WaveSet(encounter.name, encounter.then))


def _follower(view: View, encounter: Encounter, typed: str | None) -> str | None:
    """Return the name of the encounter that is to follow this one. Refuse a circle."""
    if typed is None:
        return None
    try:
        follower = find_encounter(view, typed)
    except Refusal as refusal:
        raise Refusal("value.bad", key=THEN.key, reason=refusal.message) from None
    chain = [encounter.name, follower.name]
    later = follower
    while later is not encounter:
        if later.then is None:
            return follower.name
        later = find_encounter(view, later.then)
        chain.append(later.name)
    raise Refusal("encounter.circle", then=follower.name, names=chain)


def _read_members(view: View, command: Command) -> dict[int, int]:
    """Return how many of each the command lists, by id. Only bestiary entries come in numbers."""
    members: dict[int, int] = {}
    for name, count in command[MEMBERS].items():
        who = view.sheet(name)
        if count > 1 and not who.template:
            raise Refusal("encounter.one-only", who=who)
        if count:
            members[who.id] = members.get(who.id, 0) + count
    if not members:
        raise Refusal("line.missing", verb=command.verb, key=MEMBERS.key)
    return members


def bring_in_encounter(ctx: ActionContext, encounter: Encounter) -> list[Character]:
    """Put an encounter's members on the roster and return them. It then counts as played."""
    encounter.played = True
    members = []
    for member, count in sorted(encounter.members.items()):
        members += bring_in(ctx, ctx.state.characters[member], count)
    return members


def _cancel_wave(ctx: ActionContext, encounter: Encounter) -> None:
    """Take an encounter that is brought in early off the waves to come, so that it comes once."""
    waves = course.require_fight(ctx).waves
    for wave in waves:
        if wave.encounter == encounter.name:
            waves.remove(wave)
            return


def _join(ctx: ActionContext, command: Command) -> Result:
    """Bring characters, copies of bestiary entries or whole encounters into the fight."""
    named: list[tuple[str, int | Encounter]] = [*ctx.names_in_order()]
    named += [(encounter.name, encounter) for encounter in ctx.state.encounters]
    count = command.get(COUNT, 1)
    joiners: list[Character] = []
    for name in command[JOINERS]:
        found = find(name, named, "joiner")
        if isinstance(found, Encounter):
            _cancel_wave(ctx, found)
            for _ in range(count):
                members = bring_in_encounter(ctx, found)
                course.plan_wave(ctx, found, members)
                joiners += members
        else:
            joiners += bring_in(ctx, ctx.state.characters[found], count)
    for who in joiners:
        if ctx.state.is_present(who):
            raise Refusal("fight.insider", who=who)
        course.join(ctx, who, command.get(TOTAL))
    return {"names": [who.name for who in joiners]}


VERBS = (
    Verb("encounter", (ENCOUNTER_NAME, MEMBERS, THEN, DROP), _encounter),
    Verb(
        "join",
        (JOINERS, COUNT, replace(TOTAL, topic="initiative-total", prefill=_prefill_total)),
        _join,
        needs=course.require_fight,
        rolls=True,
    ),
)
