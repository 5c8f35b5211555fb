"""What an open campaign's screens share: running commands, and the keys that work anywhere."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar

from msgspec import Struct
from rich.text import Text
from textual import events

from aoe_tui.core.events.base import Event
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import Message, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.verbs.roll import AS, ROLL
from aoe_tui.forms.completion import begins_note, completions
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.forecast_verbs import ENCOUNTERS, FORECAST
from aoe_tui.session.batch import run_as_one_action
from aoe_tui.session.gm_table import GMTable
from aoe_tui.session.table import Reply
from data.campaigns.campaign import Campaign
from data.campaigns.ui_state import UiState
from screens import keys
from screens.gm.header import SeatsSign, header, tabs
from screens.gm.query_screen import QueryScreen
from screens.keys import Key
from widgets import styles
from widgets.prompt import PromptMode


class OpenCampaign(Struct, frozen=True):
    """An open campaign, as its screens share it."""

    campaign: Campaign
    table: GMTable
    translator: Translator
    ui_state: UiState
    seats_sign: SeatsSign
    switch_to: Callable[[str], Awaitable[TableScreen]]
    """Shows the screen with a name, and returns it."""


class TableScreen(QueryScreen):
    """A screen of an open campaign: one of those that the header has a tab for."""

    NAME: ClassVar[str]
    """The screen's name in `keys.SCREENS`."""

    def __init__(self, opened: OpenCampaign) -> None:
        screen_keys = keys.keys_for_screen(opened.table.game, self.NAME)
        super().__init__(opened.translator, screen_keys, opened.table)
        self.opened = opened

    # What a screen overrides.

    @property
    def selected_character(self) -> Character | None:
        """The character under the cursor, whom a form starts with."""
        return None

    def subject(self) -> str:
        """Return what the title line names beside the campaign, or in its place."""
        scene = self.table.state.scene
        return scene.title if scene else ""

    def heading(self) -> Text:
        """Return what the title line says after its subject."""
        return Text(self.translator.text("screen.session", session=self.table.state.session))

    def status_hint(self) -> Text:
        """Return the left part of the status line."""
        return Text(self.translator.text("screen.advice"), styles.QUIET)

    def notice_of(self, events: Sequence[Event | Message]) -> str:
        """Return what to say of an action, on a screen that does not show the log."""
        return self.translator.sentences(events)

    def after_command(self) -> None:
        """Catch up with a command that has been carried out."""
        self.redraw()

    def command_for(self, verb: str) -> Command:
        """Return the command that a verb's key starts with, given what is selected."""
        slots = self.table.grammar[verb].slots
        who = self.selected_character
        if who and slots and slots[0].key == WHO.key:
            return Command(verb, {WHO.key: slots[0].read(who.name)})
        if who and who.palette and verb == ROLL.name:
            return Command(verb, {AS.key: who.name})
        return Command(verb)

    # The title and status lines.

    def redraw(self) -> None:
        self.draw_title()
        super().redraw()

    def draw_title(self) -> None:
        """Draw the first line."""
        names = self.opened.campaign.name, self.subject()
        right = self.opened.seats_sign.text(self.translator) + tabs(self.translator, self.NAME)
        line = partial(header, *names, self.heading(), right)
        self.title_line.draw(lambda width: [line(width)])

    def status(self, width: int) -> Text:
        """Return the form's command, the running query, or a hint and what undo would take back."""
        if self.form.model:
            line = self.table.shown_command(self.form.model.command, self.translator.language)
            return self.with_news(Text(f" : {line}", styles.QUIET), width, names_undo=False)
        if self._query:
            working = self.translator.text("screen.working", line=self.shown_line(self._query.line))
            return self.with_news(Text(f" {working}", styles.WARNING), width, names_undo=False)
        if self.table.state.pending:
            hint = Text(f" {self.translator.text('stop.hint')}")
        else:
            hint = Text(" ") + self.status_hint()
        return self.with_news(hint, width, names_undo=True)

    # Commands.

    def run_line(self, line: str) -> None:
        """Carry out a line. The screen changes only once the line is saved."""
        command = self.table.read(line)
        if command.verb == "recap":
            self.action_show_recap()
        else:
            self.run_command(command)

    def show_reply(self, reply: Reply) -> None:
        """Close the form or the prompt, and show what a command did or answered."""
        self._stop_query()
        self._close_form_and_prompt()
        if not reply.saved:
            self._show_answer(reply)
        elif self.SHOWS_LOG:
            self.show_notice([])
        else:
            self.show_notice([self.notice_of(reply.events)])
        self.show_campaign_notices()
        self.after_command()
        self.call_after_refresh(self._save_ui_state)

    def show_campaign_notices(self) -> None:
        """Tell the GM of an upgrade, of damage to the files or of a failed backup."""
        if notices := self.opened.campaign.take_notices():
            self.show_notice([self.translator(notice) for notice in notices], styles.WARNING)

    # The keys that work anywhere, or on several screens.

    def perform(self, key: Key) -> object:
        """Switch screens, call an action, or start a verb."""
        if key in keys.SCREENS:
            return self.opened.switch_to(key.name)
        if not key.verb:
            return super().perform(key)
        command = self.command_for(key.name)
        has_boxes = bool(self.table.grammar[command.verb].arguments)
        is_forecast_of_selected = key.name == FORECAST.name and ENCOUNTERS in command
        if key.skips_form or is_forecast_of_selected or not has_boxes:
            self.run_line(self.table.format_command(command))
        else:
            self.open_form(command)
        return None

    def action_prompt(self, text: str = "") -> None:
        """Open the command prompt, with this text already typed."""
        mode = PromptMode(
            ":",
            submit=self._run_typed_line,
            complete=lambda line: completions(self.table, line, self.translator.language),
            history=self.opened.ui_state.history,
            submit_lines=self._show_pasted_lines,
            begins_note=partial(begins_note, self.table),
        )
        self.prompt.open(mode, text)

    async def action_search(self) -> None:
        """Go to the log, and start a search there."""
        log_screen = await self.opened.switch_to("log")
        await log_screen.action_search()

    def action_show_recap(self) -> None:
        """Show the recap."""
        from aoe_tui.recap.whole import recap_of  # These would slow every start.
        from screens.dialogs.recap import RecapScreen

        dialog = RecapScreen(self.translator, recap_of(self.table, self.table.store))
        self._close_form_and_prompt()
        self.app.push_screen(dialog)

    async def action_import(self) -> None:
        """Open the import dialog."""
        from screens.dialogs.importing import ImportScreen  # Its readers would slow every start.

        await self.app.push_screen(ImportScreen(self.translator, self.table, self.show_reply))

    def action_seats(self) -> None:
        """Open the dialog that invites players."""
        from screens.dialogs.seats import open_seats  # Most tables never need it.

        open_seats(self.app, self.translator, self.table, self.opened.campaign)

    async def action_help(self) -> None:
        """List the keys and commands."""
        await self._open_help(message("help.title"))

    async def action_commands(self) -> None:
        """Open the command palette, which is help under another title."""
        await self._open_help(message("help.palette"))

    def action_quit(self) -> None:
        self._save_ui_state(quitting=True)
        super().action_quit()

    def _run_typed_line(self, line: str) -> None:
        self._save_ui_state()  # The history keeps the line even if it is refused.
        if is_blank(line):
            self.prompt.close()
        else:
            self.run_line(line)

    def _show_pasted_lines(self, text: str) -> None:
        from screens.dialogs.pasted_lines import PastedLines  # It would slow every start.

        title = self.translator.text("paste.title")
        self.app.push_screen(PastedLines(self.translator, title, text, self._run_pasted_lines))

    def _run_pasted_lines(self, text: str) -> None:
        self.show_reply(run_as_one_action(self.table, text))

    async def _open_help(self, title: Message) -> None:
        from screens.dialogs.help import HelpScreen  # Not at the top, for a quick start.

        dialog = HelpScreen(self.translator, self.table, self.screen_keys, title)
        await self.app.push_screen(dialog, self._press_chosen_key)

    async def _press_chosen_key(self, key: Key | None) -> None:
        if key:
            self._close_form_and_prompt()
            await self.press(key)

    # Remembering where the GM is.

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Remember this screen. Textual calls the base class's handler as well."""
        self.call_after_refresh(self._save_ui_state)

    def _save_ui_state(self, *, quitting: bool = False) -> None:
        """Save the screen and the prompt's history, unless the campaign has been taken over."""
        ui_state = self.opened.ui_state
        campaign = self.opened.campaign
        ui_state.screen = self.NAME
        ui_state.count = -1 if quitting else campaign.head.count
        if campaign.is_held:
            ui_state.save(campaign.folder)
