"""The end of the session: each PC's next step, and what is still open."""

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.messages import Refusal, say
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.panels import Closing, Panel, Row
from aoe_tui.logs.formats import exported
from screens.gm.table_screen import Evening, TableScreen
from widgets.charts import Charts
from widgets.grid import Grid, Item, Section


class EndingScreen(TableScreen):
    NAME = "ending"

    def __init__(self, evening: Evening) -> None:
        super().__init__(evening)
        self.steps: Grid[int] = Grid(id="steps")
        self.details: Grid[int] = Grid(id="details", wrap=True)
        self.charts = Charts(self.words)
        self._summary = Closing(Panel((), ()))
        self._rows: list[Row] = []

    def panes(self) -> ComposeResult:
        yield from (self.steps, self.details, self.charts)

    @property
    def subject(self) -> Character | None:
        return self.table.sheet(self.words(self._row.cells[0])) if self._row else None

    @property
    def _row(self) -> Row | None:
        return None if self.steps.selected is None else self._rows[self.steps.selected]

    def heading(self) -> Text:
        return Text(self.words.say("ending.heading", session=self.table.state.session))

    def acted(self) -> None:
        """Once a PC is done, the cursor goes on to one who is not."""
        self.redraw()
        due = [at for at, row in enumerate(self._rows) if row.command]
        if due and (at := self.steps.selected) is not None and at not in due:
            self.move(next((each for each in due if each > at), due[0]) - at)

    def redraw(self) -> None:
        self._summary = self.table.game.panels.closing(self.table)
        self.charts.show(self._summary.charts)
        panel = self._summary.steps
        self._rows = list(panel.rows)
        items = [
            Item([Text(self.words(cell)) for cell in row.cells], at) for at, row in enumerate(self._rows)
        ]
        empty: Item[int] = Item([Text(self.words.say("ending.empty"))])
        self.steps.show([Section([*map(self.words, panel.headings)], items or [empty])])
        self._draw_details()
        super().redraw()

    def move(self, rows: int) -> None:
        self.steps.move(rows)
        self._draw_details()

    def action_step(self) -> None:
        if not (self._row and self._row.command):
            raise Refusal("ending.no-step")
        self.open_form(self._row.command)

    def action_write(self) -> None:
        session = self.table.state.session
        text = exported(self.table, self.evening.campaign.name, "md", session, players=True)
        path = self.evening.campaign.write_out(f"players-session-{session}.md", text)
        self.tell([self.words.say("ending.written", path=str(path))])

    async def action_next(self) -> None:
        self.table.run("session next")
        self.steps.selected = None
        roster = await self.evening.go("roster")
        roster.tell([self.words.say("ending.begun", session=self.table.state.session)])
        roster.tell_notices()

    def _draw_details(self) -> None:
        words, state = self.words, self.table.state
        sections: list[Section[int]] = []
        if self._row and (note := words(self._row.note)):
            sections.append(Section([words(self._row.cells[0])], [Item([Text(note)])]))
        still_open = [
            *([say("ending.fight")] if state.running else []),
            *self.table.game.unfinished(self.table),
        ]
        text = words.say("list.plain", items=still_open) if still_open else words.say("ending.ready")
        title = words.say("ending.before", session=state.session + 1)
        rows = [Row([say("ending.open"), text]), *self._summary.outlook]
        sections.append(Section([title], [Item([Text(words(cell)) for cell in row.cells]) for row in rows]))
        self.details.show(sections)
