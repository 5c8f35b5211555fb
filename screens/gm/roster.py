"""The roster screen: a list of everyone and all that is prepared, beside the selected sheet."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from aoe_tui.core.dice.table_text import split_table_text
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import label, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.library import RandomTable
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.sheets.panels import Panel, Row
from aoe_tui.core.verbs.tables import save_table_command, table_text
from aoe_tui.forms.model import FormModel
from aoe_tui.session.history import Entry
from screens.gm.encounter_commands import encounter_command
from screens.gm.roster_notes import OlderNotes, listed_notes, note_command
from screens.gm.roster_rows import (
    Listed,
    ListKey,
    known_as_cells,
    list_cells,
    list_key,
    list_widths,
    listed_groups,
    sheet_panels,
)
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.terminal import WIDE
from widgets import styles
from widgets.grid import Grid, Item, Section, text_cells
from widgets.lines import Lines

_MAX_LIST_LINES = 3
"""A wide window wraps a note of up to about so many lines. The sheet has a longer one."""

SheetKey = tuple[int, int]
"""A row of the sheet: the index of its panel, and its index in that panel."""


class RosterScreen(TableScreen):
    """Lists characters, encounters, statuses, random tables and notes, and edits the selected one.

    The cursor is in the list, or else in the selected character's sheet.
    """

    NAME = "roster"

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self.roster: Grid[ListKey] = Grid(id="roster")
        self.sheet: Grid[SheetKey] = Grid(id="sheet", wrap=True)
        self.sheet.active = False
        self.kit: Grid[SheetKey] = Grid(id="kit", wrap=True)
        """In a wide window, the sheet's skills and its other lists."""
        self._sheet_cursor: SheetKey | None = None
        self._drawn_width = 0
        """The width of the window when the screen was last drawn."""
        self.row_note = Lines(id="row-note")
        self._listed: dict[ListKey, Listed] = {}
        self._sheet_rows: dict[SheetKey, Row] = {}
        self._lists_all_notes = False

    def compose_panes(self) -> ComposeResult:
        with Horizontal():
            yield from (self.roster, self.sheet, self.kit)
        yield self.row_note

    def on_resize(self, event: events.Resize) -> None:
        """Share out a new width among the panes. Textual calls the base's handler too."""
        if self._drawn_width not in (0, event.size.width):
            self.redraw()

    @property
    def selected_character(self) -> Character | None:
        selected = self._selected
        return selected if isinstance(selected, Character) else None

    @property
    def _selected(self) -> Listed | None:
        if self.roster.selected is None:
            return None
        return self._listed.get(self.roster.selected)

    @property
    def _selected_sheet_row(self) -> Row | None:
        if not self.sheet.active or self._sheet_cursor is None:
            return None
        return self._sheet_rows.get(self._sheet_cursor)

    # Commands.

    def command_for(self, verb: str) -> Command:
        """Apply a verb to the selected encounter, status, random table, note or character."""
        selected = self._selected
        if isinstance(selected, Encounter):
            return encounter_command(self.table.grammar[verb], selected)
        if isinstance(selected, Entry) and verb in ("set", "remove"):
            return note_command(verb, selected)
        if isinstance(selected, NamedEffects | RandomTable):
            its_verb = "table" if isinstance(selected, RandomTable) else "define"
            if verb == "set":
                return Command(its_verb, {"name": selected.name})
            if verb == "remove":
                return Command(its_verb, {"name": selected.name, "drop": True})
        who = self.selected_character
        if verb == "join" and who and not self.table.state.is_present(who):
            return Command(verb, {"names": (who.name,)})
        return super().command_for(verb)

    async def accept_form(self, model: FormModel) -> None:
        """Carry out a form, and go to the combat screen if it starts or joins a fight."""
        await super().accept_form(model)
        if model.verb.name in ("fight", "join"):
            await self.opened.switch_to("combat")

    def action_pane(self) -> None:
        """Move the cursor between the list and the sheet. Only a character or a note takes it."""
        self.sheet.active = not self.sheet.active and isinstance(self._selected, Character | Entry)
        self.roster.active = not self.sheet.active
        self.redraw()

    def action_edit(self) -> None:
        """Edit what is under the cursor. On an empty roster, add a character."""
        selected = self._selected
        row = self._selected_sheet_row
        if isinstance(selected, OlderNotes):
            self._lists_all_notes = True
            self.redraw()
        elif isinstance(selected, Entry):
            self.open_form(self.command_for("set"), opens_on=["text"])
        elif row and row.command:
            self.open_form(row.command, row.opens_on)
        else:
            self.open_form(self.command_for("set" if selected else "add"))

    def action_away(self) -> None:
        """Mark the selected character as away, or as back."""
        if who := self.selected_character:
            command = Command("set", {"who": (who.name,), "away": not who.away})
            self.show_reply(self.table.do(command))

    # Editing as text.

    async def action_text(self) -> None:
        """Edit the selected random table or character as text."""
        from aoe_tui.forms.sheet_text import sheet_text  # It would slow every start.

        selected = self._selected
        if isinstance(selected, RandomTable):
            await self._edit_random_table(selected.name, table_text(selected))
        elif isinstance(selected, Character):
            title = self.translator.text("roster-screen.text-title", who=selected)
            text = sheet_text(self.table, selected, self.translator.language)
            await self._open_editor(title, text, partial(self._save_sheet, selected))

    async def action_new_table(self) -> None:
        """Type a new random table."""
        await self._edit_random_table(None, "")

    async def _edit_random_table(self, name: str | None, text: str) -> None:
        title = self.translator.text("roster-screen.table")
        await self._open_editor(title, text, partial(self._save_random_table, name))

    async def _open_editor(self, title: str, text: str, save: Callable[[str], None]) -> None:
        from screens.dialogs.text_editor import TextEditor  # Its text area would slow every start.

        await self.app.push_screen(TextEditor(self.translator, title, text, save))

    def _save_random_table(self, name: str | None, text: str) -> None:
        """Save a random table. A new one, which has no name yet, is named by its first line."""
        command = save_table_command(name or split_table_text(text)[0], text)
        self.run_line(self.table.format_command(command))

    def _save_sheet(self, who: Character, text: str) -> None:
        """Save what the GM has changed of a sheet, in one turn so that nobody acts in between."""
        from aoe_tui.forms.sheet_text import commands_from_text  # It would slow every start.

        with self.table.writing():
            commands = commands_from_text(self.table, who, text)
            reply = self.table.do_all(commands) if commands else None
        if reply:
            self.show_reply(reply)
        else:
            self.show_notice([self.translator.text("roster-screen.unchanged")])

    # Drawing.

    def resumed(self) -> None:
        """Go back to the recent notes, since finding all of them reads the whole log."""
        self._lists_all_notes = False
        super().resumed()

    def after_command(self) -> None:
        """Redraw, and select what the command has added, unless that is a note."""
        old_keys = set(self._listed)
        self.redraw()
        for key, listed in self._listed.items():
            if key not in old_keys and not isinstance(listed, Entry | OlderNotes):
                self._draw_list(select=key)
                self._draw_sheet()
                break

    def redraw(self) -> None:
        self._drawn_width = self.app.size.width
        self._draw_list()
        self._draw_sheet()
        super().redraw()

    def move_cursor(self, rows: int) -> None:
        if self.sheet.active:
            self._draw_sheet(rows)
        else:
            self.roster.move(rows)
            self._draw_sheet()

    def _draw_list(self, select: ListKey | None = None) -> None:
        """Draw the list. An empty group is left out, except for the party."""
        groups = listed_groups(self.table)
        groups["notes"] = listed_notes(self.table.store, everything=self._lists_all_notes)
        list_width, name_width = list_widths(chain(*groups.values()), self._drawn_width)
        self.roster.styles.width = list_width
        self.roster.wrap = self._drawn_width >= WIDE
        self._listed = {}
        sections = []
        for name, group in groups.items():
            items = []
            for listed in group:
                key = list_key(listed)
                self._listed[key] = listed
                cells = list_cells(self.translator, listed, list_width, name_width)
                if self.roster.wrap and isinstance(listed, Entry):  # To tell wrapped notes apart.
                    cells.insert(0, Text(str(listed.number), styles.QUIET))
                is_short = cells[-1].cell_len <= _MAX_LIST_LINES * list_width
                items.append(Item(cells, key, wraps=is_short))
                if cells := known_as_cells(self.translator, listed):
                    items.append(Item(cells))
            if items or name == "party":
                sections.append(Section([self.translator(label("group", name))], items))
        self.roster.show(sections, select)

    def _draw_sheet(self, rows_down: int = 0) -> None:
        """Move the sheet's cursor, and draw the selected thing's panels and the note on its row."""
        panels = dict(enumerate(sheet_panels(self.table, self._selected)))
        self._place_sheet_cursor(panels, rows_down)
        in_kit = {}
        if self._drawn_width >= WIDE:
            in_kit = {index: panel for index, panel in panels.items() if panel.new}
        in_sheet = {index: panel for index, panel in panels.items() if index not in in_kit}
        self._show_panels(self.sheet, in_sheet)
        self._show_panels(self.kit, in_kit)

        selected_row = self._selected_sheet_row
        note = Text(self.translator(selected_row.note) if selected_row else "", styles.GOOD)
        self.row_note.draw(partial(self.row_note.paragraph, note))

    def _place_sheet_cursor(self, panels: dict[int, Panel], rows_down: int) -> None:
        """List the sheet's rows, and move its cursor. If its row is gone, it keeps its position."""
        old_keys = list(self._sheet_rows)
        self._sheet_rows = {}
        for panel_index, panel in panels.items():
            for row_index, row in enumerate(self._rows_of(panel)):
                self._sheet_rows[panel_index, row_index] = row
        keys = list(self._sheet_rows)
        if not (self.sheet.active and keys):
            self._sheet_cursor = None
            return
        position = 0
        if self._sheet_cursor:
            position = (keys if self._sheet_cursor in keys else old_keys).index(self._sheet_cursor)
        self._sheet_cursor = keys[max(0, min(position + rows_down, len(keys) - 1))]

    def _rows_of(self, panel: Panel) -> list[Row]:
        """Return a panel's rows, and one that adds another if it is empty or can be edited now."""
        rows = list(panel.rows)
        if panel.new and (self.sheet.active or not rows):
            rows.append(Row([message("roster-screen.new-row")], panel.new))
        return rows

    def _show_panels(self, pane: Grid[SheetKey], panels: dict[int, Panel]) -> None:
        """Show some of the sheet's panels, and the cursor if it is in one of them."""
        has_cursor = self._sheet_cursor is not None and self._sheet_cursor[0] in panels
        sections = []
        for panel_index, panel in panels.items():
            items = []
            for row_index, row in enumerate(self._rows_of(panel)):
                key = (panel_index, row_index) if has_cursor else None
                items.append(Item(text_cells(self.translator, row.cells), key))
            sections.append(Section([self.translator(title) for title in panel.headings], items))
        pane.show(sections, self._sheet_cursor)
