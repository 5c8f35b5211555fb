"""Adding, changing and removing characters."""

from typing import Any

import msgspec

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import (
    BestiaryEntryAdded,
    CharacterAdded,
    CharacterRemoved,
    EncounterLostMember,
    SheetChanged,
)
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import (
    Argument,
    Choice,
    Command,
    Prefill,
    Result,
    Verb,
    not_on_form,
)
from aoe_tui.core.grammar.common import GROUP, WHO, combine_results, name_choices
from aoe_tui.core.grammar.value_types import NAME, NONE, Maybe, Number
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Character, other_side
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import course
from aoe_tui.core.rules.health import fall_if_at_zero, require_up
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

MAX_CHARACTERS = 500


def _prefill_from(view: View, command: Command) -> Prefill | None:
    return Prefill(choices=name_choices(view.state.bestiary)) if view.state.bestiary else None


def _prefill_mark(view: View, command: Command) -> Prefill | None:
    who = view.sheets(command[GROUP])[0]
    if who.side == "party" or who.template or view.state.rules.counterattack == "off":
        return None
    mark = counterattack.marked(view, who)
    return Prefill(
        mark and mark.name, [Choice(NONE), *name_choices(view.state.standing(other_side(who.side)))]
    )


NEW_NAME = Argument("name", NAME, "slot", required=True)
FROM = Argument("from", NAME, prefill=_prefill_from)
COUNT = Argument("count", Number(1, 100), topic="copies", prefill=lambda view, command: Prefill(1))
COUNTER = Argument("counter", Maybe(NAME), prefill=_prefill_mark)


def all_fields(game: Game) -> list[Field[Any]]:
    return [NAME_FIELD, KIND_FIELD, MAX_HP_FIELD, *CONDITION, *game.fields, *AT_THE_TABLE]


def verbs(game: Game) -> list[Verb]:
    def subject(view: View, command: Command) -> Character:
        return view.sheets(command[GROUP])[0]

    kind = KIND.with_prefill(lambda view, command: Prefill(_model(view, command).kind))
    on_add = [
        field.as_argument(_drafted, shifts=False)
        for field in (HP_FIELD, *game.fields, *AT_THE_TABLE)
    ]
    on_set = [field.as_argument(subject, shifts=True) for field in all_fields(game)]
    return [
        Verb("add", (NEW_NAME, FROM, kind, COUNT, MAX_HP.with_prefill(not_on_form), *on_add), _add),
        Verb("set", (GROUP, *on_set, COUNTER), _set),
        Verb("remove", (WHO,), _remove),
    ]


def _model(view: View, command: Command) -> Character:
    if FROM in command:
        return copy_of(view, view.sheet(command[FROM]))
    return Character(view.state.next_id, "", "pc", view.game.sheet())


def _drafted(view: View, command: Command) -> Character:
    who = _model(view, command)
    who.kind = command.get(KIND, who.kind)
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


def add_to_roster(ctx: ActionContext, who: Character, name: str) -> Character:
    if len(ctx.state.ids) >= MAX_CHARACTERS:
        raise Refusal("roster.full", most=MAX_CHARACTERS)
    rename(ctx, who, name)
    ctx.state.characters[who.id] = who
    ctx.state.next_id += 1
    return who


def numbered_names(view: View, name: str, count: int) -> list[str]:
    """Copies are numbered on from the highest in use."""
    stem = fold(name)
    endings = [
        fold(each).removeprefix(stem)
        for each, _ in view.state.names()
        if fold(each).startswith(stem)
    ]
    highest = max((int(ending) for ending in endings if ending.isdecimal()), default=0)
    return [NEW_NAME.read(f"{name}{highest + number}") for number in range(1, count + 1)]


def _add(ctx: ActionContext, command: Command) -> Result:
    name, count = command[NEW_NAME], command.get(COUNT, 1)
    names = (
        numbered_names(ctx, name, count)
        if count > 1 or (FROM in command and is_taken(ctx, name))
        else [name]
    )
    for name in names:
        who = add_to_roster(ctx, _drafted(ctx, command), name)
        who.max_hp = command.get(MAX_HP) or MAX_HP.read(str(command.get(HP, who.max_hp)))
        who.hp = max(0, min(command.get(HP, who.max_hp), who.max_hp))
        fields.write_fields(ctx, who, [*AT_THE_TABLE, *ctx.game.fields], command)
        ctx.game.validate(who)
        if who.template:
            ctx.emit(BestiaryEntryAdded(who.ref, kind=who.kind))
        else:
            ctx.emit(CharacterAdded(who.ref, kind=who.kind))
        fall_if_at_zero(ctx, who)
        if ctx.state.running and who.side == "foes" and not (who.template or who.away):
            course.join(ctx, who)
    return {"names": names}


def _set(ctx: ActionContext, command: Command) -> Result:
    def change(who: Character) -> Result:
        told, had_hp = len(ctx.events), who.hp
        changes = fields.write_fields(ctx, who, all_fields(ctx.game), command)
        if COUNTER in command:
            changes.append(
                message(
                    "sheet.given", key=COUNTER.key, value=_move_mark(ctx, who, command[COUNTER])
                )
            )
        if not changes:
            raise Refusal("sheet.nothing", who=who)
        ctx.game.validate(who)
        ctx.events.insert(told, SheetChanged(who.ref, changes))
        if who.away or who.template:
            counterattack.erase_marks(ctx, who)
        spared = who.kind == "enemy" and command.get(STATE) == "down"
        if (had_hp or who.up or KIND in command) and not spared:
            fall_if_at_zero(ctx, who)
        return {"target": who.name, "hp": who.hp}

    return combine_results([change(who) for who in ctx.sheets(command[GROUP])])


def _move_mark(ctx: ActionContext, who: Character, name: str | None) -> str:
    mark = None if name is None else ctx.who(name)
    if mark:
        require_up(mark)
        if who.side == "party" or who.template or mark is who or not ctx.state.is_present(mark):
            raise Refusal("mark.misplaced", who=who, mark=mark)
    who.mark = mark.id if mark else None
    return mark.name if mark else NONE


def _remove(ctx: ActionContext, command: Command) -> None:
    who = ctx.sheet(command[WHO])
    ctx.emit(CharacterRemoved(who.ref))
    remove(ctx, who)


def remove(ctx: ActionContext, who: Character) -> None:
    course.remove_from_fight(ctx, who)
    ctx.state.remove(who)
    for encounter in ctx.state.encounters:
        if encounter.members.pop(who.id, None):
            ctx.emit(EncounterLostMember(name=encounter.name, who=who.ref))
