"""The end of the session: each PC's next step, and what is still open."""

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.panels import Panel, Row, SessionEnd
from aoe_tui.logs.formats import export_log
from screens.gm.table_screen import OpenCampaign, TableScreen
from widgets.charts import Charts
from widgets.grid import Grid, Item, Section


class EndingScreen(TableScreen):
    NAME = "ending"

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self.steps: Grid[int] = Grid(id="steps")
        self.details: Grid[int] = Grid(id="details", wrap=True)
        self.charts = Charts(self.translator)
        self._summary = SessionEnd(Panel((), ()))
        self._rows: list[Row] = []

    def panes(self) -> ComposeResult:
        yield from (self.steps, self.details, self.charts)

    @property
    def subject(self) -> Character | None:
        return self.table.sheet(self.translator(self._row.cells[0])) if self._row else None

    @property
    def _row(self) -> Row | None:
        return None if self.steps.selected is None else self._rows[self.steps.selected]

    def heading(self) -> Text:
        return Text(self.translator.text("ending.heading", session=self.table.state.session))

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
            Item([Text(self.translator(cell)) for cell in row.cells], at)
            for at, row in enumerate(self._rows)
        ]
        empty: Item[int] = Item([Text(self.translator.text("ending.empty"))])
        self.steps.show([Section([*map(self.translator, panel.headings)], items or [empty])])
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
        text = export_log(
            self.table,
            self.opened.campaign.name,
            "md",
            session,
            players=True,
            language=self.translator.language,
        )
        path = self.opened.campaign.write_out(f"players-session-{session}.md", text)
        self.tell([self.translator.text("ending.written", path=str(path))])

    async def action_next(self) -> None:
        self.table.run("session next")
        self.steps.selected = None
        roster = await self.opened.go("roster")
        roster.tell([self.translator.text("ending.begun", session=self.table.state.session)])
        roster.tell_notices()

    def _draw_details(self) -> None:
        translator, state = self.translator, self.table.state
        sections: list[Section[int]] = []
        if self._row and (note := translator(self._row.note)):
            sections.append(Section([translator(self._row.cells[0])], [Item([Text(note)])]))
        still_open = [
            *([message("ending.fight")] if state.running else []),
            *self.table.game.unfinished(self.table),
        ]
        text = (
            translator.text("list.plain", items=still_open)
            if still_open
            else translator.text("ending.ready")
        )
        title = translator.text("ending.before", session=state.session + 1)
        rows = [Row([message("ending.open"), text]), *self._summary.outlook]
        sections.append(
            Section([title], [Item([Text(translator(cell)) for cell in row.cells]) for row in rows])
        )
        self.details.show(sections)
