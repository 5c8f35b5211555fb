"""`add` and `set`: the characters of the roster and the bestiary."""

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import BestiaryEntryAdded, CharacterAdded, SheetChanged
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result, not_on_form
from aoe_tui.core.grammar.common import GROUP, combine_results, name_choices
from aoe_tui.core.grammar.value_types import NAME, NONE, Maybe, Number
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Character, other_side
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.copies import add_to_roster, copy_of, roll_hp
from aoe_tui.core.rules.fight import course
from aoe_tui.core.rules.health import fall_if_at_zero, require_up
from aoe_tui.core.rules.names import is_name_taken, numbered_names
from aoe_tui.core.rules.skills.summons import follow_entry, require_unneeded
from aoe_tui.core.sheets import fields
from aoe_tui.core.sheets.common_fields import (
    HP,
    HP_FIELD,
    KIND,
    MAX_HP,
    MAX_HP_FIELD,
    SETTING_FIELDS,
    STATE,
)

MAX_COPIES = 100
"""The highest count that can be typed for copies of one character."""


def _prefill_from(view: View, command: Command) -> Prefill | None:
    bestiary = view.state.bestiary
    return Prefill(choices=name_choices(bestiary)) if bestiary else None


def _prefill_kind(view: View, command: Command) -> Prefill:
    return Prefill(_blank_or_copy(view, command).kind)


def _prefill_mark(view: View, command: Command) -> Prefill | None:
    """Show a foe's mark, if the table plays the counterattack rule."""
    who = _first_named(view, command)
    if who.side == "party" or who.template or view.state.rules.counterattack == "off":
        return None
    mark = counterattack.mark_of(view, who)
    opponents = view.state.standing(other_side(who.side))
    return Prefill(mark.name if mark else None, [Choice(NONE), *name_choices(opponents)])


NEW_NAME = Argument("name", NAME, "slot", required=True)
FROM = Argument("from", NAME, prefill=_prefill_from)
COUNT = Argument(
    "count", Number(1, MAX_COPIES), topic="copies", prefill=lambda view, command: Prefill(1)
)
MARK = Argument("counter", Maybe(NAME), prefill=_prefill_mark)


def verbs(game: Game) -> list[Verb]:
    """Return `add` and `set`, with the game's fields among their arguments."""
    kind = KIND.with_prefill(_prefill_kind)
    max_hp = MAX_HP.with_prefill(not_on_form)
    add_fields = [HP_FIELD, *game.fields, *SETTING_FIELDS]
    add_arguments = [field.as_argument(_new_character, shifts=False) for field in add_fields]
    set_arguments = [field.as_argument(_first_named, shifts=True) for field in game.all_fields]
    return [
        Verb(
            "add",
            (NEW_NAME, FROM, kind, COUNT, max_hp, *add_arguments),
            _add,
            usual_for=_usual_to_add,
        ),
        Verb("set", (GROUP, *set_arguments, MARK), _set, usual_for=_usual_to_set),
    ]


def _usual_to_add(view: View, command: Command) -> list[str]:
    """Return the keys that `add` opens with. A copy needs only a count, and so may enemies."""
    if FROM in command:
        return [KIND.key, COUNT.key, HP.key, "hidden"]
    who = _new_character(view, command)
    fields = view.game.usual_fields(who)
    if who.kind == "enemy":
        return [KIND.key, COUNT.key, *fields]
    return [KIND.key, *fields] if KIND in command else [KIND.key, FROM.key, *fields]


def _usual_to_set(view: View, command: Command) -> list[str]:
    return [HP.key, MAX_HP.key, *view.game.usual_fields(_first_named(view, command))]


# Adding.


def _add(ctx: ActionContext, command: Command) -> Result:
    """Add one character or several. Several are numbered, and so is a copy whose name is taken."""
    name = command[NEW_NAME]
    count = command.get(COUNT, 1)
    needs_number = count > 1 or (FROM in command and is_name_taken(ctx, name))
    names = numbered_names(ctx, name, count) if needs_number else [name]
    for new_name in names:
        _add_one(ctx, new_name, command)
    return {"names": names}


