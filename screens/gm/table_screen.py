"""What the four screens of an open campaign share: running commands, and the keys that work anywhere."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rich.text import Text

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.core.messages import message
from aoe_tui.core.model.character import Character
from aoe_tui.core.verbs.roll import AS, ROLL
from aoe_tui.forms.completion import completions
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.queries import FORECAST, RUNS, USUAL_RUNS
from aoe_tui.session.table import Reply, Table
from data.campaigns.campaign import Campaign
from data.campaigns.ui_state import UiState
from screens import keys
from screens.base import KeyedScreen
from screens.dialogs.help import HelpScreen
from screens.keys import Key
from widgets import styles
from widgets.prompt import Asking


@dataclass(frozen=True)
class OpenCampaign:
    """An open campaign, as its screens share it."""

    campaign: Campaign
    table: Table
    translator: Translator
    ui_state: UiState
    go: Callable[[str], Awaitable[TableScreen]]
    """Switches to a screen by name."""


class TableScreen(KeyedScreen):
    NAME: ClassVar[str]
    SHOWS_LOG: ClassVar[bool] = False

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened.translator, keys.keys_of(opened.table.game, self.NAME))
        self.opened = opened
        self.table = opened.table

    @property
    def subject(self) -> Character | None:
        """Whom a form starts with."""
        return None

    def heading(self) -> Text:
        return Text(self.translator.text("screen.session", session=self.table.state.session))

    def acted(self) -> None:
        """The state has changed."""
        self.redraw()

    def redraw(self) -> None:
        left = Text.assemble(
            " ",
            styles.fitted(Text(self.opened.campaign.name), 16).plain.rstrip(),
            "  ",
            self.heading(),
        )
        tabs = Text(" ").join(
            Text(f"[{tab}]", styles.HEADING) if key.name == self.NAME else Text(tab, styles.QUIET)
            for key in keys.SCREENS
            for tab in [f"{key.keys[0]} {self.translator(key.label)}"]
        )
        self.title_line.draw(lambda width: [styles.spread(left, tabs + " ", width)])
        self.draw_foot()

    def advice(self) -> Text:
        """The left of the status line."""
        return Text(self.translator.text("screen.advice"), styles.QUIET)

    def status(self, width: int) -> Text:
        if self.form.model:
            return styles.fitted(
                Text(f" : {self.table.format_command(self.form.model.command)}", styles.QUIET),
                width,
            )
        advice, undo = Text(" ") + self.advice(), Text(style=styles.QUIET)
        if number := self.table.store.head.undo:
            undo.append(
                self.translator.text(
                    "screen.undoes", number=number, line=self.table.store.entry(number).headline
                )
            )
            undo.truncate(max(14, width - advice.cell_len - 3), overflow="ellipsis")
        return styles.spread(advice, undo + " ", width)

    # Commands.

    def run_line(self, line: str) -> None:
        """The screen changes only once the line is saved."""
        command = self.table.read(line)
        if command.verb == FORECAST.name:
            from screens.dialogs.forecast import (
                ForecastScreen,  # Its imports would slow every start.
            )

            screen = ForecastScreen(
                self.translator, self.table.forecast(command), command.get(RUNS, USUAL_RUNS)
            )
            self.form.close()
            self.prompt.close()
            self.app.push_screen(screen)
        else:
            self.finish(self.table.do(command))

    def finish(self, outcome: Reply) -> None:
        self.form.close()
        self.prompt.close()
        self._report(outcome)
        self.tell_notices()
        self.acted()
        self.call_after_refresh(self._remember)

    def tell_notices(self) -> None:
        """Tell the GM of an upgrade, of damage or of a failed backup."""
        if notices := self.opened.campaign.take_notices():
            self.tell([self.translator(notice) for notice in notices], styles.WARNING)

    def _report(self, outcome: Reply) -> None:
        if not outcome.saved:
            self.tell([self.translator(event) for event in outcome.events], styles.GOOD)
        else:
            self.tell([] if self.SHOWS_LOG else [self.translator.sentences(outcome.events)])

    async def accept(self, model: FormModel) -> None:
        self.run_line(self.table.format_command(model.command))

    def open_form(self, command: Command) -> None:
        verb = self.table.grammar[command.verb]
        verb.needs(self.table)
        self.form.open(FormModel(self.table, verb, command.values))

    def about_subject(self, name: str) -> Command:
        """A verb, with the selected character in its first place if that is a character's."""
        slots, subject = self.table.grammar[name].slots, self.subject
        values: Mapping[str, object] = {}
        if subject and slots and slots[0].key == WHO.key:
            values = {WHO.key: slots[0].read(subject.name)}
        elif subject and subject.palette and name == ROLL.name:
            values = {AS.key: subject.name}
        return Command(name, values)

    def handle(self, key: Key) -> object:
        if key in keys.SCREENS:
            return self.opened.go(key.name)
        if not key.verb:
            return super().handle(key)
        if key.at_once:
            self.run_line(self.table.format_command(self.about_subject(key.name)))
        else:
            self.open_form(self.about_subject(key.name))
        return None

    def action_prompt(self, text: str = "") -> None:
        complete = partial(completions, self.table)
        self.prompt.ask(
            Asking(":", self._typed, complete=complete, history=self.opened.ui_state.history), text
        )

    def _typed(self, line: str) -> None:
        self._remember()
        if is_blank(line):
            self.prompt.close()
        else:
            self.run_line(line)

    def _remember(self, *, leaving: bool = False) -> None:
        ui_state, campaign = self.opened.ui_state, self.opened.campaign
        ui_state.screen, ui_state.count = self.NAME, -1 if leaving else campaign.head.count
        if campaign.is_held:
            ui_state.save(campaign.folder)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._remember)

    def action_quit(self) -> None:
        self._remember(leaving=True)
        super().action_quit()

    async def action_search(self) -> None:
        log = await self.opened.go("log")
        await log.action_search()

    async def action_help(self) -> None:
        await self.app.push_screen(
            HelpScreen(self.translator, self.table, self.own_keys, message("help.title")),
            self._chosen,
        )

    async def action_commands(self) -> None:
        await self.app.push_screen(
            HelpScreen(self.translator, self.table, self.own_keys, message("help.palette")),
            self._chosen,
        )

    async def _chosen(self, key: Key | None) -> None:
        if key:
            self.form.close()
            self.prompt.close()
            await self.press(key)
