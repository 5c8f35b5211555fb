"""What the screens show of this game."""

from collections.abc import Iterable, Sequence

from aoe_tui.api import (
    Displayable,
    Message,
    Panel,
    Panels,
    Row,
    SessionEnd,
    Side,
    View,
    item_panel,
    label,
    main_panel,
    message,
    out_of,
    skill_panel,
    status_labels,
)
from aoe_tui.games.noisyblue.sheet import VALUE, Person, Sheet


def _values(title: str, values: Iterable[tuple[str, int]]) -> list[Row]:
    listed = [
        message("count.some", status=name, count=VALUE.write(value)) for name, value in values
    ]
    return [Row([Message(title), message("list.plain", items=listed)])] if listed else []


class NoisyBluePanels(Panels[Sheet]):
    def headings(self, side: Side) -> Sequence[Message]:
        return [label("pool", "mp")]

    def columns(self, who: Person) -> Sequence[Displayable]:
        return [out_of(who.sheet.mp, who.sheet.max_mp)]

    def options(self, view: View[Sheet], who: Person) -> Sequence[Row]:
        skills = ((skill.name, skill.level) for skill in who.sheet.skills)
        return _values("row.stats", who.sheet.stats.items()) + _values("panel.skills", skills)

    def sheet(self, view: View[Sheet], who: Person) -> Sequence[Panel]:
        rows = [
            Row([label("pool", "mp"), *self.columns(who)]),
            *_values("row.stats", who.sheet.stats.items()),
        ]
        skills = skill_panel(
            who, [(skill, [VALUE.write(skill.level)]) for skill in who.sheet.skills]
        )
        return [main_panel(view, who, rows), skills, item_panel(view, who)]

    def closing(self, view: View[Sheet]) -> SessionEnd:
        rows = [
            Row(
                [
                    who.name,
                    out_of(who.hp, who.max_hp),
                    *self.columns(who),
                    label("state", who.condition),
                    message("list.plain", items=status_labels(view, who)),
                ]
            )
            for who in view.state.roster
            if who.kind == "pc"
        ]
        return SessionEnd(
            Panel(
                [
                    message("column.pc"),
                    message("column.hp"),
                    label("pool", "mp"),
                    message("column.state"),
                    message("row.statuses"),
                ],
                rows,
            )
        )
