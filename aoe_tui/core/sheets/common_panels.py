"""The parts of a sheet's panels that are the same in every game."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, Message, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.skills.sentences import skill_sentences
from aoe_tui.core.rules.statuses import status_labels
from aoe_tui.core.sheets.panels import Panel, Row


def name_with_note(name: str, note: Displayable) -> Displayable:
    """Return a name, followed by its note in brackets if it has one."""
    return message("list.noted", name=name, note=note) if note else name


def out_of(current: int, maximum: int) -> Message:
    """Return a value beside its maximum, as HP is shown."""
    return message("value-of.hp", hp=current, most=maximum)


def main_panel(view: View, who: Character, rows: Sequence[Row], hp_note: Displayable = "") -> Panel:
    """Return a sheet's first panel: HP, the game's `rows`, then statuses, settings and extras.

    Enter on any row edits the sheet.
    """
    hp = out_of(who.hp, who.max_hp)
    all_rows = [Row([message("column.hp"), hp], note=hp_note, opens_on=("hp", "max-hp")), *rows]
    if statuses := status_labels(view, who):
        all_rows.append(_list_row(message("row.statuses"), statuses))
    if settings := _setting_labels(who):
        row = _list_row(message("row.table"), settings)
        all_rows.append(replace(row, opens_on=("rolls", "alias", "hidden", "known-as")))
    extras = [message("count.some", status=name, count=value) for name, value in who.extras.items()]
    if extras:
        all_rows.append(_list_row(message("row.extras"), extras))
    edit = Command("set", {"who": (who.name,)})
    return Panel([who.name], [replace(row, command=edit) for row in all_rows])


def _list_row(title: Message, items: Sequence[Displayable]) -> Row:
    return Row([title, message("list.plain", items=items)])


def _setting_labels(who: Character) -> list[Message]:
    """Return a label for each setting that they have, and for their chat palette."""
    settings = {
        "alias": who.alias,
        "own-dice": who.rolls == "table",
        "seated": who.rolls == "seat",
        "hidden": who.hidden,
        "known-as": who.known_as,
        "beaten": who.beaten and who.side == "foes" and who.up,
    }
    labels = [Message(f"extra.{key}", {"value": value}) for key, value in settings.items() if value]
    if who.palette:
        labels.append(message("extras.lines", count=len(who.palette)))
    return labels


def describe_on_sheet(view: View, ability: NamedEffects, *facts: Displayable) -> Displayable:
    """Describe a skill or an item for a sheet: a list of `facts`, and then what it does.

    The facts are what its sentences leave out, such as its level. So are the uses left, once any
    is spent.
    """
    listed = list(facts)
    if ability.used and ability.uses is not None and ability.uses_left is not None:
        listed.append(message("trait.uses", left=ability.uses_left, uses=ability.uses))
    sentences = skill_sentences(view, ability)
    if not sentences:
        return message("list.plain", items=listed) if listed else ""
    if not listed:
        return message("list.sentences", items=sentences)
    return message("sentence.after-facts", facts=listed, sentences=sentences)


def skill_panel(
    who: Character, skills: Iterable[tuple[NamedEffects, Sequence[Displayable]]]
) -> Panel:
    """Return a panel of skills. Each is given with the cells that follow its name."""
    rows = []
    for skill, cells in skills:
        edit = Command("skill", {"who": who.name, "skill": skill.name})
        rows.append(Row([skill.name, *cells], edit, skill.text))
    return Panel([message("panel.skills")], rows, Command("skill", {"who": who.name}))
