"""Choosing a campaign, or making one."""

from collections.abc import Awaitable, Callable
from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Verb
from aoe_tui.core.grammar.value_types import TEXT, OneOf
from aoe_tui.core.messages import Refusal
from aoe_tui.core.sheets.fields import attribute_name
from aoe_tui.core.verbs.session import RULES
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
from widgets import styles
from widgets.grid import Grid, Item, Section


def _by_the_book(rule: Argument[Any]) -> Argument[Any]:
    def prefill(view: View, command: Command) -> Prefill:
        return Prefill(getattr(GAMES[command.get(GAME, DEFAULT_GAME)].rules, attribute_name(rule)))

    return rule.with_prefill(prefill, new_row=True)


NAME = Argument("name", TEXT, "slot", required=True, topic="campaign")
GAME = Argument(
    "game",
    OneOf(tuple(GAMES)),
    prefill=lambda view, command: Prefill(
        DEFAULT_GAME, [Choice(game.name, game.title) for game in GAMES.working()]
    ),
)
DEMO = Verb("demo", (GAME,), None)
NEW = Verb("new", (NAME, GAME, *map(_by_the_book, RULES)), None)


class PickerScreen(KeyedScreen):
    def __init__(
        self, home: Home, translator: Translator, play: Callable[[str, bool], Awaitable[None]]
    ) -> None:
        super().__init__(translator, keys.PICKER)
        self._home = home
        self._play = play
        self.campaigns: Grid[str] = Grid()

    def panes(self) -> ComposeResult:
        yield self.campaigns

    def redraw(self) -> None:
        translator, home = self.translator, self._home
        items = [
            Item([Text(name), Text(translator(home.describe(name)), styles.QUIET)], name)
            for name in home.names()
        ]
        empty: Item[str] = Item([Text(translator.text("picker.empty"))])
        self.campaigns.show([Section([translator.text("picker.campaigns")], items or [empty])])
        self.title_line.draw(lambda width: [Text(" aoe-tui", styles.STRONG)])
        super().redraw()

    def status(self, width: int) -> Text:
        return styles.fitted(Text(f" {self._home.path}", styles.QUIET), width)

    def move(self, rows: int) -> None:
        self.campaigns.move(rows)

    async def action_open(self) -> None:
        if not self.campaigns.selected:
            self.action_new()
            return
        try:
            await self._play(self.campaigns.selected, False)
        except InUse:
            raise Refusal("picker.in-use", name=self.campaigns.selected) from None

    async def action_take(self) -> None:
        if self.campaigns.selected:
            await self._play(self.campaigns.selected, True)

    def action_new(self) -> None:
        self._fill_in(NEW)

    def action_demo(self) -> None:
        self._fill_in(DEMO)

    def _fill_in(self, verb: Verb) -> None:
        self.form.open(FormModel(Table(MemoryStore(new_head(GAMES[DEFAULT_GAME]))), verb, {}))

    async def accept(self, model: FormModel) -> None:
        command = model.command
        rules = {rule.key: command[rule] for rule in RULES if rule in command}
        game = GAMES[command.get(GAME, DEFAULT_GAME)]
        if model.verb is DEMO:
            name = create_demo(self._home, game)
        else:
            name = self._home.create(
                command.get(NAME, ""), game, [Command("rule", rules)] if rules else []
            )
        await self._play(name, False)
