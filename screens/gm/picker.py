"""The campaign picker, where the GM opens a campaign, makes a new one or starts a demo."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from aoe_tui.core.context import View
from aoe_tui.core.execute import load_state
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill
from aoe_tui.core.grammar.value_types import TEXT, OneOf
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.core.sheets.common_panels import out_of
from aoe_tui.core.sheets.fields import attribute_name
from aoe_tui.core.verbs.session import RULE_ARGUMENTS
from aoe_tui.forms.model import FormModel
from aoe_tui.games.registry import DEFAULT_GAME, GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.history import MemoryStore
from aoe_tui.session.table import Table, new_head
from data.campaigns.demo import create_demo
from data.campaigns.home import Home
from data.campaigns.lock import InUse
from screens import keys
from screens.base import KeyedScreen
from screens.terminal import WIDE
from widgets import styles
from widgets.grid import Grid, Item, Section, text_cells


def _prefill_game(view: View, command: Command) -> Prefill:
    return Prefill(DEFAULT_GAME, [Choice(game.name, game.title) for game in GAMES.working()])


def _with_games_default(rule: Argument[Any]) -> Argument[Any]:
    """Return a table rule's argument, prefilled as the chosen game's book has it."""

    def prefill(view: View, command: Command) -> Prefill:
        game = GAMES[command.get(GAME, DEFAULT_GAME)]
        return Prefill(getattr(game.rules, attribute_name(rule)))

    return rule.with_prefill(prefill, new_row=True)


# These verbs are in no game's grammar. They only give the picker its two forms.
NAME = Argument("name", TEXT, "slot", required=True, topic="campaign")
GAME = Argument("game", OneOf(tuple(GAMES)), prefill=_prefill_game)
DEMO = Verb("demo", (GAME,), None)
NEW = Verb("new", (NAME, GAME, *map(_with_games_default, RULE_ARGUMENTS)), None)


class PickerScreen(KeyedScreen):
    """Lists the campaigns.

    `open_campaign` is given the chosen one's name, and whether to take it from another process.
    """

    def __init__(
        self,
        home: Home,
        translator: Translator,
        open_campaign: Callable[[str, bool], Awaitable[None]],
    ) -> None:
        super().__init__(translator, keys.PICKER)
        self._home = home
        self._open_campaign = open_campaign
        self.campaigns: Grid[str] = Grid(id="campaigns")
        self.preview: Grid[str] = Grid(id="aside", wrap=True)

    def compose_panes(self) -> ComposeResult:
        yield from (self.campaigns, self.preview)

    def on_resize(self, event: events.Resize) -> None:
        """Fill the side pane, if there is now room for it."""
        self._draw_preview()

    def redraw(self) -> None:
        translator = self.translator
        items = []
        for name in self._home.names():
            description = Text(translator(self._home.describe(name)), styles.QUIET)
            items.append(Item([Text(name), description], name))
        if not items:
            items.append(Item([Text(translator.text("picker.empty"))]))
        self.campaigns.show([Section([translator.text("picker.campaigns")], items)])
        self._draw_preview()
        self.title_line.draw(lambda width: [Text(" aoe-tui", styles.STRONG)])
        super().redraw()

    def status(self, width: int) -> Text:
        """Return the folder that the campaigns are kept in."""
        return styles.fitted(Text(f" {self._home.path}", styles.QUIET), width)

    def move_cursor(self, rows: int) -> None:
        self.campaigns.move(rows)
        self._draw_preview()

    def _draw_preview(self) -> None:
        """In a wide window, show the selected campaign's party, if it can be read."""
        name = self.campaigns.selected
        sections: list[Section[str]] = []
        if name and self.app.size.width >= WIDE:
            with suppress(Refusal):
                sections = self._roster_sections(name)
        self.preview.show(sections)

    def _roster_sections(self, name: str) -> list[Section[str]]:
        head = self._home.read(name).head
        game = GAMES[head.game]
        translator = Translator(game, self.translator.language)
        party: list[Item[str]] = []
        for who in load_state(game, head.state).roster:
            if who.side == "party":
                party.append(Item(text_cells(translator, [who.name, out_of(who.hp, who.max_hp)])))
        return [
            Section([name], [Item([Text(translator(game.title))])]),
            Section([translator.text("group.party"), translator.text("column.hp")], party),
        ]

    async def action_open(self) -> None:
        """Open the selected campaign, or start a new one if there is none."""
        if not self.campaigns.selected:
            self.action_new()
            return
        try:
            await self._open_campaign(self.campaigns.selected, False)
        except InUse:
            raise Refusal("picker.in-use", name=self.campaigns.selected) from None

    async def action_take(self) -> None:
        """Open the selected campaign, even if another process has it open."""
        if self.campaigns.selected:
            await self._open_campaign(self.campaigns.selected, True)

    def action_new(self) -> None:
        """Ask for a new campaign's name, game and table rules."""
        self._open_form(NEW)

    def action_demo(self) -> None:
        """Ask which game's demo to start."""
        self._open_form(DEMO)

    async def accept_form(self, model: FormModel) -> None:
        """Make the campaign or the demo, and open it."""
        command = model.command
        game = GAMES[command.get(GAME, DEFAULT_GAME)]
        if model.verb is DEMO:
            name = create_demo(self._home, game, self.translator.language)
        else:
            rules = {rule.key: command[rule] for rule in RULE_ARGUMENTS if rule in command}
            first_commands = [Command("rule", rules)] if rules else []
            name = self._home.create(command.get(NAME, ""), game, first_commands)
        await self._open_campaign(name, False)

    def _open_form(self, verb: Verb) -> None:
        """Open a form over an empty table, since a form needs one and no campaign is open."""
        empty_table = Table(MemoryStore(new_head(GAMES[DEFAULT_GAME])))
        self.form.open(FormModel(empty_table, verb, {}))
