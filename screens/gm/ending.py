"""The screen for the end of a session: each PC's next step, and what is still open."""

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import message
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.panels import Panel, Row, SessionEnd
from aoe_tui.forms.model import FormModel
from aoe_tui.logs.formats import export_log
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import Key
from widgets.charts import Charts
from widgets.grid import Grid, Item, Section, text_cells


class EndingScreen(TableScreen):
    """Takes each PC through the game's closing steps, and then begins the next session."""

    NAME = "ending"

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self.steps: Grid[int] = Grid(id="steps", wrap=True)
        """A row for each PC, keyed by its index."""
        self.details: Grid[int] = Grid(id="details", wrap=True)
        self.charts = Charts(self.translator)
        self._session_end = SessionEnd(Panel((), ()))

    def compose_panes(self) -> ComposeResult:
        yield from (self.steps, self.details, self.charts)

    @property
    def selected_character(self) -> Character | None:
        row = self._selected_row
        if row is None:
            return None
        return self.table.sheet(self._name_in(row))

    @property
    def _selected_row(self) -> Row | None:
        if self.steps.selected is None:
            return None
        return self._session_end.steps.rows[self.steps.selected]

    def _name_in(self, row: Row) -> str:
        return self.translator(row.cells[0])

    # Keys.

    def action_step(self) -> None:
        """Open the form for a PC's next step or, once nobody has one, for the next session."""
        self._select_unfinished()
        row = self._selected_row
        self.open_form(row.command if row and row.command else Command("session"))

    async def accept_form(self, model: FormModel) -> None:
        """Carry out a form. If that begins the next session, go to the roster."""
        await super().accept_form(model)
        if model.verb.name == "session":
            await self._show_new_session()

    def action_write(self) -> None:
        """Write the players' copy of this session's log into the campaign's folder."""
        campaign = self.opened.campaign
        session = self.table.state.session
        language = self.translator.language
        text = export_log(self.table, campaign.name, "md", session, players=True, language=language)
        path = campaign.write_out(f"players-session-{session}.md", text)
        self.show_notice([self.translator.text("ending.written", path=str(path))])

    async def action_next(self) -> None:
        """Begin the next session, on the roster."""
        self.table.run("session next")
        await self._show_new_session()

    async def _show_new_session(self) -> None:
        self.steps.selected = None
        roster = await self.opened.switch_to("roster")
        roster.show_notice([self.translator.text("ending.begun", session=self.table.state.session)])
        roster.show_campaign_notices()

    # Drawing.

    def footer_keys(self) -> list[Key]:
        """Return the usual keys, and the one that hands the steps to players if any is invited."""
        also_shown = ["wrap-up"] if self.opened.campaign.has_seats else []
        return [key for key in self.screen_keys if key.in_footer or key.name in also_shown]

    def heading(self) -> Text:
        return Text(self.translator.text("ending.heading", session=self.table.state.session))

    def after_command(self) -> None:
        self.redraw()
        self._select_unfinished()

    def _select_unfinished(self) -> None:
        """If the selected PC is done, move the cursor on to one who is not."""
        rows = self._session_end.steps.rows
        unfinished = [index for index, row in enumerate(rows) if row.command]
        current = self.steps.selected
        if not unfinished or current is None or current in unfinished:
            return
        later = [index for index in unfinished if index > current]
        following = later[0] if later else unfinished[0]
        self.move_cursor(following - current)

    def redraw(self) -> None:
        self._session_end = self.table.game.panels.session_end(self.table)
        self.charts.show(self._session_end.charts)
        self._draw_steps()
        self._draw_details()
        super().redraw()

    def move_cursor(self, rows: int) -> None:
        self.steps.move(rows)
        self._draw_details()

    def _draw_steps(self) -> None:
        panel = self._session_end.steps
        items = []
        for index, row in enumerate(panel.rows):
            items.append(Item(text_cells(self.translator, row.cells), index))
        if not items:
            items.append(Item([Text(self.translator.text("ending.empty"))]))
        headings = [self.translator(heading) for heading in panel.headings]
        self.steps.show([Section(headings, items)])

    def _draw_details(self) -> None:
        """Show the note on the selected PC, and what stands between here and the next session."""
        sections: list[Section[int]] = []
        row = self._selected_row
        if row and self.translator(row.note):
            note = text_cells(self.translator, [row.note])
            sections.append(Section([self._name_in(row)], [Item(note)]))
        sections.append(self._outlook_section())
        self.details.show(sections)

    def _outlook_section(self) -> Section[int]:
        translator = self.translator
        state = self.table.state
        still_open = list(self.table.game.unfinished(self.table))
        if state.running:
            still_open.insert(0, message("ending.fight"))
        summary = translator.text("ending.ready")
        if still_open:
            summary = translator.text("list.plain", items=still_open)
        rows = [Row([message("ending.open"), summary]), *self._session_end.outlook]
        title = translator.text("ending.before", session=state.session + 1)
        return Section([title], [Item(text_cells(translator, row.cells)) for row in rows])