def _add_one(ctx: ActionContext, name: str, command: Command) -> None:
    """Add a character with the command's values. A foe joins the fight, if one is on."""
    who = add_to_roster(ctx, _new_character(ctx, command), name)
    if command.get(MAX_HP):
        who.max_hp = command[MAX_HP]
    else:
        # `hp` is the maximum as well, so it has to be in that argument's range.
        who.max_hp = MAX_HP.read(str(command.get(HP, who.max_hp)))
    who.hp = max(0, min(command.get(HP, who.max_hp), who.max_hp))
    fields.write_fields(ctx, who, [*SETTING_FIELDS, *ctx.game.fields], command)
    ctx.game.validate(who)
    if who.template:
        ctx.emit(BestiaryEntryAdded(who.ref, kind=who.kind))
    else:
        ctx.emit(CharacterAdded(who.ref, kind=who.kind))
    if FROM in command and not (who.template or HP in command or MAX_HP in command):
        roll_hp(ctx, who, ctx.sheet(command[FROM]))
    fall_if_at_zero(ctx, who)
    if ctx.state.running and who.side == "foes" and not (who.template or who.away):
        course.join(ctx, who)


def _blank_or_copy(view: View, command: Command) -> Character:
    if FROM in command:
        return copy_of(view, view.sheet(command[FROM]))
    return Character(view.state.next_id, "", "pc", view.game.sheet())


def _new_character(view: View, command: Command) -> Character:
    """Return the nameless character that `add` starts from, of the kind that it asks for."""
    who = _blank_or_copy(view, command)
    who.kind = command.get(KIND, who.kind)
    return who


# Changing.


def _first_named(view: View, command: Command) -> Character:
    """Return the character whose values the form of `set` starts with."""
    return view.sheets(command[GROUP])[0]


def _set(ctx: ActionContext, command: Command) -> Result:
    return combine_results([_set_one(ctx, who, command) for who in ctx.sheets(command[GROUP])])


def _set_one(ctx: ActionContext, who: Character, command: Command) -> Result:
    """Change one sheet, and log the changes ahead of any events that they set off."""
    first_event = len(ctx.events)
    had_hp = who.hp > 0
    entry_name = who.name if who.template else None
    changes = fields.write_fields(
        ctx, who, ctx.game.all_fields, command, watched=(MAX_HP_FIELD, HP_FIELD)
    )
    if MARK in command:
        mark = _set_mark(ctx, who, command[MARK])
        changes.append(message("sheet.given", key=MARK.key, value=mark))
    if not changes:
        raise Refusal("sheet.nothing", who=who)
    ctx.game.validate(who)
    if entry_name and not who.template:
        require_unneeded(ctx, entry_name)
    elif entry_name and entry_name != who.name:
        follow_entry(ctx, entry_name, who.name)
    ctx.events.insert(first_event, SheetChanged(who.ref, changes))
    if who.away or who.template:
        counterattack.erase_marks(ctx, who)
    # Someone who was already down at 0 HP does not fall again, unless their kind is set.
    may_fall = had_hp or who.up or KIND in command
    spared = ctx.game.dies_at_zero(who) and command.get(STATE) == "down"
    if may_fall and not spared:
        fall_if_at_zero(ctx, who)
    return {"target": who.name, "hp": who.hp}


def _set_mark(ctx: ActionContext, who: Character, name: str | None) -> str:
    """Set or clear whom a foe has to attack, and return the new value as it would be typed."""
    if name is None:
        who.mark = None
        return NONE
    mark = ctx.who(name)
    require_up(mark)
    if who.side == "party" or who.template or mark is who or not ctx.state.is_present(mark):
        raise Refusal("mark.misplaced", who=who, mark=mark)
    who.mark = mark.id
    return mark.name
