"""The parts of a sheet's panels that are the same in every game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, Message, message
from aoe_tui.core.model.character import Character, NamedEffects
from aoe_tui.core.rules.statuses import status_labels
from aoe_tui.core.sheets.panels import Panel, Row


def out_of(now: int, most: int) -> Message:
    return message("value-of.hp", hp=now, most=most)


def main_panel(view: View, who: Character, rows: Sequence[Row], hp_note: Displayable = "") -> Panel:
    """A game's rows, between HP and what else anyone has. Enter on any of them edits the sheet."""
    at_the_table = {"alias": who.alias, "own-dice": who.rolls == "table", "hidden": who.hidden}
    marks = [
        Message(f"extra.{key}", {"value": value}) for key, value in at_the_table.items() if value
    ]
    marks += [message("extras.lines", count=len(who.palette))] * bool(who.palette)
    extras = [message("count.some", status=name, count=value) for name, value in who.extras.items()]
    lists = (
        ("row.statuses", status_labels(view, who)),
        ("row.table", marks),
        ("row.extras", extras),
    )
    listed = [
        Row([Message(title), message("list.plain", items=items)]) for title, items in lists if items
    ]
    everything = [
        Row([message("column.hp"), out_of(who.hp, who.max_hp)], note=hp_note),
        *rows,
        *listed,
    ]
    return Panel(
        [who.name],
        [replace(row, command=Command("set", {"who": (who.name,)})) for row in everything],
    )


def skill_panel(
    who: Character, skills: Iterable[tuple[NamedEffects, Sequence[Displayable]]]
) -> Panel:
    """Each skill comes with the cells that follow its name."""
    rows = [
        Row(
            [skill.name, *cells],
            Command("skill", {"who": who.name, "skill": skill.name}),
            skill.text,
        )
        for skill, cells in skills
    ]
    return Panel([message("panel.skills")], rows, Command("skill", {"who": who.name}))
