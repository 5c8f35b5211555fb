"""Prepared groups of foes, and bringing reinforcements into a fight."""

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import TOTAL, naming
from aoe_tui.core.grammar.value_types import NAME, NAMES, Number, Pairs
from aoe_tui.core.matching import find
from aoe_tui.core.messages import Atom, Refusal, say
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.fight import course
from aoe_tui.core.rules.health import require_alive, require_attending
from aoe_tui.core.sheets.collections import DROP
from aoe_tui.core.text import fold
from aoe_tui.core.verbs.roster import COUNT, copy_of, enrol, numbered


def lineup(view: View, encounter: Encounter) -> Atom:
    counted = [(view.state.characters[member], count) for member, count in sorted(encounter.members.items())]
    return say("list.plain", items=[say("encounter.member", who=who, count=count) for who, count in counted])


def encounter_choices(view: View) -> list[Choice]:
    """Those yet to be played come first."""
    encounters = sorted(view.state.encounters, key=lambda encounter: encounter.played)
    return [Choice(encounter.name, lineup(view, encounter)) for encounter in encounters]


def encounter_called(view: View, name: str) -> Encounter:
    return find(name, ((each.name, each) for each in view.state.encounters), "encounter")


def _saved_as(view: View, command: Command) -> Encounter | None:
    return next((each for each in view.state.encounters if fold(each.name) == fold(command[TITLE])), None)


def _offer_lineup(view: View, command: Command) -> Offer:
    saved = _saved_as(view, command) if TITLE in command else None
    members = (
        {view.state.characters[who].name: count for who, count in saved.members.items()} if saved else {}
    )
    foes = [who for who in view.state.roster if who.side == "foes" and not who.gone]
    return Offer(members, naming(view.state.bestiary + foes), implied=False)


def _offer_joiners(view: View, command: Command) -> Offer:
    outside = [who for who in view.state.roster if not (view.state.is_present(who) or who.gone or who.away)]
    choices = [*encounter_choices(view), *naming(view.state.bestiary + outside)]
    return Offer((choices[0].text,) if choices else None, choices, asks=True)


TITLE = Word("name", NAME, "slot", required=True, topic="encounter-name")
LINEUP = Word("foes", Pairs(NAME, Number(0, 100), lone="1"), "slot", offer=_offer_lineup, new_row=True)
JOINERS = Word("names", NAMES, "slots", required=True, topic="joiners", offer=_offer_joiners)


def _encounter(p: Play, command: Command) -> None:
    if command.get(DROP):
        dropped = encounter_called(p, command[TITLE])
        p.state.encounters.remove(dropped)
        p.emit("encounter.dropped", name=dropped.name)
        return
    members: dict[int, int] = {}
    for name, count in command[LINEUP].items():
        who = p.sheet(name)
        if count > 1 and not who.template:
            raise Refusal("encounter.one-only", who=who)
        if count:
            members[who.id] = members.get(who.id, 0) + count
    if not members:
        raise Refusal("line.missing", verb=command.verb, key=LINEUP.key)
    encounter = _saved_as(p, command)
    if encounter is None:
        p.state.encounters.append(encounter := Encounter(command[TITLE]))
    encounter.members = members
    p.emit("encounter.saved", name=encounter.name, foes=lineup(p, encounter))


def summon(p: Play, model: Character, count: int = 1) -> list[Character]:
    """Copies of a bestiary entry, or else the character themselves."""
    if model.template:
        return [enrol(p, copy_of(p, model), name) for name in numbered(p, model.name, count)]
    if count > 1:
        raise Refusal("encounter.one-only", who=model)
    require_alive(model)
    require_attending(model)
    return [model]


def summon_all(p: Play, encounter: Encounter) -> list[Character]:
    encounter.played = True
    members = sorted(encounter.members.items())
    return [who for member, count in members for who in summon(p, p.state.characters[member], count)]


def _join(p: Play, command: Command) -> Result:
    named: list[tuple[str, int | Encounter]] = [*p.names_in_order()]
    named += [(each.name, each) for each in p.state.encounters]
    joiners: list[Character] = []
    for name in command[JOINERS]:
        found, count = find(name, named, "joiner"), command.either(COUNT, 1)
        if isinstance(found, Encounter):
            joiners += [who for _ in range(count) for who in summon_all(p, found)]
        else:
            joiners += summon(p, p.state.characters[found], count)
    for who in joiners:
        if p.state.is_present(who):
            raise Refusal("fight.insider", who=who)
        course.join(p, who, command.get(TOTAL))
    return {"names": [who.name for who in joiners]}


def _offer_total(view: View, command: Command) -> Offer | None:
    return Offer() if course.running(view).individual else None


VERBS = (
    Verb("encounter", (TITLE, LINEUP, DROP), _encounter),
    Verb("join", (JOINERS, COUNT, TOTAL.offered(_offer_total)), _join, course.running, rolls=True),
)
