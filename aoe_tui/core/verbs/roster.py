"""Adding, changing and removing characters."""

from typing import Any

import msgspec

from aoe_tui.core.context import Play, View
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word, unoffered
from aoe_tui.core.grammar.common import GROUP, WHO, listed, naming
from aoe_tui.core.grammar.value_types import NAME, NONE, Maybe, Number
from aoe_tui.core.messages import Refusal, label, say
from aoe_tui.core.model.character import Character, other
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import course
from aoe_tui.core.rules.health import require_up, settle
from aoe_tui.core.sheets import fields
from aoe_tui.core.sheets.common_fields import (
    AT_THE_TABLE,
    CONDITION,
    HP,
    HP_FIELD,
    KIND,
    KIND_FIELD,
    MAX_HP,
    MAX_HP_FIELD,
    NAME_FIELD,
    STATE,
    is_taken,
    rename,
)
from aoe_tui.core.sheets.fields import Field
from aoe_tui.core.text import fold

MOST_CHARACTERS = 500


def _offer_from(view: View, command: Command) -> Offer | None:
    return Offer(choices=naming(view.state.bestiary)) if view.state.bestiary else None


def _offer_mark(view: View, command: Command) -> Offer | None:
    who = view.sheets(command[GROUP])[0]
    if who.side == "party" or who.template or view.state.rules.counterattack == "off":
        return None
    mark = counterattack.marked(view, who)
    return Offer(mark and mark.name, [Choice(NONE), *naming(view.state.standing(other(who.side)))])


NEW_NAME = Word("name", NAME, "slot", required=True)
FROM = Word("from", NAME, offer=_offer_from)
COUNT = Word("count", Number(1, 100), topic="copies", offer=lambda view, command: Offer(1))
COUNTER = Word("counter", Maybe(NAME), offer=_offer_mark)


def all_fields(game: Game) -> list[Field[Any]]:
    return [NAME_FIELD, KIND_FIELD, MAX_HP_FIELD, *CONDITION, *game.fields, *AT_THE_TABLE]


def verbs(game: Game) -> list[Verb]:
    def subject(view: View, command: Command) -> Character:
        return view.sheets(command[GROUP])[0]

    kind = KIND.offered(lambda view, command: Offer(_model(view, command).kind))
    on_add = [field.as_word(_drafted, shifts=False) for field in (HP_FIELD, *game.fields, *AT_THE_TABLE)]
    on_set = [field.as_word(subject, shifts=True) for field in all_fields(game)]
    return [
        Verb("add", (NEW_NAME, FROM, kind, COUNT, MAX_HP.offered(unoffered), *on_add), _add),
        Verb("set", (GROUP, *on_set, COUNTER), _set),
        Verb("remove", (WHO,), _remove),
    ]


def _model(view: View, command: Command) -> Character:
    if FROM in command:
        return copy_of(view, view.sheet(command[FROM]))
    return Character(view.state.next_id, "", "pc", view.game.sheet())


def _drafted(view: View, command: Command) -> Character:
    who = _model(view, command)
    who.kind = command.either(KIND, who.kind)
    return who


def copy_of(view: View, model: Character) -> Character:
    """Their sheet and their statuses, unhurt and with no past."""
    sheet = msgspec.msgpack.decode(msgspec.msgpack.encode(model.sheet), type=view.game.sheet)
    most = max(1, model.max_hp)
    return Character(
        view.state.next_id,
        "",
        model.kind,
        sheet,
        most,
        most,
        statuses=dict(model.statuses),
        hidden=model.hidden,
        palette=list(model.palette),
        extras=dict(model.extras),
    )


def enrol(p: Play, who: Character, name: str) -> Character:
    if len(p.state.ids) >= MOST_CHARACTERS:
        raise Refusal("roster.full", most=MOST_CHARACTERS)
    rename(p, who, name)
    p.state.characters[who.id] = who
    p.state.next_id += 1
    return who


def numbered(view: View, name: str, count: int) -> list[str]:
    """Copies are numbered on from the highest in use."""
    stem = fold(name)
    endings = [fold(each).removeprefix(stem) for each, _ in view.state.names() if fold(each).startswith(stem)]
    highest = max((int(ending) for ending in endings if ending.isdecimal()), default=0)
    return [NEW_NAME.read(f"{name}{highest + number}") for number in range(1, count + 1)]


def _add(p: Play, command: Command) -> Result:
    name, count = command[NEW_NAME], command.either(COUNT, 1)
    names = numbered(p, name, count) if count > 1 or (FROM in command and is_taken(p, name)) else [name]
    for name in names:
        who = enrol(p, _drafted(p, command), name)
        who.max_hp = command.get(MAX_HP) or MAX_HP.read(str(command.either(HP, who.max_hp)))
        who.hp = max(0, min(command.either(HP, who.max_hp), who.max_hp))
        fields.write(p, who, [*AT_THE_TABLE, *p.game.fields], command)
        p.game.vet(who)
        p.emit("bestiary.added" if who.template else "roster.added", who=who, kind=label("kind", who.kind))
        settle(p, who)
        if p.state.running and who.side == "foes" and not (who.template or who.away):
            course.join(p, who)
    return {"names": names}


def _set(p: Play, command: Command) -> Result:
    def change(who: Character) -> Result:
        told, had_hp = len(p.events), who.hp
        changes = fields.write(p, who, all_fields(p.game), command)
        if COUNTER in command:
            changes.append(say("sheet.given", key=COUNTER.key, value=_move_mark(p, who, command[COUNTER])))
        if not changes:
            raise Refusal("sheet.nothing", who=who)
        p.game.vet(who)
        p.events.insert(told, say("sheet.changed", who=who, changes=changes))
        if who.away or who.template:
            counterattack.erase_marks(p, who)
        spared = who.kind == "enemy" and command.get(STATE) == "down"
        if (had_hp or who.up or KIND in command) and not spared:
            settle(p, who)
        return {"target": who.name, "hp": who.hp}

    return listed([change(who) for who in p.sheets(command[GROUP])])


def _move_mark(p: Play, who: Character, name: str | None) -> str:
    mark = None if name is None else p.who(name)
    if mark:
        require_up(mark)
        if who.side == "party" or who.template or mark is who or not p.state.is_present(mark):
            raise Refusal("mark.misplaced", who=who, mark=mark)
    who.mark = mark.id if mark else None
    return mark.name if mark else NONE


def _remove(p: Play, command: Command) -> None:
    who = p.sheet(command[WHO])
    p.emit("roster.removed", who=who)
    remove(p, who)


def remove(p: Play, who: Character) -> None:
    course.strike_off(p, who)
    p.state.remove(who)
    for encounter in p.state.encounters:
        if encounter.members.pop(who.id, None):
            p.emit("encounter.loses", name=encounter.name, who=who)
