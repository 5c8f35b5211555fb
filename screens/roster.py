"""The roster: everyone on the left, the selected sheet on the right."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from aoe_tui.core.character import Character
from aoe_tui.core.panels import Row
from aoe_tui.core.phrase import label
from aoe_tui.draft import Draft
from screens.table_screen import Evening, TableScreen
from widgets import looks
from widgets.grid import Grid, Item, Section
from widgets.lines import Lines

Place = tuple[int, int]
"""A row of the sheet: which panel, and which row of it."""


class RosterScreen(TableScreen):
    NAME = "roster"

    def __init__(self, evening: Evening) -> None:
        super().__init__(evening)
        self.people: Grid[int] = Grid(id="people")
        self.sheet: Grid[Place] = Grid(id="sheet", wrap=True)
        self.sheet.active = False
        self.remark = Lines(id="remark")
        self._rows: dict[Place, Row] = {}
        self._known = evening.table.state.next_id

    def panes(self) -> ComposeResult:
        with Horizontal():
            yield from (self.people, self.sheet)
        yield self.remark

    @property
    def subject(self) -> Character | None:
        return self.table.state.characters.get(self.people.selected or 0)

    def redraw(self) -> None:
        """Someone who was just added is selected."""
        state = self.table.state
        sections = [
            Section(
                [self.words(label("group", side))],
                [self._person(who) for who in state.roster if who.side == side],
            )
            for side in ("party", "foes")
        ]
        self.people.show(sections, self._known if self._known < state.next_id else None)
        self._known = state.next_id
        self._draw_sheet()
        super().redraw()

    def move(self, rows: int) -> None:
        (self.sheet if self.sheet.active else self.people).move(rows)
        self._draw_sheet()

    def action_pane(self) -> None:
        self.sheet.active = not self.sheet.active and self.subject is not None
        self.people.active = not self.sheet.active
        self.redraw()

    def action_edit(self) -> None:
        row = self._selected_row
        self.open_form(
            row.command if row and row.command else self.about_subject("set" if self.subject else "add")
        )

    async def accept(self, draft: Draft) -> None:
        await super().accept(draft)
        if draft.verb.name == "fight":
            await self.evening.go("combat")

    @property
    def _selected_row(self) -> Row | None:
        return self._rows.get(self.sheet.selected) if self.sheet.active and self.sheet.selected else None

    def _person(self, who: Character) -> Item[int]:
        tag = label("kind", who.kind) if who.up else label("state", who.condition)
        plain = who.up and who.kind in ("pc", "enemy")
        name = looks.fitted(Text(who.name, "" if who.up else looks.QUIET), 10)
        return Item(
            [name, Text.assemble(f"{who.hp:>2}/{who.max_hp:<2} ", "" if plain else self.words(tag))], who.id
        )

    def _draw_sheet(self) -> None:
        who, sections = self.subject, []
        self._rows = {}
        for number, panel in enumerate(self.table.game.panels.sheet(self.table, who) if who else ()):
            rows = list(panel.rows)
            if panel.new and (self.sheet.active or not rows):
                rows.append(Row([self.words.say("roster-screen.new-row")], panel.new))
            self._rows |= {(number, at): row for at, row in enumerate(rows)}
            items = [
                Item(
                    [Text(self.words(cell)) for cell in row.cells],
                    (number, at) if self.sheet.active else None,
                )
                for at, row in enumerate(rows)
            ]
            sections.append(Section([self.words(heading) for heading in panel.headings], items))
        empty: Section[Place] = Section([""], [Item([Text(self.words.say("roster-screen.empty"))])])
        self.sheet.show(sections or [empty])
        row = self._selected_row
        remark = Text(self.words(row.note) if row else "", looks.GOOD)
        self.remark.draw(lambda width: [Text(" ") + line for line in self.remark.wrapped(remark, width - 2)])
